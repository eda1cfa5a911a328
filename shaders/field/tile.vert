// One or more bricks of the wave as a patch of a smooth sheet. `place.zw` is its half size.

uniform float tile_size;

out vec3 colour;

void main() {
    vec2 ground = place.xy + position.xz * place.zw;
    float blur = wave_blur(ground, eye - vec3(ground.x, 0.0, ground.y), tile_size);
    float height = mix(wave(ground), 0.5 * wave_amplitude * wave_height, blur);
    vec3 world = bumped(vec3(ground.x, height, ground.y)) + vec3(0.0, layer_height, 0.0);
    colour = distant(colour_random.rgb, ground, eye - world, blur);
    gl_Position = view_projection * vec4(world, 1.0);
}

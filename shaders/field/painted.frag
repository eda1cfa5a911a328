// Paints the studs, and the gaps between bricks, on a plain box.

in vec2 on_top;
flat in vec3 face_normal, face_colour, mean_colour, viewer;
flat in vec4 albedo_fading, parallax_gaps;

void main() {
    to_viewer = viewer;
    mat2 steps = mat2(dFdx(on_top), dFdy(on_top));
    vec2 parallax = parallax_gaps.xy, gains = parallax_gaps.zw;
    vec3 top = painted_top(albedo_fading.rgb, face_colour, mean_colour, on_top, steps, parallax, gains);
    write_pixel(mix(top, mean_colour, albedo_fading.a), face_normal, vec3(0.0), 1.0);
}

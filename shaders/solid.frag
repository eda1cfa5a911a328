in vec3 world;
in vec3 local, local_normal;
flat in vec4 core_glow, orientation, paint;

uniform float opacity;

out vec4 pixel;

void main() {
    // Within a bevel's width of an edge the normal leans outwards and the colour darkens, so that
    // touching bricks stay distinct. The lean is along the face only.
    vec3 lean = (local - clamp(local, -core_glow.xyz, core_glow.xyz)) * (1.0 - abs(local_normal));
    vec3 n = normalize(local_normal + 1.3 * lean);
    n += 2.0 * cross(orientation.xyz, cross(orientation.xyz, n) + orientation.w * n);
    float edge = min(dot(lean, lean), 1.0);

    vec3 colour = mix(lit(paint.rgb, n), paint.rgb, core_glow.w) * (1.0 - 0.3 * edge * edge);
    pixel = vec4(fogged(colour, world), 1.0) * paint.a * opacity;
}

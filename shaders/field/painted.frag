// Paints the studs, and the gaps between bricks, on a plain box.

in vec2 on_top;
flat in vec3 face_normal, face_colour, settled_colour;
flat in vec4 albedo_fading, lean_gaps;

void main() {
    const float GAP_WIDTH = 0.04;
    // The boxes touch, so each has the gaps along its two near edges painted on it, averaged over the pixel.
    vec2 from_edge = 1.0 - on_top * sign(lean_gaps.xy), footprint = fwidth(on_top) + 1e-6;
    vec2 in_gap = clamp((GAP_WIDTH - from_edge) / footprint + 0.5, vec2(0.0), min(2.0 * GAP_WIDTH / footprint, 1.0));
    vec3 top = face_colour * (1.0 + dot(in_gap, lean_gaps.zw));
    vec3 colour = painted_studs(albedo_fading.rgb, top, 1.0, settled_colour, on_top, lean_gaps.xy);
    show(mix(colour, settled_colour, albedo_fading.a), face_normal, vec3(0.0), 1.0);
}

// The top of a brick, with its studs painted on. `on_top` is measured from its middle.
vec3 painted_top(vec3 albedo, vec3 top, vec3 blurred, vec2 on_top, mat2 steps, vec2 parallax, vec2 gap_gains) {
    const float GAP_WIDTH = 0.04;
    // The boxes touch, so each has the gaps along its two near edges painted on it, averaged over the pixel.
    vec2 from_edge = 1.0 - on_top * sign(parallax), footprint = abs(steps[0]) + abs(steps[1]) + 1e-6;
    vec2 in_gap = clamp((GAP_WIDTH - from_edge) / footprint + 0.5, vec2(0.0), min(2.0 * GAP_WIDTH / footprint, 1.0));
    return painted_studs(albedo, top * (1.0 + dot(in_gap, gap_gains)), 1.0, blurred, on_top, steps, parallax);
}

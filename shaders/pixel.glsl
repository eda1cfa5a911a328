// What every fragment shader shares. src/render/cpu/shade.rs does the same without OpenGL.

out vec4 pixel;

// Studs on a flat top, with smooth edges, and blurred before they grow small enough to make moire.
// `at` is in units of the distance between studs, and `top_gain` is how much brighter their tops are. The columns
// of `steps` are how far `at` moves from one pixel to the next, across and up.
vec3 painted_studs(vec3 albedo, vec3 top, float top_gain, vec3 blurred, vec2 at, mat2 steps, vec2 parallax) {
    mat2 to_pixels = transpose(steps);
    // The line of sight passes the stud from `at + parallax`, level with its top, down to `at`.
    vec2 middle = fract(at + 0.5 * parallax) - 0.5, facing = normalize(parallax);
    float half_parallax = 0.5 * dot(parallax, facing);
    vec2 from_top = middle + 0.5 * parallax;
    vec2 from_axis = middle - facing * clamp(dot(middle, facing), -half_parallax, half_parallax);

    vec2 distances = vec2(length(from_axis), length(from_top));
    vec2 per_pixel = vec2(length(to_pixels * from_axis), length(to_pixels * from_top)) + 1e-9;
    vec2 coverage = clamp((STUD_RADIUS - distances) * distances / per_pixel + 0.5, 0.0, 1.0);
    vec3 side = stud_side(albedo, facing, dot(middle, vec2(-facing.y, facing.x)) / STUD_RADIUS);
    vec3 sharp = mix(top * mix(1.0, top_gain, coverage.y), side, max(coverage.x - coverage.y, 0.0));
    return mix(sharp, blurred, smoothstep(0.35, 0.55, length(to_pixels * facing)));
}

// Writes a lit colour with fog, or in a debug view the depth or the normal instead.
void write_pixel_at(float clip_w, float stored_depth, vec3 colour, vec3 normal, vec3 world, float alpha) {
#if defined(SHOW_DEPTH)
    colour = vec3((frame.depth_range.y - clip_w) / (frame.depth_range.y - frame.depth_range.x));
#elif defined(SHOW_Z_BUFFER)
    colour = vec3(stored_depth);
#elif defined(SHOW_NORMALS)
    colour = 0.5 + 0.5 * normal;
#elif defined(FOG_BY_DEPTH)
    // [fog]
    float fog = clamp((clip_w - frame.fog_start) * frame.fog_slope, 0.0, 1.0);

    // [pixel]
    colour = mix(colour, frame.sky, frame.fog_strength * fog);
#elif defined(FOG_BY_DISTANCE)
    // [fog]
    float into_fog = (distance(world, frame.eye) - frame.fog_start) * frame.fog_slope;
    colour = mix(colour, frame.sky, frame.fog_strength * smoothstep(0.0, 1.0, into_fog));

#endif
    pixel = vec4(colour, 1.0) * (alpha * frame.opacity);
}

// The same, at the depth of the triangle.
void write_pixel(vec3 colour, vec3 normal, vec3 world, float alpha) {
    write_pixel_at(1.0 / gl_FragCoord.w, gl_FragCoord.z, colour, normal, world, alpha);
}

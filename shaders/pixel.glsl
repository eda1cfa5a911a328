// What every fragment shader shares. src/render/cpu/shade.rs does the same without OpenGL.

uniform float opacity;
uniform vec2 depth_range;

out vec4 pixel;

// Studs on a flat top, with smooth edges, and blurred before they grow small enough to make moiré.
// `at` is in units of the distance between studs, and `crown` is how much brighter their tops are. The columns
// of `steps` are how far `at` moves from one pixel to the next, across and up.
vec3 painted_studs(vec3 albedo, vec3 top, float crown, vec3 blurred, vec2 at, mat2 steps, vec2 lean) {
    mat2 to_pixels = transpose(steps);
    // The line of sight passes the stud from `at + lean`, level with its top, down to `at`.
    vec2 middle = fract(at + 0.5 * lean) - 0.5, facing = normalize(lean);
    float half_lean = 0.5 * dot(lean, facing);
    vec2 from_top = middle + 0.5 * lean;
    vec2 from_axis = middle - facing * clamp(dot(middle, facing), -half_lean, half_lean);

    vec2 distances = vec2(length(from_axis), length(from_top));
    vec2 per_pixel = vec2(length(to_pixels * from_axis), length(to_pixels * from_top)) + 1e-9;
    vec2 cover = clamp((STUD_RADIUS - distances) * distances / per_pixel + 0.5, 0.0, 1.0);
    vec3 side = stud_side(albedo, facing, dot(middle, vec2(-facing.y, facing.x)) / STUD_RADIUS);
    vec3 sharp = mix(top * mix(1.0, crown, cover.y), side, max(cover.x - cover.y, 0.0));
    return mix(sharp, blurred, smoothstep(0.35, 0.55, length(to_pixels * facing)));
}

// Fogs a lit colour and writes it, or else the part of the pipeline that is being looked at.
void show_at(float clip_w, float stored_depth, vec3 colour, vec3 normal, vec3 world, float alpha) {
#if defined(SHOW_DEPTH)
    colour = vec3((depth_range.y - clip_w) / (depth_range.y - depth_range.x));
#elif defined(SHOW_Z_BUFFER)
    colour = vec3(stored_depth);
#elif defined(SHOW_NORMALS)
    colour = 0.5 + 0.5 * normal;
#elif defined(FOG_BY_DEPTH)
    colour = mix(colour, sky, fog_strength * clamp((clip_w - fog_start) * fog_slope, 0.0, 1.0));
#elif defined(FOG_BY_DISTANCE)
    colour = mix(colour, sky, fog_strength * smoothstep(0.0, 1.0, (distance(world, eye) - fog_start) * fog_slope));
#endif
    pixel = vec4(colour, 1.0) * (alpha * opacity);
}

// The same, at the depth of the triangle.
void show(vec3 colour, vec3 normal, vec3 world, float alpha) {
    show_at(1.0 / gl_FragCoord.w, gl_FragCoord.z, colour, normal, world, alpha);
}

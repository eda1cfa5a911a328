// The colour of bricks that are too small to tell apart: that of their tops, studs and steps, each weighted by
// how much of it the eye sees. Drawn as geometry, they would alias and make moire.

// The share of a top that the gaps on each of its near sides take.
const float GAP = 0.02;

float fading(vec3 to_eye) {
    // Flat ground is foreshortened, and a pyramid's slope hardly at all.
    float foreshortening = field.pyramid_slope > 0.0 ? 1.0 : sqrt(abs(normalize(to_eye).y));
    float size = 2.0 * field.focal_pixels / length(to_eye) * foreshortening;
    return 1.0 - smoothstep(field.fading_sizes.x, field.fading_sizes.y, size);
}

// What a gap between bricks adds to the light on a top, as a share: it shows a side instead.
vec2 gap_gains(vec2 sides) {
    vec2 x = top_frame[0] * sides.x, z = top_frame[1] * sides.y;
    vec2 on_sides = vec2(lit(vec3(1.0), vec3(x.x, 0.0, x.y)).r, lit(vec3(1.0), vec3(z.x, 0.0, z.y)).r);
    return on_sides / max(lit(vec3(1.0), vec3(0.0, 1.0, 0.0)).r, 0.01) - 1.0;
}

// A top once its studs and gaps cannot be told apart.
vec3 blurred_top(vec3 albedo, vec3 top, vec2 parallax, vec2 gains) {
    return blurred_studs(albedo, top, parallax) * (1.0 + GAP * (gains.x + gains.y));
}

float wave_blur(vec2 ground, vec3 to_eye) {
    vec3 v = normalize(to_eye);
    float along_sight = dot(v.xz, normalize(ground + 1e-4));
    float footprint = length(to_eye) / field.focal_pixels * inversesqrt(max(1.0 - along_sight * along_sight, 1e-4));
    // It is the change in the wave's phase from one pixel to the next that decides whether it aliases.
    return smoothstep(0.9, 1.9, field.wave_number * footprint);
}

vec3 distant(vec3 albedo, vec2 ground, vec3 to_eye) {
    vec3 v = normalize(to_eye);
    float blur = wave_blur(ground, to_eye);
    vec2 steepest = 0.5 * field.wave_amplitude * field.wave_height * field.wave_number
        * normalize(ground + 1e-4) * v.xz;
    vec2 layers = field.pyramid_slope * sign(ground) * step(abs(ground.yx), abs(ground)) * v.xz;
    // For each axis: the area of the steps that face the eye, or less than 0 where they hide what is behind.
#ifdef TYPED_WAVE
    vec2 slope = vec2(wave(ground + vec2(0.5, 0.0)), wave(ground + vec2(0.0, 0.5))) - wave(ground);
    vec2 rise = formula_exists(slope.x + slope.y) ? -2.0 * slope * v.xz : vec2(0.0);
#else
    vec2 rise = layers - steepest * cos(wave_phase(ground));
#endif
    vec2 sides = mix(max(rise, 0.0), abs(steepest) / 3.1416, blur);
    vec2 hidden = mix(max(-rise, 0.0), abs(steepest) / 3.1416, blur);
    float tops = max(v.y, 0.01);
    sides += GAP * tops * clamp(1.0 - hidden / (GAP * tops), 0.0, 1.0);

    // A step hides the margin of the top behind it first, so more of what is left is studs.
    vec2 parallax = stud_parallax(vec3(v.x, max(tops - 0.7 * (hidden.x + hidden.y), 0.4 * tops), v.z));
    vec3 top = blurred_studs(albedo, min(lit(albedo, vec3(0.0, 1.0, 0.0)), 1.0), parallax);
    vec3 side_x = min(lit(albedo, vec3(sign(v.x), 0.0, 0.0)), 1.0);
    vec3 side_z = min(lit(albedo, vec3(0.0, 0.0, sign(v.z))), 1.0);
    return (tops * top + sides.x * side_x + sides.y * side_z) / (tops + sides.x + sides.y);
}

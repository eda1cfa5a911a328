// The wave and the bump, at every level of detail. src/labs/field/formulas.rs says the same for the math panel,
// and a test holds the two together.

// [radius]
float radius(vec2 ground) {
    return length(ground);
}

// [wave]
float wave_phase(vec2 ground) {
    return field.wave_number * radius(ground)
        - field.wave_turn;  // omega t
}

#ifdef TYPED_WAVE
// No brick is lower than this, or more than the wave's height above it.
uniform float wave_floor;

// [wave]
float wave(vec2 ground) {
    return field.wave_amplitude
        * typed_wave(ground.x, ground.y, radius(ground));
}
#else
const float wave_floor = 0.0;

// [wave]
float wave(vec2 ground) {
    return field.wave_amplitude * field.wave_height
        * (0.5 + 0.5 * sin(wave_phase(ground)));
}
#endif

// [bump]
vec3 bumped(vec3 base) {
    vec4 clip = frame.view_projection * vec4(base, 1.0);
    vec2 gap = (clip.xy / clip.w - field.pointer) * vec2(field.aspect, 1.0);
    float bump = field.bump_amplitude * field.bump_height
        * exp(-field.bump_sharpness * dot(gap, gap));
    base.y += clip.w > 0.0 ? bump : 0.0;
    return base;
}

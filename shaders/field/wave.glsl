// The wave and the bump, at every level of detail. src/labs/field/formulas.rs says the same for the math panel,
// and a test holds the two together. Uniforms named like the lab's constants are those constants.

uniform float layer_height;
uniform float wave_height, wave_number, wave_amplitude;
// ωt, reduced to one turn before it loses digits as a float.
uniform float wave_turn;
uniform float bump_height, bump_sharpness, bump_amplitude, aspect;
uniform vec2 pointer;

float wave_phase(vec2 ground) {
    return wave_number * length(ground) - wave_turn;
}

float wave(vec2 ground) {
    return wave_amplitude * wave_height * (0.5 + 0.5 * sin(wave_phase(ground)));
}

vec3 bumped(vec3 base) {
    vec4 clip = view_projection * vec4(base, 1.0);
    vec2 gap = (clip.xy / clip.w - pointer) * vec2(aspect, 1.0);
    base.y += clip.w > 0.0 ? bump_amplitude * bump_height * exp(-bump_sharpness * dot(gap, gap)) : 0.0;
    return base;
}

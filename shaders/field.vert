// All the brick field's motion. src/labs/field/formulas.rs says the same for the math panel, and a test
// holds the two together. Uniforms that are named like the lab's constants are those constants.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 place;  // x, z, layer, yaw
layout(location = 3) in vec4 colour_random;

uniform mat4 view_projection;
uniform float layer_height;
uniform float wave_height, wave_number, wave_amplitude;
// ωt, reduced to one turn before it loses digits as a float.
uniform float wave_turn;
uniform float bump_height, bump_sharpness, bump_amplitude, aspect;
uniform vec2 pointer;
uniform float since_rebuild, drop_rate, drop_scatter, layer_delay, drop_height;
uniform float bounce_height, bounce_rate, bounce_damping;

out vec3 world, surface_normal;
flat out vec3 albedo;

vec3 turned(vec3 v) {
    float c = cos(place.w), s = sin(place.w);
    return vec3(v.x * c - v.z * s, v.y, v.x * s + v.z * c);
}

void main() {
    float wave = wave_height * (0.5 + 0.5 * sin(wave_number * length(place.xy) - wave_turn)) * wave_amplitude;

    float tau = drop_rate * since_rebuild - drop_scatter * colour_random.w - layer_delay * place.z;
    float fall = clamp(1.0 - tau, 0.0, 1.0);
    float landed = clamp(tau - 1.0, 0.0, 1000.0);
    float drop = drop_height * fall * fall
        + bounce_height * abs(sin(bounce_rate * landed)) * exp(-bounce_damping * landed);

    vec3 base = vec3(place.x, layer_height * place.z + wave + drop, place.y);
    vec4 clip = view_projection * vec4(base, 1.0);
    vec2 gap = (clip.xy / clip.w - pointer) * vec2(aspect, 1.0);
    base.y += clip.w > 0.0 ? bump_height * exp(-bump_sharpness * dot(gap, gap)) * bump_amplitude : 0.0;

    world = base + turned(position);
    surface_normal = turned(normal);
    albedo = colour_random.rgb;
    // A brick whose turn has not come is put beyond the far plane.
    gl_Position = tau < 0.0 ? vec4(0.0, 0.0, 2.0, 1.0) : view_projection * vec4(world, 1.0);
}

// One instance, and where the drop and the wave put it.

// [mesh_bytes]
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

// [instance_place] [instance_bytes] [instance_offset]
layout(location = 2) in vec4 place;  // x, z, layer, yaw

// [instance_paint] [instance_bytes] [instance_offset]
layout(location = 3) in vec4 colour_random;

uniform float since_rebuild, drop_rate, drop_scatter, layer_delay, drop_height;
uniform float bounce_height, bounce_rate, bounce_damping;

// [drop_clock]
float drop_clock() {
    return drop_rate * since_rebuild
        - drop_scatter * colour_random.w
        - layer_delay * place.z;
}

// [fall]
float fall() {
    float left = clamp(1.0 - drop_clock(), 0.0, 1.0);
    return drop_height * left * left;
}

// [bounce]
float bounce() {
    float landed = clamp(drop_clock() - 1.0, 0.0, 1000.0);
    return bounce_height
        * abs(sin(bounce_rate * landed))
        * exp(-bounce_damping * landed);
}

float drop() {
    return fall() + bounce();
}

// [height]
// The middle of the underside of a brick at `ground`.
vec3 base(vec2 ground) {
    float y = field.layer_height * place.z
        + wave(ground) + fall() + bounce();
    return bumped(vec3(ground.x, y, ground.y));
}

// [placing]
// About the upright axis, by the angle that has this cosine and sine.
vec3 turned(vec3 v, vec2 by) {
    return vec3(v.x * by.x - v.z * by.y, v.y, v.x * by.y + v.z * by.x);
}

// A brick that has not started to drop, or has no height, is put beyond the far plane.
vec4 projected(vec3 world) {
#ifdef TYPED_WAVE
    if (!formula_exists(world.y)) return vec4(0.0, 0.0, 2.0, 1.0);
#endif
    if (drop_clock() < 0.0) return vec4(0.0, 0.0, 2.0, 1.0);

    // [in_view] [in_clip]
    // view_projection is P times V.
    return frame.view_projection * vec4(world, 1.0);
}

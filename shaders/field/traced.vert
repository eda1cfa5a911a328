// The inside of a box around the whole wave, so that there is a pixel to trace wherever a brick may be.

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 centre;
layout(location = 3) in vec4 size;

out vec3 world;

void main() {
    FORWARD(frame, u_frame);
    FORWARD(field, u_field);
    world = centre.xyz - position * size.xyz;
    // The near and far planes are applied to the bricks in traced.frag, and must not clip this box.
    vec4 clip = frame.view_projection * vec4(world, 1.0);
    gl_Position = vec4(clip.xy, clip.w - 0.02, clip.w);
}

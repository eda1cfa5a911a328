// Places one `Solid` (src/draw/solid.rs): scale, then turn, then move.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 centre_bevel;
layout(location = 3) in vec4 size_glow;
layout(location = 4) in vec4 turn;
layout(location = 5) in vec4 colour_opacity;

// Of a pixel in an orthographic view, in the world's units.
uniform float pixel_size;

out vec3 world;
// In the solid's own frame, where its edges are easy to find. `local` is in bevel widths.
out vec3 local, local_normal;
out vec2 in_mesh;
flat out vec4 core_glow, orientation, paint;

vec3 turned(vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

void main() {
    vec3 size = size_glow.xyz;
    float per_bevel = centre_bevel.w > 0.0 ? 1.0 / centre_bevel.w : 0.0;
    vec3 corner = position;
    in_mesh = vec2(0.0);
#if defined(SOFT_BOXES) || defined(SOFT_DISCS)
#ifdef SOFT_BOXES
    // An upright box has no steps to hide, and must meet its neighbours with no seam.
    if (turn.z != 0.0)
#endif
    {
        // Half a pixel more all round, for the soft edge to fade out in.
        corner.xy *= 1.0 + pixel_size / max(size.xy, 0.1 * pixel_size);
        in_mesh = corner.xy;
    }
#endif
    world = centre_bevel.xyz + turned(corner * size);
    local = corner * size * per_bevel;
    // Dividing by the scale keeps a normal perpendicular to its surface.
    local_normal = normalize(normal / size);
    core_glow = vec4(max(0.5 * size * per_bevel - 1.0, 0.0), size_glow.w);
    orientation = turn;
    paint = colour_opacity;
    gl_Position = frame.view_projection * vec4(world, 1.0);
}

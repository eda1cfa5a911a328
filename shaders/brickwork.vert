// Places one unturned `Solid` for brickwork.frag. A face is flat, so it is lit here, once.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 centre_bevel;
layout(location = 3) in vec4 size_glow;
layout(location = 5) in vec4 colour_opacity;

out vec3 world;
// On a side: in brick lengths along it, and in courses up it.
out vec2 on_wall;
flat out vec3 albedo, face_colour, face_normal;

void main() {
    FORWARD(frame, u_frame);
    world = centre_bevel.xyz + position * size_glow.xyz;
    on_wall = vec2(dot(world.xz, abs(normal.zx)) / 0.5, world.y / 0.3);
    albedo = colour_opacity.rgb;
    face_colour = lit(albedo, normal);
    face_normal = normal;

    // [in_view] [in_clip]
    gl_Position = frame.view_projection * vec4(world, 1.0);
}

// Places a `Model` (src/draw/model.rs).

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 6) in vec2 mesh_uv;

uniform mat4 model, normal_matrix;

out vec3 world, surface_normal;
out vec2 uv;
#ifdef FLAT
flat
#endif
out vec2 light;
out float scale;

void main() {
    // [in_world]
    world = (model * vec4(position, 1.0)).xyz;

    // [in_view] [in_clip]
    // view_projection is P times V.
    gl_Position = frame.view_projection * vec4(world, 1.0);

    // [normal_matrix]
    vec3 n = normalize(mat3(normal_matrix) * normal);

#ifdef PER_PIXEL
    light = vec2(0.0);
#else
    view_from(world);

    // [blended]
    light = vec2(brightness(n), highlight(n));
#endif

#ifdef AFFINE
    // [corrected]
    // OpenGL always divides by w. This cancels that.
    scale = gl_Position.w;
#else
    scale = 1.0;
#endif
    world *= scale;
    surface_normal = n * scale;
    uv = mesh_uv * scale;
#ifndef FLAT
    light *= scale;
#endif
}

// The start of both stages of every shader. A uniform is set by its name, which in a struct is the member's name.
//
// llvmpipe reads a `flat` input faster than a uniform, so a shader whose cost is in its pixels is compiled for it with
// UNIFORMS_AS_VARYINGS. Its vertex stage must then FORWARD each struct. docs/performance-graphics.md has the gain.
// Both names are spelled out because GLSL ES cannot paste tokens.

#if !defined(UNIFORMS_AS_VARYINGS)
#define UNIFORM(Type, name, source) uniform Type name;
#define FORWARD(name, source)
#elif defined(VERTEX_STAGE)
#define UNIFORM(Type, name, source) uniform Type source; flat out Type name;
#define FORWARD(name, source) name = source
#else
#define UNIFORM(Type, name, source) flat in Type name;
#endif

// Set from src/render/layer.rs.
struct Frame {
    mat4 view_projection;
    float ambient, sky_light, diffuse, specular, shininess;
    vec3 to_light, halfway;
    vec3 sky, eye;
    float fog_start, fog_slope, fog_strength;
    float opacity;
    vec2 depth_range;
};
UNIFORM(Frame, frame, u_frame)

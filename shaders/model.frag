// src/render/cpu/model.rs does the same without OpenGL.

in vec3 world, surface_normal;
in vec2 uv;
#ifdef FLAT
flat
#endif
in vec2 light;
// What model.vert has multiplied them by.
in float scale;

uniform vec3 paint;
uniform sampler2D picture;

void main() {
    vec3 n = normalize(surface_normal), point = world / scale;

#ifdef TEXTURED
    // [texture_place] [texel] [lower_blend] [upper_blend] [filtered]
    vec3 albedo = texture(picture, uv / scale).rgb;
#else
    vec3 albedo = paint;
#endif

#if defined(PER_PIXEL)
    view_from(point);
    vec3 colour = lit(albedo, n);
#elif defined(FLAT)
    vec3 colour = lit_colour(albedo, light);
#else
    // [blended]
    vec3 colour = lit_colour(albedo, light / scale);
#endif

    write_pixel(colour, n, point, 1.0);
}

// Paints the studs, and the gaps between bricks, on a plain box.

in vec2 on_top;
flat in vec2 yaw;
flat in vec3 face_normal, face_colour, mean_colour, viewer;
flat in vec4 albedo_fading, parallax_gaps;

void main() {
    to_viewer = viewer;
    top_frame = mat2(yaw, -yaw.y, yaw.x);
    mat2 steps = mat2(dFdx(on_top), dFdy(on_top));
    vec2 at = on_top, parallax = parallax_gaps.xy, gains = parallax_gaps.zw;
    vec3 mean = mean_colour;
#ifdef RUNS
    at.x -= 2.0 * brick_at(on_top.x);
    mean += faded_colour;
#endif
    vec3 top = painted_top(albedo_fading.rgb, face_colour, mean, at, steps, parallax, gains);
    vec3 colour = mix(top, mean, albedo_fading.a);
#ifdef RUNS
    colour *= tint(on_top.x);
#endif
    write_pixel(colour, face_normal, vec3(0.0), 1.0);
}

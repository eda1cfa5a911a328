in vec2 on_top;
flat in vec3 face_normal, mean_colour;

void main() {
    vec3 colour = mean_colour;
#ifdef RUNS
    colour = (colour + faded_colour) * tint(on_top.x);
#endif
    write_pixel(colour, face_normal, vec3(0.0), 1.0);
}

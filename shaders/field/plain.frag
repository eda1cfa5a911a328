flat in vec3 face_normal, mean_colour;

void main() {
    write_pixel(mean_colour, face_normal, vec3(0.0), 1.0);
}

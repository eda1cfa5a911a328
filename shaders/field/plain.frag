flat in vec3 face_normal, settled_colour;

void main() {
    show(settled_colour, face_normal, vec3(0.0), 1.0);
}

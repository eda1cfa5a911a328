in vec3 colour;

void main() {
    show(colour, vec3(0.0, 1.0, 0.0), vec3(0.0), 1.0);
}

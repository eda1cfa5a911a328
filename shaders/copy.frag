uniform sampler2D picture;
in vec2 place;
out vec4 copied;

void main() {
    copied = texture(picture, place);
}

in vec3 world, surface_normal;
flat in vec3 albedo;

uniform float opacity;

out vec4 pixel;

void main() {
    pixel = vec4(fogged(lit(albedo, normalize(surface_normal)), world), 1.0) * opacity;
}

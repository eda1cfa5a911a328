in vec3 world, surface_normal;
flat in vec3 albedo;

void main() {
    vec3 n = normalize(surface_normal);
    view_from(world);
    write_pixel(lit(albedo, n), n, world, 1.0);
}

// A brick with real studs.

out vec3 world, surface_normal;
flat out vec3 albedo;

void main() {
    // [placing] [in_world]
    vec2 yaw = vec2(cos(place.w), sin(place.w));
    world = base(place.xy) + turned(position, yaw);

    surface_normal = turned(normal, yaw);
    albedo = colour_random.rgb;
    gl_Position = projected(world);
}

// Light, for both stages of every shader. src/render/layer.rs sets the defines.
// A software renderer runs both sides of every `if`, so what is not needed is not compiled.

// In units of the distance between studs. The radius is that of a disc as large as the 12-sided stud.
const float STUD_RADIUS = 0.293, STUD_HEIGHT = 0.2;

vec3 lit(vec3 albedo, vec3 n) {
#ifdef TYPED_LIGHT
    float brightness = typed_light(n.x, n.y, n.z, dot(n, frame.to_light));
    vec3 colour = albedo * (formula_exists(brightness) ? max(brightness, 0.0) : 0.0);
#else
    vec3 colour = albedo
        * (frame.ambient + frame.sky_light * (0.5 + 0.5 * n.y) + frame.diffuse * max(dot(n, frame.to_light), 0.0));
#endif
#ifdef HIGHLIGHTS
    colour += frame.specular * pow(max(dot(n, frame.halfway), 0.0), frame.shininess);
#endif
    return colour;
}

// Parallax: how far along the ground a line of sight moves while it rises by a stud's height.
vec2 stud_parallax(vec3 to_eye) {
    vec2 parallax = STUD_HEIGHT * (to_eye.xz + 1e-5) / max(to_eye.y, 1e-5);
    return parallax * min(1.0, 0.9 * inversesqrt(dot(parallax, parallax)));
}

// The colour of a stud's side, from -1 at one edge of what is seen of it to 1 at the other.
vec3 stud_side(vec3 albedo, vec2 facing, float across) {
    vec2 n = facing * sqrt(max(1.0 - across * across, 0.0)) + vec2(-facing.y, facing.x) * across;
    return min(lit(albedo, vec3(n.x, 0.0, n.y)), 1.0);
}

// A studded top from so far off that its studs blur together.
vec3 blurred_studs(vec3 albedo, vec3 top, vec2 parallax) {
    vec2 facing = normalize(parallax);
    vec3 side = 0.5 * (stud_side(albedo, facing, -0.58) + stud_side(albedo, facing, 0.58));
    return mix(top, side, 2.0 * STUD_RADIUS * length(parallax));
}

// Light, for both stages of every shader. src/render/layer.rs sets the defines.
// A software renderer runs both sides of every `if`, so what is not needed is not compiled.

// In units of the distance between studs. The radius is that of a disc as large as the 12-sided stud.
const float STUD_RADIUS = 0.293, STUD_HEIGHT = 0.2;

// For a highlight that follows the eye. `main` calls `view_from` before it asks for light.
vec3 to_viewer = vec3(0.0, 0.0, 1.0);

// [halfway]
void view_from(vec3 world) {
    to_viewer = normalize(frame.eye - world);
}

// [halfway]
vec3 halfway() {
#ifdef LOCAL_VIEWER
    return normalize(frame.to_light + to_viewer);
#else
    return frame.halfway;
#endif
}

// [brightness]
float brightness(vec3 n) {
    float facing = dot(n, frame.to_light);
#ifdef TYPED_LIGHT
    float typed = typed_light(n.x, n.y, n.z, facing);
    return formula_exists(typed) ? max(typed, 0.0) : 0.0;
#else
    return frame.ambient
        + frame.sky_light * (0.5 + 0.5 * n.y)
        + frame.diffuse * max(facing, 0.0);
#endif
}

// [highlight]
float highlight(vec3 n) {
#ifdef HIGHLIGHTS
    float facing = max(dot(n, halfway()), 0.0);
    return frame.specular * pow(facing, frame.shininess);
#else
    return 0.0;
#endif
}

uniform float gamma;

// `light` is the brightness and the highlight.
vec3 lit_colour(vec3 albedo, vec2 light) {
#ifdef GAMMA
    // [decoded]
    albedo = pow(albedo, vec3(gamma));

#endif
    // [colour]
    vec3 colour = light.x * albedo + light.y;

#ifdef GAMMA
    // [encoded]
    colour = pow(max(colour, 0.0), vec3(1.0 / gamma));

#endif
    return colour;
}

vec3 lit(vec3 albedo, vec3 n) {
    return lit_colour(albedo, vec2(brightness(n), highlight(n)));
}

// Parallax: how far along the ground a line of sight moves while it rises by a stud's height.
vec2 stud_parallax(vec3 to_eye) {
    vec2 parallax = STUD_HEIGHT * (to_eye.xz + 1e-5) / max(to_eye.y, 1e-5);
    return parallax * min(1.0, 0.9 * inversesqrt(dot(parallax, parallax)));
}

// From the axes of a turned top, in which its studs are painted, to the world's x and z.
mat2 top_frame = mat2(1.0);

// The colour of a stud's side, from -1 at one edge of what is seen of it to 1 at the other.
vec3 stud_side(vec3 albedo, vec2 facing, float across) {
    vec2 n = top_frame * (facing * sqrt(max(1.0 - across * across, 0.0)) + vec2(-facing.y, facing.x) * across);
    return min(lit(albedo, vec3(n.x, 0.0, n.y)), 1.0);
}

// A studded top from so far off that its studs blur together.
vec3 blurred_studs(vec3 albedo, vec3 top, vec2 parallax) {
    vec2 facing = normalize(parallax);
    vec3 side = 0.5 * (stud_side(albedo, facing, -0.58) + stud_side(albedo, facing, 0.58));
    return mix(top, side, 2.0 * STUD_RADIUS * length(parallax));
}

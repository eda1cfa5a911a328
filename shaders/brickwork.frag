// Toy bricks, painted on plain boxes. src/render/cpu/brickwork.rs does the same without OpenGL.

in vec3 world;
in vec2 on_wall;
flat in vec3 albedo, face_colour, face_normal;

// The upright joint, the level joint, and the bright lip under it: their widths, and what they do to the light.
const vec3 BANDS = vec3(0.022, 0.04, 0.07), GAINS = vec3(-0.4, -0.45, 0.3);

// A stud's top is a little brighter, to stand out from the plate. Tops take 0.27 of the area.
const float CROWN = 1.1;

// The length of the bands that start at each whole number, from 0 up to `at`.
vec3 banded(vec3 at) {
    return floor(at) * BANDS + min(fract(at), BANDS);
}

float courses() {
    vec2 footprint = fwidth(on_wall) + 1e-5;
    float course = floor(on_wall.y), along = on_wall.x + 0.5 * course;
    // Each band is averaged over the pixel, which smooths it nearby and blurs it far off.
    vec3 at = fract(vec3(along, on_wall.yy) + vec3(0.011, 0.02, 0.09)), reach = 0.5 * footprint.xyy;
    vec3 cover = (banded(at + reach) - banded(at - reach)) / footprint.xyy;
    float is_dark = step(0.55, fract(floor(along) * 0.382 + course * course * 0.293));
    float shade = 1.0 - 0.13 * mix(is_dark, 0.45, min(2.0 * max(footprint.x, footprint.y), 1.0));
    return shade * (1.0 + dot(cover, GAINS));
}

vec3 studs() {
#ifdef ORTHOGRAPHIC
    // From straight above a stud would vanish into its top, so it is drawn as if from a little aside.
    vec2 lean = vec2(0.07, 0.12);
#else
    // Any taller on screen, a stud would reach into the next one's square and be cut off.
    vec2 lean = stud_lean(eye - world);
    lean *= min(1.0, 0.41 / length(lean));
#endif
    vec3 blurred = blurred_studs(albedo, face_colour * (1.0 + 0.27 * (CROWN - 1.0)), lean);
    return painted_studs(albedo, face_colour, CROWN, blurred, world.xz / 0.25, lean);
}

void main() {
    vec3 side = face_colour, top = face_colour;
#ifdef COURSES
    side *= courses();
#endif
#ifdef STUDS
    top = studs();
#endif
    show(face_normal.y > 0.5 ? top : side, face_normal, world, 1.0);
}

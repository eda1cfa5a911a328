// Toy bricks, painted on plain boxes. src/render/cpu/brickwork.rs does the same without OpenGL.

in vec3 world;
in vec2 on_wall;
flat in vec3 albedo, face_colour, face_normal;

// The upright joint, the level joint, and the bright lip under it: their widths, and what they do to the light.
const vec3 BANDS = vec3(0.022, 0.04, 0.07), GAINS = vec3(-0.4, -0.45, 0.3);
// The second shade of brick.
const float DARK = 0.87;

// A stud's top is a little brighter, to stand out from the plate. Tops take 0.27 of the area.
const float STUD_TOP_GAIN = 1.1;

float courses() {
    vec2 footprint = fwidth(on_wall) + 1e-5;
    float course = floor(on_wall.y), along = on_wall.x + 0.5 * course;
    // Each band is averaged over the pixel, which smooths it.
    vec3 width = footprint.xyy, from_middle = abs(fract(vec3(along, on_wall.yy) + vec3(0.5, 0.5, 0.555)) - 0.5);
    vec3 coverage = max(min(0.5 * (BANDS + width) - from_middle, min(BANDS, width)), 0.0) / width;
    float shade = fract(floor(along) * 0.382 + course * course * 0.293) < 0.55 ? 1.0 : DARK;
    // Far off, all that blurs to its mean.
    float blur = min(2.0 * max(footprint.x, footprint.y), 1.0);
    return mix(shade * (1.0 + dot(coverage, GAINS)), mix(1.0, DARK, 0.45) * (1.0 + dot(BANDS, GAINS)), blur);
}

vec3 studs() {
#ifdef ORTHOGRAPHIC
    // From straight above a stud would vanish into its top, so it is drawn as if from a little aside.
    vec2 parallax = vec2(0.07, 0.12);
#else
    // Any taller on screen, a stud would reach into the next one's square and be cut off.
    vec2 parallax = stud_parallax(frame.eye - world);
    parallax *= min(1.0, 0.41 / length(parallax));
#endif
    vec3 blurred = blurred_studs(albedo, face_colour * (1.0 + 0.27 * (STUD_TOP_GAIN - 1.0)), parallax);
    vec2 at = world.xz / 0.25;
    return painted_studs(albedo, face_colour, STUD_TOP_GAIN, blurred, at, mat2(dFdx(at), dFdy(at)), parallax);
}

void main() {
    vec3 side = face_colour, top = face_colour;
#ifdef COURSES
    side *= courses();
#endif
#ifdef STUDS
    top = studs();
#endif
    write_pixel(face_normal.y > 0.5 ? top : side, face_normal, world, 1.0);
}

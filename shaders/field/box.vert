// A brick as the three faces that can be seen of it, in seven vertices. The last vertex of each triangle
// carries its face's normal, and so gives the `flat` values.

// Between these sizes in pixels, a brick's faces fade to the colour that it has from afar.
uniform vec2 fading_sizes;
// 1 if bricks stand in rows, close enough to hide one another's sides.
uniform float in_rows;
// Within this of the centre, faded bricks may join into a smooth sheet.
uniform float sheet_half_width;

out vec2 on_top;
flat out vec3 face_normal, face_colour, settled_colour;
flat out vec4 albedo_fading, lean_gaps;

// From the brick's own frame. A quarter turn changes nothing of a square brick, and brings its +x and +z
// faces round to `sides`.
vec3 facing(vec3 v, vec2 sides, vec2 yaw) {
    return turned(turned(v, 0.5 * vec2(sides.x + sides.y, sides.y - sides.x)), yaw);
}

// What a gap between bricks adds to the light on a top, as a share: it shows a side instead.
vec2 gap_gains(vec2 sides) {
    vec2 on_sides = vec2(lit(vec3(1.0), vec3(sides.x, 0.0, 0.0)).r, lit(vec3(1.0), vec3(0.0, 0.0, sides.y)).r);
    return on_sides / max(lit(vec3(1.0), vec3(0.0, 1.0, 0.0)).r, 0.01) - 1.0;
}

void main() {
    vec3 from_rest = eye - vec3(place.x, layer_height * (place.z + 1.0), place.y);
    vec2 yaw = vec2(cos(place.w), sin(place.w));
    vec2 sides = step(0.0, turned(from_rest, vec2(yaw.x, -yaw.y)).xz) * 2.0 - 1.0;
    vec3 offset = facing(position, sides, yaw);
    face_normal = facing(normal, sides, yaw);
    on_top = offset.xz;

    // Flat ground is foreshortened, and a pyramid's slope hardly at all.
    float foreshortening = pyramid_slope > 0.0 ? 1.0 : sqrt(abs(normalize(from_rest).y));
    float size = 2.0 * focal_pixels / length(from_rest) * foreshortening;
    float fading = in_rows * (1.0 - smoothstep(fading_sizes.x, fading_sizes.y, size)) * max(1.0 - drop(), 0.0);

    // Once its faces are all one colour, its corners go to the wave itself. A little further off, where its
    // neighbours' have too, its sides can go, and with them two thirds of its triangles.
    bool joins = size < fading_sizes.x && sheet_half_width > 0.0;
    bool is_inside = size < 0.95 * fading_sizes.x && all(lessThan(abs(place.xy), vec2(sheet_half_width)));
    vec2 corner = joins ? offset.xz : vec2(0.0);
    vec3 foot = base(place.xy + corner), to_eye = eye - foot - vec3(0.0, layer_height, 0.0);
    gl_Position = projected(foot + vec3(offset.x - corner.x, is_inside ? layer_height : offset.y, offset.z - corner.y));

    vec3 albedo = colour_random.rgb;
    face_colour = min(lit(albedo, face_normal), 1.0);
    lean_gaps = vec4(stud_lean(to_eye), gap_gains(sides));
    vec3 top = blurred_studs(albedo, face_colour, lean_gaps.xy) * (1.0 + GAP * (lean_gaps.z + lean_gaps.w));
    vec3 far = distant(albedo, place.xy, to_eye, wave_blur(place.xy, to_eye, 0.0));
    // What the face comes to once no detail of it can be seen.
    settled_colour = mix(normal.y > 0.5 ? top : face_colour, far, fading);
    albedo_fading = vec4(albedo, normal.y > 0.5 ? fading : 1.0);
}

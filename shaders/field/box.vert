// A brick as the three faces that can be seen of it, in seven vertices. The last vertex of each triangle
// carries its face's normal, and so gives the `flat` values.

// Between these sizes in pixels, a brick's faces fade to the colour that it has from afar.
uniform vec2 fading_sizes;
// 1 if bricks stand in rows, close enough to hide one another's sides.
uniform float in_rows;

out vec2 on_top;
flat out vec3 face_normal, face_colour, settled_colour;
flat out vec4 albedo_fading, lean_gaps;

void main() {
    vec3 foot = base(), to_eye = eye - foot - vec3(0.0, layer_height, 0.0);
    vec2 yaw = vec2(cos(place.w), sin(place.w));
    // A quarter turn changes nothing of a square brick, and brings its +x and +z faces round to the eye.
    vec2 sides = step(0.0, turned(to_eye, vec2(yaw.x, -yaw.y)).xz) * 2.0 - 1.0;
    vec2 quarters = 0.5 * vec2(sides.x + sides.y, sides.y - sides.x);
    vec3 offset = turned(turned(position, quarters), yaw);
    face_normal = turned(turned(normal, quarters), yaw);
    on_top = offset.xz;
    gl_Position = projected(foot + offset);

    vec3 albedo = colour_random.rgb, v = normalize(to_eye);
    float size = 2.0 * focal_pixels / length(to_eye) * sqrt(abs(v.y));
    float fading = in_rows * (1.0 - smoothstep(fading_sizes.x, fading_sizes.y, size)) * max(1.0 - drop(), 0.0);
    vec3 own = min(lit(albedo, face_normal), 1.0), far = distant(albedo, place.xy, to_eye, wave_blur(place.xy, to_eye, 0.0));
    vec2 lean = stud_lean(to_eye);
    vec2 gaps = vec2(lit(vec3(1.0), vec3(sides.x, 0.0, 0.0)).r, lit(vec3(1.0), vec3(0.0, 0.0, sides.y)).r);
    gaps = gaps / max(lit(vec3(1.0), vec3(0.0, 1.0, 0.0)).r, 0.01) - 1.0;
    vec3 unfaded = normal.y > 0.5 ? blurred_studs(albedo, own, lean) * (1.0 + GAP * (gaps.x + gaps.y)) : own;

    face_colour = own;
    // What the face comes to once no detail of it can be seen.
    settled_colour = mix(unfaded, far, fading);
    albedo_fading = vec4(albedo, normal.y > 0.5 ? fading : 1.0);
    lean_gaps = vec4(lean, gaps);
}

// A brick as the three faces that can be seen of it, in seven vertices. The last vertex of each triangle
// carries its face's normal, and so gives the `flat` values.

// 1 if bricks stand in rows, close enough to hide one another's sides.
uniform float in_rows;

out vec2 on_top;
flat out vec3 face_normal, face_colour, mean_colour, viewer;
flat out vec4 albedo_fading, parallax_gaps;

// From the brick's own frame. A quarter turn changes nothing of a square brick, and brings its +x and +z
// faces round to `sides`.
vec3 facing(vec3 v, vec2 sides, vec2 yaw) {
    return turned(turned(v, 0.5 * vec2(sides.x + sides.y, sides.y - sides.x)), yaw);
}

void main() {
    vec3 from_rest = frame.eye - vec3(place.x, field.layer_height * (place.z + 1.0), place.y);
    vec2 yaw = vec2(cos(place.w), sin(place.w));
    vec2 sides = step(0.0, turned(from_rest, vec2(yaw.x, -yaw.y)).xz) * 2.0 - 1.0;
    vec3 offset = facing(position, sides, yaw);
    face_normal = facing(normal, sides, yaw);
    on_top = offset.xz;

    // [placing] [in_world]
    vec3 foot = base(place.xy);
    gl_Position = projected(foot + offset);

    vec3 to_eye = frame.eye - foot - vec3(0.0, field.layer_height, 0.0);
    view_from(frame.eye - to_eye);
    viewer = to_viewer;
    float faded = in_rows * fading(from_rest) * max(1.0 - drop(), 0.0);
    vec3 albedo = colour_random.rgb;
    face_colour = min(lit(albedo, face_normal), 1.0);
    parallax_gaps = vec4(stud_parallax(to_eye), gap_gains(sides));
    vec3 top = blurred_top(albedo, face_colour, parallax_gaps.xy, parallax_gaps.zw);
    // The mean colour of the face, for when it is too small to show detail.
    mean_colour = mix(normal.y > 0.5 ? top : face_colour, distant(albedo, place.xy, to_eye), faded);
    albedo_fading = vec4(albedo, normal.y > 0.5 ? faded : 1.0);
}

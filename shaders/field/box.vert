// A brick as the three faces that can be seen of it, in seven vertices. The last vertex of each triangle
// carries its face's normal, and so gives the `flat` values.

// 1 if bricks stand in rows, close enough to hide one another's sides.
uniform float in_rows;

// In the brick's own frame, as are the parallax and the gaps.
out vec2 on_top;
flat out vec2 yaw;
flat out vec3 face_normal, face_colour, mean_colour, viewer;
flat out vec4 albedo_fading, parallax_gaps;

void main() {
    vec3 from_rest = frame.eye - vec3(place.x, field.layer_height * (place.z + 1.0), place.y);
    yaw = vec2(cos(place.w), sin(place.w));
    vec2 unturn = vec2(yaw.x, -yaw.y), sides = step(0.0, turned(from_rest, unturn).xz) * 2.0 - 1.0;
    // A quarter turn changes nothing of a square brick, and brings its +x and +z faces round to `sides`.
    vec2 quarter = 0.5 * vec2(sides.x + sides.y, sides.y - sides.x);
    vec3 corner = turned(position, quarter);
    face_normal = turned(turned(normal, quarter), yaw);
    on_top = corner.xz;

#ifdef RUNS
    float last = colour_random.x - 1.0;
    vec2 ground = place.xy + yaw * corner.x * last;
    corner.yz *= run_scale;
    on_top.x += (corner.x + 1.0) * last;
    run = vec4(colour_random.yz, last, 2.0 * field.focal_pixels / length(from_rest));
    vec3 albedo = MEAN_SHADE * rainbow(place.z / layer_count);
#else
    vec2 ground = place.xy;
    vec3 albedo = colour_random.rgb;
#endif

    // [placing] [in_world]
    vec3 foot = base(ground);
    gl_Position = projected(foot + turned(corner, yaw));

    vec3 to_eye = frame.eye - vec3(place.x, foot.y + field.layer_height, place.y);
    view_from(frame.eye - to_eye);
    viewer = to_viewer;
    top_frame = mat2(yaw, -yaw.y, yaw.x);
    float faded = in_rows * fading(from_rest) * max(1.0 - drop(), 0.0);
    face_colour = min(lit(albedo, face_normal), 1.0);
    parallax_gaps = vec4(stud_parallax(turned(to_eye, unturn)), gap_gains(sides));
    vec3 top = blurred_top(albedo, face_colour, parallax_gaps.xy, parallax_gaps.zw);
    top_frame = mat2(1.0);
    // The mean colour of the face, for when it is too small to show detail.
    mean_colour = (1.0 - faded) * (normal.y > 0.5 ? top : face_colour);
#ifdef RUNS
    view_from(vec3(ground.x, foot.y + field.layer_height, ground.y));
    faded_colour = faded * distant(albedo, ground, to_eye + vec3(place.x - ground.x, 0.0, place.y - ground.y));
#else
    mean_colour += faded * distant(albedo, place.xy, to_eye);
#endif
    albedo_fading = vec4(albedo, normal.y > 0.5 ? faded : 1.0);
}

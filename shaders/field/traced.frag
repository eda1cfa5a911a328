// A wave of very many bricks, found pixel by pixel, so that its cost does not depend on their number.

in vec3 world;

void main() {
    vec3 ray = (world - frame.eye) * gl_FragCoord.w, across = dFdx(ray), up = dFdy(ray);
    RayHits hits = traverse(ray);
    float bricks = hits.sides.x + hits.sides.y + hits.tops, alpha = bricks + hits.beyond;
    if (alpha < 0.002) discard;

    vec3 to_eye = -ray * hits.depth, point = frame.eye - to_eye;
    view_from(point);
    float faded = fading(to_eye), pixels = 2.0 * field.focal_pixels / hits.depth;
    vec2 place = floor(0.5 * (hits.brick + field.half_width));
    vec3 albedo = rainbow(length(mix(hits.brick, point.xz, max(faded, hits.beyond))) / field.hue_radius)
        * shade(place.y * field.half_width + place.x + field.shade_seed, pixels);

    vec2 facing = step(0.0, to_eye.xz) * 2.0 - 1.0, parallax = stud_parallax(to_eye), gains = gap_gains(facing);
    // Where the line of sight meets the plane of that top, and how that moves from pixel to pixel.
    float descent = min(ray.y, -1e-6), top_depth = (hits.top.y - frame.eye.y) / descent;
    vec2 on_top = frame.eye.xz + ray.xz * top_depth - hits.top.xz, drift = ray.xz / descent;
    mat2 steps = top_depth * mat2(across.xz - drift * across.y, up.xz - drift * up.y);
    vec3 top = min(lit(albedo, vec3(0.0, 1.0, 0.0)), 1.0);
    vec3 blurred = blurred_top(albedo, top, parallax, gains);
    top = painted_top(albedo, top, blurred, clamp(on_top, -1.0, 1.0), steps, parallax, gains);

    vec3 side_x = min(lit(albedo, vec3(facing.x, 0.0, 0.0)), 1.0);
    vec3 side_z = min(lit(albedo, vec3(0.0, 0.0, facing.y)), 1.0);
    vec3 sharp = (hits.sides.x * side_x + hits.sides.y * side_z + hits.tops * top) / max(bricks, 1e-9);
    vec3 colour = mix(sharp, distant(albedo, point.xz, to_eye), 1.0 - (1.0 - faded) * bricks / alpha);

    vec3 normal = vec3(facing.x * hits.sides.x, hits.tops + hits.beyond, facing.y * hits.sides.y) / alpha;
    gl_FragDepth = field.planes.y / (field.planes.y - field.planes.x) * (1.0 - field.planes.x / hits.depth);
    write_pixel_at(hits.depth, gl_FragDepth, colour, normal, point, alpha);
}

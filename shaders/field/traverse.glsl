// Finds what one pixel sees of the wave, by a grid traversal (DDA) of the bricks under its ray.
//
// The pixel is a fan of rays, one above the other, that all pass over the same bricks. Each side and top
// covers the fan up to some share, and shows in whatever part the nearer ones left open. So edges come out smooth.

const int MAX_BRICKS = 64;

struct RayHits {
    // Shares of the pixel: the sides that face along x and z, and the tops.
    vec2 sides;
    float tops;
    // The share left open by a traversal that reached MAX_BRICKS, although it would have ended on a brick.
    float beyond;
    // The mean depth of all that.
    float depth;
    // The brick that shows most, and the middle of the top that shows most.
    vec2 brick;
    vec3 top;
};

// No brick that the ray passes over is higher than this.
float max_height(vec3 ray) {
    float crests = field.layer_height + field.wave_amplitude * field.wave_height;
    float bump = field.bump_amplitude * field.bump_height;
    // The bump depends on where a brick's foot is on the screen, which is at most `reach` from this pixel.
    float nearest = max((wave_floor + crests + bump - frame.eye.y) / min(ray.y, -1e-6), 1e-3);
    float reach = (crests + bump + 1.5) * dot(ray, ray) * field.focal_length / nearest;
    vec2 on_screen = (frame.view_projection * vec4(ray, 0.0)).xy;
    float gap = max(length((on_screen - field.pointer) * vec2(field.aspect, 1.0)) - reach, 0.0);
    return wave_floor + crests + bump * exp(-field.bump_sharpness * gap * gap);
}

// `ray` is the direction of the fan's middle, scaled to one unit of depth.
RayHits traverse(vec3 ray) {
    vec2 forwards = step(0.0, ray.xz) * 2.0 - 1.0, ground_ray = forwards * max(abs(ray.xz), 1e-7);
    // The fan's slopes run from `lowest` to `lowest + spread`.
    float spread = min(length(ray) / length(ground_ray), 3.0) / field.focal_pixels, lowest = ray.y - 0.5 * spread;

    vec2 near_rim = (-forwards * field.half_width - frame.eye.xz) / ground_ray;
    vec2 far_rim = (forwards * field.half_width - frame.eye.xz) / ground_ray;
    float rim = max(near_rim.x, near_rim.y), headroom = max_height(ray) - frame.eye.y;
    float depth = max(max(rim, field.planes.x), headroom / min(lowest, -1e-7));
    float end = 0.99999 * min(min(far_rim.x, far_rim.y), min(field.planes.y, lowest > 0.0 ? headroom / lowest : 1e9));

    vec2 from_corner = clamp(frame.eye.xz + ground_ray * depth + field.half_width, 0.5, 2.0 * field.half_width - 0.5);
    vec2 brick = 2.0 * floor(0.5 * from_corner) + 1.0 - field.half_width;
    vec2 exits = (brick + forwards - frame.eye.xz) / ground_ray;
    vec2 crossed = near_rim.x > near_rim.y ? vec2(1, 0) : vec2(0, 1);
    RayHits hits = RayHits(vec2(0.0), 0.0, 0.0, 0.0, brick, vec3(0.0));
    // At the rim or the near plane, the fan's lower part may pass under the bricks. Further in they count as solid.
    float under = field.layer_height;
    float covered = depth < end ? 0.0 : 1.0, most = 0.0, most_top = 0.0;
    int count = 0;
    // The test comes last, because llvmpipe runs a body to its end even after the test has failed.
    do {
        float height = bumped(vec3(brick.x, wave(brick), brick.y)).y + field.layer_height;
        float rise = height - frame.eye.y, exit = min(min(exits.x, exits.y), field.planes.y);
        // How much of the fan is below its foot, its near edge and its far edge.
        vec3 below = (vec3(rise - under, rise, rise) / vec3(depth, depth, exit) - lowest) / spread;
        below = clamp(below, covered, 1.0);
        covered = max(below.y, below.z);
        float side = below.y - below.x, top = covered - below.y;

        hits.sides += side * crossed;
        hits.tops += top;
        hits.depth += side * depth + top * clamp(rise / min(ray.y, -1e-7), depth, exit);
        hits.brick = side + top > most ? brick : hits.brick;
        hits.top = top > most_top ? vec3(brick.x, height, brick.y) : hits.top;
        most = max(most, side + top);
        most_top = max(most_top, top);

        crossed = exits.x < exits.y ? vec2(1, 0) : vec2(0, 1);
        brick += 2.0 * crossed * forwards;
        exits += 2.0 * crossed / abs(ground_ray);
        depth = exit;
        under = 1e9;
    } while (++count < MAX_BRICKS && covered < 1.0 && depth < end);
    float landing = (wave_floor + field.layer_height + 0.8 * field.wave_amplitude * field.wave_height - frame.eye.y)
        / min(ray.y, -1e-7);
    hits.beyond = depth < end && landing < end ? 1.0 - covered : 0.0;
    hits.depth += hits.beyond * max(landing, depth);
    hits.depth /= max(hits.sides.x + hits.sides.y + hits.tops + hits.beyond, 1e-9);
    return hits;
}

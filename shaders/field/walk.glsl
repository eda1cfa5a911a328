// Finds what one pixel sees of the wave, by walking from brick to brick under its line of sight.
//
// The pixel is a fan of lines of sight, one above the other, that all pass over the same bricks. Each side and top
// covers the fan up to some share, and shows in whatever part the nearer ones left open. So edges come out smooth.

uniform float half_width;
// The height on the screen, which runs from −1 to 1, of something one unit high and one unit away.
uniform float focal_length;
// The depths of the near and the far plane.
uniform vec2 planes;

const int MOST_BRICKS = 64;

struct Seen {
    // Shares of the pixel: the sides that face along x and z, and the tops.
    vec2 sides;
    float tops;
    // The share left open by a walk that was given up, although it would have ended on a brick.
    float beyond;
    // The mean depth of all that.
    float depth;
    // The brick that shows most, and the middle of the top that shows most.
    vec2 brick;
    vec3 top;
};

// No brick that the line of sight passes over is higher than this.
float ceiling(vec3 sight) {
    float crests = layer_height + wave_amplitude * wave_height, bump = bump_amplitude * bump_height;
    // The bump depends on where a brick's foot is on the screen, which is at most `reach` from this pixel.
    float nearest = max((crests + bump - eye.y) / min(sight.y, -1e-6), 1e-3);
    float reach = (crests + bump + 1.5) * dot(sight, sight) * focal_length / nearest;
    vec2 on_screen = (view_projection * vec4(sight, 0.0)).xy;
    float gap = max(length((on_screen - pointer) * vec2(aspect, 1.0)) - reach, 0.0);
    return crests + bump * exp(-bump_sharpness * gap * gap);
}

// `sight` is the way that the middle of the fan goes for each unit of depth.
Seen walk(vec3 sight) {
    vec2 forwards = step(0.0, sight.xz) * 2.0 - 1.0, track = forwards * max(abs(sight.xz), 1e-7);
    // The fan's slopes run from `lowest` to `lowest + spread`.
    float spread = min(length(sight) / length(track), 3.0) / focal_pixels, lowest = sight.y - 0.5 * spread;

    vec2 near_rim = (-forwards * half_width - eye.xz) / track, far_rim = (forwards * half_width - eye.xz) / track;
    float rim = max(near_rim.x, near_rim.y), headroom = ceiling(sight) - eye.y;
    float depth = max(max(rim, planes.x), headroom / min(lowest, -1e-7));
    float end = 0.99999 * min(min(far_rim.x, far_rim.y), min(planes.y, lowest > 0.0 ? headroom / lowest : 1e9));

    vec2 from_corner = clamp(eye.xz + track * depth + half_width, 0.5, 2.0 * half_width - 0.5);
    vec2 brick = 2.0 * floor(0.5 * from_corner) + 1.0 - half_width;
    vec2 exits = (brick + forwards - eye.xz) / track, crossed = near_rim.x > near_rim.y ? vec2(1, 0) : vec2(0, 1);
    Seen seen = Seen(vec2(0.0), 0.0, 0.0, 0.0, brick, vec3(0.0));
    // At the rim or the near plane, the fan's lower part may pass under the bricks. Further in they count as solid.
    float under = layer_height;
    float covered = depth < end ? 0.0 : 1.0, most = 0.0, most_top = 0.0;
    int count = 0;
    // The test comes last, because llvmpipe runs a body to its end even after the test has failed.
    do {
        float height = bumped(vec3(brick.x, wave(brick), brick.y)).y + layer_height;
        float rise = height - eye.y, exit = min(min(exits.x, exits.y), planes.y);
        // How much of the fan is below its foot, its near edge and its far edge.
        vec3 below = (vec3(rise - under, rise, rise) / vec3(depth, depth, exit) - lowest) / spread;
        below = clamp(below, covered, 1.0);
        covered = max(below.y, below.z);
        float side = below.y - below.x, top = covered - below.y;

        seen.sides += side * crossed;
        seen.tops += top;
        seen.depth += side * depth + top * clamp(rise / min(sight.y, -1e-7), depth, exit);
        seen.brick = side + top > most ? brick : seen.brick;
        seen.top = top > most_top ? vec3(brick.x, height, brick.y) : seen.top;
        most = max(most, side + top);
        most_top = max(most_top, top);

        crossed = exits.x < exits.y ? vec2(1, 0) : vec2(0, 1);
        brick += 2.0 * crossed * forwards;
        exits += 2.0 * crossed / abs(track);
        depth = exit;
        under = 1e9;
    } while (++count < MOST_BRICKS && covered < 1.0 && depth < end);
    float landing = (layer_height + 0.8 * wave_amplitude * wave_height - eye.y) / min(sight.y, -1e-7);
    seen.beyond = depth < end && landing < end ? 1.0 - covered : 0.0;
    seen.depth += seen.beyond * max(landing, depth);
    seen.depth /= max(seen.sides.x + seen.sides.y + seen.tops + seen.beyond, 1e-9);
    return seen;
}

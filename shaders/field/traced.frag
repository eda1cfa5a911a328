// A wave of very many bricks, found pixel by pixel, so that its cost does not depend on their number.

in vec3 world;

// These give each brick the colour of its instance in src/labs/field/layout.rs.
uniform vec3 hue_0, hue_1, hue_2, hue_3, hue_4, hue_5, hue_6;
uniform float hue_radius, shade_seed;

vec3 hue(vec2 ground) {
    float along = 6.0 * length(ground) / hue_radius;
    vec3 inner = clamp(along - vec3(0, 1, 2), 0.0, 1.0), outer = clamp(along - vec3(3, 4, 5), 0.0, 1.0);
    return hue_0 + mat3(hue_1 - hue_0, hue_2 - hue_1, hue_3 - hue_2) * inner
        + mat3(hue_4 - hue_3, hue_5 - hue_4, hue_6 - hue_5) * outer;
}

float shade(vec2 brick) {
    vec2 place = floor(0.5 * (brick + half_width));
    uint bits = uint(int(place.y * half_width + place.x + shade_seed)) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return 0.9 + 0.1 * float(int(bits >> 16)) / 65536.0;
}

void main() {
    vec3 sight = (world - eye) * gl_FragCoord.w, across = dFdx(sight), up = dFdy(sight);
    Seen seen = walk(sight);
    float bricks = seen.sides.x + seen.sides.y + seen.tops, alpha = bricks + seen.beyond;
    if (alpha < 0.002) discard;

    vec3 to_eye = -sight * seen.depth, point = eye - to_eye;
    float faded = fading(to_eye), pixels = 2.0 * focal_pixels / seen.depth;
    vec3 albedo = hue(mix(seen.brick, point.xz, max(faded, seen.beyond)));
    // Bricks that share a pixel average their shades.
    albedo *= mix(0.95, shade(seen.brick), smoothstep(0.5, 2.0, pixels));

    vec2 facing = step(0.0, to_eye.xz) * 2.0 - 1.0, lean = stud_lean(to_eye), gains = gap_gains(facing);
    // Where the line of sight meets the plane of that top, and how that moves from pixel to pixel.
    float descent = min(sight.y, -1e-6), top_depth = (seen.top.y - eye.y) / descent;
    vec2 on_top = eye.xz + sight.xz * top_depth - seen.top.xz, drift = sight.xz / descent;
    mat2 steps = top_depth * mat2(across.xz - drift * across.y, up.xz - drift * up.y);
    vec3 top = min(lit(albedo, vec3(0.0, 1.0, 0.0)), 1.0);
    top = painted_top(albedo, top, blurred_top(albedo, top, lean, gains), clamp(on_top, -1.0, 1.0), steps, lean, gains);

    vec3 side_x = min(lit(albedo, vec3(facing.x, 0.0, 0.0)), 1.0), side_z = min(lit(albedo, vec3(0.0, 0.0, facing.y)), 1.0);
    vec3 sharp = (seen.sides.x * side_x + seen.sides.y * side_z + seen.tops * top) / max(bricks, 1e-9);
    vec3 colour = mix(sharp, distant(albedo, point.xz, to_eye), 1.0 - (1.0 - faded) * bricks / alpha);

    vec3 normal = vec3(facing.x * seen.sides.x, seen.tops + seen.beyond, facing.y * seen.sides.y) / alpha;
    gl_FragDepth = planes.y / (planes.y - planes.x) * (1.0 - planes.x / seen.depth);
    show_at(seen.depth, gl_FragDepth, colour, normal, point, alpha);
}

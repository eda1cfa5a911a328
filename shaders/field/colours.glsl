// The colours that src/labs/field/layout.rs gives the instances, for bricks that have no instance of their own.

const float MEAN_SHADE = 0.95;

vec3 rainbow(float share) {
    float along = 6.0 * share;
    vec3 inner = clamp(along - vec3(0, 1, 2), 0.0, 1.0), outer = clamp(along - vec3(3, 4, 5), 0.0, 1.0);
    return field.hue_0 + mat3(field.hue_1 - field.hue_0, field.hue_2 - field.hue_1, field.hue_3 - field.hue_2) * inner
        + mat3(field.hue_4 - field.hue_3, field.hue_5 - field.hue_4, field.hue_6 - field.hue_5) * outer;
}

// `number` is the brick's, plus the seed. Bricks that share a pixel average their shades.
float shade(float number, float pixels) {
    uint bits = uint(int(number)) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return mix(MEAN_SHADE, 0.9 + 0.1 * float(int(bits >> 16)) / 65536.0, smoothstep(0.5, 2.0, pixels));
}

// Set from src/labs/field/lod.rs. Members named like the lab's constants are those constants.
struct Field {
    float half_width, layer_height;
    // How much the layers rise for each unit towards the centre.
    float pyramid_slope;

    float wave_height, wave_number, wave_amplitude;
    // omega t, reduced to one turn before it loses digits as a float.
    float wave_turn;
    float bump_height, bump_sharpness, bump_amplitude, aspect;
    vec2 pointer;

    // The size of something one unit across and one unit away: in pixels, and on a screen that runs from -1 to 1.
    float focal_pixels, focal_length;
    // The depths of the near and the far plane.
    vec2 planes;
    // Between these sizes in pixels, a brick's faces fade to the colour that it has from afar.
    vec2 fading_sizes;

    // For colours.glsl.
    vec3 hue_0, hue_1, hue_2, hue_3, hue_4, hue_5, hue_6;
    float hue_radius, shade_seed;
};
UNIFORM(Field, field, u_field)

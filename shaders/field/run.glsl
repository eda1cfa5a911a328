// Makes each box a run of bricks along its own x axis. Where a brick has its colour, a run has how many bricks it
// holds, the first one's number, and the stride from one number to the next.
#define RUNS

#ifdef VERTEX_STAGE
// Of a run's height and width, over a brick's.
uniform vec2 run_scale;
uniform float layer_count;

// The first number, the stride, the last brick's place, and a brick's size in pixels.
flat out vec4 run;
// The rest of the mean colour. It is blended from end to end, or the runs would show as stripes.
out vec3 faded_colour;
#else
flat in vec4 run;
in vec3 faded_colour;

// The place in the run of the brick at `x`, which is 0 in the middle of the first.
float brick_at(float x) {
    return clamp(floor(0.5 * x + 0.5), 0.0, run.z);
}

// What that brick's own shade multiplies the run's colour by.
float tint(float x) {
    return shade(run.x + run.y * brick_at(x), run.w) / MEAN_SHADE;
}
#endif

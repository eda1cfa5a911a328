//! The three loops, and the three ways to take a step.

use super::TimestepConstants;
use crate::{
    formula::{Listing, formula, math::mix},
    lab::Section,
    schema::{Ink, quantities},
};

pub const FIXED_LOOP: Listing =
    &["owed += frame time", "while owed >= h:", "  step(h);  owed -= h", "draw, owed/h of a step on"];

pub const SECTIONS: &[Section] = &[
    Section::new("1. The same amount each frame", &[game_speed::FORMULA, assumed_step::FORMULA]),
    Section::new("2. Scaled by the frame's time", &[frame_length::FORMULA, drift::FORMULA]),
    Section::new("3. Fixed steps", &[steps_due::FORMULA, left_over::FORMULA, drawn_height::FORMULA])
        .listing(FIXED_LOOP)
        .reading("Fiedler, Fix Your Timestep! (2004)"),
    Section::new("A step of loop 2", &[explicit_height::FORMULA]).when("integrator", &["explicit_euler"]),
    Section::new("A step of loop 2", &[semi_implicit_height::FORMULA])
        .when("integrator", &["semi_implicit_euler"]),
    Section::new("A step of loop 2", &[verlet_height::FORMULA]).when("integrator", &["verlet"]),
    Section::new("Speed and energy in loop 2", &[next_velocity::FORMULA, energy::FORMULA]),
];

quantities! {
    height: "Height", "y", "m";
    last_height: "Height a step ago", "y_{-1}", "m";
    velocity: "Upward speed", "v", "m/s", ink(Ink::Blue);
    step: "Length of the step", "h", "s", ink(Ink::Purple);
    owed: "Time in the accumulator", "a", "s", ink(Ink::Green);
    chance: "A random number from −1 to 1", "r", "";
}

formula!(
    /// The first loop takes this step at every frame, however long the frame was.
    #[is("Step of loop 1", "h", "s", ink(Ink::Orange))]
    fn assumed_step(k: &TimestepConstants) -> f64 {
        1.0 / k.assumed_fps
    }

    /// In theory, then, the whole game runs at this multiple of its proper speed.
    #[is("Speed of the game", "s", "", ink(Ink::Orange))]
    fn game_speed(k: &TimestepConstants) -> f64 {
        k.fps / k.assumed_fps
    }

    /// The second loop's step is the frame's time, so no two steps are alike.
    #[is("Time of a usual frame", "h", "s", ink(Ink::Purple))]
    fn frame_length(k: &TimestepConstants, chance: f64) -> f64 {
        (1.0 + k.jitter * chance) / k.fps
    }

    /// In theory explicit Euler gains this much in a step, and semi-implicit Euler loses it. Verlet does neither.
    #[is("Energy error of an Euler step", r"\Delta E", "J/kg", ink(Ink::Purple))]
    fn drift(k: &TimestepConstants, step: f64) -> f64 {
        0.5 * (k.gravity * step).powi(2)
    }

    /// The third loop takes as many whole steps as it is owed time for.
    #[is("Steps this frame", "n", "", ink(Ink::Green))]
    fn steps_due(k: &TimestepConstants, owed: f64) -> f64 {
        (owed * k.step_rate).floor()
    }

    /// The rest waits for the next frame, so no time is lost.
    #[is("Time left over", "a'", "s", ink(Ink::Green))]
    fn left_over(k: &TimestepConstants, owed: f64, steps_due: f64) -> f64 {
        owed - steps_due / k.step_rate
    }

    /// Drawing between the last two steps hides that they do not fall on frames.
    #[is("Height drawn", r"\tilde y", "m", ink(Ink::Green))]
    fn drawn_height(k: &TimestepConstants, last_height: f64, height: f64, left_over: f64) -> f64 {
        mix(last_height, height, left_over * k.step_rate)
    }

    /// Gravity takes the same off the upward speed in every second.
    #[is("Speed after the step", "v'", "m/s", ink(Ink::Blue))]
    fn next_velocity(k: &TimestepConstants, velocity: f64, step: f64) -> f64 {
        velocity - k.gravity * step
    }

    /// It moves at the old speed, and so ends a little too high.
    #[is("Explicit Euler", "y'", "m")]
    fn explicit_height(height: f64, velocity: f64, step: f64) -> f64 {
        height + velocity * step
    }

    /// It moves at the new speed, and so ends a little too low.
    #[is("Semi-implicit Euler", "y'", "m")]
    fn semi_implicit_height(height: f64, next_velocity: f64, step: f64) -> f64 {
        height + next_velocity * step
    }

    /// It moves at the mean of the two speeds, which is exact under steady gravity.
    #[is("Verlet", "y'", "m")]
    fn verlet_height(height: f64, velocity: f64, next_velocity: f64, step: f64) -> f64 {
        height + (velocity + next_velocity) / 2.0 * step
    }

    /// For each kilogram. A perfect bounce should keep it for ever.
    #[is("Energy", "E", "J/kg")]
    fn energy(k: &TimestepConstants, height: f64, velocity: f64) -> f64 {
        k.gravity * height + 0.5 * velocity.powi(2)
    }
);

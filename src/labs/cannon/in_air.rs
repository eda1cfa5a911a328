//! The cases of two of the flight's formulas that hold when there is drag.

use glam::{DVec2, dvec2};

use super::{
    CannonConstants,
    formulas::{velocity, wind},
};
use crate::{
    formula::formula,
    schema::{DT, Ink, ValueRef::Constant},
};

formula!(
    /// Drag acts against the velocity, and grows with the square of the speed. Wind and gravity add to it as vectors.
    #[is("Acceleration", r"\mathbf a", "m/s²", reveals(&[Constant("gravity"), Constant("drag")]))]
    fn acceleration(k: &CannonConstants, wind: DVec2, velocity: DVec2) -> DVec2 {
        wind + dvec2(0.0, -k.gravity) - k.drag * velocity.length() * velocity
    }

    /// The divisor is nearly 1. It allows for drag easing during the step, so that none can turn the shell round.
    #[is("Velocity after the step", r"\mathbf v'", "m/s", ink(Ink::Blue))]
    fn next_velocity(k: &CannonConstants, velocity: DVec2, acceleration: DVec2) -> DVec2 {
        velocity + acceleration * DT / (1.0 + k.drag * velocity.length() * DT)
    }
);

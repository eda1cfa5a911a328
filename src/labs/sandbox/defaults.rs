//! The sizes and masses that bricks and balls have unless a file gives others.

use glam::dvec2;

use crate::physics::Shape;

pub const STUD_WIDTH: f64 = 0.1;
pub const BRICK_HEIGHT: f64 = 0.12;
/// Of a brick one stud wide, in kilograms.
const STUD_MASS: f64 = 1.0;
pub const BALL_MASS: f64 = 14.0;
pub const BALL_RADIUS: f64 = 0.15;

pub fn brick(studs: u32) -> Shape {
    Shape::Brick { half_size: dvec2(f64::from(studs) * STUD_WIDTH, BRICK_HEIGHT) / 2.0 }
}

pub fn usual_mass(shape: Shape) -> f64 {
    let area = match shape {
        Shape::Ball { .. } | Shape::Arc { .. } => return BALL_MASS,
        Shape::Brick { half_size } => 4.0 * half_size.element_product(),
        Shape::Wedge { base, rise } => base * rise.abs() / 2.0,
    };
    // Rounded to the gram, so that four studs weigh 4 kg and not 4.000000000000001.
    (1e3 * area / (STUD_WIDTH * BRICK_HEIGHT)).round().max(1.0) / 1e3 * STUD_MASS
}

//! Newton's law of gravitation, between the centres of two bodies.

use glam::DVec2;

use crate::{Body, BodyType, Shape};

/// Bodies that attract cost a force for every two of them.
pub const MAX_BODIES: usize = 500;
/// Closer centres than this, as of two bodies on one pin, pull no harder and have no less energy.
const NEAREST: f64 = 1e-3;

/// The G m M of a pair. An arc's centre holds none of its mass, so an arc takes no part.
pub fn strength(g: f64, a: &Body, b: &Body) -> f64 {
    let is_arc = |body: &Body| matches!(body.shape, Shape::Arc { .. });
    let both_static = a.body_type == BodyType::Static && b.body_type == BodyType::Static;
    if both_static || is_arc(a) || is_arc(b) { 0.0 } else { g * a.mass * b.mass }
}

pub fn potential(g: f64, a: &Body, b: &Body) -> f64 {
    -strength(g, a, b) / a.position.distance(b.position).max(NEAREST)
}

/// The force towards a body that lies at `offset`, divided by that offset.
pub fn stiffness(strength: f64, offset: DVec2) -> f64 {
    let distance = offset.length();
    if distance < NEAREST { 0.0 } else { strength / (distance * distance * distance) }
}

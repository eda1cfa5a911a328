//! What a step needs to know beside the bodies.

use super::Arena;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepSettings {
    pub dt: f64,
    /// Downward, and not negative.
    pub gravity: f64,
    /// G, between every two bodies.
    pub attraction: f64,
    pub restitution: f64,
    pub friction: f64,
    /// It counts only where it is more than `friction`.
    pub static_friction: f64,
    /// Whether small islands go to the rigid solver.
    pub rigid: bool,
    /// The number of sub-steps.
    pub iterations: u32,
    /// Without it a body keeps its angle, and a dynamic body's spin is set to zero.
    pub rotation: bool,
    pub arena: Arena,
}

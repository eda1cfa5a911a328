//! Which restitution and friction apply where two bodies meet. A side of the box has no values of its own.

use super::StepSettings;

/// A body's own values, which replace the global ones in its contacts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    pub restitution: Option<f64>,
    pub friction: Option<f64>,
    pub static_friction: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PairMaterial {
    pub restitution: f64,
    pub friction: f64,
    /// Never less than `friction`.
    pub static_friction: f64,
}

impl PairMaterial {
    /// Of two own values, the larger restitution and the geometric mean of the frictions apply.
    pub fn mixed([a, b]: [Material; 2], settings: &StepSettings) -> Self {
        let mean = |a: f64, b: f64| (a * b).sqrt();
        let friction = mixed(a.friction, b.friction, settings.friction, mean);
        // A body with a friction of its own, such as ice, does not take the global static friction.
        let [static_a, static_b] = [a, b].map(|own| own.static_friction.or(own.friction));
        Self {
            restitution: mixed(a.restitution, b.restitution, settings.restitution, f64::max),
            friction,
            static_friction: mixed(static_a, static_b, settings.static_friction, mean).max(friction),
        }
    }
}

fn mixed(a: Option<f64>, b: Option<f64>, global: f64, of_two: impl Fn(f64, f64) -> f64) -> f64 {
    match (a, b) {
        (Some(a), Some(b)) => of_two(a, b),
        _ => a.or(b).unwrap_or(global),
    }
}

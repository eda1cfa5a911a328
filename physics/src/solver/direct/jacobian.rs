//! One row of a constraint's Jacobian.

use glam::DVec3;

/// A speed as a sum over the velocities of up to three bodies. An impulse acts along the same row.
#[derive(Clone, Copy, Default)]
pub struct Jacobian {
    pub bodies: [usize; 3],
    pub parts: [DVec3; 3],
}

impl Jacobian {
    pub fn terms(&self) -> impl Iterator<Item = (usize, DVec3)> {
        self.bodies.into_iter().zip(self.parts)
    }

    pub fn speed(&self, velocities: &[DVec3]) -> f64 {
        self.terms().map(|(body, part)| part.dot(velocities[body])).sum()
    }

    /// Adds `amount` times the row.
    pub fn add_to(&self, vectors: &mut [DVec3], amount: f64) {
        self.terms().for_each(|(body, part)| vectors[body] += part * amount);
    }

    /// Each body's part multiplied by that body's weights.
    pub fn weighted(&self, weights: &[DVec3]) -> Self {
        Self { parts: [0, 1, 2].map(|term| self.parts[term] * weights[self.bodies[term]]), ..*self }
    }

    /// The inverse effective mass: the change of speed that a unit impulse makes.
    pub fn inverse_mass(&self, inverse_masses: &[DVec3]) -> f64 {
        self.terms().map(|(body, part)| (part * part).dot(inverse_masses[body])).sum()
    }
}

//! The bouncing ball, stepped and exact.

use glam::{DVec2, dvec2};

use super::{
    constants::{Integrator, TimestepConstants},
    formulas::{energy, explicit_height, next_velocity, semi_implicit_height, verlet_height},
};
use crate::{formula::Probe, lab::saved};

#[derive(Clone, Copy)]
pub struct DroppedBall {
    /// The time that its steps add up to.
    pub clock: f64,
    pub height: f64,
    velocity: f64,
}

saved!(DroppedBall { clock, height, velocity });

impl DroppedBall {
    pub fn dropped(k: &TimestepConstants) -> Self {
        Self { clock: 0.0, height: k.drop_height, velocity: 0.0 }
    }

    /// Where it should be after `time`.
    pub fn exact(k: &TimestepConstants, time: f64) -> Self {
        let fall = (2.0 * k.drop_height / k.gravity).sqrt();
        Self::after_bounce(k, time, k.gravity * fall, time + fall)
    }

    /// In exact flight, `since` seconds after it left the floor at `speed`.
    fn after_bounce(k: &TimestepConstants, clock: f64, speed: f64, since: f64) -> Self {
        if speed == 0.0 {
            return Self { clock, height: 0.0, velocity: 0.0 };
        }
        let since = since.rem_euclid(2.0 * speed / k.gravity);
        Self { clock, height: (speed - 0.5 * k.gravity * since) * since, velocity: speed - k.gravity * since }
    }

    pub fn position(self, k: &TimestepConstants) -> DVec2 {
        dvec2(k.speed * self.clock, self.height)
    }

    pub fn energy(self, k: &TimestepConstants, probe: Probe) -> f64 {
        energy(probe, k, self.height, self.velocity)
    }

    pub fn stepped(self, k: &TimestepConstants, step: f64, probe: Probe) -> Self {
        let velocity = next_velocity(probe, k, self.velocity, step);
        let height = match k.integrator {
            Integrator::ExplicitEuler => explicit_height(probe, self.height, self.velocity, step),
            Integrator::SemiImplicitEuler => semi_implicit_height(probe, self.height, velocity, step),
            Integrator::Verlet => verlet_height(probe, self.height, self.velocity, velocity, step),
        };
        let ball = Self { clock: self.clock + step, height, velocity };
        if height >= 0.0 {
            return ball;
        }
        // The bounce is exact, so that any change of energy is the integrator's alone.
        let speed = (2.0 * ball.energy(k, Probe::OFF)).max(0.0).sqrt();
        Self::after_bounce(k, ball.clock, speed, (-velocity - speed) / k.gravity)
    }
}

//! Where the energy has gone.

use glam::DVec2;

use super::{formulas, series};
use crate::{
    formula::Probe,
    physics::{Body, BodyType, trace::Report},
    schema::Reading,
};

pub fn kinetic(body: &Body, probe: Probe) -> f64 {
    let moving = formulas::kinetic(probe, body.mass, body.velocity);
    if body.spin == 0.0 {
        moving
    } else {
        moving + formulas::spin_energy(probe, body.moment_of_inertia(), body.spin)
    }
}

/// Sums over the bodies that can move.
#[derive(Default)]
pub struct EnergyTotals {
    pub kinetic: f64,
    /// Σ m y: times gravity, the potential energy.
    pub mass_height: f64,
    pub momentum: DVec2,
}

impl EnergyTotals {
    pub fn of(bodies: &[Body]) -> Self {
        bodies.iter().filter(|body| body.body_type != BodyType::Static).fold(Self::default(), |sum, body| {
            Self {
                kinetic: sum.kinetic + kinetic(body, Probe::OFF),
                mass_height: sum.mass_height + body.mass * body.position.y,
                momentum: sum.momentum + formulas::momentum(Probe::OFF, body.mass, body.velocity),
            }
        })
    }
}

/// Energy that was put in, and what the solver says it took out. Whatever is then unaccounted for is the
/// solver's error.
#[derive(Clone, Default)]
pub struct EnergyLedger {
    supplied: f64,
    impacts: f64,
    friction: f64,
    /// What `supplied` counts potential energy by.
    gravity: f64,
}

impl EnergyLedger {
    /// Turning gravity up gives every raised body more energy.
    pub fn set_gravity(&mut self, gravity: f64, bodies: &[Body]) {
        if gravity != self.gravity {
            self.supplied += (gravity - self.gravity) * EnergyTotals::of(bodies).mass_height;
            self.gravity = gravity;
        }
    }

    pub fn add_body(&mut self, body: &Body) {
        self.supplied += self.mechanical(&EnergyTotals::of(std::slice::from_ref(body)));
    }

    pub fn note(&mut self, report: &Report) {
        self.impacts += report.impact_loss;
        self.friction += report.friction_loss;
    }

    pub fn error(&self, totals: &EnergyTotals) -> f64 {
        self.supplied - self.mechanical(totals) - self.impacts - self.friction
    }

    /// For work that comes from outside, as a hand's does: credits whatever brings the error back to what it was.
    pub fn restore_error(&mut self, error: f64, totals: &EnergyTotals) {
        self.supplied += error - self.error(totals);
    }

    fn mechanical(&self, totals: &EnergyTotals) -> f64 {
        totals.kinetic + self.gravity * totals.mass_height
    }

    pub fn losses(&self, totals: &EnergyTotals) -> [Reading; 3] {
        [
            Reading::new(series::lost_in_impacts::QUANTITY, self.impacts),
            Reading::new(series::lost_to_friction::QUANTITY, self.friction),
            Reading::new(series::energy_error::QUANTITY, self.error(totals)),
        ]
    }
}

//! Where the energy has gone.

use glam::DVec2;

use super::{
    constants::{PotentialZero, SandboxConstants},
    formulas, series,
};
use crate::{
    formula::Probe,
    physics::{Body, BodyType, Shape, World, trace::Report},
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
    /// Of gravity and attraction.
    pub potential: f64,
    pub springs: f64,
    pub momentum: DVec2,
    /// Of the bodies that can move.
    pub mass: f64,
    pub centre_of_mass: DVec2,
    /// About the centre of mass.
    pub angular_momentum: f64,
}

/// The constants that potential energy depends on.
#[derive(Clone, Copy, Default, PartialEq)]
struct PotentialField {
    gravity: f64,
    attraction: f64,
    zero_height: f64,
    from_rest: bool,
}

impl PotentialField {
    fn height(self, body: &Body) -> f64 {
        let resting = match body.shape {
            _ if !self.from_rest => 0.0,
            Shape::Wedge { rise, .. } => rise.abs() / 3.0,
            shape => shape.half_size().y,
        };
        body.position.y - resting - self.zero_height
    }
}

fn fields(k: &SandboxConstants) -> PotentialField {
    PotentialField {
        gravity: k.gravity,
        attraction: k.settings().attraction,
        zero_height: k.zero_height,
        from_rest: k.potential_zero == PotentialZero::Resting,
    }
}

/// The h of m g h.
pub fn height_above_zero(k: &SandboxConstants, body: &Body) -> f64 {
    fields(k).height(body)
}

impl EnergyTotals {
    pub fn of(world: &World, k: &SandboxConstants) -> Self {
        Self::in_fields(world, fields(k))
    }

    fn in_fields(world: &World, field: PotentialField) -> Self {
        let (mut sum, mut mass, mut moment) = (Self::default(), 0.0, DVec2::ZERO);
        for body in world.bodies.iter().filter(|body| body.body_type != BodyType::Static) {
            let momentum = formulas::momentum(Probe::OFF, body.mass, body.velocity);
            sum.kinetic += kinetic(body, Probe::OFF);
            sum.potential += body.mass * field.gravity * field.height(body);
            sum.momentum += momentum;
            sum.angular_momentum += body.position.perp_dot(momentum) + body.moment_of_inertia() * body.spin;
            (mass, moment) = (mass + body.mass, moment + body.mass * body.position);
        }
        let centre_of_mass = if mass > 0.0 { moment / mass } else { DVec2::ZERO };
        Self {
            potential: sum.potential + world.attraction_energy(field.attraction),
            springs: world.spring_energy(),
            angular_momentum: sum.angular_momentum - centre_of_mass.perp_dot(sum.momentum),
            mass,
            centre_of_mass,
            ..sum
        }
    }

    pub fn mechanical(&self) -> f64 {
        self.kinetic + self.potential + self.springs
    }
}

/// Energy that was put in, and what the solver says it took out. Whatever is then unaccounted for is the
/// solver's error.
#[derive(Clone, Default)]
pub struct EnergyLedger {
    pub supplied: f64,
    /// The sum of every step's report.
    pub total: Report,
    /// What `supplied` counts potential energy by.
    fields: PotentialField,
}

impl EnergyLedger {
    pub fn new(world: &World, k: &SandboxConstants) -> Self {
        Self {
            supplied: EnergyTotals::of(world, k).mechanical(),
            total: Report::default(),
            fields: fields(k),
        }
    }

    /// Turning gravity up gives every raised body more energy.
    pub fn follow_constants(&mut self, world: &World, k: &SandboxConstants) {
        if self.fields != fields(k) {
            let error = self.error(world);
            self.fields = fields(k);
            self.restore_error(error, world);
        }
    }

    pub fn error(&self, world: &World) -> f64 {
        self.error_at(&EnergyTotals::in_fields(world, self.fields))
    }

    fn error_at(&self, totals: &EnergyTotals) -> f64 {
        let Report { impact_loss, friction_loss, damping_loss, applied_work, .. } = self.total;
        self.supplied + applied_work - totals.mechanical() - impact_loss - friction_loss - damping_loss
    }

    /// For energy that comes from outside, as a hand's or a new body's does: credits whatever brings the error back
    /// to what it was.
    pub fn restore_error(&mut self, error: f64, world: &World) {
        self.supplied += error - self.error(world);
    }

    /// In impacts, to friction and to numerical error. `totals` are those of `world` and `k`.
    pub fn losses(&self, world: &World, k: &SandboxConstants, totals: &EnergyTotals) -> [Reading; 3] {
        let error = if self.fields == fields(k) { self.error_at(totals) } else { self.error(world) };
        [
            Reading::new(series::lost_in_impacts::QUANTITY, self.total.impact_loss),
            Reading::new(series::lost_to_friction::QUANTITY, self.total.friction_loss),
            Reading::new(series::energy_error::QUANTITY, error),
        ]
    }
}

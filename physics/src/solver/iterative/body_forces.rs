//! Forces on every body of a large pile, such as drag.
//!
//! Evaluating them at each kick would cost more than all the contacts. So each is evaluated once, for the middle of
//! the step, which is right to second order, and then acts as gravity does.

use glam::{DVec2, DVec3};

use super::bodies::SolverBodies;
use crate::{Body, BodyType, Force, ForceLaw, TypedForce, World, solver::Halt};

/// In a scene of up to this many bodies, a force is evaluated at each kick.
const FEW_BODIES: usize = 300;
/// And so is one that would change a motion by more than this share within a step.
const MAX_CHANGE: f64 = 0.2;

/// Each by body.
#[derive(Clone, Default)]
pub struct BodyForces {
    /// As the last step began.
    last_velocities: Vec<DVec2>,
    forces: Vec<DVec2>,
}

impl BodyForces {
    /// Adds to the bodies' kicks, and returns the places of the world's forces that are not among them.
    pub fn evaluate(
        &mut self,
        world: &World,
        slots: &mut SolverBodies,
        dt: f64,
        h: f64,
    ) -> Result<Vec<usize>, Halt> {
        let (bodies, mut left) = (&world.bodies, Vec::new());
        self.forces.clear();
        for (index, force) in world.forces.iter().enumerate() {
            let Some(law) = gentle_law(force, bodies, dt) else {
                left.push(index);
                continue;
            };
            if self.last_velocities.len() != bodies.len() {
                self.last_velocities = bodies.iter().map(|body| body.velocity).collect();
            }
            self.forces.resize(bodies.len(), DVec2::ZERO);
            match law {
                GentleLaw::Typed(typed) => self.add_typed(typed, bodies, dt),
                GentleLaw::Constant(constant) => self.forces.iter_mut().for_each(|sum| *sum += constant),
            }
            let mut results = self.forces.iter().zip(bodies);
            if let Some((_, body)) =
                results.find(|(sum, body)| !sum.is_finite() && body.body_type == BodyType::Dynamic)
            {
                return Err(Halt::UndefinedForce { force: index, body: body.id });
            }
        }
        if !self.forces.is_empty() {
            for (index, ((force, last), body)) in
                self.forces.iter_mut().zip(&mut self.last_velocities).zip(bodies).enumerate()
            {
                (*force, *last) =
                    (if body.body_type == BodyType::Dynamic { *force } else { DVec2::ZERO }, body.velocity);
                let kick = (*force * (0.5 * h / body.mass)).into();
                slots.kick.update(slots.table.slot_of_body[index], |row| row.linear = row.linear + kick);
            }
        }
        Ok(left)
    }

    fn add_typed(&mut self, typed: &TypedForce, bodies: &[Body], dt: f64) {
        let column = |variable: usize| -> Vec<f64> {
            let value = |(body, last): (&Body, &DVec2)| {
                let now = body.velocity.extend(body.spin);
                let middle = [
                    body.position.extend(body.angle) + now * (dt / 2.0),
                    now + (body.velocity - *last).extend(0.0) / 2.0,
                ];
                TypedForce::body_variable(variable, body.mass, middle)
            };
            let is_used = typed.parts.iter().any(|part| part.uses(variable));
            if is_used { bodies.iter().zip(&self.last_velocities).map(value).collect() } else { Vec::new() }
        };
        let columns: Vec<_> = (0..TypedForce::BODY_VARIABLES).map(column).collect();
        let shared = |index| typed.shared_variable(index, dt / 2.0, |_| None);
        let mut values = vec![0.0; bodies.len()];
        for axis in 0..2 {
            typed.parts[axis].values(&columns, &shared, &mut values);
            self.forces.iter_mut().zip(&values).for_each(|(sum, value)| sum[axis] += value);
        }
    }

    /// The work done over the step. `bodies` are as it found them.
    pub fn work(&self, bodies: &[Body], slots: &SolverBodies) -> f64 {
        let each = self.forces.iter().zip(bodies).zip(&slots.table.slot_of_body);
        each.map(|((force, body), &slot)| force.dot(slots.position(slot) - body.position)).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.last_velocities[..]) + size_of_val(&self.forces[..])
    }
}

/// The law of a force that acts at the centre of very many bodies, and changes little within a step.
fn gentle_law<'a>(force: &'a Force, bodies: &[Body], dt: f64) -> Option<GentleLaw<'a>> {
    if bodies.len() <= FEW_BODIES || force.on.is_some() || force.at != DVec2::ZERO {
        return None;
    }
    match &force.law {
        &ForceLaw::Constant { force, torque: 0.0 } => Some(GentleLaw::Constant(force)),
        ForceLaw::Typed(typed) if typed.parts[2].is_zero() => {
            // Drag is stiffest for the body that is fastest for its mass, and a spring for the lightest.
            let severity = |body: &Body| (1.0 + body.velocity.abs().element_sum()) * body.inverse_mass();
            let body = bodies.iter().map(|body| (severity(body), body)).max_by(|a, b| a.0.total_cmp(&b.0))?.1;
            let own = (body.pose(), body.velocity.extend(body.spin));
            let rate = force.stiffness(body, own, DVec3::splat(body.inverse_mass())).sqrt();
            (rate * dt <= MAX_CHANGE).then_some(GentleLaw::Typed(typed))
        }
        _ => None,
    }
}

enum GentleLaw<'a> {
    Constant(DVec2),
    Typed(&'a TypedForce),
}

//! An applied force as a preset describes it.

use std::sync::Arc;

use glam::DVec2;

use super::{
    body_spec::{BodySpec, FAR},
    constants::SandboxConstants,
    formulas,
    names::BodyNames,
    series,
};
use crate::{
    formula::{Expression, Scope},
    physics::{Body, Force, ForceLaw, TypedForce, World},
    schema::{Constants, Ink, NumberOrFormula, Quantity, Series, field, number, record},
};

record!(
    pub struct ForceSpec {
        /// A named force's values work like constants.
        name: Option<String> = None, field("Name");
        /// The name of the body that it acts on. If absent, every free body.
        on: Option<String> = None, field("On");
        /// To the right.
        fx: NumberOrFormula = 0.0.into(), number("Force x", "F_x", "N", -FAR..=FAR).usually(-50.0, 50.0).ink(Ink::Orange);
        /// Upwards.
        fy: NumberOrFormula = 0.0.into(), number("Force y", "F_y", "N", -FAR..=FAR).usually(-50.0, 50.0).ink(Ink::Orange);
        /// Anticlockwise.
        torque: NumberOrFormula = 0.0.into(), number("Torque", r"\tau", "N·m", -FAR..=FAR).usually(-10.0, 10.0).ink(Ink::Orange);
        /// Where it acts: from the body's centre, before any turn.
        at: DVec2 = DVec2::ZERO, number("At", "", "m", -FAR..=FAR);
    }
);

/// In the order of [`TypedForce::body_variable`].
const OF_A_BODY: [Quantity; TypedForce::BODY_VARIABLES] = [
    series::x::QUANTITY,
    series::y::QUANTITY,
    series::vx::QUANTITY,
    series::vy::QUANTITY,
    series::speed::QUANTITY,
    formulas::mass::QUANTITY,
    series::angle::QUANTITY,
    series::spin::QUANTITY,
];
const TIME: Quantity = Quantity::new("t", "Time", "t", "s");

/// The names that a force's formulas may use. Each named body's come last, in the scene's order.
pub fn force_scope(specs: &[BodySpec], k: &SandboxConstants) -> Scope {
    let shared = Scope::of_lab(&[OF_A_BODY.as_slice(), &[TIME]].concat(), k);
    let named =
        specs.iter().filter_map(|spec| spec.name.as_ref()).flat_map(|name| OF_A_BODY.map(|it| it.of(name)));
    Scope::new(shared.variables().iter().cloned().chain(named).collect::<Vec<Series>>())
}

impl ForceSpec {
    /// `bodies` are made from `specs`.
    pub fn force(
        &self,
        specs: &[BodySpec],
        bodies: &[Body],
        names: &BodyNames,
        k: &SandboxConstants,
    ) -> Result<Force, String> {
        if self.torque != 0.0.into() && !k.turns() {
            return Err(
                "a torque turns nothing while rotation is off; write rotation = true under [constants]"
                    .to_owned(),
            );
        }
        let on = self.on.as_deref().map(|name| names.find(name)).transpose()?.map(|index| bodies[index].id);
        let law = match [&self.fx, &self.fy, &self.torque] {
            [&NumberOrFormula::Number(x), &NumberOrFormula::Number(y), &NumberOrFormula::Number(torque)] => {
                ForceLaw::Constant { force: DVec2::new(x, y), torque }
            }
            _ => ForceLaw::Typed(self.typed(specs, bodies, k)?),
        };
        Ok(Force { on, at: self.at, law })
    }

    fn typed(&self, specs: &[BodySpec], bodies: &[Body], k: &SandboxConstants) -> Result<TypedForce, String> {
        let (scope, constants) = (force_scope(specs, k), k.values());
        let parse = |key: &str, part: &NumberOrFormula, unit| {
            let text = match part {
                NumberOrFormula::Number(number) => &number.to_string(),
                NumberOrFormula::Formula(text) => text,
            };
            Expression::parse(text, &scope, unit).map_err(|error| format!("`{key}`: {error}"))
        };
        let parts =
            [parse("fx", &self.fx, "N")?, parse("fy", &self.fy, "N")?, parse("torque", &self.torque, "N·m")?];
        let named = specs.iter().zip(bodies).filter(|(spec, _)| spec.name.is_some()).map(|(_, body)| body);
        let firsts = (TypedForce::FIRST_CONSTANT + constants.len()..).step_by(OF_A_BODY.len());
        let is_used = |first: usize| {
            parts.iter().any(|part| part.variables().range(first..first + OF_A_BODY.len()).next().is_some())
        };
        let others = firsts
            .zip(named)
            .filter(|&(first, _)| is_used(first))
            .map(|(first, body)| (first, body.clone()))
            .collect();
        Ok(TypedForce { parts: parts.map(|part| Arc::new(part) as _), time: 0.0, constants, others })
    }
}

/// The world's forces, with their formulas' variables as they are at `time`.
pub fn forces_at(world: &World, k: &SandboxConstants, time: f64) -> Vec<Force> {
    let mut forces = world.forces.clone();
    for force in &mut forces {
        if let ForceLaw::Typed(typed) = &mut force.law {
            (typed.time, typed.constants) = (time, k.values());
            typed
                .others
                .retain_mut(|(_, known)| world.body(known.id).map(|now| known.clone_from(now)).is_some());
        }
    }
    forces
}

//! Two bodies on a rope that passes over a wheel.

use glam::DVec2;

use super::{
    collisions::{mass_1, mass_2},
    newton::{ACCELERATION, FORCE},
    situation::{Link, Situation, is_along},
};
use crate::{
    formula::{Probe, formula},
    labs::sandbox::{constants::SandboxConstants, formulas::pair_friction},
    physics::{BodyId, BodyType, JointKind, Pulley, trace::Party},
    schema::{Ink, ValueRef::Own, quantities},
};

/// A wheel is light if it adds less than this share to the mass that is moved, which no result's digits show.
const LIGHT: f64 = 2e-4;

quantities! {
    wheel_inertia: "Moment of inertia of {3}", "I", "kg·m²", reveals(&[Own("mass"), Own("radius")]);
    wheel_radius: "Radius of {3}", "R", "m", reveals(&[Own("radius")]);
}

formula!(
    /// Atwood's machine with a light wheel: the difference of the weights moves both masses, and m₁ goes down.
    #[is("Acceleration on the rope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
    fn atwood_acceleration(k: &SandboxConstants, mass_1: f64, mass_2: f64) -> f64 {
        (mass_1 - mass_2) / (mass_1 + mass_2) * k.gravity
    }

    /// The rope pulls on m₁ with less than its weight, by just what accelerates it.
    #[is("Tension", "T", "N", ink(Ink::Olive), reveals(FORCE))]
    fn atwood_tension(k: &SandboxConstants, mass_1: f64, atwood_acceleration: f64) -> f64 {
        mass_1 * (k.gravity - atwood_acceleration)
    }
);

mod heavy_wheel {
    use super::{ACCELERATION, Ink, SandboxConstants, formula, mass_1, mass_2, wheel_inertia, wheel_radius};

    formula!(
        /// Atwood's machine: the difference of the weights moves both masses and spins the wheel, and m₁ goes down.
        #[is("Acceleration on the rope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
        fn atwood_acceleration(
            k: &SandboxConstants,
            mass_1: f64,
            mass_2: f64,
            wheel_inertia: f64,
            wheel_radius: f64,
        ) -> f64 {
            (mass_1 - mass_2) / (mass_1 + mass_2 + wheel_inertia / wheel_radius.powi(2)) * k.gravity
        }
    );
}

mod table {
    use super::{ACCELERATION, Ink, SandboxConstants, formula, mass_1, mass_2, pair_friction};

    formula!(
        /// With a light wheel, the weight of m₁, less the friction under m₂, moves both masses.
        #[is("Acceleration on the rope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
        fn atwood_acceleration(k: &SandboxConstants, mass_1: f64, mass_2: f64, pair_friction: f64) -> f64 {
            (mass_1 - pair_friction * mass_2) / (mass_1 + mass_2) * k.gravity
        }
    );
}

/// A body on the end of the rope, which moves straight along it, with no other joint or force.
struct RopeEnd<'a> {
    situation: Situation<'a>,
    /// From the wheel.
    outward: DVec2,
}

impl RopeEnd<'_> {
    fn hangs(&self) -> bool {
        self.situation.supports.is_empty() && self.outward.y < 0.0 && is_along(self.outward, DVec2::Y)
    }
}

pub fn explain(it: &Situation, probe: Probe) {
    for link in &it.links {
        if let JointKind::Pulley(pulley) = link.joint.kind {
            machine(it, probe, link, pulley);
        }
    }
}

fn machine(it: &Situation, probe: Probe, rope: &Link, pulley: Pulley) -> Option<()> {
    let (sandbox, k, joint) = (it.sandbox, it.k, rope.joint);
    let situation = |id: BodyId| Some(Situation::new(sandbox, k, it.trace, sandbox.body(id)?));
    let poses = sandbox.world.poses(joint);
    let strands = pulley.strands(joint.points(&poses), &poses[2]);
    let end = |end: usize| {
        let (situation, outward) = (situation(joint.ends[end].body?)?, strands[end].outward);
        let is_plain = situation.body.body_type == BodyType::Dynamic
            && situation.is_unforced()
            && !situation.is_turning()
            && is_along(situation.velocity, outward)
            && matches!(&situation.links[..], [only] if only.tension > 0.0);
        is_plain.then_some(RopeEnd { situation, outward })
    };
    let mut ends = [end(0)?, end(1)?];
    let falls = |end: &RopeEnd| if end.hangs() { end.situation.body.mass } else { 0.0 };
    ends.sort_by(|a, b| falls(b).total_cmp(&falls(a)));
    let [first, second] = &ends;
    let [mass_1, mass_2] = [first, second].map(|end| end.situation.body.mass);

    let wheel = situation(pulley.wheel)?;
    let turns_freely = wheel.pin().is_some_and(|pin| pin.distance(wheel.body.position) < 1e-6)
        && wheel.links.len() == 2
        && wheel.supports.is_empty()
        && wheel.is_unforced();
    let inertia = match wheel.body.body_type {
        BodyType::Static => 0.0,
        _ => turns_freely.then(|| wheel.body.moment_of_inertia())?,
    };
    let is_light = inertia / pulley.radius.powi(2) < LIGHT * (mass_1 + mass_2);

    // The table is named too, since its own friction may be hidden.
    let table = second.situation.plane().filter(|it| it.slope() == 0.0 && is_along(second.outward, DVec2::X));
    let others = [second.situation.body.id, pulley.wheel].map(Party::Body);
    let subjects = first.situation.subjects(others.into_iter().chain(table.map(|it| it.party)));
    let probe = probe.about(&subjects);
    let acceleration = match (first.hangs(), second.hangs(), is_light) {
        (true, true, true) => atwood_acceleration(probe, k, mass_1, mass_2),
        (true, true, false) => {
            heavy_wheel::atwood_acceleration(probe, k, mass_1, mass_2, inertia, pulley.radius)
        }
        (true, false, true) => {
            let material = table?.material;
            let towards_wheel = -second.situation.velocity.dot(second.outward);
            let is_dragged =
                towards_wheel > 0.0 || towards_wheel == 0.0 && mass_1 > material.static_friction * mass_2;
            is_dragged.then(|| table::atwood_acceleration(probe, k, mass_1, mass_2, material.friction))?
        }
        _ => return None,
    };
    atwood_tension(probe, k, mass_1, acceleration);
    Some(())
}

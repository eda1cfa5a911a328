//! Springs and pendulums.

use std::f64::consts::PI;

use super::situation::{Link, Situation, is_along};
use crate::{
    formula::{Probe, formula},
    labs::sandbox::{constants::SandboxConstants, formulas::mass},
    physics::JointKind,
    schema::{
        Ink,
        ValueRef::{self, Computed, Constant, Own},
        quantities,
    },
};

const STRETCH: &[ValueRef] = &[Own("length"), Own("x"), Own("y"), Own("height")];
const SPRING: &[ValueRef] = &[Own("mass"), Own("stiffness"), Own("damping")];
const PENDULUM: &[ValueRef] = &[Own("length"), Constant("gravity"), Computed("pendulum_period")];
/// In radians. The series for a wide swing is right to 0.1% up to this.
const WIDEST_SWING: f64 = 70.0_f64.to_radians();

quantities! {
    stiffness: "Stiffness of the spring", "k", "N/m", ink(Ink::Olive);
    damping: "Damping of the spring", "c", "N·s/m";
    stretch: "Stretch beyond its natural length", "x", "m", reveals(STRETCH);
    length: "Length from the pivot", "L", "m";
    pin_inertia: "Moment of inertia about the pin", "I", "kg·m²", reveals(&[Own("mass")]);
    pin_distance: "Distance from the pin to the centre", "d", "m";
    amplitude: "Widest angle from the vertical, in radians", r"\theta_0", "rad", reveals(&[Own("last_peak")]);
}

formula!(
    /// Hooke's law: a spring pushes back against its stretch, so a pull is negative. Any damping comes on top.
    #[is("Spring force", "F", "N", ink(Ink::Olive), reveals(&[Own("stiffness"), Own("force"), Own("length"), Own("x"), Own("y"), Own("height"), Own("net_force_x"), Own("net_force_y")]))]
    fn hooke(stiffness: f64, stretch: f64) -> f64 {
        -stiffness * stretch
    }

    /// The work that it took to stretch the spring.
    #[is("Energy in the spring", "U_s", "J", ink(Ink::Olive), reveals(&[Own("stiffness"), Own("length"), Own("x"), Own("y"), Own("height"), Computed("spring_energy")]))]
    fn elastic_energy(stiffness: f64, stretch: f64) -> f64 {
        0.5 * stiffness * stretch.powi(2)
    }

    /// The time for one whole oscillation along the spring. Neither gravity nor the amplitude changes it.
    #[is("Period on a spring", "T", "s", reveals(SPRING))]
    fn spring_period(mass: f64, stiffness: f64) -> f64 {
        2.0 * PI * (mass / stiffness).sqrt()
    }

    /// The time there and back, for small swings only. A wide swing takes longer.
    #[is("Period of small swings", "T", "s", reveals(PENDULUM))]
    fn pendulum_period(k: &SandboxConstants, length: f64) -> f64 {
        2.0 * PI * (length / k.gravity).sqrt()
    }

    /// The same time, with the width of this swing allowed for. It is right to 0.1% up to 70°.
    #[is("Period of this swing", "T'", "s", reveals(PENDULUM))]
    fn swing_period(pendulum_period: f64, amplitude: f64) -> f64 {
        pendulum_period * (1.0 + amplitude.powi(2) / 16.0 + 11.0 * amplitude.powi(4) / 3072.0)
    }
);

mod damped {
    use super::{PI, SPRING, damping, formula, mass, stiffness};

    formula!(
        /// The time for one whole oscillation along the spring. Damping makes it longer.
        #[is("Period on a spring", "T", "s", reveals(SPRING))]
        fn spring_period(mass: f64, stiffness: f64, damping: f64) -> f64 {
            2.0 * PI / (stiffness / mass - (damping / (2.0 * mass)).powi(2)).sqrt()
        }
    );
}

mod physical {
    use super::{PENDULUM, PI, SandboxConstants, formula, mass, pin_distance, pin_inertia};

    formula!(
        /// The time there and back of a body on a pin, for small swings only. A wide swing takes longer.
        #[is("Period of small swings", "T", "s", reveals(PENDULUM))]
        fn pendulum_period(k: &SandboxConstants, pin_inertia: f64, mass: f64, pin_distance: f64) -> f64 {
            2.0 * PI * (pin_inertia / (mass * k.gravity * pin_distance)).sqrt()
        }
    );
}

pub fn explain(it: &Situation, probe: Probe) {
    let is_spring = |link: &&Link| matches!(link.joint.kind, JointKind::Spring { .. });
    if let Some(link) = it.links.iter().find(is_spring) {
        spring(it, probe, link);
    } else if let [link] = &it.links[..]
        && link.is_anchored
        && it.is_unforced()
        && it.supports.is_empty()
        && it.k.gravity > 0.0
    {
        pendulum(it, probe.about(&it.subjects([])), link);
    }
}

fn spring(it: &Situation, probe: Probe, link: &Link) {
    let JointKind::Spring { length, stiffness, damping } = link.joint.kind else { return };
    // Of several springs, the heading names the one that the numbers are for.
    let subjects: Vec<_> = it.subjects([]).into_iter().take(1).chain(link.name.cloned()).collect();
    let (probe, mass) = (probe.about(&subjects), it.body.mass);
    let (axis, now) = (link.near - link.far).normalize_and_length();
    let stretch = if (now - length).abs() < 1e-9 { 0.0 } else { now - length };
    hooke(probe, stiffness, stretch);
    elastic_energy(probe, stiffness, stretch);

    let glides = it.supports.is_empty()
        || it.plane().is_some_and(|plane| {
            plane.material.static_friction == 0.0 && is_along(plane.normal.perp(), axis)
        });
    let is_straight = is_along(it.velocity, axis) && is_along(it.acceleration, axis) && it.torque == 0.0;
    if it.links.len() > 1 || !link.is_anchored || !it.is_unforced() || !glides || !is_straight {
        return;
    }
    if damping == 0.0 && stiffness > 0.0 {
        spring_period(probe, mass, stiffness);
    } else if damping * damping < 4.0 * mass * stiffness {
        damped::spring_period(probe, mass, stiffness, damping);
    }
}

fn pendulum(it: &Situation, probe: Probe, link: &Link) {
    let (k, body) = (it.k, it.body);
    let is_pinned = link.joint.kind == JointKind::Pin;
    let arm = if is_pinned { body.position } else { link.near } - link.far;
    // A body that hangs from a point off its centre and can turn is a double pendulum.
    if arm.length() < 1e-6 || !is_pinned && k.rotation && link.near != body.position {
        return;
    }
    let inertia = body.mass * arm.length_squared() + if is_pinned { body.moment_of_inertia() } else { 0.0 };
    let kinetic = 0.5 * inertia * it.velocity.length_squared() / arm.length_squared();
    let widest_cosine = (-arm.y - kinetic / (body.mass * k.gravity)) / arm.length();
    // A rope goes slack above the level of its pivot, and anything else may go over the top.
    let swings = match link.joint.kind {
        JointKind::Rope { length } => widest_cosine >= -1e-6 && arm.length() > length - 1e-6,
        _ => widest_cosine > -1.0,
    };
    if !swings {
        return;
    }
    let period = match link.joint.kind {
        JointKind::Rod { length } | JointKind::Rope { length } => pendulum_period(probe, k, length),
        _ => physical::pendulum_period(probe, k, inertia, body.mass, arm.length()),
    };
    let amplitude = libm::acos(widest_cosine.min(1.0));
    swing_period(probe.only_if(amplitude < WIDEST_SWING), period, amplitude);
}

//! Gravitation, and orbits about a fixed body.

use std::f64::consts::PI;

use super::situation::Situation;
use crate::{
    formula::{Probe, formula},
    labs::sandbox::{
        constants::SandboxConstants,
        formulas::{PLACE, mass},
    },
    physics::{Body, BodyType, Shape, trace::Party},
    schema::{
        Ink,
        ValueRef::{self, Constant, Own},
        quantities,
    },
};

const ORBIT: &[ValueRef] = &[Constant("attraction"), Own("mass"), Own("speed"), Own("vx"), Own("vy")];

quantities! {
    central_mass: "Mass of {2}", "M", "kg", reveals(&[Own("mass")]);
    separation: "Distance between their centres", "r", "m", reveals(PLACE);
    semi_major_axis: "Half the orbit's longest width", "a", "m";
}

formula!(
    /// Two bodies pull on each other with this force. Of several, it is given for the one that pulls hardest.
    #[is("Gravitation", "F_G", "N", ink(Ink::Green), reveals(&[Constant("attraction"), Own("mass"), Own("ax"), Own("ay"), Own("net_force_x"), Own("net_force_y")]))]
    fn gravitation(k: &SandboxConstants, central_mass: f64, mass: f64, separation: f64) -> f64 {
        k.attraction * central_mass * mass / separation.powi(2)
    }

    /// At this speed, and at right angles to the pull, the orbit would be a circle.
    #[is("Speed for a circle", "v_c", "m/s", ink(Ink::Blue), reveals(ORBIT))]
    fn orbit_speed(k: &SandboxConstants, central_mass: f64, separation: f64) -> f64 {
        (k.attraction * central_mass / separation).sqrt()
    }

    /// From here, a body with this speed or more never comes back.
    #[is("Escape speed", "v_e", "m/s", ink(Ink::Blue), reveals(ORBIT))]
    fn escape_speed(k: &SandboxConstants, central_mass: f64, separation: f64) -> f64 {
        (2.0 * k.attraction * central_mass / separation).sqrt()
    }

    /// Kepler's third law: the time for one orbit depends on its width, and not on its shape.
    #[is("Period of the orbit", "T", "s", reveals(&[Constant("attraction"), Own("mass")]))]
    fn orbit_period(k: &SandboxConstants, semi_major_axis: f64, central_mass: f64) -> f64 {
        2.0 * PI * (semi_major_axis.powi(3) / (k.attraction * central_mass)).sqrt()
    }
);

pub fn explain(it: &Situation, probe: Probe) {
    let (k, body) = (it.k, it.body);
    if k.attraction == 0.0 {
        return;
    }
    let distance = |other: &Body| other.position.distance(body.position);
    // An arc does not attract.
    let attracts = |other: &&Body| other.id != body.id && !matches!(other.shape, Shape::Arc { .. });
    let others = || it.sandbox.world.bodies.iter().filter(attracts);
    let pull = |other: &Body| other.mass / distance(other).powi(2);
    let apart = others().filter(|other| distance(other) > 1e-3);
    let Some(sun) = apart.max_by(|a, b| pull(a).total_cmp(&pull(b))) else { return };
    let (subjects, separation) = (it.subjects([Party::Body(sun.id)]), distance(sun));
    let probe = probe.about(&subjects);
    gravitation(probe, k, sun.mass, body.mass, separation);

    // Other planets that are too light to show in a result's digits do not count.
    let is_alone = others().map(pull).sum::<f64>() < 1.001 * pull(sun);
    let is_free = k.gravity == 0.0 && !it.is_driven && it.links.is_empty() && it.supports.is_empty();
    if sun.body_type != BodyType::Static || !is_alone || !is_free {
        return;
    }
    orbit_speed(probe, k, sun.mass, separation);
    escape_speed(probe, k, sun.mass, separation);
    let strength = k.attraction * sun.mass;
    let axis = 1.0 / (2.0 / separation - it.velocity.length_squared() / strength);
    let sweep = (body.position - sun.position).perp_dot(it.velocity);
    let nearest = axis * (1.0 - (1.0 - sweep * sweep / (strength * axis)).max(0.0).sqrt());
    let touching = body.shape.half_size().max_element() + sun.shape.half_size().max_element();
    if axis > 0.0 && nearest > touching {
        orbit_period(probe, k, axis, sun.mass);
    }
}

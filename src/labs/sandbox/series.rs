//! What the sandbox measures.

use super::{
    Sandbox,
    constants::SandboxConstants,
    energy::{Totals, kinetic},
};
use crate::{
    formula::Probe,
    physics::Body,
    schema::{
        Ink, Quantity, Row,
        ValueRef::{Computed, Constant, Own},
        quantities,
    },
};

quantities! {
    bodies: "Bodies", "", "";
    contacts: "Contacts per step", "", "", ink(Ink::Blue);
    impacts: "Bounces per step", "", "", ink(Ink::Red);
    kinetic_energy: "Kinetic energy", "K", "J", ink(Ink::Blue);
    potential_energy: "Potential energy", "U", "J", ink(Ink::Green);
    total_energy: "Kinetic + potential", "E", "J";
    momentum_x: "Total momentum x", "p_x", "kg·m/s", ink(Ink::Purple), reveals(&[Computed("momentum")]);
    momentum_y: "Total momentum y", "p_y", "kg·m/s", ink(Ink::Olive), reveals(&[Computed("momentum")]);
    max_penetration: "Deepest overlap", "", "m", ink(Ink::Red);

    closing: "Closing speed left", "", "m/s", ink(Ink::Red), reveals(&[Constant("gravity")]);
    lost_in_impacts: "Lost in impacts", "", "J", ink(Ink::Red);
    lost_to_friction: "Lost to friction", "", "J", ink(Ink::Purple);
    energy_error: "Numerical error", "", "J", ink(Ink::Muted);

    textbook_height: "Height in theory", "h", "m", ink(Ink::Plain), reveals(&[Own("y"), Own("height"), Own("last_peak")]);
    textbook_vx: "Velocity x in theory", "v_x", "m/s", ink(Ink::Plain), reveals(&[Own("vx")]);
    x: "Position x", "x", "m";
    y: "Position y", "y", "m", reveals(&[Own("height")]);
    vx: "Velocity x", "v_x", "m/s", ink(Ink::Blue);
    vy: "Velocity y", "v_y", "m/s", ink(Ink::Blue);
    angle: "Angle", r"\theta", "°";
    height: "Height", "h", "m", ink(Ink::Green), reveals(&[Own("y")]);
    last_peak: "Last peak", "", "m", ink(Ink::Orange);
    px: "Momentum x", "p_x", "kg·m/s", ink(Ink::Purple), reveals(&[Own("vx"), Own("mass"), Computed("momentum")]);
    py: "Momentum y", "p_y", "kg·m/s", ink(Ink::Olive), reveals(&[Own("vy"), Own("mass"), Computed("momentum")]);
}

pub const POSITION: [Quantity; 2] = [x::QUANTITY, y::QUANTITY];
pub const VELOCITY: [Quantity; 2] = [vx::QUANTITY, vy::QUANTITY];

pub fn underside(body: &Body) -> f64 {
    body.position.y - body.half_extents().y
}

pub fn fill(sandbox: &Sandbox, k: &SandboxConstants, row: &mut Row) {
    let totals = Totals::of(&sandbox.bodies);
    let (moving, lifted, momentum) = (totals.kinetic, k.gravity * totals.mass_height, totals.momentum);
    row.put(bodies::QUANTITY, sandbox.bodies.len() as f64);
    row.put(contacts::QUANTITY, sandbox.report.contacts);
    row.put(kinetic_energy::QUANTITY, moving);
    row.put(potential_energy::QUANTITY, lifted);
    row.put(total_energy::QUANTITY, moving + lifted);
    row.put(momentum_x::QUANTITY, momentum.x);
    row.put(momentum_y::QUANTITY, momentum.y);
    row.put(max_penetration::QUANTITY, sandbox.report.max_penetration);
    row.put(impacts::QUANTITY, sandbox.report.impacts);
    for reading in sandbox.ledger.losses(&totals) {
        row.put(reading.series.quantity, reading.value);
    }
    for watch in &sandbox.watches {
        let Some(name) = &watch.name else { continue };
        let body = sandbox.body(watch.id);
        // A body that has been cleared away has no values.
        let mut put = |quantity, value: &dyn Fn(&Body) -> f64| {
            row.put_for(name, quantity, body.map_or(f64::NAN, value))
        };
        put(x::QUANTITY, &|body| body.position.x);
        put(y::QUANTITY, &|body| body.position.y);
        put(vx::QUANTITY, &|body| body.velocity.x);
        put(vy::QUANTITY, &|body| body.velocity.y);
        put(angle::QUANTITY, &|body| body.angle.to_degrees());
        put(height::QUANTITY, &underside);
        put(last_peak::QUANTITY, &|_| watch.last_peak);
        put(px::QUANTITY, &|body| body.mass * body.velocity.x);
        put(py::QUANTITY, &|body| body.mass * body.velocity.y);
        put(
            kinetic_energy::QUANTITY.reveals(&[Own("vx"), Own("vy"), Own("mass"), Computed("kinetic")]),
            &|body| kinetic(body, Probe::OFF),
        );
        put(textbook_height::QUANTITY, &|_| watch.twin.underside.y);
        put(textbook_vx::QUANTITY, &|_| watch.twin.velocity.x);
    }
}

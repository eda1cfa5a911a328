//! What the sandbox measures.

use super::{Sandbox, constants::Constants, formulas};
use crate::{
    kit::{Ink, Probe, Quantity, Row, quantities},
    physics::{Body, BodyId, Motion},
};

quantities! {
    bodies: "Bodies", "", "";
    contacts: "Contacts per step", "", "", ink(Ink::Blue);
    impacts: "Bounces per step", "", "", ink(Ink::Red);
    kinetic_energy: "Kinetic energy", "K", "J", ink(Ink::Blue);
    potential_energy: "Potential energy", "U", "J", ink(Ink::Green);
    total_energy: "Total energy", "E", "J";
    momentum_x: "Momentum x", "p_x", "kg·m/s", ink(Ink::Purple);
    momentum_y: "Momentum y", "p_y", "kg·m/s", ink(Ink::Olive);
    max_penetration: "Deepest overlap", "", "m", ink(Ink::Red);

    x: "Position x", "x", "m";
    y: "Position y", "y", "m", tells(&[".height"]);
    vx: "Velocity x", "v_x", "m/s", ink(Ink::Blue);
    vy: "Velocity y", "v_y", "m/s", ink(Ink::Blue);
    angle: "Angle", r"\theta", "°";
    height: "Height", "h", "m", ink(Ink::Green), tells(&[".y"]);
    last_peak: "Last peak", "", "m", ink(Ink::Orange);
    px: "Momentum x", "p_x", "kg·m/s", ink(Ink::Purple), tells(&[".vx"]);
    py: "Momentum y", "p_y", "kg·m/s", ink(Ink::Olive), tells(&[".vy"]);
}

pub const POSITION: [Quantity; 2] = [x::QUANTITY, y::QUANTITY];
pub const VELOCITY: [Quantity; 2] = [vx::QUANTITY, vy::QUANTITY];

/// A body with a name, and what is remembered of it.
#[derive(Clone)]
pub struct Named {
    pub id: BodyId,
    pub name: String,
    last_peak: f64,
    /// Its underside's height and its upward speed, a step ago.
    before: (f64, f64),
}

pub fn underside(body: &Body) -> f64 {
    body.position.y - body.reach().y
}

impl Named {
    /// Slower than this, a body is trembling and not rising.
    const RISING: f64 = 0.01;

    pub fn new(name: String, body: &Body) -> Self {
        Self { id: body.id, name, last_peak: underside(body), before: (underside(body), body.velocity.y) }
    }

    pub fn watch(&mut self, body: &Body) {
        let (height, speed) = self.before;
        self.before = (underside(body), body.velocity.y);
        if speed > 0.0 && body.velocity.y <= 0.0 && speed - body.velocity.y > Self::RISING {
            self.last_peak = height.max(underside(body));
        }
    }
}

pub fn kinetic(body: &Body, probe: Probe) -> f64 {
    formulas::kinetic(probe, body.mass, body.velocity)
        + 0.5 * body.moment_of_inertia() * body.spin * body.spin
}

pub fn fill(sandbox: &Sandbox, k: &Constants, row: &mut Row) {
    let (mut moving, mut lifted, mut momentum) = (0.0, 0.0, glam::DVec2::ZERO);
    for body in sandbox.bodies.iter().filter(|body| body.motion != Motion::Fixed) {
        moving += kinetic(body, Probe::OFF);
        lifted += formulas::potential(Probe::OFF, k, body.mass, body.position);
        momentum += body.mass * body.velocity;
    }
    row.put(bodies::QUANTITY, sandbox.bodies.len() as f64);
    row.put(contacts::QUANTITY, sandbox.report.contacts);
    row.put(kinetic_energy::QUANTITY, moving);
    row.put(potential_energy::QUANTITY, lifted);
    row.put(total_energy::QUANTITY, moving + lifted);
    row.put(momentum_x::QUANTITY, momentum.x);
    row.put(momentum_y::QUANTITY, momentum.y);
    row.put(max_penetration::QUANTITY, sandbox.report.max_penetration);
    row.put(impacts::QUANTITY, sandbox.report.impacts);
    for named in &sandbox.named {
        let body = sandbox.body(named.id);
        // A body that has been cleared away has no values.
        let mut put = |quantity, value: &dyn Fn(&Body) -> f64| {
            row.put_for(&named.name, quantity, body.map_or(f64::NAN, value))
        };
        put(x::QUANTITY, &|body| body.position.x);
        put(y::QUANTITY, &|body| body.position.y);
        put(vx::QUANTITY, &|body| body.velocity.x);
        put(vy::QUANTITY, &|body| body.velocity.y);
        put(angle::QUANTITY, &|body| body.angle.to_degrees());
        put(height::QUANTITY, &underside);
        put(last_peak::QUANTITY, &|_| named.last_peak);
        put(px::QUANTITY, &|body| body.mass * body.velocity.x);
        put(py::QUANTITY, &|body| body.mass * body.velocity.y);
        put(kinetic_energy::QUANTITY.tells(&[".vx", ".vy"]), &|body| kinetic(body, Probe::OFF));
    }
}

//! The values of the sandbox's series.

use super::{
    Sandbox,
    constants::SandboxConstants,
    energy::{EnergyTotals, kinetic},
    series,
};
use crate::{
    formula::Probe,
    physics::Body,
    schema::{
        Row,
        ValueRef::{Computed, Own},
    },
};

pub fn fill(sandbox: &Sandbox, k: &SandboxConstants, row: &mut Row) {
    let totals = EnergyTotals::of(&sandbox.bodies);
    let (moving, lifted, momentum) = (totals.kinetic, k.gravity * totals.mass_height, totals.momentum);
    row.put(series::bodies::QUANTITY, sandbox.bodies.len() as f64);
    row.put(series::contacts::QUANTITY, sandbox.report.contacts);
    row.put(series::kinetic_energy::QUANTITY, moving);
    row.put(series::potential_energy::QUANTITY, lifted);
    row.put(series::total_energy::QUANTITY, moving + lifted);
    row.put(series::momentum_x::QUANTITY, momentum.x);
    row.put(series::momentum_y::QUANTITY, momentum.y);
    row.put(series::max_penetration::QUANTITY, sandbox.report.max_penetration);
    row.put(series::impacts::QUANTITY, sandbox.report.impacts);
    for reading in sandbox.ledger.losses(&totals) {
        row.put(reading.series.quantity, reading.value);
    }
    for tracker in &sandbox.trackers {
        let Some(name) = &tracker.name else { continue };
        let body = sandbox.body(tracker.id);
        // A body that has been cleared away has no values.
        let mut put = |quantity, value: &dyn Fn(&Body) -> f64| {
            row.put_for(name, quantity, body.map_or(f64::NAN, value));
        };
        put(series::x::QUANTITY, &|body| body.position.x);
        put(series::y::QUANTITY, &|body| body.position.y);
        put(series::vx::QUANTITY, &|body| body.velocity.x);
        put(series::vy::QUANTITY, &|body| body.velocity.y);
        put(series::angle::QUANTITY, &|body| body.angle.to_degrees());
        put(series::height::QUANTITY, &Body::bottom);
        put(series::last_peak::QUANTITY, &|_| tracker.last_peak);
        put(series::px::QUANTITY, &|body| body.mass * body.velocity.x);
        put(series::py::QUANTITY, &|body| body.mass * body.velocity.y);
        put(
            series::kinetic_energy::QUANTITY.reveals(&[
                Own("vx"),
                Own("vy"),
                Own("mass"),
                Computed("kinetic"),
            ]),
            &|body| kinetic(body, Probe::OFF),
        );
        put(series::textbook_height::QUANTITY, &|_| tracker.textbook.underside.y);
        put(series::textbook_vx::QUANTITY, &|_| tracker.textbook.velocity.x);
    }
}

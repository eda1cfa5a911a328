//! The values of the sandbox's series.

use glam::DVec2;

use super::{
    Sandbox,
    constants::SandboxConstants,
    energy::{EnergyTotals, height_above_zero, kinetic},
    formulas, series,
};
use crate::{
    formula::Probe,
    physics::Body,
    schema::{
        Row,
        ValueRef::{Computed, Constant, Own},
    },
};

/// Zero for what only rounding has left, such as a height of 10⁻¹³ m.
pub fn without_rounding(k: &SandboxConstants, value: f64) -> f64 {
    const ROUNDING: f64 = 1e-9;
    // The true G makes forces that really are so small.
    let smallest = if k.attraction > 0.0 { ROUNDING * k.attraction.min(1.0) } else { ROUNDING };
    if value.abs() < smallest { 0.0 } else { value }
}

pub fn fill(sandbox: &Sandbox, k: &SandboxConstants, row: &mut Row) {
    let first = row.values.len();
    measure(sandbox, k, row);
    row.values[first..].iter_mut().for_each(|value| *value = without_rounding(k, *value));
}

fn measure(sandbox: &Sandbox, k: &SandboxConstants, row: &mut Row) {
    let totals = EnergyTotals::of(&sandbox.world, k);
    let (moving, lifted, momentum) = (totals.kinetic, totals.potential, totals.momentum);
    row.put(series::bodies::QUANTITY, sandbox.world.bodies.len() as f64);
    row.put(series::contacts::QUANTITY, sandbox.report.contacts);
    row.put(series::kinetic_energy::QUANTITY, moving);
    row.put(series::potential_energy::QUANTITY, lifted);
    row.put(series::total_energy::QUANTITY, totals.mechanical());
    row.put(series::momentum_x::QUANTITY, momentum.x);
    row.put(series::momentum_y::QUANTITY, momentum.y);
    row.put(series::max_penetration::QUANTITY, sandbox.report.max_penetration);
    row.put(series::impacts::QUANTITY, sandbox.report.impacts);
    for reading in sandbox.ledger.losses(&sandbox.world, k, &totals) {
        row.put(reading.series.quantity, reading.value);
    }
    row.put(series::angular_momentum::QUANTITY, totals.angular_momentum);
    let centre = if totals.mass > 0.0 { totals.centre_of_mass } else { DVec2::NAN };
    row.put(series::centre_x::QUANTITY, centre.x);
    row.put(series::centre_y::QUANTITY, centre.y);
    row.put(series::spring_energy::QUANTITY, totals.springs);
    row.put(series::applied_work::QUANTITY, sandbox.ledger.total.applied_work);
    row.put(series::lost_to_damping::QUANTITY, sandbox.ledger.total.damping_loss);
    row.put(series::impact_count::QUANTITY, sandbox.ledger.total.impacts);
    row.put(series::rigid_bodies::QUANTITY, sandbox.report.rigid_bodies);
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
        put(series::angle::QUANTITY, &|body| without_rounding(k, body.angle).to_degrees());
        put(series::height::QUANTITY, &Body::bottom);
        put(series::last_peak::QUANTITY, &|_| tracker.last_peak.unwrap_or(f64::NAN));
        put(series::px::QUANTITY, &|body| body.mass * body.velocity.x);
        put(series::py::QUANTITY, &|body| body.mass * body.velocity.y);
        put(
            series::kinetic_energy::QUANTITY.reveals(&[
                Own("speed"),
                Own("vx"),
                Own("vy"),
                Own("mass"),
                Computed("kinetic"),
            ]),
            &|body| kinetic(body, Probe::OFF),
        );
        put(series::textbook_height::QUANTITY, &|_| {
            tracker.textbook.while_it_holds(tracker.textbook.underside.y)
        });
        put(series::textbook_vx::QUANTITY, &|_| tracker.textbook.while_it_holds(tracker.textbook.velocity.x));
        put(series::speed::QUANTITY, &|body| body.velocity.length());
        put(series::ax::QUANTITY, &|_| tracker.loads.acceleration.x);
        put(series::ay::QUANTITY, &|_| tracker.loads.acceleration.y);
        put(series::spin::QUANTITY, &|body| without_rounding(k, body.spin).to_degrees());
        put(
            series::potential_energy::QUANTITY.reveals(&[
                Own("y"),
                Own("height"),
                Own("mass"),
                Constant("gravity"),
            ]),
            &|body| {
                body.mass * k.gravity * height_above_zero(k, body)
                    + sandbox.world.attraction_on(k.settings().attraction, body).1
            },
        );
        put(formulas::normal_force::QUANTITY, &|_| tracker.loads.normal_force);
        put(formulas::friction_force::QUANTITY, &|_| tracker.loads.friction_force);
        put(series::net_force_x::QUANTITY, &|body| body.mass * tracker.loads.acceleration.x);
        put(series::net_force_y::QUANTITY, &|body| body.mass * tracker.loads.acceleration.y);
    }
    for (index, spec) in sandbox.joint_specs.iter().enumerate() {
        let (Some(name), joint) = (&spec.name, sandbox.world.joints.get(index)) else { continue };
        let load = sandbox.joint_loads.iter().find(|load| load.joint == index);
        let tension = joint.map_or([f64::NAN; 2], |_| load.map_or([0.0; 2], |load| load.tension));
        row.put_for(name, series::force::QUANTITY, tension[0]);
        if spec.over.is_some() {
            row.put_for(name, series::force_b::QUANTITY, tension[1]);
        }
        row.put_for(
            name,
            series::length::QUANTITY,
            joint.map_or(f64::NAN, |it| it.length(&sandbox.world.poses(it))),
        );
    }
}

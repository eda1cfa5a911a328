//! Two bodies that collide, along the line of their impact.

use glam::DVec2;

use super::situation::agree;
use crate::{
    formula::{Probe, formula, math::balance},
    labs::sandbox::formulas::MOTION,
    physics::trace::Impact,
    schema::{
        Ink,
        ValueRef::{Computed, Constant, Own},
        quantities,
    },
};

quantities! {
    mass_1: "Mass of {1}", "m_1", "kg", reveals(&[Own("mass")]);
    mass_2: "Mass of {2}", "m_2", "kg", reveals(&[Own("mass")]);
    before_1: "Velocity of {1} before", "u_1", "m/s", ink(Ink::Blue), reveals(MOTION);
    before_2: "Velocity of {2} before", "u_2", "m/s", ink(Ink::Blue), reveals(MOTION);
    after_1: "Velocity of {1} after", "v_1", "m/s", ink(Ink::Blue), reveals(MOTION);
    after_2: "Velocity of {2} after", "v_2", "m/s", ink(Ink::Blue), reveals(MOTION);
}

formula!(
    /// Two bodies have the same total momentum before and after. Velocities are along the line of the impact.
    #[is("Total momentum", "p", "kg·m/s", ink(Ink::Purple), reveals(&[Own("speed"), Own("vx"), Own("vy"), Own("px"), Own("py"), Own("mass"), Computed("momentum"), Computed("momentum_x"), Computed("momentum_y")]))]
    fn momentum_balance(
        mass_1: f64,
        before_1: f64,
        mass_2: f64,
        before_2: f64,
        after_1: f64,
        after_2: f64,
    ) -> f64 {
        balance(mass_1 * before_1 + mass_2 * before_2, mass_1 * after_1 + mass_2 * after_2)
    }

    /// The speed at which two bodies part, over that at which they met, along the line of the impact.
    #[is("Restitution", "e", "", ink(Ink::Orange), stands_for("restitution"), reveals(&[Constant("restitution"), Own("restitution")]))]
    fn restitution_law(after_2: f64, after_1: f64, before_1: f64, before_2: f64) -> f64 {
        (after_2 - after_1) / (before_1 - before_2)
    }
);

/// `masses` are infinite for what is fixed or held.
pub fn explain(probe: Probe, impact: &Impact, masses: [f64; 2]) {
    // Rightwards, or else upwards, as a student would take it.
    let normal = impact.normal;
    let line = if normal.dot(if normal.x.abs() > 1e-3 { DVec2::X } else { DVec2::Y }) < 0.0 {
        -normal
    } else {
        normal
    };
    let [[u1, u2], [v1, v2]] = [impact.before, impact.after].map(|both| both.map(|it| it.velocity.dot(line)));
    // Bodies that go on together differ only by rounding.
    let v2 = if (v2 - v1).abs() < 1e-7 * (u1 - u2).abs() { v1 } else { v2 };
    let [m1, m2] = masses;
    // They differ if a joint or a third body took some of the momentum.
    if m1.is_finite() && m2.is_finite() && agree(m1 * (u1 - v1), m2 * (v2 - u2)) {
        momentum_balance(probe, m1, u1, m2, u2, v1, v2);
    }
    // A hit off the centre sets a body turning, and the law is then for the points that touch.
    if agree((u1 - u2).abs(), impact.closing_speed)
        && (restitution_law(Probe::OFF, v2, v1, u1, u2) - impact.restitution).abs() < 3e-4
    {
        restitution_law(probe, v2, v1, u1, u2);
    }
}

//! Newton's second law, for moving, for turning and for going round a circle.

use glam::DVec2;

use super::situation::{Situation, agree, is_fixed};
use crate::{
    formula::{Probe, formula},
    labs::sandbox::formulas::{self, MOTION, inertia, mass, spin, velocity},
    physics::{JointKind, Shape},
    schema::{
        Ink,
        ValueRef::{self, Computed, Constant, Own},
        quantities,
    },
};

/// What an acceleration gives away.
pub const ACCELERATION: &[ValueRef] = &[
    Own("ax"),
    Own("ay"),
    Own("net_force_x"),
    Own("net_force_y"),
    Own("friction"),
    Own("slope"),
    Constant("friction"),
    Constant("gravity"),
    Constant("attraction"),
    Computed("ramp_acceleration"),
    Computed("rolling_acceleration"),
    Computed("atwood_acceleration"),
];

/// What a sum of forces does.
pub const FORCE: &[ValueRef] = &[
    Own("ax"),
    Own("ay"),
    Own("net_force_x"),
    Own("net_force_y"),
    Own("normal_force"),
    Own("friction_force"),
    Own("force"),
    Own("force_b"),
    Own("fx"),
    Own("fy"),
    Own("torque"),
    Own("mass"),
    Own("friction"),
    Constant("friction"),
    Constant("gravity"),
    Constant("attraction"),
    Computed("second_law"),
    Computed("hooke"),
    Computed("gravitation"),
    Computed("centripetal"),
    Computed("weight"),
    Computed("slope_pull"),
    Computed("ramp_acceleration"),
    Computed("rolling_acceleration"),
    Computed("atwood_acceleration"),
];

quantities! {
    acceleration: "Acceleration of {1}, right and up", r"\mathbf a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION);
    angular_acceleration: "Angular acceleration, anticlockwise", r"\alpha", "rad/s²", ink(Ink::Orange), reveals(ACCELERATION);
    axis_inertia: "Moment of inertia of {1} about that axis", "I", "kg·m²", reveals(&[Own("mass"), Own("radius")]);
    speed: "Speed of {1}", "v", "m/s", ink(Ink::Blue), reveals(MOTION);
    circle_radius: "Radius of the circle that its centre follows", "r", "m", reveals(&[Own("length"), Own("radius")]);
}

formula!(
    /// All the forces on a body add up to its mass times its acceleration.
    #[is("Net force", r"\Sigma\mathbf F", "N", ink(Ink::Red), reveals(FORCE))]
    fn second_law(mass: f64, acceleration: DVec2) -> DVec2 {
        mass * acceleration
    }

    /// The torques add up to I α. The axis is the body's fixed pin if it has one, and otherwise its centre.
    #[is("Net torque", r"\Sigma\tau", "N·m", ink(Ink::Red), reveals(FORCE))]
    fn torque_law(axis_inertia: f64, angular_acceleration: f64) -> f64 {
        axis_inertia * angular_acceleration
    }

    /// To keep a body on a circle, the forces towards the middle must add up to this.
    #[is("Centripetal force", "F_c", "N", ink(Ink::Red), reveals(&[Own("speed"), Own("vx"), Own("vy"), Own("mass"), Own("length"), Own("radius"), Own("force"), Own("normal_force"), Own("ax"), Own("ay"), Own("net_force_x"), Own("net_force_y"), Constant("attraction"), Computed("gravitation"), Computed("second_law")]))]
    fn centripetal(mass: f64, speed: f64, circle_radius: f64) -> f64 {
        mass * speed.powi(2) / circle_radius
    }

    /// The net force does work at this rate, which is how fast the kinetic energy changes.
    #[is("Power", "P", "W", ink(Ink::Orange), reveals(&[Own("speed"), Own("vx"), Own("vy"), Own("mass"), Own("ax"), Own("ay"), Own("net_force_x"), Own("net_force_y"), Own("fx"), Own("fy"), Own("force"), Own("friction_force"), Own("friction"), Constant("friction"), Constant("gravity"), Computed("second_law")]))]
    fn power(second_law: DVec2, velocity: DVec2) -> f64 {
        second_law.dot(velocity)
    }

    /// The angular momentum about the body's own centre. Only a torque can change it.
    #[is("Angular momentum of spin", "L", "kg·m²/s", ink(Ink::Purple), reveals(&[Own("spin"), Own("mass"), Computed("angular_momentum")]))]
    fn spin_momentum(inertia: f64, spin: f64) -> f64 {
        inertia * spin
    }
);

pub fn explain(it: &Situation, probe: Probe) {
    let (k, body, subjects) = (it.k, it.body, it.subjects([]));
    let probe = probe.about(&subjects);
    let net_force = second_law(probe, body.mass, it.acceleration);
    if k.gravity > 0.0 {
        formulas::weight(probe, k, body.mass);
    }
    // A force across the motion does no work.
    if net_force.dot(it.velocity).abs() > 1e-6 * net_force.length() * it.velocity.length() {
        power(probe, net_force, it.velocity);
    }
    if k.rotation && (it.is_turning() || !it.supports.is_empty() || !it.links.is_empty()) {
        let arm = it.pin().map_or(0.0, |pin| pin.distance(body.position));
        let own = body.moment_of_inertia();
        torque_law(probe, own + body.mass * arm * arm, it.torque / own);
    }
    if it.spin != 0.0 {
        spin_momentum(probe, body.moment_of_inertia(), it.spin);
    }
    if let Some(middle) = circle(it).filter(|_| it.velocity != DVec2::ZERO) {
        centripetal(probe, body.mass, it.velocity.length(), middle.distance(body.position));
    }
    if it.is_left_alone() && it.supports.is_empty() && k.gravity > 0.0 {
        flight(it, probe);
    }
}

/// On the way down, the top is known only if the body came from it.
fn flight(it: &Situation, probe: Probe) {
    let top = |probe| formulas::flight_top(probe, it.k, it.body.bottom(), it.velocity);
    let last_peak = it.sandbox.tracker(it.body.id).and_then(|tracker| tracker.last_peak);
    if it.velocity.y > 0.0 || last_peak.is_some_and(|peak| agree(peak, top(Probe::OFF))) {
        top(probe);
    }
}

/// The middle of the circle that the body's centre is held on.
pub fn circle(it: &Situation) -> Option<DVec2> {
    /// An orbit counts as a circle if its speed is right to three digits.
    const ROUND: f64 = 2e-3;
    let (sandbox, position, speed) = (it.sandbox, it.body.position, it.velocity.length());
    let taut = it.links.iter().filter(|link| link.is_anchored);
    let pivots = taut.filter_map(|link| match link.joint.kind {
        JointKind::Rope { .. } if link.tension <= 0.0 => None,
        JointKind::Pin => Some(link.far),
        // A body that cannot turn goes round as its point of attachment does.
        JointKind::Rod { .. } | JointKind::Rope { .. } if !it.k.rotation => {
            Some(link.far + position - link.near)
        }
        JointKind::Rod { .. } | JointKind::Rope { .. } => (link.near == position).then_some(link.far),
        JointKind::Spring { .. } | JointKind::Pulley(_) => None,
    });
    let tracks = it.supports.iter().filter(|support| {
        support.is_fixed && matches!(support.shape, Some(Shape::Arc { .. } | Shape::Ball { .. }))
    });
    let tracks = tracks.filter_map(|support| sandbox.body(support.party.body()?)).map(|track| track.position);
    let attracting = if it.k.attraction > 0.0 { &sandbox.world.bodies[..] } else { &[] };
    let suns = attracting.iter().filter(|sun| is_fixed(sandbox, Some(sun.id))).map(|sun| sun.position);
    pivots.chain(tracks).chain(suns).find(|middle| {
        let (inward, radius) = (*middle - position).normalize_and_length();
        radius > 1e-6
            && it.velocity.dot(inward).abs() <= ROUND * speed
            && (it.acceleration.dot(inward) - speed * speed / radius).abs()
                <= ROUND * it.acceleration.length()
    })
}

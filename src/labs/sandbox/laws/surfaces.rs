//! Resting, sliding and rolling on a surface.

use glam::DVec2;

use super::{
    newton::{ACCELERATION, circle},
    situation::{Situation, Support, agree},
};
use crate::{
    formula::{
        Probe, formula,
        math::{cos, sin},
    },
    labs::sandbox::{
        constants::SandboxConstants,
        formulas::{self, FRICTION, PRESSING, inertia, mass, pair_friction, slope},
        selection::Selection,
    },
    physics::Shape,
    schema::{
        DT, Ink,
        ValueRef::{Constant, Own},
        quantities,
    },
};

quantities! {
    radius: "Radius of {1}", "r", "m";
    pair_static_friction: "Coefficient of static friction", r"\mu_s", "", ink(Ink::Purple), stands_for("static_friction"), reveals(&[Constant("static_friction"), Own("static_friction"), Constant("friction"), Own("friction")]);
    other_forces: "The other forces on {1}, along the surface", r"F_\parallel", "N", ink(Ink::Orange), reveals(FRICTION);
    round_from_bottom: "Angle round the track from its bottom", r"\theta", "°", reveals(formulas::PLACE);
}

formula!(
    /// The part of the weight that acts down the slope.
    #[is("Pull down the slope", r"W_\parallel", "N", ink(Ink::Green), reveals(&[Own("mass"), Own("slope"), Own("friction_force"), Own("net_force_x"), Own("net_force_y"), Constant("gravity")]))]
    fn slope_pull(k: &SandboxConstants, mass: f64, slope: f64) -> f64 {
        mass * k.gravity * sin(slope.to_radians())
    }

    /// Gravity pulls a body down a slope, and friction opposes its sliding. Here it slides downhill, so friction acts uphill.
    #[is("Acceleration down a slope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
    fn ramp_acceleration(k: &SandboxConstants, slope: f64, pair_friction: f64) -> f64 {
        k.gravity * (sin(slope.to_radians()) - pair_friction * cos(slope.to_radians()))
    }

    /// A body that rolls without slipping must be spun up too, so it gains speed more slowly than one that glides.
    #[is("Rolling down a slope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
    fn rolling_acceleration(k: &SandboxConstants, slope: f64, inertia: f64, mass: f64, radius: f64) -> f64 {
        k.gravity * sin(slope.to_radians()) / (1.0 + inertia / (mass * radius.powi(2)))
    }
);

mod uphill {
    use super::{ACCELERATION, Ink, SandboxConstants, cos, formula, pair_friction, sin, slope};

    formula!(
        /// It slides uphill, so gravity and friction both act down the slope.
        #[is("Acceleration down a slope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
        fn ramp_acceleration(k: &SandboxConstants, slope: f64, pair_friction: f64) -> f64 {
            k.gravity * (sin(slope.to_radians()) + pair_friction * cos(slope.to_radians()))
        }
    );
}

mod stuck {
    use super::{
        ACCELERATION, FRICTION, Ink, SandboxConstants, cos, formula, formulas::normal_force, other_forces,
        pair_static_friction, sin, slope,
    };

    formula!(
        /// It stays at rest for as long as static friction can match the pull down the slope.
        #[is("Acceleration down a slope", "a", "m/s²", ink(Ink::Orange), reveals(ACCELERATION))]
        fn ramp_acceleration(k: &SandboxConstants, slope: f64, pair_static_friction: f64) -> f64 {
            k.gravity * (sin(slope.to_radians()) - pair_static_friction * cos(slope.to_radians())).max(0.0)
        }

        /// The most friction that the contact can give before it slips.
        #[is("Friction limit", r"F_{\max}", "N", ink(Ink::Purple), reveals(FRICTION))]
        fn friction_limit(pair_static_friction: f64, normal_force: f64) -> f64 {
            pair_static_friction * normal_force
        }

        /// At rest, friction is just enough to cancel the other forces.
        #[is("Friction force", "F_t", "N", ink(Ink::Purple), reveals(FRICTION))]
        fn friction_force(other_forces: f64) -> f64 {
            other_forces
        }
    );
}

mod sliding {
    use super::{FRICTION, Ink, formula, formulas::normal_force, pair_friction};

    formula!(
        /// While the surfaces slide, friction is μ times the normal force, whatever their speed.
        #[is("Friction force", "F_t", "N", ink(Ink::Purple), reveals(FRICTION))]
        fn friction_force(pair_friction: f64, normal_force: f64) -> f64 {
            pair_friction * normal_force
        }
    );
}

mod level {
    use super::{Ink, PRESSING, SandboxConstants, formula, mass};

    formula!(
        /// Nothing else pushes it up or down, so the surface carries just its weight.
        #[is("Normal force", "F_n", "N", ink(Ink::Red), reveals(PRESSING))]
        fn normal_force(k: &SandboxConstants, mass: f64) -> f64 {
            mass * k.gravity
        }
    );
}

mod incline {
    use super::{Ink, PRESSING, SandboxConstants, cos, formula, mass, slope};

    formula!(
        /// The slope carries the part of the weight that presses into it.
        #[is("Normal force", "F_n", "N", ink(Ink::Red), reveals(PRESSING))]
        fn normal_force(k: &SandboxConstants, mass: f64, slope: f64) -> f64 {
            mass * k.gravity * cos(slope.to_radians())
        }
    );
}

mod track {
    use super::{
        super::newton::centripetal, Ink, PRESSING, SandboxConstants, cos, formula, mass, round_from_bottom,
    };

    formula!(
        /// The track gives the centripetal force, and carries the part of the weight that presses into it.
        #[is("Normal force", "F_n", "N", ink(Ink::Red), reveals(PRESSING))]
        fn normal_force(k: &SandboxConstants, centripetal: f64, mass: f64, round_from_bottom: f64) -> f64 {
            centripetal + mass * k.gravity * cos(round_from_bottom.to_radians())
        }
    );
}

pub fn explain(it: &Situation, probe: Probe, followed: Selection) {
    let steady = it.supports.iter().filter(|Support { contact, .. }| {
        followed.covers(contact.a, contact.b)
            && it.trace.impacts.iter().all(|impact| (impact.a, impact.b) != (contact.a, contact.b))
    });
    let Some(support) = steady.max_by(|a, b| a.contact.normal_impulse.total_cmp(&b.contact.normal_impulse))
    else {
        return;
    };
    let subjects = it.subjects([support.party]);
    let probe = probe.about(&subjects);
    friction(it, probe, support, pressing(it, probe, support));
    if it.plane().is_some() && it.k.gravity > 0.0 {
        if support.slope() > 0.0 {
            slope_pull(probe, it.k, it.body.mass, support.slope());
        }
        if it.is_left_alone() {
            motion(it, probe, support);
        }
    }
}

/// The normal force: by the textbook where one of its cases accounts for all of it, and otherwise as solved.
fn pressing(it: &Situation, probe: Probe, support: &Support) -> f64 {
    let (k, body, angle) = (it.k, it.body, support.slope());
    let in_theory = |probe| match (support.shape, circle(it)) {
        (Some(Shape::Arc { .. }), Some(middle)) => {
            let inward = body.mass * it.velocity.length_squared() / middle.distance(body.position);
            track::normal_force(probe, k, inward, body.mass, angle)
        }
        _ if angle == 0.0 => level::normal_force(probe, k, body.mass),
        _ => incline::normal_force(probe, k, body.mass, angle),
    };
    if it.supports.len() == 1 && agree(in_theory(Probe::OFF), support.contact.normal_impulse / DT) {
        in_theory(probe)
    } else {
        formulas::normal_force(probe, support.contact.normal_impulse)
    }
}

fn friction(it: &Situation, probe: Probe, support: &Support, normal_force: f64) {
    let (material, force) = (support.material, support.contact.friction_impulse / DT);
    if material.static_friction == 0.0 {
        return;
    }
    let is_still = it.velocity == DVec2::ZERO && it.acceleration == DVec2::ZERO;
    let slides = support.slip != 0.0 || !is_still && agree(force.abs(), material.friction * normal_force);
    if slides || material.static_friction == material.friction {
        formulas::friction_limit(probe, material.friction, normal_force);
    } else {
        stuck::friction_limit(probe, material.static_friction, normal_force);
    }
    if slides && agree(force.abs(), material.friction * normal_force) {
        sliding::friction_force(probe, material.friction, normal_force);
    } else if is_still {
        stuck::friction_force(probe, if force.abs() < 1e-5 * normal_force { 0.0 } else { force.abs() });
    } else {
        formulas::friction_force(probe, support.contact.friction_impulse);
    }
}

/// Of a body that is left alone on a plane.
fn motion(it: &Situation, probe: Probe, plane: &Support) {
    let (k, body, angle, material) = (it.k, it.body, plane.slope(), plane.material);
    let gradient = plane.normal.x.abs() / plane.normal.y;
    match body.shape {
        Shape::Ball { radius, inertia } if k.rotation => {
            if angle == 0.0 {
                return;
            }
            if plane.slip == 0.0 && gradient * inertia / (1.0 + inertia) <= material.static_friction {
                rolling_acceleration(probe, k, angle, body.moment_of_inertia(), body.mass, radius);
                return;
            }
        }
        // It is toppling.
        _ if it.is_turning() => return,
        _ if plane.slip == 0.0 && gradient <= material.static_friction => {
            stuck::ramp_acceleration(probe.only_if(angle > 0.0), k, angle, material.static_friction);
            return;
        }
        _ => {}
    }
    if angle == 0.0 {
        formulas::stopping_distance(
            probe.only_if(material.friction > 0.0),
            k,
            it.velocity,
            material.friction,
        );
    } else if plane.slip * plane.normal.perp().y > 0.0 {
        uphill::ramp_acceleration(probe, k, angle, material.friction);
    } else {
        ramp_acceleration(probe, k, angle, material.friction);
    }
}

//! Forces from outside the scene. They have no potential, so the solvers add up their work.

use glam::{DVec2, DVec3};

use super::{Kinematics, TypedForce};
use crate::{Body, BodyId, Pose};

#[derive(Clone, Debug, PartialEq)]
pub struct Force {
    /// `None` is every dynamic body.
    pub on: Option<BodyId>,
    /// From the centre, before any turn.
    pub at: DVec2,
    pub law: ForceLaw,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ForceLaw {
    Constant {
        force: DVec2,
        torque: f64,
    },
    Typed(TypedForce),
    /// Carries the body at a velocity, with limited strength, so that its joints still hold: a mouse joint.
    Servo {
        velocity: DVec2,
        /// The acceleration that it holds the body up against.
        gravity: f64,
    },
}

impl Force {
    /// How fast a servo closes in on its velocity, in s⁻¹, and the most acceleration that it gives.
    const SERVO_RATE: f64 = 80.0;
    const SERVO_LIMIT: f64 = 200.0;

    /// The force on a body as the step begins, and its torque about the centre.
    pub fn wrench(&self, body: &Body, pose: &Pose, velocity: DVec3) -> DVec3 {
        self.wrench_at(body, (*pose, velocity), 0.0, |_| None)
    }

    /// The other bodies that it depends on.
    pub fn sources(&self) -> impl Iterator<Item = BodyId> {
        let others = if let ForceLaw::Typed(typed) = &self.law { &typed.others[..] } else { &[] };
        others.iter().map(|(_, body)| body.id)
    }

    /// The square of the rate at which a formula makes a body vibrate or slow down, from its slopes.
    pub fn stiffness(&self, body: &Body, (pose, velocity): Kinematics, inverse_mass: DVec3) -> f64 {
        const NUDGE: f64 = 1e-4;
        if !matches!(self.law, ForceLaw::Typed(_)) {
            return 0.0;
        }
        let here = self.wrench(body, &pose, velocity);
        // The lesser of the slopes on the two sides, since a jump is not a stiffness.
        let slope = |axis: usize, moved: f64, sped: f64| {
            let by = |side: f64| DVec3::AXES[axis] * (side * NUDGE);
            let [ahead, behind] = [1.0, -1.0]
                .map(|side| self.wrench(body, &pose.moved(by(side) * moved), velocity + by(side) * sped));
            (ahead - here)[axis].abs().min((behind - here)[axis].abs()).max(0.0) / NUDGE * inverse_mass[axis]
        };
        (0..3).map(|axis| slope(axis, 1.0, 0.0) + slope(axis, 0.0, 1.0).powi(2)).fold(0.0, f64::max)
    }

    /// `elapsed` into the step, with other bodies where `live` says that they are. It is not finite where a formula
    /// has no value.
    pub fn wrench_at(
        &self,
        body: &Body,
        own @ (pose, velocity): Kinematics,
        elapsed: f64,
        live: impl Fn(BodyId) -> Option<Kinematics>,
    ) -> DVec3 {
        match self.law {
            ForceLaw::Typed(ref typed) => {
                let variable = |index| typed.variable(index, body.mass, own, elapsed, &live);
                let [x, y, torque] = typed.parts.each_ref().map(|part| part.value(&variable));
                pose.wrench(pose.to_world(self.at), DVec2::new(x, y)) + DVec3::Z * torque
            }
            ForceLaw::Constant { force, torque } => {
                pose.wrench(pose.to_world(self.at), force) + DVec3::Z * torque
            }
            ForceLaw::Servo { velocity: wanted, gravity } => {
                let pull =
                    ((wanted - velocity.truncate()) * Self::SERVO_RATE).clamp_length_max(Self::SERVO_LIMIT);
                (body.mass * (pull + DVec2::Y * gravity)).extend(0.0)
            }
        }
    }
}

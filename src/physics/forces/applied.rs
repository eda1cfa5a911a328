//! Forces from outside the scene. They have no potential, so the solvers add up their work.

use glam::{DVec2, DVec3};

use crate::physics::{Body, BodyId, Pose};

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

    /// The force on a body, and its torque about the centre.
    pub fn wrench(&self, body: &Body, pose: &Pose, velocity: DVec3) -> DVec3 {
        match self.law {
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

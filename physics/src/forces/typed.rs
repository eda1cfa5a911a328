//! A force whose parts are formulas.

use std::{any::Any, fmt::Debug, sync::Arc};

use glam::DVec3;

use crate::{Body, BodyId, Pose};

/// A body's pose and velocity.
pub type Kinematics = (Pose, DVec3);

/// A formula of numbered variables. Its value is not finite where it has none.
pub trait ForceFormula: Any + Debug + Send + Sync {
    fn value(&self, variable: &dyn Fn(usize) -> f64) -> f64;
    /// Many values at once. The first variables have a column each, and the rest are `shared`.
    fn values(&self, columns: &[Vec<f64>], shared: &dyn Fn(usize) -> f64, results: &mut [f64]);
    fn uses(&self, variable: usize) -> bool;
    fn is_zero(&self) -> bool;
    fn equals(&self, other: &dyn ForceFormula) -> bool;
}

/// Its formulas' variables are the body's own, then the time, then `constants`, and last those of `others`.
#[derive(Clone, Debug)]
pub struct TypedForce {
    /// The force's x and y, and the torque.
    pub parts: [Arc<dyn ForceFormula>; 3],
    /// When the step begins.
    pub time: f64,
    pub constants: Vec<f64>,
    /// The other bodies that it names, as the step begins, each with the place of its first variable.
    pub others: Vec<(usize, Body)>,
}

impl PartialEq for TypedForce {
    fn eq(&self, other: &Self) -> bool {
        self.parts.iter().zip(&other.parts).all(|(own, other)| own.equals(&**other))
            && (self.time, &self.constants, &self.others) == (other.time, &other.constants, &other.others)
    }
}

impl TypedForce {
    /// A body's are x, y, vx, vy, speed, mass, angle and spin, with angles in degrees.
    pub const BODY_VARIABLES: usize = 8;
    pub const FIRST_CONSTANT: usize = Self::BODY_VARIABLES + 1;

    #[inline]
    pub fn body_variable(index: usize, mass: f64, [place, velocity]: [DVec3; 2]) -> f64 {
        match index {
            0 | 1 => place[index],
            2 | 3 => velocity[index - 2],
            4 => velocity.truncate().length(),
            5 => mass,
            6 => place.z.to_degrees(),
            _ => velocity.z.to_degrees(),
        }
    }

    /// A variable that is the same for every body, `elapsed` into the step. Another body that `live` does not know
    /// is taken to keep its velocity.
    pub fn shared_variable(
        &self,
        index: usize,
        elapsed: f64,
        live: impl Fn(BodyId) -> Option<Kinematics>,
    ) -> f64 {
        let Some(constant) = index.checked_sub(Self::FIRST_CONSTANT) else { return self.time + elapsed };
        self.constants.get(constant).copied().unwrap_or_else(|| {
            let other =
                self.others.iter().find(|(first, _)| (*first..first + Self::BODY_VARIABLES).contains(&index));
            other.map_or(f64::NAN, |(first, body)| {
                let steady = body.velocity.extend(body.spin);
                let (pose, velocity) =
                    live(body.id).unwrap_or_else(|| (body.pose().moved(steady * elapsed), steady));
                Self::body_variable(index - first, body.mass, [pose.position.extend(pose.angle), velocity])
            })
        })
    }

    pub fn variable(
        &self,
        index: usize,
        mass: f64,
        (pose, velocity): Kinematics,
        elapsed: f64,
        live: impl Fn(BodyId) -> Option<Kinematics>,
    ) -> f64 {
        if index < Self::BODY_VARIABLES {
            Self::body_variable(index, mass, [pose.position.extend(pose.angle), velocity])
        } else {
            self.shared_variable(index, elapsed, live)
        }
    }
}

//! Where a body is and how it is turned.
//!
//! What goes with a pose has three parts, and is a `DVec3`: a velocity with the spin in `z`, or a force with
//! the torque in `z`.

use glam::{DVec2, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    pub angle: f64,
    /// The cosine and sine of the angle.
    axis: DVec2,
}

impl Pose {
    /// That of the world itself.
    pub const GROUND: Self = Self { position: DVec2::ZERO, angle: 0.0, axis: DVec2::X };

    #[inline]
    pub fn new(position: DVec2, angle: f64) -> Self {
        Self { position, ..Self::GROUND }.moved(DVec3::Z * angle)
    }

    #[inline]
    pub fn moved(self, by: DVec3) -> Self {
        let angle = self.angle + by.z;
        let axis = if angle == self.angle { self.axis } else { DVec2::from_angle(angle) };
        Self { position: self.position + by.truncate(), angle, axis }
    }

    /// One that is turned a little further, which needs no trigonometry.
    #[inline]
    pub fn near(self, position: DVec2, turn: f64) -> Self {
        if turn.abs() > 0.1 {
            return Self::new(position, self.angle + turn);
        }
        let square = turn * turn;
        let cosine = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * (1.0 / 720.0)));
        let sine = turn * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0))));
        Self { position, angle: self.angle + turn, axis: self.axis.rotate(DVec2::new(cosine, sine)) }
    }

    pub fn rotate(&self, local: DVec2) -> DVec2 {
        self.axis.rotate(local)
    }

    pub fn to_world(&self, local: DVec2) -> DVec2 {
        self.position + self.rotate(local)
    }

    pub fn to_local(&self, point: DVec2) -> DVec2 {
        self.axis.with_y(-self.axis.y).rotate(point - self.position)
    }

    /// A force at a point, with its torque about the centre. For a unit force it is also the Jacobian of that
    /// point's speed in that direction.
    pub fn wrench(&self, point: DVec2, force: DVec2) -> DVec3 {
        force.extend((point - self.position).perp_dot(force))
    }
}

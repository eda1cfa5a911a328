//! A rigid body.

use glam::{DVec2, DVec3, dvec2};

use super::{Material, Pose, Shape, StepSettings, collision::Aabb};

/// Names a body for as long as it exists, whatever is added or removed around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyType {
    /// Moved by gravity and contacts.
    Dynamic,
    /// Never moves.
    Static,
    /// As in a hand: it keeps the velocity that it is given, and nothing pushes it back.
    Kinematic,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub id: BodyId,
    pub shape: Shape,
    pub body_type: BodyType,
    pub mass: f64,
    /// Of the centre.
    pub position: DVec2,
    pub velocity: DVec2,
    /// Radians, anticlockwise.
    pub angle: f64,
    pub spin: f64,
    pub material: Material,
}

impl Body {
    /// A dynamic body at rest.
    pub fn new(id: BodyId, shape: Shape, mass: f64, position: DVec2) -> Self {
        Self {
            id,
            shape,
            body_type: BodyType::Dynamic,
            mass,
            position,
            velocity: DVec2::ZERO,
            angle: 0.0,
            spin: 0.0,
            material: Material::default(),
        }
    }

    /// Zero for a body that contacts cannot move.
    pub fn inverse_mass(&self) -> f64 {
        match self.body_type {
            BodyType::Dynamic => 1.0 / self.mass,
            BodyType::Static | BodyType::Kinematic => 0.0,
        }
    }

    /// About the centre.
    pub fn moment_of_inertia(&self) -> f64 {
        self.mass * self.shape.unit_inertia()
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.angle)
    }

    /// The velocity and spin that a step starts with. A kinematic body is kept from leaving the arena.
    #[inline]
    pub fn starting_velocity(&self, settings: &StepSettings) -> DVec3 {
        let velocity = match self.body_type {
            BodyType::Dynamic => self.velocity,
            BodyType::Static => return DVec3::ZERO,
            BodyType::Kinematic => {
                self.velocity
                    + settings.arena.shift_inside(self.aabb().shifted(self.velocity * settings.dt))
                        / settings.dt
            }
        };
        velocity.extend(if settings.rotation { self.spin } else { 0.0 })
    }

    /// The height of its lowest point.
    pub fn bottom(&self) -> f64 {
        self.aabb().min.y
    }

    /// For an arc, that of its whole circle.
    pub fn aabb(&self) -> Aabb {
        if let Shape::Wedge { .. } = self.shape {
            let (pose, corners) = (self.pose(), self.shape.corners());
            let corners = corners.iter().map(|&corner| Aabb::around(pose.to_world(corner), DVec2::ZERO));
            return corners.reduce(Aabb::union).expect("a wedge has corners");
        }
        Aabb::around(self.position, self.half_extents())
    }

    /// Half the width and height of an upright box about its centre that holds it.
    pub fn half_extents(&self) -> DVec2 {
        let half_size = self.shape.half_size();
        if self.angle == 0.0 || matches!(self.shape, Shape::Ball { .. } | Shape::Arc { .. }) {
            return half_size;
        }
        let axis = DVec2::from_angle(self.angle).abs();
        dvec2(axis.dot(half_size), axis.y * half_size.x + axis.x * half_size.y)
    }
}

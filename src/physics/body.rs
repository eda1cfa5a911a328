//! A rigid body.

use glam::{DVec2, dvec2};

use super::Shape;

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
    /// The body's own value, which replaces the global one in its contacts.
    pub restitution: Option<f64>,
    pub friction: Option<f64>,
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
            restitution: None,
            friction: None,
        }
    }

    /// Zero for a body that contacts cannot move.
    pub fn inverse_mass(&self) -> f64 {
        match self.body_type {
            BodyType::Dynamic => 1.0 / self.mass,
            BodyType::Static | BodyType::Kinematic => 0.0,
        }
    }

    /// About the centre, for a uniform slab or disc.
    pub fn moment_of_inertia(&self) -> f64 {
        match self.shape {
            Shape::Brick { half_size } => self.mass * half_size.length_squared() / 3.0,
            Shape::Ball { radius } => 0.5 * self.mass * radius * radius,
        }
    }

    /// The height of its lowest point.
    pub fn bottom(&self) -> f64 {
        self.position.y - self.half_extents().y
    }

    /// Half the width and height of its AABB.
    pub fn half_extents(&self) -> DVec2 {
        match self.shape {
            Shape::Brick { half_size } if self.angle != 0.0 => {
                let axis = DVec2::from_angle(self.angle).abs();
                dvec2(axis.dot(half_size), axis.y * half_size.x + axis.x * half_size.y)
            }
            shape => shape.half_size(),
        }
    }
}

//! What the solvers move, and the box that they move it in.

use glam::{DVec2, dvec2};

/// Names a body for as long as it exists, whatever is added or removed around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Brick { half_size: DVec2 },
    Ball { radius: f64 },
}

impl Shape {
    /// Half the width and height before any turn.
    pub fn half_size(self) -> DVec2 {
        match self {
            Self::Brick { half_size } => half_size,
            Self::Ball { radius } => DVec2::splat(radius),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Moved by gravity and contacts.
    Free,
    /// Never moves.
    Fixed,
    /// In a hand: it keeps the velocity that it is given, and nothing pushes it back.
    Held,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub id: BodyId,
    pub shape: Shape,
    pub motion: Motion,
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
    /// A free body at rest.
    pub fn new(id: BodyId, shape: Shape, mass: f64, position: DVec2) -> Self {
        Self {
            id,
            shape,
            motion: Motion::Free,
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
        match self.motion {
            Motion::Free => 1.0 / self.mass,
            Motion::Fixed | Motion::Held => 0.0,
        }
    }

    /// About the centre, for a uniform slab or disc.
    pub fn moment_of_inertia(&self) -> f64 {
        match self.shape {
            Shape::Brick { half_size } => self.mass * half_size.length_squared() / 3.0,
            Shape::Ball { radius } => 0.5 * self.mass * radius * radius,
        }
    }

    /// Half the width and height of the upright box around the body as it is turned.
    pub fn reach(&self) -> DVec2 {
        match self.shape {
            Shape::Brick { half_size } if self.angle != 0.0 => {
                let axis = DVec2::from_angle(self.angle).abs();
                dvec2(axis.dot(half_size), axis.y * half_size.x + axis.x * half_size.y)
            }
            shape => shape.half_size(),
        }
    }
}

/// The box, with its origin at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    pub size: DVec2,
    /// Without walls there is only an endless floor.
    pub walls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Floor,
    Left,
    Right,
    Ceiling,
}

impl Arena {
    pub fn sides(&self) -> &'static [Side] {
        let all = &[Side::Floor, Side::Left, Side::Right, Side::Ceiling];
        if self.walls { all } else { &all[..1] }
    }

    /// The side's inward normal `n` and its offset: a point `p` is `n·p − offset` inside it.
    pub fn plane(&self, side: Side) -> (DVec2, f64) {
        match side {
            Side::Floor => (DVec2::Y, 0.0),
            Side::Left => (DVec2::X, 0.0),
            Side::Right => (DVec2::NEG_X, -self.size.x),
            Side::Ceiling => (DVec2::NEG_Y, -self.size.y),
        }
    }
}

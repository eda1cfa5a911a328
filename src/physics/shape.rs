//! The outline of a body, about its centre of mass.

use glam::DVec2;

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

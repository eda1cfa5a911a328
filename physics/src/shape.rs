//! The outline of a body, about its centre of mass.

use glam::{DVec2, dvec2};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Brick {
        half_size: DVec2,
    },
    Ball {
        radius: f64,
        /// I / m r²: 0.4 for a solid sphere, and 1 for a hoop.
        inertia: f64,
    },
    /// A right triangle, whose upright side is on the right if `rise` is positive.
    Wedge {
        base: f64,
        rise: f64,
    },
    /// A thin, static track, anticlockwise between two angles about the centre of its circle.
    Arc {
        /// To the inner face.
        radius: f64,
        from: f64,
        to: f64,
    },
}

impl Shape {
    pub const ARC_THICKNESS: f64 = 0.02;

    /// Half the width and height of a box about the centre that holds it, before any turn.
    pub fn half_size(self) -> DVec2 {
        match self {
            Self::Brick { half_size } => half_size,
            Self::Ball { radius, .. } => DVec2::splat(radius),
            Self::Wedge { base, rise } => dvec2(base, rise.abs()) * (2.0 / 3.0),
            Self::Arc { radius, .. } => DVec2::splat(radius + Self::ARC_THICKNESS),
        }
    }

    /// Anticlockwise from the bottom left. A round shape has none.
    pub fn corners(self) -> SmallVec<[DVec2; 4]> {
        match self {
            Self::Brick { half_size: DVec2 { x, y } } => {
                smallvec![dvec2(-x, -y), dvec2(x, -y), dvec2(x, y), dvec2(-x, y)]
            }
            Self::Wedge { base, rise } => {
                let top = dvec2(if rise > 0.0 { base } else { 0.0 }, rise.abs());
                let centre = (dvec2(base, 0.0) + top) / 3.0;
                smallvec![-centre, dvec2(base, 0.0) - centre, top - centre]
            }
            Self::Ball { .. } | Self::Arc { .. } => SmallVec::new(),
        }
    }

    /// The moment of inertia of a kilogram of it.
    pub fn unit_inertia(self) -> f64 {
        match self {
            Self::Brick { half_size } => half_size.length_squared() / 3.0,
            Self::Ball { radius, inertia } => inertia * radius * radius,
            Self::Wedge { base, rise } => (base * base + rise * rise) / 18.0,
            Self::Arc { radius, .. } => radius * radius,
        }
    }

    /// No part of the outline moves further than this in a turn of one radian.
    pub fn turning_radius(self) -> f64 {
        if matches!(self, Self::Ball { .. }) { 0.0 } else { self.half_size().length() }
    }

    /// Roughly its least width.
    pub fn thickness(self) -> f64 {
        if matches!(self, Self::Arc { .. }) {
            Self::ARC_THICKNESS
        } else {
            2.0 * self.half_size().min_element()
        }
    }
}

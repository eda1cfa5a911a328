//! A shape as the narrow phase wants it.

use std::f64::consts::PI;

use glam::DVec2;
use smallvec::SmallVec;

use super::feature::{CurvedFace, Face, LocalCircle};
use crate::Shape;

#[derive(Clone)]
pub enum Collider {
    /// A side of the arena.
    Plane(Face),
    Polygon(Polygon),
    Disc(LocalCircle),
    Arc(ArcCollider),
}

/// Convex. Face `i` runs from corner `i` to the next, anticlockwise.
#[derive(Clone)]
pub struct Polygon {
    pub corners: SmallVec<[DVec2; 4]>,
    pub faces: SmallVec<[Face; 4]>,
}

/// An arc: two curved faces, and a round cap at each end.
#[derive(Clone)]
pub struct ArcCollider {
    pub inner: CurvedFace,
    pub outer: CurvedFace,
    pub caps: [LocalCircle; 2],
}

impl Collider {
    pub fn plane((normal, offset): (DVec2, f64)) -> Self {
        Self::Plane(Face { normal, offset, range: [f64::NEG_INFINITY, f64::INFINITY] })
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Ball { radius, .. } => Self::Disc(LocalCircle { centre: DVec2::ZERO, radius }),
            Shape::Arc { radius, from, to } => {
                let (half, span) = (Shape::ARC_THICKNESS / 2.0, (to - from) / 2.0);
                // A whole circle has no ends.
                let half_angle = if span < PI { span } else { f64::INFINITY };
                let face = |radius| CurvedFace { radius, middle: DVec2::from_angle(from + span), half_angle };
                let cap =
                    |angle| LocalCircle { centre: DVec2::from_angle(angle) * (radius + half), radius: half };
                Self::Arc(ArcCollider {
                    inner: face(-radius),
                    outer: face(radius + 2.0 * half),
                    caps: [from, to].map(cap),
                })
            }
            Shape::Brick { .. } | Shape::Wedge { .. } => {
                let corners = shape.corners();
                let face = |index: usize| {
                    let (start, end) = (corners[index], corners[(index + 1) % corners.len()]);
                    let normal = (start - end).normalize().perp();
                    Face {
                        normal,
                        offset: normal.dot(start),
                        range: [start, end].map(|it| normal.perp_dot(it)),
                    }
                };
                Self::Polygon(Polygon { faces: (0..corners.len()).map(face).collect(), corners })
            }
        }
    }
}

//! A contact as the two features that meet, so that it can be measured again wherever the bodies go.

use glam::DVec2;

use crate::Pose;

/// In its body's frame. A corner is a disc of no radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalCircle {
    pub centre: DVec2,
    pub radius: f64,
}

/// A straight edge, in its body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub normal: DVec2,
    pub offset: f64,
    /// Where it starts and ends, along `normal.perp()`.
    pub range: [f64; 2],
}

impl Face {
    pub fn distance(&self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn along(&self, point: DVec2) -> f64 {
        self.normal.perp_dot(point)
    }
}

/// One side of an arc, about its body's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvedFace {
    /// Negative for the hollow side.
    pub radius: f64,
    /// The direction of its midpoint.
    pub middle: DVec2,
    pub half_angle: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boundary {
    Face(Face),
    Disc(LocalCircle),
    Curved(CurvedFace),
}

/// A piece of one body's boundary, against a disc of the other's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FeaturePair {
    pub boundary: Boundary,
    /// Which body has the boundary: 0 for `a`, and 1 for `b`.
    pub owner: usize,
    pub disc: LocalCircle,
}

#[derive(Clone, Copy, Debug)]
pub struct ContactPoint {
    pub point: DVec2,
    /// From `a` to `b`.
    pub normal: DVec2,
    /// Negative where the bodies overlap.
    pub gap: f64,
    /// How far the point is from the nearer end of its face. Negative beyond it.
    pub inset: f64,
}

impl FeaturePair {
    pub fn at(&self, poses: [&Pose; 2]) -> ContactPoint {
        let centre = poses[1 - self.owner].to_world(self.disc.centre);
        let local = poses[self.owner].to_local(centre);
        let (normal, distance, inset) = match self.boundary {
            Boundary::Face(face) => {
                let along = face.along(local);
                (face.normal, face.distance(local), (along - face.range[0]).min(face.range[1] - along))
            }
            Boundary::Disc(disc) => {
                let offset = local - disc.centre;
                (offset.normalize_or(DVec2::Y), offset.length() - disc.radius, f64::INFINITY)
            }
            Boundary::Curved(CurvedFace { radius, middle, half_angle }) => {
                let (side, turn) = (radius.signum(), libm::atan2(middle.perp_dot(local), middle.dot(local)));
                let inset = (half_angle - turn.abs()) * radius.abs();
                // Past an end it goes on along its tangent. A contact lasts a little longer than its face, and
                // must not be steered any further meanwhile.
                let (radial, distance) = if inset < 0.0 {
                    let end = DVec2::from_angle(half_angle.copysign(turn)).rotate(middle);
                    (end, local.dot(end))
                } else {
                    (local.normalize_or(middle), local.length())
                };
                (radial * side, distance * side - radius, inset)
            }
        };
        let outward = poses[self.owner].rotate(normal);
        ContactPoint {
            point: centre - outward * self.disc.radius,
            normal: if self.owner == 0 { outward } else { -outward },
            gap: distance - self.disc.radius,
            inset,
        }
    }
}

//! The narrow phase for every shape, in double precision.
//!
//! Each point keeps the normal of its own face, so the result does not depend on which body comes first.

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    collider::{ArcCollider, Collider, Polygon},
    feature::{Boundary, ContactPoint, FeaturePair, LocalCircle},
};
use crate::Pose;

/// Two faces must share this much of their length to meet, so that a brick slides across a flush seam.
pub const LEAST_SHARED_LENGTH: f64 = 1e-5;
/// Corners that are level to within this are the same corner.
const ROUNDING: f64 = 1e-9;

pub struct Manifold {
    /// Those within the margin that was asked for.
    pub points: SmallVec<[(FeaturePair, ContactPoint); 2]>,
    /// The bodies are at least this far apart.
    pub separation: f64,
}

/// A plane is always `a`. Arcs and planes are static, and so do not meet each other.
pub fn collide(colliders: [&Collider; 2], poses: [&Pose; 2], margin: f64) -> Manifold {
    let manifold = Manifold { points: SmallVec::new(), separation: f64::INFINITY };
    let mut search = NarrowPhase { poses, margin, manifold };
    match colliders {
        [Collider::Plane(face), Collider::Disc(disc)] => search.add(0, Boundary::Face(*face), *disc),
        [Collider::Plane(face), Collider::Polygon(polygon)] => {
            polygon.corners.iter().for_each(|&at| search.add(0, Boundary::Face(*face), corner(at)));
        }
        [Collider::Disc(a), Collider::Disc(b)] => search.add(0, Boundary::Disc(*a), *b),
        [Collider::Polygon(a), Collider::Polygon(b)] => search.polygons([a, b]),
        [Collider::Polygon(polygon), Collider::Disc(disc)] => search.polygon_disc(0, polygon, *disc),
        [Collider::Disc(disc), Collider::Polygon(polygon)] => search.polygon_disc(1, polygon, *disc),
        [Collider::Arc(track), other] => search.arc(0, track, other),
        [other, Collider::Arc(track)] => search.arc(1, track, other),
        [_, Collider::Plane(_)] => unreachable!("a plane comes first in its pair"),
    }
    search.manifold
}

fn corner(centre: DVec2) -> LocalCircle {
    LocalCircle { centre, radius: 0.0 }
}

/// The place of the largest, and its value.
fn largest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

struct NarrowPhase<'a> {
    poses: [&'a Pose; 2],
    margin: f64,
    manifold: Manifold,
}

impl NarrowPhase<'_> {
    /// A point of the other body, in the frame of `owner`.
    fn seen_by(&self, owner: usize, point: DVec2) -> DVec2 {
        self.poses[owner].to_local(self.poses[1 - owner].to_world(point))
    }

    fn add(&mut self, owner: usize, boundary: Boundary, disc: LocalCircle) {
        self.add_if(FeaturePair { boundary, owner, disc }, |_| true);
    }

    fn add_if(&mut self, features: FeaturePair, counts: impl Fn(&ContactPoint) -> bool) -> bool {
        let point = features.at(self.poses);
        let counts = counts(&point);
        if counts {
            self.manifold.separation = self.manifold.separation.min(point.gap);
            self.manifold.points.extend((point.gap <= self.margin).then_some((features, point)));
        }
        counts
    }

    /// The face or corner of a polygon that is nearest to a disc's centre.
    fn nearest(&self, owner: usize, polygon: &Polygon, disc: LocalCircle) -> FeaturePair {
        let centre = self.seen_by(owner, disc.centre);
        let (index, distance) = largest(polygon.faces.iter().map(|face| face.distance(centre)));
        let (face, end) = (polygon.faces[index], (index + 1) % polygon.corners.len());
        let boundary = match face.along(centre) {
            along if distance > 0.0 && along < face.range[0] => {
                Boundary::Disc(corner(polygon.corners[index]))
            }
            along if distance > 0.0 && along > face.range[1] => Boundary::Disc(corner(polygon.corners[end])),
            _ => Boundary::Face(face),
        };
        FeaturePair { boundary, owner, disc }
    }

    fn polygon_disc(&mut self, owner: usize, polygon: &Polygon, disc: LocalCircle) {
        self.add_if(self.nearest(owner, polygon, disc), |_| true);
    }

    /// The separating axis test picks a reference face, and the incident edge is clipped to it.
    fn polygons(&mut self, polygons: [&Polygon; 2]) {
        let others: [SmallVec<[DVec2; 4]>; 2] = [0, 1]
            .map(|owner| polygons[1 - owner].corners.iter().map(|&at| self.seen_by(owner, at)).collect());
        let best = [0, 1].map(|owner| {
            let faces = polygons[owner].faces.iter();
            largest(
                faces.map(|face| others[owner].iter().map(|&at| face.distance(at)).fold(f64::MAX, f64::min)),
            )
        });
        let owner = usize::from(best[1].1 > best[0].1);
        let ((reference, separation), own, other) = (best[owner], polygons[owner], polygons[1 - owner]);
        self.manifold.separation = separation;
        if separation > self.margin {
            return;
        }
        let face = own.faces[reference];
        let outward = self.poses[owner].rotate(face.normal);
        let (incident, facing) =
            largest(other.faces.iter().map(|it| -self.poses[1 - owner].rotate(it.normal).dot(outward)));
        // The incident edge runs the opposite way to the face.
        let ends = [(incident + 1) % other.corners.len(), incident];
        let [low, high] = ends.map(|end| face.along(others[owner][end]));
        if high.min(face.range[1]) - low.max(face.range[0]) < LEAST_SHARED_LENGTH {
            return;
        }
        for (end, overhang) in [face.range[0] - low, high - face.range[1]].into_iter().enumerate() {
            let (owner, face, at) = if overhang <= ROUNDING {
                (owner, face, other.corners[ends[end]])
            } else {
                (1 - owner, other.faces[incident], own.corners[(reference + end) % own.corners.len()])
            };
            // A wedge's tip slips under the very edge of a face, so that a brick can ride up it from the floor.
            let is_tip = polygons[1 - owner].corners.len() == 3 && facing < 1.0 - ROUNDING;
            let features = FeaturePair { boundary: Boundary::Face(face), owner, disc: corner(at) };
            self.add_if(features, |point| !is_tip || point.inset > LEAST_SHARED_LENGTH);
        }
    }

    fn arc(&mut self, owner: usize, track: &ArcCollider, other: &Collider) {
        match other {
            Collider::Disc(disc) => {
                if !self.curved_face(owner, track, *disc) || disc.radius > -track.inner.radius {
                    track.caps.iter().for_each(|&cap| self.add(owner, Boundary::Disc(cap), *disc));
                }
            }
            Collider::Polygon(polygon) => {
                polygon.corners.iter().for_each(|&at| _ = self.curved_face(owner, track, corner(at)));
                let caps = track.caps.iter().filter(|_| track.outer.half_angle.is_finite());
                caps.for_each(|&cap| self.polygon_disc(1 - owner, polygon, cap));
                // A face can also lie on the outside of the curve.
                let whole = LocalCircle { centre: DVec2::ZERO, radius: track.outer.radius };
                let (features, pose) = (self.nearest(1 - owner, polygon, whole), self.poses[owner]);
                self.add_if(features, |contact| {
                    matches!(features.boundary, Boundary::Face(_))
                        && contact.gap > -track.caps[0].radius
                        && track.outer.middle.angle_to(pose.to_local(contact.point)).abs()
                            <= track.outer.half_angle
                });
            }
            Collider::Plane(_) | Collider::Arc(_) => {}
        }
    }

    /// Adds the nearer side of the track, unless the disc is past its ends.
    fn curved_face(&mut self, owner: usize, track: &ArcCollider, disc: LocalCircle) -> bool {
        let inside =
            2.0 * self.seen_by(owner, disc.centre).length() < track.outer.radius - track.inner.radius;
        let boundary = Boundary::Curved(if inside { track.inner } else { track.outer });
        self.add_if(FeaturePair { boundary, owner, disc }, |point| point.inset >= 0.0)
    }
}

//! Cuts triangles and lines to the view volume, in clip space. It must come before the perspective divide, which would
//! turn what is behind the eye inside out.

use glam::{DVec4, Vec3};

#[derive(Clone, Copy)]
pub struct ClipVertex {
    pub clip: DVec4,
    /// As in `Fragment`.
    pub local: Vec3,
    pub normal: Vec3,
}

impl ClipVertex {
    pub fn lerp(self, other: Self, t: f64) -> Self {
        Self {
            clip: self.clip.lerp(other.clip, t),
            local: self.local.lerp(other.local, t as f32),
            normal: self.normal.lerp(other.normal, t as f32),
        }
    }

    /// How far inside each of the six planes it is: −w ≤ x, y, z ≤ w.
    fn plane_distances(&self) -> [f64; 6] {
        let DVec4 { x, y, z, w } = self.clip;
        [w + z, w - z, w + x, w - x, w + y, w - y]
    }
}

/// Where an edge leaves a plane. It is measured from the inner end, so that both triangles at an edge get the
/// very same point and no crack opens between them.
fn intersection(inner: ClipVertex, outer: ClipVertex, plane: usize) -> ClipVertex {
    let (inside, outside) = (inner.plane_distances()[plane], outer.plane_distances()[plane]);
    inner.lerp(outer, inside / (inside - outside))
}

/// Replaces `polygon` with what is left of a triangle, by Sutherland and Hodgman's method.
pub fn triangle(corners: [ClipVertex; 3], polygon: &mut Vec<ClipVertex>) {
    let distances = corners.map(|corner| corner.plane_distances());
    let outside = |plane: usize| distances.iter().filter(|distances| distances[plane] < 0.0).count();
    polygon.clear();
    if (0..6).any(|plane| outside(plane) == 3) {
        return;
    }
    polygon.extend(corners);
    for plane in (0..6).filter(|&plane| outside(plane) > 0) {
        let count = polygon.len();
        for index in 0..count {
            let (here, next) = (polygon[index], polygon[(index + 1) % count]);
            match [here, next].map(|corner| corner.plane_distances()[plane] >= 0.0) {
                [true, true] => polygon.push(here),
                [true, false] => polygon.extend([here, intersection(here, next, plane)]),
                [false, true] => polygon.push(intersection(next, here, plane)),
                [false, false] => {}
            }
        }
        polygon.drain(..count);
    }
}

pub fn line(from: ClipVertex, to: ClipVertex) -> Option<[ClipVertex; 2]> {
    (0..6).try_fold([from, to], |[from, to], plane| {
        match [from, to].map(|end| end.plane_distances()[plane] >= 0.0) {
            [true, true] => Some([from, to]),
            [true, false] => Some([from, intersection(from, to, plane)]),
            [false, true] => Some([intersection(to, from, plane), to]),
            [false, false] => None,
        }
    })
}

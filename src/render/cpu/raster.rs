//! Finds the pixels whose centres a triangle covers.

use glam::{DVec2, DVec3, dvec3};

/// Corners are rounded to this many places in a pixel. All that follows is exact, so triangles that share an
/// edge neither overlap nor leave a gap.
const SUBPIXELS: f64 = 256.0;

pub struct Triangle {
    /// As it appears, with y running down.
    pub is_anticlockwise: bool,
    /// What one pixel across and one down add to the barycentric weights.
    pub steps: [DVec3; 2],
    /// For the edge opposite each corner, a x + b y + c is positive on the inside.
    edges: [DVec3; 3],
    double_area: f64,
    min: DVec2,
    max: DVec2,
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [DVec2; 3]) -> Option<Self> {
        let [p, q, r] = corners.map(|corner| (corner * SUBPIXELS).round() / SUBPIXELS);
        let signed = (q - p).perp_dot(r - p);
        if !signed.is_normal() {
            return None;
        }
        let edges = [(q, r), (r, p), (p, q)]
            .map(|(from, to)| dvec3(from.y - to.y, to.x - from.x, from.perp_dot(to)) * signed.signum());
        Some(Self {
            is_anticlockwise: signed < 0.0,
            steps: [0, 1].map(|axis| DVec3::from(edges.map(|edge| edge[axis])) / signed.abs()),
            edges,
            double_area: signed.abs(),
            min: p.min(q).min(r),
            max: p.max(q).max(r),
        })
    }

    /// Visits each covered pixel from `first` up to `end`, with its barycentric weights.
    #[inline]
    pub fn scan(&self, first: [usize; 2], end: [usize; 2], mut visit: impl FnMut([usize; 2], DVec3)) {
        // The first pixel whose centre is at or past a place. This is the top-left fill rule.
        let pixel_from = |place: f64| (place - 0.5).ceil() as usize;
        for row in pixel_from(self.min.y).max(first[1])..pixel_from(self.max.y).min(end[1]) {
            let at_zero = self.edges.map(|edge| edge.y * (row as f64 + 0.5) + edge.z);
            let (mut left, mut right) = (self.min.x, self.max.x);
            for (edge, at_zero) in self.edges.iter().zip(at_zero) {
                if edge.x > 0.0 {
                    left = left.max(-at_zero / edge.x);
                } else if edge.x < 0.0 {
                    right = right.min(-at_zero / edge.x);
                }
            }
            let weights = DVec3::from(at_zero) / self.double_area;
            for column in pixel_from(left).max(first[0])..pixel_from(right).min(end[0]) {
                visit([column, row], weights + self.steps[0] * (column as f64 + 0.5));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_fan_covers_each_pixel_once() {
        let rim = [dvec2(0.0, 0.0), dvec2(9.0, 0.0), dvec2(9.0, 4.5), dvec2(9.0, 9.0), dvec2(0.0, 9.0)];
        for hub in [dvec2(4.5, 4.5), dvec2(2.3, 7.1)] {
            let mut visits = [[0; 9]; 9];
            for side in 0..rim.len() {
                let triangle = Triangle::new([hub, rim[side], rim[(side + 1) % rim.len()]]).unwrap();
                triangle.scan([0, 0], [9, 9], |[x, y], _| visits[y][x] += 1);
            }
            assert_eq!(visits, [[1; 9]; 9]);
        }
    }
}

//! How far bodies have sunk into each other, measured from their poses alone, the same for every engine.

use bricklab::physics::collision::overlapping_pairs;
use bricklab::physics::{Body, Shape};
use glam::DVec2;

/// In metres.
#[derive(Clone, Copy, Default)]
pub struct Quality {
    /// The most height that any body has lost to the overlaps between it and the floor.
    pub sag: f64,
    /// The deepest overlap.
    pub penetration: f64,
}

impl Quality {
    pub fn of(bodies: &[Body]) -> Self {
        let height = |index: usize| bodies[index].position.y;
        let mut pairs: Vec<_> = overlapping_pairs(&bodies.iter().map(Body::aabb).collect::<Vec<_>>())
            .into_iter()
            .map(|[a, b]| [a as usize, b as usize])
            .map(|[a, b]| if height(a) < height(b) { [a, b] } else { [b, a] })
            .collect();
        pairs.sort_by(|first, second| height(first[0]).total_cmp(&height(second[0])));

        let mut sags: Vec<_> =
            bodies.iter().map(|body| (body.half_extents().y - body.position.y).max(0.0)).collect();
        let mut penetration = sags.iter().copied().fold(0.0, f64::max);
        for [lower, upper] in pairs {
            let (depth, normal) = overlap(&bodies[lower], &bodies[upper]);
            if depth > 0.0 {
                penetration = penetration.max(depth);
                sags[upper] = sags[upper].max(sags[lower] + depth * normal.y.abs());
            }
        }
        Self { sag: sags.into_iter().fold(0.0, f64::max), penetration }
    }

    pub fn is_no_worse_than(&self, other: &Self) -> bool {
        self.sag <= other.sag && self.penetration <= other.penetration
    }
}

/// The least overlap of the two bodies' shadows on any axis that could separate them, and that axis.
fn overlap(a: &Body, b: &Body) -> (f64, DVec2) {
    let offset = b.position - a.position;
    let faces = [a, b].map(|body| DVec2::from_angle(body.angle)).map(|axis| [axis, axis.perp()]);
    let from_nearest_point = [(a, b), (b, a)].map(|(body, other)| {
        let Shape::Brick { half_size } = body.shape else { return offset };
        let axis = DVec2::from_angle(body.angle);
        let local = DVec2::from_angle(-body.angle).rotate(other.position - body.position);
        axis.rotate(local - local.clamp(-half_size, half_size))
    });
    let shadow = |body: &Body, [along, across]: [DVec2; 2], axis: DVec2| match body.shape {
        Shape::Brick { half_size } => {
            half_size.x * along.dot(axis).abs() + half_size.y * across.dot(axis).abs()
        }
        round => round.half_size().x,
    };
    let axes =
        faces.into_iter().flatten().chain(from_nearest_point.into_iter().filter_map(DVec2::try_normalize));
    axes.map(|axis| (shadow(a, faces[0], axis) + shadow(b, faces[1], axis) - offset.dot(axis).abs(), axis))
        .min_by(|first, second| first.0.total_cmp(&second.0))
        .expect("there are four faces")
}

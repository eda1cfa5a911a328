//! Wedges and arcs, which the SIMD narrow phase does not know. Their lanes are filled in from the general one.

use glam::DVec2;

use super::{body_table::BodyTable, tiles::side_in};
use crate::{
    Pose,
    collision::{Collider, ContactPoint, box_manifold::BoxManifold, collide},
    simd::{LaneBits, Real, Vector, set_lanes, vector},
};

/// Two points whose normals have this cosine or more are the ends of one contact.
const NEARLY_PARALLEL: f64 = 0.7;

/// The lanes that have a wedge or an arc, and what is needed to collide them.
#[derive(Clone, Copy)]
pub struct OtherShapes<'a> {
    pub lanes: LaneBits,
    pub table: &'a BodyTable,
    pub pairs: [&'a [u32]; 2],
}

impl OtherShapes<'_> {
    /// Replaces those lanes of the manifold, and of `overlap`, which stands for its mask. `offset` is from `a` to `b`.
    #[cold]
    #[inline(never)]
    pub fn fill<R: Real>(
        self,
        manifold: &mut BoxManifold<R>,
        overlap: &mut R,
        offset: Vector<R>,
        angles: [R; 2],
    ) {
        for lane in set_lanes(self.lanes) {
            let offset = DVec2::from(vector(offset.x.lane(lane), offset.y.lane(lane)));
            let poses = [(DVec2::ZERO, angles[0]), (offset, angles[1])]
                .map(|(at, angle)| Pose::new(at, angle.lane(lane).into()));
            let one = two_point_manifold(&self.pairs.map(|slots| self.collider(slots[lane])), &poses);
            let BoxManifold { normal, gaps: [first, second], arms: [a, b], span, separation, .. } = manifold;
            for (all, own) in [(normal, one.normal), (a, one.arms[0]), (b, one.arms[1])] {
                all.x.set_lane(lane, own.x);
                all.y.set_lane(lane, own.y);
            }
            for (all, own) in
                [(first, one.gaps[0]), (second, one.gaps[1]), (span, one.span), (separation, one.separation)]
            {
                all.set_lane(lane, own);
            }
            overlap.set_lane(lane, one.faces_overlap.into());
        }
    }

    /// A side passes through the origin.
    fn collider(&self, slot: u32) -> Collider {
        side_in(slot)
            .map_or_else(|| self.table.shape(slot).into(), |side| Collider::plane((side.normal(), 0.0)))
    }
}

fn two_point_manifold(colliders: &[Collider; 2], poses: &[Pose; 2]) -> BoxManifold<f32> {
    let manifold = collide(colliders.each_ref(), poses.each_ref(), f64::INFINITY);
    let mut points: Vec<_> = manifold.points.iter().map(|&(_, point)| point).collect();
    points.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    let offset = poses[1].position;
    let apart = ContactPoint {
        point: offset,
        normal: offset.normalize_or(DVec2::Y),
        gap: manifold.separation,
        inset: 0.0,
    };
    let nearest = points.first().copied().unwrap_or(apart);
    let next = points
        .get(1)
        .copied()
        .filter(|it| it.normal.dot(nearest.normal) >= NEARLY_PARALLEL)
        .unwrap_or(nearest);
    // A brick that stands in a bowl has a normal at each end, and one that only leans on a corner has that corner's.
    let is_flat = next.gap - nearest.gap < 0.01 * next.point.distance(nearest.point);
    let normal = if is_flat { (nearest.normal + next.normal).normalize() } else { nearest.normal };
    let ends =
        if normal.perp_dot(next.point - nearest.point) >= 0.0 { [nearest, next] } else { [next, nearest] };
    let middle = nearest.point.midpoint(next.point);
    BoxManifold {
        normal: normal.into(),
        gaps: ends.map(|end| (end.gap / end.normal.dot(normal)) as f32),
        arms: [middle.into(), (middle - offset).into()],
        span: (normal.perp_dot(ends[1].point - ends[0].point) / 2.0) as f32,
        // The general narrow phase has no cheap bound.
        separation: 0.0,
        faces_overlap: !points.is_empty(),
    }
}

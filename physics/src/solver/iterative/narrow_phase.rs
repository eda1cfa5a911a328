//! A batch's gaps. The narrow phase runs once a step, and again only when a pair has moved too far from where it
//! last ran. In between, the gaps follow from the Jacobian.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    contact_batch::WideBatch,
    jacobian::{AlongNormal, ContactJacobian, Impulse, PairVelocity},
    other_shapes::OtherShapes,
    pair_state::{PairMotion, PairPose, PairShapes, gather_both},
    state::PoseRow,
};
use crate::simd::{LaneMask, Real, Wide, vector};

/// How far touching bodies may move, as a share of half their thickness and in metres.
const TOLERANCE_SHARE: f32 = 0.008;
const MAX_TOLERANCE: f32 = 0.001;

impl<S: Simd, const ROTATION: bool> WideBatch<'_, S, ROTATION> {
    /// The gaps as a drift over `h` would leave them. Looking from there finds only contacts that will really happen.
    /// Where the Jacobian changes, so does what the stored impulses have done to `motion`.
    #[inline(always)]
    pub fn gap_after(
        &mut self,
        bodies: &SolverBodies,
        motion: &mut PairMotion<Wide<S>>,
        h: f32,
        is_stale: bool,
    ) -> AlongNormal<Wide<S>> {
        let (poses, zero) = (gather_both(self.simd, &bodies.pose, &self.batch.slots), self.simd.splat_f32x8(0.0));
        let (end, known) = (motion.pose_after::<ROTATION>(&poses, zero.splat(h)), self.pose());
        let mut moved = PairVelocity {
            linear: [vector(zero, zero), end.offset - known.offset],
            spin: [end.angles[0] - known.angles[0], end.angles[1] - known.angles[1]],
        };
        if is_stale || self.batch.tolerance.load(self.simd).below(motion.reach::<ROTATION>(&moved)).any() {
            let still = PairVelocity { linear: [vector(zero, zero); 2], spin: [zero; 2] };
            let [a, b] = self.inverse_mass().turn(still, self.collide(bodies, &poses, end)).spin;
            moved = PairVelocity { spin: [a * h, b * h], ..still };
            if ROTATION {
                (motion.0[0].spin, motion.0[1].spin) = (motion.0[0].spin + a, motion.0[1].spin + b);
            }
        }
        self.gap().plus(self.jacobian().normal_speed::<ROTATION>(&moved))
    }

    /// The stored impulses keep their direction in the world. Returns the change in their moments.
    #[inline(always)]
    fn collide(&mut self, bodies: &SolverBodies, poses: &[PoseRow<Wide<S>>; 2], pose: PairPose<Wide<S>>) -> [Wide<S>; 2] {
        let (table, slots) = (bodies.table, &self.batch.slots);
        let others = OtherShapes { lanes: self.batch.other_shapes, table, pairs: [&slots[0], &slots[1]] };
        let shapes = PairShapes::new(gather_both(self.simd, &bodies.boxes, slots), poses, others);
        let manifold = shapes.collide(pose, ROTATION || table.tilted);
        let touching = (shapes.half_thickness() * TOLERANCE_SHARE).min(pose.offset.x.splat(MAX_TOLERANCE));
        // Half the way, so that a pair is looked at again a sub-step before it can meet.
        self.batch.tolerance.store(touching.max(manifold.separation * 0.5));
        self.batch.faces_overlap = manifold.faces_overlap.bits() & self.batch.used;

        let (old_jacobian, old, jacobian) = (self.jacobian(), self.impulse(), ContactJacobian::of(&manifold));
        // Without turning both ends move alike, so only the nearer one matters.
        let gap = AlongNormal::of_ends::<ROTATION>(if ROTATION { manifold.gaps } else { [manifold.gap(); 2] });
        self.set_geometry(pose, gap, &jacobian);
        let linear = old_jacobian.linear_part(old).in_frame(jacobian.normal);
        let impulse = Impulse { normal: AlongNormal { middle: linear.x, ..old.normal }, friction: linear.y };
        self.set_impulse(impulse);
        let (moments, old_moments) = (jacobian.moments(impulse), old_jacobian.moments(old));
        [moments[0] - old_moments[0], moments[1] - old_moments[1]]
    }
}

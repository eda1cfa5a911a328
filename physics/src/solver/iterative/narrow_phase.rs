//! A batch's gaps. The narrow phase runs once a step, and again only when a pair has moved too far from where it
//! last ran. In between, the gaps follow from the Jacobian.
//!
//! It runs for the middle of the time that its result will serve. A normal that lagged would feed whatever rocks.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    contact_batch::WideBatch,
    jacobian::{AlongNormal, ContactJacobian, Impulse, PairVelocity},
    other_shapes::OtherShapes,
    pair_state::{PairMotion, PairPose, PairShapes, gather_both},
    state::PoseRow,
    sub_step::SubStep,
};
use crate::simd::{LaneMask, Real, Vector, Wide, WideMask, mask_of, vector};

/// How far touching bodies may move, as a share of half their thickness and in metres.
const TOLERANCE_SHARE: f32 = 0.008;
const MAX_TOLERANCE: f32 = 0.001;

impl<S: Simd, const ROTATION: bool> WideBatch<'_, S, ROTATION> {
    /// The gaps as this sub-step's drift would leave them. Looking from there finds only contacts that will really
    /// happen. Where the Jacobian changes, so does what the stored impulses have done to `motion`.
    #[inline(always)]
    pub fn gap_after(
        &mut self,
        bodies: &SolverBodies,
        motion: &mut PairMotion<Wide<S>>,
        sub_step: &SubStep,
        iteration: u32,
    ) -> AlongNormal<Wide<S>> {
        let (poses, zero) =
            (gather_both(self.simd, &bodies.pose, &self.batch.slots), self.simd.splat_f32x8(0.0));
        let h = zero.splat(sub_step.h);
        let mut moved = self.moved_to(motion.pose_after::<ROTATION>(&poses, h));
        let is_far = self.batch.tolerance.load(self.simd).below(motion.reach::<ROTATION>(&moved));
        if iteration == 0 || is_far.any() {
            let is_due = is_far | mask_of(self.simd, if iteration == 0 { !0 } else { !self.batch.loaded });
            let to_middle = 0.5 * (sub_step.count - 1 - iteration) as f32 * sub_step.h;
            let moments = self.collide(bodies, motion, &poses, is_due, sub_step.h, to_middle);
            if ROTATION {
                [motion.0[0].spin, motion.0[1].spin] =
                    self.inverse_mass().turn(motion.velocities(), moments).spin;
            }
            moved = self.moved_to(motion.pose_after::<ROTATION>(&poses, h));
        }
        self.gap().plus(self.jacobian().normal_speed::<ROTATION>(&moved))
    }

    #[inline(always)]
    fn moved_to(&self, pose: PairPose<Wide<S>>) -> PairVelocity<Wide<S>> {
        let (known, zero) = (self.pose(), self.simd.splat_f32x8(0.0));
        PairVelocity {
            linear: [vector(zero, zero), pose.offset - known.offset],
            spin: [pose.angles[0] - known.angles[0], pose.angles[1] - known.angles[1]],
        }
    }

    /// Lanes that are due look past the drift `h` by up to `to_middle`, and the others stay as they are. The stored
    /// impulses keep their direction in the world. Returns the change in their moments.
    #[inline(always)]
    fn collide(
        &mut self,
        bodies: &SolverBodies,
        motion: &PairMotion<Wide<S>>,
        poses: &[PoseRow<Wide<S>>; 2],
        is_due: WideMask<S>,
        h: f32,
        to_middle: f32,
    ) -> [Wide<S>; 2] {
        let (table, slots) = (bodies.table, &self.batch.slots);
        let others = OtherShapes { lanes: self.batch.other_shapes, table, pairs: [&slots[0], &slots[1]] };
        let shapes = PairShapes::new(gather_both(self.simd, &bodies.boxes, slots), poses, others);
        let touching = (shapes.half_thickness() * TOLERANCE_SHARE).min(self.simd.splat_f32x8(MAX_TOLERANCE));
        let to_tolerance = touching / (motion.reach::<ROTATION>(&motion.velocities()) + 1e-9) + -0.5 * h;
        let lead = to_tolerance.positive_part().min(touching.splat(to_middle));
        let (mut pose, known) = (motion.pose_after::<ROTATION>(poses, lead + h), self.pose());
        pose.offset = Vector::select(is_due, pose.offset, known.offset);
        if ROTATION {
            pose.angles = [
                Real::select(is_due, pose.angles[0], known.angles[0]),
                Real::select(is_due, pose.angles[1], known.angles[1]),
            ];
        }
        let manifold = shapes.collide(pose, ROTATION || table.tilted);
        // Half the way, so that a pair is looked at again a sub-step before it can meet.
        self.batch.tolerance.store(touching.max(manifold.separation * 0.5));
        self.batch.faces_overlap = manifold.faces_overlap.bits() & self.batch.used;

        let (old_jacobian, old, jacobian) = (self.jacobian(), self.impulse(), ContactJacobian::of(&manifold));
        // Without turning both ends move alike, so only the nearer one matters.
        let gap =
            AlongNormal::of_ends::<ROTATION>(if ROTATION { manifold.gaps } else { [manifold.gap(); 2] });
        self.set_geometry(pose, gap, &jacobian);
        let linear = old_jacobian.linear_part(old).in_frame(jacobian.normal);
        let impulse = Impulse { normal: AlongNormal { middle: linear.x, ..old.normal }, friction: linear.y };
        self.set_impulse(impulse);
        let (moments, old_moments) = (jacobian.moments(impulse), old_jacobian.moments(old));
        [moments[0] - old_moments[0], moments[1] - old_moments[1]]
    }
}

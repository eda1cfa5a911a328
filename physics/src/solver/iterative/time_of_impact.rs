//! Continuous collision: which pairs will meet in this sub-step fast enough to bounce, and when.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    contact_batch::WideBatch,
    jacobian::{AlongNormal, ContactJacobian},
    pair_sets::{PairId, PairSets},
    pair_state::{PairMotion, PairTrajectory},
    sub_step::SubStep,
};
use crate::{
    collision::box_manifold::{SEAM, TOUCH},
    simd::{LANES, LaneBits, LaneMask, Lanes, Real, Wide, set_lanes},
};

/// A contact that bears load bounces only above this speed times 1 − e, which keeps piles quiet.
const LOADED_BOUNCE_SPEED: f32 = 1.3;
/// Newton's method needs two tries for a face, and more for a ball that barely grazes another.
const MAX_NEWTON_STEPS: u32 = 24;

impl<S: Simd, const ROTATION: bool> WideBatch<'_, S, ROTATION> {
    /// The lanes that may bounce in the next sub-step, if a drift at this speed leaves this gap.
    #[inline(always)]
    pub fn may_bounce(
        &self,
        gap: AlongNormal<Wide<S>>,
        speed: AlongNormal<Wide<S>>,
        sub_step: &SubStep,
    ) -> LaneBits {
        // The second kick is still to come.
        let speed = AlongNormal { middle: speed.middle + -0.5 * sub_step.gravity * sub_step.h, ..speed };
        let closing = -speed.least::<ROTATION>() + sub_step.gravity * sub_step.h;
        if !closing.splat(sub_step.bounce_speed).below(closing).any() {
            return 0;
        }
        let (gaps, speeds, h) = (gap.ends::<ROTATION>(), speed.ends::<ROTATION>(), closing.splat(sub_step.h));
        let arrives =
            may_arrive(gaps[0], -speeds[0], h, sub_step) | may_arrive(gaps[1], -speeds[1], h, sub_step);
        let is_gentle = closing.below(loaded_bounce_speed(self.material().restitution));
        arrives.bits() & self.batch.used & !(is_gentle.bits() & self.batch.bearing_load())
    }
}

/// Whether two bodies move fast enough to bounce, however they lie.
#[inline]
pub fn is_fast(pair: [u32; 2], bodies: &SolverBodies, sub_step: &SubStep) -> bool {
    let motion = PairMotion::of(bodies, pair);
    motion.reach::<true>(&motion.velocities()) + sub_step.gravity * sub_step.h > sub_step.bounce_speed
}

pub struct ImpactFinder<'a> {
    pub sets: &'a PairSets<'a>,
    pub bodies: &'a SolverBodies<'a>,
    pub sub_step: &'a SubStep,
}

impl ImpactFinder<'_> {
    /// Calls `found` with each of the pairs that bounces after `from`, and the time.
    ///
    /// It uses Newton's method on the gap. Between convex bodies that do not turn, the gap is a convex
    /// function of time, so the method cannot step past the first touch.
    #[inline(always)]
    pub fn find<S: Simd, const ROTATION: bool>(
        &self,
        simd: S,
        pairs: &[PairId],
        from: f32,
        mut found: impl FnMut(PairId, f32),
    ) {
        let Self { sets, bodies, sub_step } = *self;
        for pairs in pairs.chunks(LANES) {
            let mut slots = [[0; LANES]; 2];
            for (lane, &pair) in pairs.iter().enumerate() {
                [slots[0][lane], slots[1][lane]] = sets.slots_of(pair);
            }
            let trajectory = PairTrajectory::gather(simd, bodies, &slots, sub_step);
            let mut time = Lanes([from; LANES]).load(simd);
            let (end, never) = (time.splat(sub_step.h), time.splat(f32::MAX));
            let mut open = LaneBits::MAX >> (LANES - pairs.len());
            for _ in 0..MAX_NEWTON_STEPS {
                let (manifold, motion) = trajectory.at(time, ROTATION || bodies.table.tilted);
                let normal_speeds =
                    ContactJacobian::of(&manifold).normal_speed::<ROTATION>(&motion).ends::<ROTATION>();
                // Corner to corner, look again when they may have slid onto a face.
                let relative = motion.linear[1] - motion.linear[0];
                let slide = time.splat(SEAM) / relative.taxicab();
                let (mut wait, mut impact_speed) = (never, time.splat(0.0));
                for (gap, normal_speed) in manifold.gaps.into_iter().zip(normal_speeds) {
                    let arrives = may_arrive(gap, -normal_speed, end - time, sub_step);
                    let apart = gap.splat(TOUCH).below(gap);
                    let approach = gap / (-normal_speed).max(gap.splat(sub_step.gravity * sub_step.h));
                    let next =
                        Real::select(apart, approach, Real::select(manifold.faces_overlap, never, slide));
                    wait = wait.min(Real::select(arrives, next, never));
                    impact_speed = impact_speed.max((-normal_speed).only(!apart & manifold.faces_overlap));
                }
                for lane in
                    set_lanes(open & impact_speed.splat(sub_step.bounce_speed).below(impact_speed).bits())
                {
                    let (batch, place) = sets.lane(pairs[lane]);
                    if batch.bearing_load() >> place & 1 == 0
                        || impact_speed[lane] > loaded_bounce_speed(batch.material_of(place).restitution)
                    {
                        found(pairs[lane], time[lane]);
                        open &= !(1 << lane);
                    }
                }
                open &= (wait.below(never) & time.below(end)).bits();
                if open == 0 {
                    break;
                }
                time = (time + wait).min(end);
            }
        }
    }
}

/// Whether a gap may close fast enough within the time left, with what gravity can add on the way.
#[inline(always)]
fn may_arrive<R: Real>(gap: R, closing: R, time_left: R, sub_step: &SubStep) -> R::Mask {
    let closing = closing + sub_step.gravity * sub_step.h;
    gap.below(closing * time_left + TOUCH) & gap.splat(sub_step.bounce_speed).below(closing)
}

#[inline(always)]
fn loaded_bounce_speed<R: Real>(restitution: R) -> R {
    (-restitution + 1.0) * LOADED_BOUNCE_SPEED
}

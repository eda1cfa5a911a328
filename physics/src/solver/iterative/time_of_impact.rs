//! Continuous collision: which pairs will meet in this sub-step fast enough to bounce, and when.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    graph::ConstraintGraph,
    jacobian::ContactJacobian,
    pair_state::{PairMotion, PairTrajectory},
    sub_step::SubStep,
};
use crate::{
    Arena,
    collision::box_manifold::{SEAM, TOUCH},
    simd::{LANES, LaneMask, Lanes, Real, Vector, set_lanes},
};

/// A contact that bears load bounces only above this speed times 1 − e, which keeps piles quiet.
const LOADED_BOUNCE_SPEED: f32 = 1.3;
/// Newton's method needs two tries for a face, and more for a ball that barely grazes another.
const MAX_NEWTON_STEPS: u32 = 24;

/// Lists a tile's pairs that may bounce in this sub-step.
#[inline(always)]
pub fn find_candidates<S: Simd, const ROTATION: bool>(
    simd: S,
    graph: &ConstraintGraph,
    tile: usize,
    slots: &SolverBodies,
    sub_step: &SubStep,
    candidates: &mut Vec<u32>,
) {
    let zero = Lanes::default().load(simd);
    for batches in graph.colours(tile) {
        for batch in batches.iter().filter(|batch| batch.used != 0) {
            let pair_motion = PairMotion::gather(simd, slots, &batch.slots);
            // Most pairs are too slow to bounce however they lie.
            let top_speed =
                pair_motion.top_closing_speed(batch.extent().load(simd)) + sub_step.gravity * sub_step.h;
            let loaded_threshold = loaded_bounce_speed(batch.material(simd).restitution);
            let mut candidate = batch.used & zero.splat(sub_step.bounce_speed).below(top_speed).bits();
            candidate &= !(top_speed.below(loaded_threshold).bits() & batch.bearing_load());
            if candidate == 0 {
                continue;
            }
            let manifold = batch.collide::<S, ROTATION>(simd, slots, &pair_motion, 0.0);
            let normal_speeds =
                ContactJacobian::of(&manifold).normal_speeds::<ROTATION>(&pair_motion.velocities());
            let left = zero.splat(sub_step.h);
            let first = may_arrive(manifold.gaps[0], -normal_speeds[0], left, sub_step);
            candidate &= (first | may_arrive(manifold.gaps[1], -normal_speeds[1], left, sub_step)).bits();
            let closing = -normal_speeds[0].min(normal_speeds[1]) + sub_step.gravity * sub_step.h;
            candidate &= !(closing.below(loaded_threshold).bits() & batch.bearing_load());
            for lane in set_lanes(candidate) {
                candidates.push(batch.first_pair + lane as u32);
            }
        }
    }
}

/// The first test of [`find_candidates`], for one pair.
pub fn is_fast(pair: u32, graph: &ConstraintGraph, slots: &SolverBodies, sub_step: &SubStep) -> bool {
    let (batch, lane) = graph.lane(pair);
    let top_speed = PairMotion::of(slots, batch.slots_of(lane)).top_closing_speed(batch.extent().0[lane]);
    top_speed + sub_step.gravity * sub_step.h > sub_step.bounce_speed
}

pub struct ImpactFinder<'a> {
    pub graph: &'a ConstraintGraph,
    pub slots: &'a SolverBodies,
    pub arena: &'a Arena,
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
        pairs: &[u32],
        from: f32,
        mut found: impl FnMut(u32, f32),
    ) {
        let Self { graph, slots, arena, sub_step } = *self;
        for pairs in pairs.chunks(LANES) {
            let (mut indices, mut anchor_offset) = ([[0; LANES]; 2], Vector::<Lanes>::default());
            for (lane, &pair) in pairs.iter().enumerate() {
                let both = graph.slots_of(pair);
                [indices[0][lane], indices[1][lane]] = both;
                anchor_offset.set(lane, slots.anchor_offset(both, arena));
            }
            let trajectory = PairTrajectory::gather(simd, slots, &indices, anchor_offset.load(simd));
            let mut time = Lanes([from; LANES]).load(simd);
            let (end, never) = (time.splat(sub_step.h), time.splat(f32::MAX));
            let mut open = u16::MAX >> (LANES - pairs.len());
            for _ in 0..MAX_NEWTON_STEPS {
                let (manifold, motion) = trajectory.at(time, ROTATION || slots.tilted);
                let normal_speeds = ContactJacobian::of(&manifold).normal_speeds::<ROTATION>(&motion);
                // Corner to corner, look again when they may have slid onto a face.
                let relative = motion.linear[1] - motion.linear[0];
                let slide = time.splat(SEAM) / (relative.x.abs() + relative.y.abs());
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
                    let (batch, place) = graph.lane(pairs[lane]);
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

//! Which pairs will meet in this sub-step fast enough to bounce, and when.

use fearless_simd::Simd;

use super::Pace;
use super::ends::{Ends, Flight};
use super::graph::Graph;
use super::impulse::Levers;
use super::manifold::{SEAM, TOUCH};
use super::real::{LANES, Lanes, Mask, Real, Vector, set_lanes};
use super::slots::Slots;
use crate::physics::Arena;

/// A contact that bears load bounces only above this speed times 1 − e, which keeps piles quiet.
const LOADED_BOUNCE_SPEED: f32 = 1.3;
/// Newton's method needs two tries for a face, and more for a ball that barely grazes another.
const MOST_TRIES: u32 = 24;

/// Lists a tile's pairs that are worth a closer look.
#[inline(always)]
pub fn screen<S: Simd, const TURN: bool>(
    simd: S,
    graph: &Graph,
    tile: usize,
    slots: &Slots,
    pace: &Pace,
    suspects: &mut Vec<u32>,
) {
    let zero = Lanes::default().load(simd);
    for batches in graph.colours(tile) {
        for batch in batches.iter().filter(|batch| batch.used != 0) {
            let ends = Ends::gather(simd, slots, &batch.slots);
            // Most pairs are too slow to bounce however they lie.
            let top_speed = ends.top_closing_speed(batch.extent().load(simd)) + pace.gravity * pace.h;
            let loaded_threshold = loaded_bounce_speed(batch.material(simd).restitution);
            let mut suspect = batch.used & zero.filled(pace.bounce_speed).below(top_speed).bits();
            suspect &= !(top_speed.below(loaded_threshold).bits() & batch.pressed());
            if suspect == 0 {
                continue;
            }
            let manifold = batch.meet::<S, TURN>(simd, slots, &ends, 0.0);
            let opening = Levers::of(&manifold).opening::<TURN>(&ends.velocities());
            let left = zero.filled(pace.h);
            let first = may_arrive(manifold.gaps[0], -opening[0], left, pace);
            suspect &= (first | may_arrive(manifold.gaps[1], -opening[1], left, pace)).bits();
            let closing = -opening[0].lesser(opening[1]) + pace.gravity * pace.h;
            suspect &= !(closing.below(loaded_threshold).bits() & batch.pressed());
            for lane in set_lanes(suspect) {
                suspects.push(batch.first_pair + lane as u32);
            }
        }
    }
}

/// The first test of [`screen`], for one pair.
pub fn is_fast(pair: u32, graph: &Graph, slots: &Slots, pace: &Pace) -> bool {
    let (batch, lane) = graph.lane(pair);
    let top_speed = Ends::of(slots, batch.slots_of(lane)).top_closing_speed(batch.extent().0[lane]);
    top_speed + pace.gravity * pace.h > pace.bounce_speed
}

/// What is looked at to find times of impact.
pub struct Forecaster<'a> {
    pub graph: &'a Graph,
    pub slots: &'a Slots,
    pub arena: &'a Arena,
    pub pace: &'a Pace,
}

impl Forecaster<'_> {
    /// Calls `found` with each of the pairs that bounces after `from`, and the time.
    ///
    /// It uses Newton's method on the gap. Between convex bodies that do not turn, the gap is a convex
    /// function of time, so the method cannot step past the first touch.
    #[inline(always)]
    pub fn find<S: Simd, const TURN: bool>(
        &self,
        simd: S,
        pairs: &[u32],
        from: f32,
        mut found: impl FnMut(u32, f32),
    ) {
        let Self { graph, slots, arena, pace } = *self;
        for pairs in pairs.chunks(LANES) {
            let (mut chosen, mut between) = ([[0; LANES]; 2], Vector::<Lanes>::default());
            for (lane, &pair) in pairs.iter().enumerate() {
                let ends = graph.slots_of(pair);
                [chosen[0][lane], chosen[1][lane]] = ends;
                between.set(lane, slots.between(ends, arena));
            }
            let flight = Flight::gather(simd, slots, &chosen, between.load(simd));
            let mut time = Lanes([from; LANES]).load(simd);
            let (end, never) = (time.filled(pace.h), time.filled(f32::MAX));
            let mut open = u16::MAX >> (LANES - pairs.len());
            for _ in 0..MOST_TRIES {
                let (manifold, motion) = flight.at(time, TURN || slots.tilted);
                let opening = Levers::of(&manifold).opening::<TURN>(&motion);
                // Corner to corner, look again when they may have slid onto a face.
                let relative = motion.linear[1] - motion.linear[0];
                let slide = time.filled(SEAM) / (relative.x.magnitude() + relative.y.magnitude());
                let (mut wait, mut blow) = (never, time.filled(0.0));
                for (gap, opening) in manifold.gaps.into_iter().zip(opening) {
                    let arrives = may_arrive(gap, -opening, end - time, pace);
                    let apart = gap.filled(TOUCH).below(gap);
                    let approach = gap / (-opening).greater(gap.filled(pace.gravity * pace.h));
                    let next = Real::pick(apart, approach, Real::pick(manifold.faces_meet, never, slide));
                    wait = wait.lesser(Real::pick(arrives, next, never));
                    blow = blow.greater((-opening).only(!apart & manifold.faces_meet));
                }
                for lane in set_lanes(open & blow.filled(pace.bounce_speed).below(blow).bits()) {
                    let (batch, place) = graph.lane(pairs[lane]);
                    if batch.pressed() >> place & 1 == 0
                        || blow[lane] > loaded_bounce_speed(batch.material_of(place).restitution)
                    {
                        found(pairs[lane], time[lane]);
                        open &= !(1 << lane);
                    }
                }
                open &= (wait.below(never) & time.below(end)).bits();
                if open == 0 {
                    break;
                }
                time = (time + wait).lesser(end);
            }
        }
    }
}

/// Whether a gap may close fast enough within the time left, with what gravity can add on the way.
#[inline(always)]
fn may_arrive<R: Real>(gap: R, closing: R, time_left: R, pace: &Pace) -> R::Mask {
    let closing = closing + pace.gravity * pace.h;
    gap.below(closing * time_left + TOUCH) & gap.filled(pace.bounce_speed).below(closing)
}

#[inline(always)]
fn loaded_bounce_speed<R: Real>(restitution: R) -> R {
    (-restitution + 1.0) * LOADED_BOUNCE_SPEED
}

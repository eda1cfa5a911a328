//! Fat AABBs: the broad phase holds a box larger than each body, so that its pairs last many steps.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    integrate::acceleration,
    state::{BoxRow, MotionRow},
    sub_step::SubStep,
    tiles::blocks_of,
};
use crate::simd::{LANES, LaneMask, Real, Vector, set_lanes, vector};

/// A body counts as moved when it comes this near to the edge of its fat AABB.
const WARNING_DISTANCE: f32 = 0.001;
/// It reaches this far past a body at rest.
const AABB_MARGIN: f32 = 0.01;
/// It covers the way ahead for this long, or this far if that is less.
const LOOK_AHEAD_TIME: f32 = 0.06;
const LOOK_AHEAD_DISTANCE: f32 = 0.6;
/// And it allows for turning for this long.
const TURN_AHEAD_TIME: f32 = 0.03;
/// It shrinks when it has this many times the slack that a new one would have.
const MOST_SLACK: f32 = 3.0;

impl SolverBodies {
    /// Lists a tile's bodies whose fat AABBs are too small for the time `ahead`, or far too large. Tells whether
    /// any of its bodies is fast enough to bounce.
    #[inline(always)]
    pub fn find_moved<S: Simd>(
        &self,
        simd: S,
        tile: usize,
        sub_step: &SubStep,
        ahead: f32,
        moved: &mut Vec<u32>,
    ) -> bool {
        let mut any_fast = false;
        let range = blocks_of(tile, self.blocks.len());
        for (index, block) in range.clone().zip(&self.blocks[range]) {
            let (motion, boxes) = (self.motion.load(simd, index), self.boxes.load(simd, index));
            let sweep = BodySweep::new(motion, boxes, block.radius.load(simd), self.tilted, 0.0);
            let (min, max) = (block.fat_min.load(simd), block.fat_max.load(simd));
            let needed = sweep.covers(ahead, sub_step.h, WARNING_DISTANCE + sub_step.free_fall);
            let too_small = needed[0].x.below(min.x)
                | needed[0].y.below(min.y)
                | max.x.below(needed[1].x)
                | max.y.below(needed[1].y);
            let speed = sweep.velocity.x.abs() + sweep.velocity.y.abs() + sweep.corner_speed;
            let slack = max - min - sweep.half_extents - sweep.half_extents;
            let wanted = speed * LOOK_AHEAD_TIME + 4.0 * (AABB_MARGIN + sub_step.free_fall);
            let is_moved =
                (too_small | (wanted * MOST_SLACK).below(slack.x + slack.y)).bits() & self.bodies_in(index);
            moved.extend(set_lanes(is_moved).map(|lane| (index * LANES + lane) as u32));
            let fast = speed.splat(0.5 * sub_step.bounce_speed - sub_step.gravity * sub_step.h).below(speed);
            any_fast |= fast.bits() & self.bodies_in(index) != 0;
        }
        any_fast
    }

    /// The first moment from `time` on at which the body may leave its fat AABB.
    pub fn time_of_escape(&self, slot: u32, time: f32, sub_step: &SubStep) -> f32 {
        let (block, lane) = (&self.blocks[slot as usize / LANES], slot as usize % LANES);
        let sweep = self.sweep(slot, time);
        let [min, max] = sweep.covers(0.0, 0.0, WARNING_DISTANCE + sub_step.free_fall);
        let (below, above) = (min - block.fat_min.get(lane), block.fat_max.get(lane) - max);
        let Vector { x, y } = sweep.velocity;
        let edges = [(below.x, -x), (below.y, -y), (above.x, x), (above.y, y)];
        let waits =
            edges.map(|(slack, speed)| slack.positive_part() / (speed + sweep.corner_speed).max(1e-9));
        time + waits.into_iter().fold(f32::MAX, Real::min)
    }

    /// Moves the anchor to the body, and gives it a fat AABB for the way ahead of `time`, from that anchor.
    pub fn renew_fat_aabb(&mut self, slot: u32, time: f32, sub_step: &SubStep) -> [Vector<f32>; 2] {
        self.info[slot as usize].anchor = self.position(slot);
        self.boxes.update(slot, |row| row.offset = Vector::default());
        let sweep = self.sweep(slot, time);
        let speed = sweep.velocity.x.abs().max(sweep.velocity.y.abs());
        let ahead = (LOOK_AHEAD_DISTANCE / speed).min(LOOK_AHEAD_TIME).max(sub_step.h);
        let [mut min, max] =
            sweep.covers(ahead, TURN_AHEAD_TIME.max(sub_step.h), AABB_MARGIN + sub_step.free_fall);
        let (block, lane) = (&mut self.blocks[slot as usize / LANES], slot as usize % LANES);
        // A body that is already falling will fall faster. One at rest may be about to find its support.
        let falling =
            (-acceleration(block.warm_start.get(lane), block.mass.0[lane], sub_step).y).positive_part();
        min.y -= (0.5 * falling * ahead).min((-sweep.velocity.y).positive_part()) * ahead;
        block.fat_min.set(lane, min);
        block.fat_max.set(lane, max);
        [min, max]
    }

    fn sweep(&self, slot: u32, time: f32) -> BodySweep<f32> {
        let (motion, boxes) = (self.motion.get(slot), self.boxes.get(slot));
        BodySweep::new(motion, boxes, self.radius(slot), self.tilted, time)
    }
}

/// Where a body is going.
struct BodySweep<R> {
    start: Vector<R>,
    velocity: Vector<R>,
    half_extents: Vector<R>,
    /// How fast turning can change the extents.
    corner_speed: R,
    /// The half extent that no turn exceeds.
    widest: R,
}

impl<R: Real> BodySweep<R> {
    /// From `time` into the sub-step.
    #[inline(always)]
    fn new(
        MotionRow { velocity, spin, angle }: MotionRow<R>,
        BoxRow { offset, half_size }: BoxRow<R>,
        radius: R,
        tilted: bool,
        time: f32,
    ) -> Self {
        let (half_extents, corner) = match tilted {
            true => (
                half_size.rotated_extents(Vector::axis(angle + spin * time)),
                half_size.dot(half_size).sqrt(),
            ),
            false => (half_size, half_size.x + half_size.y),
        };
        Self {
            start: vector(offset.x + velocity.x * time, offset.y + velocity.y * time),
            velocity,
            half_extents: half_extents + vector(radius, radius),
            corner_speed: spin.abs() * corner,
            widest: corner + radius,
        }
    }

    /// The corners of the box that holds the body while it moves and turns for so long, with a margin.
    #[inline(always)]
    fn covers(&self, moving: f32, turning: f32, margin: f32) -> [Vector<R>; 2] {
        let (first, last) = (self.start, self.start + self.velocity * self.corner_speed.splat(moving));
        let growth = self.corner_speed * turning;
        let half_extents = vector(
            (self.half_extents.x + growth).min(self.widest) + margin,
            (self.half_extents.y + growth).min(self.widest) + margin,
        );
        [
            vector(first.x.min(last.x), first.y.min(last.y)) - half_extents,
            vector(first.x.max(last.x), first.y.max(last.y)) + half_extents,
        ]
    }
}

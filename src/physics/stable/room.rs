//! The bounds that a body's pairs are found with. They are roomy, so that they last many steps.

use fearless_simd::Simd;

use super::Pace;
use super::kicks::acceleration;
use super::real::{LANES, Mask, Real, Vector, set_lanes, vector};
use super::rows::load_rows;
use super::slots::Slots;
use super::tiles::blocks_of;

/// A body asks for new bounds when it comes this near to the edge of its old ones.
const WARNING_DISTANCE: f32 = 0.001;
/// Bounds reach this far past a body at rest.
const SKIN: f32 = 0.01;
/// Bounds cover the way ahead for this long, or this far if that is less.
const LOOK_AHEAD_TIME: f32 = 0.06;
const LOOK_AHEAD_DISTANCE: f32 = 0.6;
/// And they allow for its turning for this long.
const TURN_AHEAD_TIME: f32 = 0.03;
/// Bounds shrink when they have this many times the slack that new ones would have.
const MOST_SLACK: f32 = 3.0;

impl Slots {
    /// Lists a tile's bodies whose bounds are too small for the time `ahead`, or far too large. Tells whether
    /// any of its bodies is fast enough to bounce.
    #[inline(always)]
    pub fn survey<S: Simd>(
        &self,
        simd: S,
        tile: usize,
        pace: &Pace,
        ahead: f32,
        misfits: &mut Vec<u32>,
    ) -> bool {
        let mut lively = false;
        let range = blocks_of(tile, self.blocks.len());
        let motion = &self.motion.as_chunks::<LANES>().0[range.clone()];
        let rows = motion.iter().zip(&self.place.as_chunks::<LANES>().0[range.clone()]);
        for (index, (block, (motion, place))) in range.clone().zip(self.blocks[range].iter().zip(rows)) {
            let (motion, place) = (load_rows(simd, motion), load_rows(simd, place));
            let path = Path::new(motion, place, block.radius.load(simd), self.tilted, 0.0);
            let (min, max) = (block.room_min.load(simd), block.room_max.load(simd));
            let needed = path.covers(ahead, pace.h, WARNING_DISTANCE + pace.drop);
            let cramped = needed[0].x.below(min.x)
                | needed[0].y.below(min.y)
                | max.x.below(needed[1].x)
                | max.y.below(needed[1].y);
            let speed = path.velocity.x.magnitude() + path.velocity.y.magnitude() + path.swing;
            let slack = max - min - path.reach - path.reach;
            let wanted = speed * LOOK_AHEAD_TIME + 4.0 * (SKIN + pace.drop);
            let misfit =
                (cramped | (wanted * MOST_SLACK).below(slack.x + slack.y)).bits() & self.bodies_in(index);
            misfits.extend(set_lanes(misfit).map(|lane| (index * LANES + lane) as u32));
            let fast = speed.filled(0.5 * pace.bounce_speed - pace.gravity * pace.h).below(speed);
            lively |= fast.bits() & self.bodies_in(index) != 0;
        }
        lively
    }

    /// The first moment from `time` on at which the body may leave its bounds.
    pub fn time_of_escape(&self, slot: u32, time: f32, pace: &Pace) -> f32 {
        let (block, lane) = (&self.blocks[slot as usize / LANES], slot as usize % LANES);
        let path = self.path(slot, time);
        let [min, max] = path.covers(0.0, 0.0, WARNING_DISTANCE + pace.drop);
        let (below, above) = (min - block.room_min.get(lane), block.room_max.get(lane) - max);
        let Vector { x, y } = path.velocity;
        let edges = [(below.x, -x), (below.y, -y), (above.x, x), (above.y, y)];
        let waits = edges.map(|(slack, speed)| slack.positive_part() / (speed + path.swing).greater(1e-9));
        time + waits.into_iter().fold(f32::MAX, Real::lesser)
    }

    /// Moves the anchor to the body, and gives it bounds for the way ahead of `time`, from that anchor.
    pub fn make_room(&mut self, slot: u32, time: f32, pace: &Pace) -> [Vector<f32>; 2] {
        self.solids[slot as usize].anchor = self.position(slot);
        self.place[slot as usize][..2].fill(0.0);
        let path = self.path(slot, time);
        let speed = path.velocity.x.abs().greater(path.velocity.y.abs());
        let ahead = (LOOK_AHEAD_DISTANCE / speed).lesser(LOOK_AHEAD_TIME).greater(pace.h);
        let [mut min, max] = path.covers(ahead, TURN_AHEAD_TIME.greater(pace.h), SKIN + pace.drop);
        let (block, lane) = (&mut self.blocks[slot as usize / LANES], slot as usize % LANES);
        // A body that is already falling will fall faster. One at rest may be about to find its support.
        let falling = (-acceleration(block.push.get(lane), block.mass.0[lane], pace).y).positive_part();
        min.y -= (0.5 * falling * ahead).lesser((-path.velocity.y).positive_part()) * ahead;
        block.room_min.set(lane, min);
        block.room_max.set(lane, max);
        [min, max]
    }

    fn path(&self, slot: u32, time: f32) -> Path<f32> {
        let (motion, place) = (self.motion[slot as usize], self.place[slot as usize]);
        Path::new(motion, place, self.radius(slot), self.tilted, time)
    }
}

/// Where a body is going.
struct Path<R> {
    start: Vector<R>,
    velocity: Vector<R>,
    reach: Vector<R>,
    /// How fast turning can change the reach.
    swing: R,
    /// The reach that no turn exceeds.
    widest: R,
}

impl<R: Real> Path<R> {
    /// From `time` into the sub-step.
    #[inline(always)]
    fn new(
        [vx, vy, spin, angle]: [R; 4],
        [x, y, half_x, half_y]: [R; 4],
        radius: R,
        tilted: bool,
        time: f32,
    ) -> Self {
        let half = vector(half_x, half_y);
        let (reach, corner) = match tilted {
            true => (half.reach_along(Vector::axis(angle + spin * time)), half.dot(half).root()),
            false => (half, half_x + half_y),
        };
        Self {
            start: vector(x + vx * time, y + vy * time),
            velocity: vector(vx, vy),
            reach: reach + vector(radius, radius),
            swing: spin.magnitude() * corner,
            widest: corner + radius,
        }
    }

    /// The corners of the box that holds the body while it moves and turns for so long, with a margin.
    #[inline(always)]
    fn covers(&self, moving: f32, turning: f32, margin: f32) -> [Vector<R>; 2] {
        let (first, last) = (self.start, self.start + self.velocity * self.swing.filled(moving));
        let growth = self.swing * turning;
        let reach = vector(
            (self.reach.x + growth).lesser(self.widest) + margin,
            (self.reach.y + growth).lesser(self.widest) + margin,
        );
        [
            vector(first.x.lesser(last.x), first.y.lesser(last.y)) - reach,
            vector(first.x.greater(last.x), first.y.greater(last.y)) + reach,
        ]
    }
}

//! Fat AABBs: the broad phase holds a box larger than each body, so that its pairs last many steps.
//!
//! The box is made for a range of poses, so seeing whether a body has left it takes only comparisons.

use fearless_simd::Simd;
use glam::DVec2;

use super::{
    bodies::SolverBodies,
    integrate::{acceleration, time_lanes},
    state::{MotionRow, PoseRow},
    sub_step::SubStep,
};
use crate::{
    collision::Aabb,
    simd::{LaneMask, ROWS_IN_LANES, Real, Vector, vector},
};

/// The box reaches this far past every pose of the range.
const CLEARANCE: f32 = 0.001;
/// A body at rest may move this far, and turn until a corner has moved this far.
const MARGIN: f32 = 0.005;
const TURN_MARGIN: f32 = 0.003;
/// The range covers the way ahead for this long, or this far if that is less.
const LOOK_AHEAD_TIME: f32 = 0.045;
const LOOK_AHEAD_DISTANCE: f32 = 0.6;
/// It shrinks when it has this many times the slack that a new one would have.
const MOST_SLACK: f32 = 3.0;

impl SolverBodies<'_> {
    /// Lists a tile's bodies that are out of their range, or will be within the time `ahead`. Their boxes are left empty.
    #[inline(always)]
    pub fn find_moved<S: Simd>(&self, simd: S, ahead: f32, moved: &mut Vec<(u32, Aabb)>) {
        let (ahead, count) = (time_lanes(ahead).load(simd), self.lanes_in_use());
        let (motion, pose) = (&self.motion.0[..count], &self.pose.0[..count]);
        let (least, most) = (&self.least_pose.0[..count], &self.most_pose.0[..count]);
        for index in 0..count {
            let now = pose[index].load(simd);
            let then = now + motion[index].load(simd) * ahead;
            let outside =
                now.min(then).below(least[index].load(simd)) | most[index].load(simd).below(now.max(then));
            let bits = outside.bits();
            if bits != 0 {
                let rows = (0..ROWS_IN_LANES).filter(|row| bits >> (4 * row) & 0xF != 0);
                moved.extend(
                    rows.map(|row| {
                        (self.slots.start + (index * ROWS_IN_LANES + row) as u32, Aabb::default())
                    }),
                );
            }
        }
    }

    /// Makes the body count as moved.
    pub fn forget_fat_aabb(&mut self, slot: u32) {
        self.most_pose.update(slot, |most| most.angle = f32::MIN);
    }

    /// Forgets those of a tile's ranges that are far too large.
    pub fn forget_loose_aabbs(&mut self) {
        for slot in self.slots.clone() {
            let (motion, least, most) =
                (self.motion.get(slot), self.least_pose.get(slot), self.most_pose.get(slot));
            let slack = (most.offset - least.offset).taxicab() + (most.angle - least.angle) * motion.corner;
            let speed = motion.velocity.taxicab() + motion.spin.abs() * motion.corner;
            if slack > MOST_SLACK * (speed * LOOK_AHEAD_TIME + 4.0 * MARGIN + 2.0 * TURN_MARGIN) {
                self.forget_fat_aabb(slot);
            }
        }
    }

    /// Whether the body is out of its range by the end of the sub-step, and the first such moment from `time` on.
    #[inline]
    pub fn time_of_escape(&self, slot: u32, time: f32, sub_step: &SubStep) -> Option<f32> {
        let [pose, least, most] =
            [&self.pose, &self.least_pose, &self.most_pose].map(|rows| <[f32; 4]>::from(rows.get(slot)));
        let rates: [f32; 4] = self.motion.get(slot).into();
        let edge = |axis: usize| {
            let end = pose[axis] + rates[axis] * sub_step.h;
            let inside = Real::clamp(end, least[axis], most[axis]);
            (end != inside).then(|| (sub_step.h - ((end - inside) / rates[axis]).abs()).max(time))
        };
        (0..3).filter_map(edge).reduce(f32::min)
    }

    /// Gives the body a range for the way ahead of `time`, and returns the box for it.
    pub fn renew_fat_aabb(&mut self, slot: u32, time: f32, sub_step: &SubStep) -> Aabb {
        let (MotionRow { velocity, spin, corner }, pose) = (self.motion.get(slot), self.pose.get(slot));
        let speed = velocity.x.abs().max(velocity.y.abs());
        let ahead = (LOOK_AHEAD_DISTANCE / speed).min(LOOK_AHEAD_TIME).max(sub_step.h);
        let (first, last) = (pose.offset + velocity * time, pose.offset + velocity * (time + ahead));
        let mut least = vector(first.x.min(last.x) - MARGIN, first.y.min(last.y) - MARGIN);
        let most = vector(first.x.max(last.x) + MARGIN, first.y.max(last.y) + MARGIN);
        // A body that is already falling will fall faster. One at rest may be about to find its support.
        let falling = -acceleration(self.warm_start.get(slot).linear, self.kick.get(slot).linear, sub_step).y;
        least.y -= (0.5 * falling * ahead).min(-velocity.y).positive_part() * ahead;

        let (angle, boxes) = (pose.angle + spin * (time + 0.5 * ahead), self.boxes.get(slot));
        // A ball may turn as it likes.
        let turn = 0.5 * spin.abs() * ahead + TURN_MARGIN / corner.max(1e-12);
        let mut half = boxes.half_size;
        if self.table.tilted {
            let extents = half.rotated_extents(Vector::axis(angle));
            half = vector(
                (extents.x + turn * extents.y).min(corner),
                (extents.y + turn * extents.x).min(corner),
            );
        }
        self.least_pose.set(slot, PoseRow { offset: least, angle: angle - turn, ..pose });
        self.most_pose.set(slot, PoseRow { offset: most, angle: angle + turn, ..pose });
        let (anchor, half) = (
            DVec2::from(boxes.anchor),
            DVec2::from(half) + f64::from(pose.radius + CLEARANCE + sub_step.free_fall),
        );
        Aabb { min: anchor + DVec2::from(least) - half, max: anchor + DVec2::from(most) + half }
    }
}

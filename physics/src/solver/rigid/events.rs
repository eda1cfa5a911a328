//! Finds the first moment in a sub-step at which the set of constraints changes: the time of impact.

use glam::DVec3;

use super::state::{RigidIsland, SLOWEST_IMPACT, TOUCHING};
use crate::{
    Pose,
    collision::{LEAST_SHARED_LENGTH, collide},
    solver::{
        constraints::{ConstraintSource, Linearisation},
        direct::Unsolved,
    },
};

/// Between two looks at a pair, it may close by this share of the thinner body's thickness.
const STRIDE: f64 = 0.25;
/// A time of impact is found to this many metres of travel.
const PRECISION: f64 = 1e-10;

#[derive(Clone, Copy)]
pub enum SubStepEvent {
    /// A contact closes, or a rope goes taut.
    Impact,
    /// A loaded contact runs off the end of its face.
    EndOfFace,
}

/// The parabolas that the bodies follow through a sub-step.
struct Parabolas<'a> {
    poses: &'a [Pose],
    start: &'a [DVec3],
    /// The velocities at half time.
    middle: &'a [DVec3],
    h: f64,
}

impl Parabolas<'_> {
    fn velocity(&self, body: usize, time: f64) -> DVec3 {
        self.start[body].lerp(self.middle[body], 2.0 * time / self.h)
    }

    fn poses(&self, bodies: [usize; 3], time: f64) -> [Pose; 3] {
        bodies.map(|body| self.poses[body].moved(self.velocity(body, time / 2.0) * time))
    }

    /// Whether a constraint is violated by more than `depth`, and fast.
    fn is_hit(&self, measured: &Linearisation, time: f64, depth: f64) -> bool {
        let opening = measured.normal.terms().map(|(body, part)| part.dot(self.velocity(body, time)));
        measured.gap < -depth && opening.sum::<f64>() < -SLOWEST_IMPACT
    }
}

/// When `is_hit` becomes true, given a time at which it is not and one at which it is.
fn bisect(mut clear: f64, mut hit: f64, speed: f64, is_hit: impl Fn(f64) -> bool) -> f64 {
    if is_hit(clear) {
        return clear;
    }
    let pieces = ((hit - clear) * speed / PRECISION) as u64;
    for _ in 0..pieces.checked_ilog2().unwrap_or(0) {
        let between = clear.midpoint(hit);
        *(if is_hit(between) { &mut hit } else { &mut clear }) = between;
    }
    hit
}

impl RigidIsland<'_> {
    /// Call after the first kick, which began at the velocities `start`.
    pub fn first_event(&mut self, start: &[DVec3], h: f64) -> Result<Option<(f64, SubStepEvent)>, Unsolved> {
        let path = Parabolas { poses: &self.system.poses, start, middle: &self.system.velocities, h };
        let (mut first, mut looks) = (None::<(f64, SubStepEvent)>, 0);
        let mut note = |time: Option<f64>, event| {
            first = time
                .filter(|&time| first.is_none_or(|(known, _)| time < known))
                .map(|time| (time, event))
                .or(first);
        };
        for pair in 0..self.pairs.len() {
            note(self.time_of_impact(&path, pair, &mut looks), SubStepEvent::Impact);
        }
        for constraint in &self.system.constraints.list {
            let bodies = constraint.now.normal.bodies;
            let at = |time| constraint.source.measure(bodies, path.poses(bodies, time).each_ref());
            match constraint.now.contact {
                None if constraint.row.is_none() && path.is_hit(&at(h), h, TOUCHING) => {
                    let taut = bisect(0.0, h, self.top_speed(&path, bodies), |time| {
                        path.is_hit(&at(time), time, 0.0)
                    });
                    note(Some(taut), SubStepEvent::Impact);
                }
                Some(now) if self.system.constraints.impulse(constraint).x > 0.0 => {
                    // A little past the end, where a flush neighbour has taken over.
                    let past = 2.0 * LEAST_SHARED_LENGTH;
                    if now.inset > 0.0 && now.inset < self.top_speed(&path, bodies) * h {
                        let end = at(h).contact.map(|it| it.inset).filter(|&inset| inset < -2.0 * past);
                        note(
                            end.map(|inset| h * (now.inset + past) / (now.inset - inset)),
                            SubStepEvent::EndOfFace,
                        );
                    }
                }
                _ => {}
            }
        }
        self.system.constraints.budget.spend(10 * looks + self.pairs.len())?;
        Ok(first)
    }

    /// No gap between these bodies closes faster.
    fn top_speed(&self, path: &Parabolas, bodies: [usize; 3]) -> f64 {
        let speed = |body, time| self.outline_speed(body, path.velocity(body, time));
        bodies.into_iter().map(|body| speed(body, 0.0).max(speed(body, path.h))).sum()
    }

    /// Conservative advancement, with a least stride so that it gets past what only grazes.
    fn time_of_impact(&self, path: &Parabolas, index: usize, looks: &mut usize) -> Option<f64> {
        let (pair, set) = (&self.pairs[index], &self.system.constraints);
        let speed = self.top_speed(path, pair.bodies);
        if speed <= SLOWEST_IMPACT || pair.clearance > speed * path.h {
            return None;
        }
        let own = &set.list[set.list.partition_point(|it| it.pair() < Some(index))..];
        let is_solved = |features| {
            let mut solved =
                own.iter().take_while(|it| it.pair() == Some(index)).filter(|it| it.row.is_some());
            solved.any(|it| matches!(it.source, ConstraintSource::Contact { features: known, .. } if known == features))
        };
        // Whether the pair is hit deeper than `depth`, and how far apart it is.
        let look = |time: f64, depth: f64| {
            let poses = path.poses(pair.bodies, time);
            let manifold = collide(pair.colliders.each_ref(), [&poses[0], &poses[1]], 0.0);
            let hit =
                manifold.points.iter().filter(|(features, _)| !is_solved(*features)).any(|&(features, _)| {
                    let source = ConstraintSource::Contact { pair: index, features };
                    path.is_hit(&source.measure(pair.bodies, poses.each_ref()), time, depth)
                });
            (hit, manifold.separation)
        };
        let (mut time, mut clearance) = (0.0, pair.clearance);
        while time < path.h && 10 * *looks <= set.budget.0 {
            let hit;
            let next = (time + (clearance.max(0.0) + STRIDE * pair.thickness) / speed).min(path.h);
            (hit, clearance) = look(next, TOUCHING);
            *looks += 1;
            if hit {
                *looks += 20;
                return Some(bisect(time, next, speed, |time| look(time, 0.0).0));
            }
            time = next;
        }
        None
    }
}

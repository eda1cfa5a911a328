//! Checkpoints, lap times, and the best lap as a ghost.

use std::sync::Arc;

use super::{car::CarPose, track::Track};
use crate::{
    formula::Probe,
    geometry::Segment,
    lab::saved,
    schema::{STEPS_PER_SECOND, seconds},
};

/// A lap's poses are kept this many steps apart, for its first two minutes.
const STEPS_PER_POSE: u64 = 6;
const MOST_POSES: usize = (120 * STEPS_PER_SECOND / STEPS_PER_POSE) as usize;

#[derive(Clone, Default)]
pub struct Laps {
    /// The checkpoint that counts next.
    pub next: usize,
    /// Of the lap under way.
    pub steps: u64,
    poses: Vec<CarPose>,
    /// Of the finished laps, in seconds.
    pub times: Vec<f64>,
    best: Arc<Vec<CarPose>>,
}

saved!(Laps { next in 0..=3, steps, poses, times, best });

/// Whether a move crosses one of the checkpoints forwards.
pub fn passes_checkpoint(track: &Track, index: usize, from: CarPose, to: CarPose, probe: Probe) -> bool {
    let (path, checkpoint) = (Segment::new(from.position, to.position), track.checkpoints[index]);
    let is_forwards = checkpoint.vector().perp_dot(path.vector()) > 0.0;
    let passes = is_forwards && path.intersect(Probe::OFF, checkpoint).touch();
    if passes {
        path.intersect(probe, checkpoint);
    }
    passes
}

impl Laps {
    pub fn best_time(&self) -> Option<f64> {
        self.times.iter().copied().reduce(f64::min)
    }

    pub fn record(&mut self, track: &Track, from: CarPose, to: CarPose, probe: Probe) {
        if self.steps.is_multiple_of(STEPS_PER_POSE) && self.poses.len() < MOST_POSES {
            self.poses.push(from);
        }
        self.steps += 1;
        if !passes_checkpoint(track, self.next, from, to, probe) {
            return;
        }
        self.next = (self.next + 1) % track.checkpoints.len();
        if self.next == 0 {
            let (time, poses) = (seconds(std::mem::take(&mut self.steps)), std::mem::take(&mut self.poses));
            if self.best_time().is_none_or(|best| time < best) {
                self.best = Arc::new(poses);
            }
            self.times.push(time);
        }
    }

    /// Where the car was at this time in its best lap.
    pub fn ghost(&self, blend: f64) -> Option<CarPose> {
        let place = (self.steps as f64 - 1.0 + blend).max(0.0) / STEPS_PER_POSE as f64;
        let pair = self.best.get(place as usize..place as usize + 2)?;
        Some(pair[0].towards(pair[1], place.fract()))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.poses.as_slice()) + size_of_val(self.times.as_slice())
    }
}

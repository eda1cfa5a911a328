//! Drives towards a point: the pointer, or one ahead on a line that swings round the rocks.

use std::sync::Arc;

use glam::DVec2;

use super::{
    RacerConstants,
    car::{Car, CarInput},
    track::{SPACING, Track},
};
use crate::{
    formula::math::{atan2, clamp, sin, smoothstep},
    lab::resume,
    schema::step_at,
};

/// Steers at `target`, no faster than lets the car turn onto `beyond`.
fn towards(k: &RacerConstants, car: &Car, target: DVec2, beyond: DVec2) -> CarInput {
    let forwards = car.pose.forwards();
    let bearing = |point: DVec2| {
        let offset = point - car.pose.position;
        atan2(forwards.perp_dot(offset), forwards.dot(offset))
    };
    // The radius of the circle that leaves along the heading and passes through the point.
    let radius = beyond.distance(car.pose.position) / (2.0 * sin(bearing(beyond).abs().min(1.5)).max(1e-6));
    let is_too_fast = car.speed > 0.9 * k.turn_rate.to_radians() * radius;
    CarInput {
        throttle: if is_too_fast { -1.0 } else { 1.0 },
        steering: clamp(5.0 * bearing(target), -1.0, 1.0),
    }
}

#[derive(Clone)]
pub struct RacerAutoplay {
    line: Arc<Vec<DVec2>>,
    /// The sample of the centre line that the car has reached.
    reached: usize,
    /// Steps for which it has hardly moved, and steps of backing off that are left.
    stalled: u64,
    reversing: u64,
}

resume!(RacerAutoplay { reached, stalled, reversing } from_scene { line });

impl RacerAutoplay {
    /// How far ahead it steers and brakes, in samples.
    const STEER_AHEAD: usize = 11;
    const BRAKE_AHEAD: usize = 22;

    pub fn new(k: &RacerConstants, track: &Track, position: DVec2) -> Self {
        let (count, mut line) = (track.samples.len(), track.samples.clone());
        for rock in &track.rocks {
            let beside = track.nearest(0..count, rock.centre);
            let offset = (rock.centre - track.at(beside)).dot(track.direction(beside).perp());
            let swing = -offset.signum() * (rock.radius + k.car_width / 2.0 + 13.0 - offset.abs()).max(0.0);
            for (index, point) in line.iter_mut().enumerate() {
                let apart = index.abs_diff(beside).min(count - index.abs_diff(beside)) as f64 * SPACING;
                *point +=
                    track.direction(index).perp() * swing * smoothstep(140.0, 45.0, apart - rock.radius);
            }
        }
        Self { line: Arc::new(line), reached: track.nearest(0..count, position), stalled: 0, reversing: 0 }
    }

    /// Keeps up with the car, whoever drives. It looks only nearby, so that a crossing does not mislead it.
    pub fn follow(&mut self, k: &RacerConstants, track: &Track, position: DVec2) {
        let count = track.samples.len();
        let is_lost = track.at(self.reached).distance(position) > 1.5 * k.road_width;
        let nearby = self.reached + count - 3..self.reached + count + 6;
        self.reached = track.nearest(if is_lost { 0..count } else { nearby }, position);
    }

    pub fn target(&self) -> DVec2 {
        self.ahead(Self::STEER_AHEAD)
    }

    fn ahead(&self, samples: usize) -> DVec2 {
        self.line[(self.reached + samples) % self.line.len()]
    }

    /// The direction of the road where the car is.
    pub fn along(&self, track: &Track) -> DVec2 {
        track.direction(self.reached)
    }

    /// How far the car has come along the centre line, after passing this many checkpoints. Beyond one that it has
    /// missed, it gains nothing.
    pub fn distance(&self, track: &Track, position: DVec2, checkpoints: usize) -> f64 {
        let lap = track.samples.len() as f64 * SPACING;
        let sector = lap / track.checkpoints.len() as f64;
        let in_lap =
            self.reached as f64 * SPACING + (position - track.at(self.reached)).dot(self.along(track));
        let next = (checkpoints + 1) as f64 * sector;
        let past_next = (in_lap - next + 0.75 * lap).rem_euclid(lap) - 0.75 * lap;
        next + past_next.min(0.0)
    }

    /// Drives along its line, moved by `swerve`.
    pub fn controls(&mut self, k: &RacerConstants, car: &Car, swerve: DVec2) -> CarInput {
        let [target, beyond] = [self.target(), self.ahead(Self::BRAKE_AHEAD)].map(|point| point + swerve);
        self.reverse_if_stalled(k, car, towards(k, car, target, beyond))
    }

    /// For the pointer, which has no reverse gear of its own. A car that has arrived is not stuck.
    pub fn drive_to(&mut self, k: &RacerConstants, car: &Car, point: DVec2) -> CarInput {
        let onwards = towards(k, car, point, point);
        if point.distance(car.pose.position) < k.car_length / 2.0 {
            onwards
        } else {
            self.reverse_if_stalled(k, car, onwards)
        }
    }

    /// Backs off for a moment once the car has stalled against a rock.
    fn reverse_if_stalled(&mut self, k: &RacerConstants, car: &Car, onwards: CarInput) -> CarInput {
        self.stalled = if car.speed.abs() < 0.04 * k.top_speed { self.stalled + 1 } else { 0 };
        if self.stalled > step_at(0.7) {
            (self.stalled, self.reversing) = (0, step_at(0.7));
        }
        self.reversing = self.reversing.saturating_sub(1);
        if self.reversing > 0 { CarInput { throttle: -1.0, ..onwards } } else { onwards }
    }
}

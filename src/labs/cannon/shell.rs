//! A shell in flight, and the record of a shot.

use glam::DVec2;

use super::{CannonConstants, formulas, in_air};
use crate::{
    formula::Probe,
    lab::saved,
    schema::{DT, seconds, step_at},
};

#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    /// In degrees, anticlockwise from the x axis.
    pub angle: f64,
    pub speed: f64,
}

saved!(Aim { angle in -180..=180, speed in -1e4..=1e4 });

impl Aim {
    pub fn velocity(self, probe: Probe) -> DVec2 {
        formulas::launch(probe, self.speed, self.angle)
    }
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub position: DVec2,
    pub velocity: DVec2,
}

saved!(Shell { position, velocity in -1e6..=1e6 });

impl Shell {
    pub fn acceleration(self, k: &CannonConstants, wind: DVec2, probe: Probe) -> DVec2 {
        if k.drag > 0.0 {
            in_air::acceleration(probe, k, wind, self.velocity)
        } else {
            formulas::acceleration(probe, k, wind)
        }
    }

    pub fn stepped(self, k: &CannonConstants, wind: DVec2, probe: Probe) -> Self {
        let acceleration = self.acceleration(k, wind, probe);
        let velocity = if k.drag > 0.0 {
            in_air::next_velocity(probe, k, self.velocity, acceleration)
        } else {
            formulas::next_velocity(probe, self.velocity, acceleration)
        };
        Self { position: formulas::next_position(probe, self.position, self.velocity, velocity), velocity }
    }
}

#[derive(Clone)]
pub struct Shot {
    /// After the flight it keeps the place and the velocity of impact.
    pub shell: Shell,
    pub previous: DVec2,
    pub aim: Aim,
    /// Places at equal times, from the muzzle on.
    pub trail: Vec<DVec2>,
    steps_per_sample: u64,
    pub steps: u64,
    /// The greatest y so far.
    peak: f64,
    /// Once the flight has ended, how long it took.
    duration: Option<f64>,
}

saved!(Shot {
    shell, previous, aim, trail, steps_per_sample in 1..=1e9, steps, peak, duration,
} if |shot| !shot.trail.is_empty());

impl Shot {
    const LONGEST_TRAIL: usize = 256;

    pub fn new(from: DVec2, aim: Aim, probe: Probe) -> Self {
        let shell = Shell { position: from, velocity: aim.velocity(probe) };
        let steps_per_sample = step_at(0.05);
        Self {
            shell,
            previous: from,
            aim,
            trail: vec![from],
            steps_per_sample,
            steps: 0,
            peak: from.y,
            duration: None,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.duration.is_none()
    }

    /// Takes a whole step, or with `ends`, the share of one after which the flight is over.
    pub fn advance(&mut self, shell: Shell, ends: Option<f64>) {
        self.previous = if ends.is_some() { shell.position } else { self.shell.position };
        self.duration = ends.map(|share| (self.steps as f64 + share) * DT);
        // The top of the arc lies between two steps.
        let (before, after) = (self.shell.velocity.y, shell.velocity.y);
        if before > 0.0 && after < 0.0 {
            let time = before / (before - after) * ends.unwrap_or(1.0) * DT;
            self.peak = self.peak.max(self.shell.position.y + before * time / 2.0);
        }
        (self.shell, self.peak) = (shell, self.peak.max(shell.position.y));
        self.steps += 1;
        if self.steps.is_multiple_of(self.steps_per_sample) {
            self.trail.push(shell.position);
        }
        if self.trail.len() > Self::LONGEST_TRAIL {
            self.trail = self.trail.iter().copied().step_by(2).collect();
            self.steps_per_sample *= 2;
        }
    }

    /// In the air, so far.
    pub fn time(&self) -> f64 {
        self.duration.unwrap_or(seconds(self.steps))
    }

    /// Above the muzzle, so far.
    pub fn peak(&self) -> f64 {
        self.peak - self.trail[0].y
    }

    pub fn range(&self) -> f64 {
        (self.shell.position.x - self.trail[0].x).abs()
    }
}

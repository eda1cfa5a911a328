//! The three game loops, run on simulated frames.

use glam::{DVec2, dvec2};

use super::{
    ball::DroppedBall,
    constants::TimestepConstants,
    formulas::{self, FIXED_LOOP},
};
use crate::{
    formula::{Probe, math::mix},
    lab::{Random, resume, saved},
    schema::{Ink, seconds},
};

/// Each loop's name in its series, and its colour.
pub const LOOPS: [(&str, Ink); 3] =
    [("per_frame", Ink::Orange), ("scaled", Ink::Purple), ("fixed", Ink::Green)];

/// Times closer than this, in seconds, are the same.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct SimulatedFrame {
    /// When it was drawn, from the start of the race.
    pub time: f64,
    pub length: f64,
    pub is_long: bool,
    /// Where each loop drew its ball.
    pub drawn: [DVec2; 3],
}

saved!(SimulatedFrame { time in 0..=1e3, length, is_long, drawn });

#[derive(Clone)]
pub struct Timestep {
    /// Of the workbench, from the start of the race.
    pub(super) steps: u64,
    pub(super) balls: [DroppedBall; 3],
    /// The third ball a step ago.
    pub(super) before: DroppedBall,
    pub(super) accumulator: f64,
    /// How many steps the third loop took in the last frame.
    pub(super) steps_taken: f64,
    /// All of this race; the first is its start.
    pub(super) frames: Vec<SimulatedFrame>,
    pub(super) last_long_frame: f64,
    /// The random number, from −1 to 1, of the frame that is under way.
    pub(super) chance: f64,
    pub(super) random: Random,
    /// Each loop's squared distance from the exact ball, integrated over `measured_time`.
    squared_errors: [f64; 3],
    measured_time: f64,
}

resume!(Timestep {
    steps, balls, before, accumulator in -1..=10, steps_taken, frames, last_long_frame, chance in -1..=1, random,
    squared_errors in 0..=1e30, measured_time in 0..=1e3,
} if |race| !race.frames.is_empty());

impl Timestep {
    pub(super) fn new_race(k: &TimestepConstants, mut random: Random) -> Self {
        let ball = DroppedBall::dropped(k);
        Self {
            steps: 0,
            balls: [ball; 3],
            before: ball,
            accumulator: 0.0,
            steps_taken: 0.0,
            frames: vec![SimulatedFrame {
                time: 0.0,
                length: 0.0,
                is_long: false,
                drawn: [ball.position(k); 3],
            }],
            last_long_frame: 0.0,
            chance: random.between(-1.0, 1.0),
            random,
            squared_errors: [0.0; 3],
            measured_time: 0.0,
        }
    }

    pub(super) fn frame(&self) -> &SimulatedFrame {
        self.frames.last().expect("a race has its start")
    }

    /// The real time, which stops at the end of the race.
    pub(super) fn time(&self, k: &TimestepConstants) -> f64 {
        seconds(self.steps).min(k.race_time)
    }

    /// What the accumulator would hold if the frame that is under way ended now.
    pub(super) fn owed(&self, k: &TimestepConstants) -> f64 {
        let owed = self.accumulator + self.time(k) - self.frame().time;
        if owed < ROUNDING { 0.0 } else { owed }
    }

    /// Ends the frame that is under way, if its time is up.
    pub(super) fn finish_frame(&mut self, k: &TimestepConstants, probe: Probe) -> bool {
        let (began, usual) = (self.frame().time, formulas::frame_length(probe, k, self.chance));
        let is_long = k.long_frame > usual && began - self.last_long_frame >= k.long_frame_every;
        let length = if is_long { k.long_frame } else { usual };
        let time = began + length;
        if time > self.time(k) + ROUNDING {
            return false;
        }
        let [per_frame, scaled, _] = &mut self.balls;
        formulas::game_speed(probe, k);
        *per_frame = per_frame.stepped(k, formulas::assumed_step(probe, k), Probe::OFF);
        formulas::drift(probe, k, length);
        *scaled = scaled.stepped(k, length, probe);
        scaled.energy(k, probe);
        let drawn = [per_frame.position(k), scaled.position(k), self.take_fixed_steps(k, length, probe)];
        self.frames.push(SimulatedFrame { time, length, is_long, drawn });
        self.measure_errors(k, length);
        self.chance = self.random.between(-1.0, 1.0);
        if is_long {
            self.last_long_frame = began;
        }
        true
    }

    /// Returns where the ball is drawn.
    pub(super) fn take_fixed_steps(
        &mut self,
        k: &TimestepConstants,
        frame_length: f64,
        probe: Probe,
    ) -> DVec2 {
        let (owed, ball) = (self.accumulator + frame_length, &mut self.balls[2]);
        self.steps_taken = formulas::steps_due(probe, k, owed).max(0.0);
        for _ in 0..self.steps_taken as u32 {
            self.before = std::mem::replace(ball, ball.stepped(k, 1.0 / k.step_rate, Probe::OFF));
        }
        self.accumulator = formulas::left_over(probe, k, owed, self.steps_taken);
        probe.line(FIXED_LOOP, if self.steps_taken > 0.0 { 2 } else { 3 });
        if !k.interpolate {
            return ball.position(k);
        }
        let x = k.speed * mix(self.before.clock, ball.clock, self.accumulator * k.step_rate);
        dvec2(x, formulas::drawn_height(probe, k, self.before.height, ball.height, self.accumulator))
    }

    /// Time that waits in the accumulator is not lost, so the third ball is compared with the exact one that much earlier.
    fn measure_errors(&mut self, k: &TimestepConstants, frame_length: f64) {
        let now = self.frame().time;
        for (lane, time) in [now, now, now - self.accumulator].into_iter().enumerate() {
            let miss = self.balls[lane].position(k) - DroppedBall::exact(k, time).position(k);
            self.squared_errors[lane] += miss.length_squared() * frame_length;
        }
        self.measured_time += frame_length;
    }

    /// The root mean square over the race so far. A single instant would flatter a wrong ball that crosses the exact path.
    pub(super) fn error(&self, lane: usize) -> f64 {
        if self.measured_time > 0.0 { (self.squared_errors[lane] / self.measured_time).sqrt() } else { 0.0 }
    }

    /// In milliseconds. Before the first frame there is none.
    pub(super) fn last_frame_length(&self) -> f64 {
        if self.frames.len() > 1 { 1e3 * self.frame().length } else { f64::NAN }
    }
}

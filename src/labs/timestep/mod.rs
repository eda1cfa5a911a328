//! The game loop: one bouncing ball under three loops, on an imagined computer whose frames come unevenly.

mod ball;
mod constants;
mod formulas;
mod picture;

use std::convert::Infallible;

use glam::{DVec2, dvec2};

use self::{
    ball::Ball,
    constants::TimestepConstants,
    formulas::{FIXED_LOOP, energy, height, owed},
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::{Probe, math::mix},
    lab::{Buttons, Info, Intent, Lab, Overlay, Random, Stream},
    schema::{Ink, Row, quantities, seconds},
};

quantities! {
    x: "Distance", "x", "m";
    error: "Error", "", "m";
    clock: "Game time", "", "s";
    last_frame: "Last frame", "", "ms";
}

/// Each loop's name in its series, and its colour.
const LOOPS: [(&str, Ink); 3] = [("per_frame", Ink::Orange), ("scaled", Ink::Purple), ("fixed", Ink::Green)];
/// How long the finished race stays in view, in seconds.
const REST: f64 = 1.5;
/// Times closer than this, in seconds, are the same.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Frame {
    /// When it was drawn, from the start of the race.
    time: f64,
    length: f64,
    is_long: bool,
    /// Where each loop drew its ball.
    drawn: [DVec2; 3],
}

#[derive(Clone)]
pub struct Timestep {
    /// Of the workbench, from the start of the race.
    steps: u64,
    balls: [Ball; 3],
    /// The third ball a step ago.
    before: Ball,
    accumulator: f64,
    /// How many steps the third loop took in the last frame.
    steps_taken: f64,
    /// All of this race; the first is its start.
    frames: Vec<Frame>,
    last_long_frame: f64,
    /// The random number, from −1 to 1, of the frame that is under way.
    chance: f64,
    random: Random,
}

impl Timestep {
    fn at_the_start(k: &TimestepConstants, mut random: Random) -> Self {
        let ball = Ball::dropped(k);
        Self {
            steps: 0,
            balls: [ball; 3],
            before: ball,
            accumulator: 0.0,
            steps_taken: 0.0,
            frames: vec![Frame { time: 0.0, length: 0.0, is_long: false, drawn: [ball.position(k); 3] }],
            last_long_frame: 0.0,
            chance: random.between(-1.0, 1.0),
            random,
        }
    }

    fn frame(&self) -> &Frame {
        self.frames.last().expect("a race has its start")
    }

    /// The real time, which stops at the end of the race.
    fn time(&self, k: &TimestepConstants) -> f64 {
        seconds(self.steps).min(k.race_time)
    }

    /// What the accumulator would hold if the frame that is under way ended now.
    fn owed(&self, k: &TimestepConstants) -> f64 {
        let owed = self.accumulator + self.time(k) - self.frame().time;
        if owed < ROUNDING { 0.0 } else { owed }
    }

    /// Ends the frame that is under way, if its time is up.
    fn finish_frame(&mut self, k: &TimestepConstants, probe: Probe) -> bool {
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
        self.frames.push(Frame { time, length, is_long, drawn });
        self.chance = self.random.between(-1.0, 1.0);
        if is_long {
            self.last_long_frame = began;
        }
        true
    }

    /// Returns where the ball is drawn.
    fn take_fixed_steps(&mut self, k: &TimestepConstants, frame_length: f64, probe: Probe) -> DVec2 {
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

    /// How far a loop last drew its ball from where it then should have been.
    fn error(&self, k: &TimestepConstants, lane: usize) -> f64 {
        self.frame().drawn[lane].distance(Ball::exact(k, self.frame().time).position(k))
    }
}

impl Lab for Timestep {
    const INFO: Info = Info {
        id: "timestep",
        title: "Game loop",
        teaches: "Why a game loop needs a clock, and what an integrator does to energy",
        length_unit: "m",
        is_to_scale: false,
        axes: "x along the lane and y up from its floor",
        first_preset: "slow-computer",
        sections: formulas::SECTIONS,
        formulas: &["game_speed", "drift", "steps_due"],
        plots: &["per_frame.error", "scaled.error", "fixed.error"],
        overlays: &[
            Overlay { key: "exact", label: "Exact path", on_at_start: true },
            Overlay { key: "frames", label: "A dot for each frame", on_at_start: true },
        ],
        ..Info::BLANK
    };
    type Constants = TimestepConstants;
    type Scene = ();
    type Action = Infallible;

    fn start((): &(), k: &TimestepConstants, seed: u64) -> Self {
        Self::at_the_start(k, Random::new(seed, Stream::Rules))
    }

    fn apply(&mut self, _: &TimestepConstants, action: Infallible) {
        match action {}
    }

    fn step(&mut self, k: &TimestepConstants, _: Buttons, probe: Probe) {
        if seconds(self.steps) >= k.race_time + REST {
            *self = Self::at_the_start(k, self.random.clone());
        }
        self.steps += 1;
        probe.line(FIXED_LOOP, 0);
        while self.finish_frame(k, probe) {}
    }

    fn series(&self, k: &TimestepConstants, row: &mut Row) {
        for (lane, (ball, (name, ink))) in self.balls.iter().zip(LOOPS).enumerate() {
            row.put_for(name, error::QUANTITY.ink(ink), self.error(k, lane));
            row.put_for(name, energy::QUANTITY.ink(ink), ball.energy(k, Probe::OFF));
            row.put_for(name, x::QUANTITY.ink(ink), ball.position(k).x);
            row.put_for(name, height::QUANTITY.ink(ink), ball.height);
            row.put_for(name, clock::QUANTITY.ink(ink), ball.clock);
        }
        row.put(owed::QUANTITY, self.owed(k));
        row.put(last_frame::QUANTITY, 1e3 * self.frame().length);
    }

    fn draw(&self, k: &TimestepConstants, view: &View, _: Probe) -> Drawing {
        picture::draw(self, k, view)
    }

    fn gesture(&self, _: &TimestepConstants, _: &mut View, _: Gesture) -> Intent<Self> {
        Intent::Nothing
    }

    fn snapshot(&self, _: &TimestepConstants) {}

    fn heap_bytes(&self) -> usize {
        size_of_val(self.frames.as_slice())
    }
}

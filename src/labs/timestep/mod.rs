//! The game loop: one bouncing ball under three loops, on an imagined computer whose frames come unevenly.

mod ball;
mod constants;
mod formulas;
mod picture;
mod series;
mod state;

use std::convert::Infallible;

pub use self::state::Timestep;
use self::{
    constants::TimestepConstants,
    formulas::{FIXED_LOOP, energy, height, owed},
    series::{clock, error, last_frame, x},
    state::LOOPS,
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::Probe,
    lab::{Buttons, Info, Intent, Lab, Overlay, Random, Stream},
    schema::{Quantity, Row, seconds},
};

/// How long the finished race stays in view, in seconds.
const REST: f64 = 1.5;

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
        Self::new_race(k, Random::new(seed, Stream::Rules))
    }

    fn apply(&mut self, _: &TimestepConstants, action: Infallible) {
        match action {}
    }

    fn step(&mut self, k: &TimestepConstants, _: Buttons, probe: Probe) {
        if seconds(self.steps) >= k.race_time + REST {
            *self = Self::new_race(k, self.random.clone());
        }
        self.steps += 1;
        probe.line(FIXED_LOOP, 0);
        while self.finish_frame(k, probe) {}
    }

    fn series(&self, k: &TimestepConstants, row: &mut Row) {
        for (lane, (ball, (name, ink))) in self.balls.iter().zip(LOOPS).enumerate() {
            let own = |quantity| Quantity { ink, owner_is_key: true, ..quantity };
            row.put_for(name, own(error::QUANTITY), self.error(lane));
            row.put_for(name, own(energy::QUANTITY), ball.energy(k, Probe::OFF));
            row.put_for(name, own(x::QUANTITY), ball.position(k).x);
            row.put_for(name, own(height::QUANTITY), ball.height);
            row.put_for(name, own(clock::QUANTITY), ball.clock);
        }
        row.put(owed::QUANTITY, self.owed(k));
        row.put(last_frame::QUANTITY, self.last_frame_length());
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

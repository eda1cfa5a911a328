//! Plays a game one step at a time, by its buttons and the pointer, and reads its series.

use std::any::Any;

use bricklab::{
    draw::{Gesture, Touch},
    formula::Probe,
    lab::{AnyIntent, Phase},
    preset::Preset,
    schema::step_at,
    simulation::State,
};
use glam::DVec2;

use crate::support::{bits, parse, picture};

#[derive(Clone)]
pub struct Player {
    preset: Preset,
    state: State,
    columns: Vec<String>,
}

impl Player {
    /// `rest` is the rest of a preset file.
    pub fn new(lab: &str, seed: u64, rest: &str) -> Self {
        Self::of(parse(&format!("lab = '{lab}'\nseed = {seed}\n{rest}")))
    }

    pub fn of(preset: Preset) -> Self {
        let state = preset.setup.start();
        Self { columns: state.series().iter().map(|series| series.key()).collect(), preset, state }
    }

    pub fn get<const N: usize>(&self, keys: [&str; N]) -> [f64; N] {
        let values = bits(&self.state);
        keys.map(|key| f64::from_bits(values[self.columns.iter().position(|it| it == key).expect(key)]))
    }

    pub fn value(&self, key: &str) -> f64 {
        self.get([key])[0]
    }

    pub fn scene<Scene: Clone + 'static>(&self) -> Scene {
        (&*self.state.run.snapshot() as &dyn Any).downcast_ref::<Scene>().unwrap().clone()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state.run.game().unwrap().phase, Phase::Over(_))
    }

    pub fn steps(&self) -> u64 {
        self.state.step
    }

    pub fn step(&mut self) {
        self.preset.setup.advance(&mut self.state).unwrap();
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..step_at(seconds)).for_each(|_| self.step());
    }

    /// Fails if it takes longer than `seconds`.
    #[track_caller]
    pub fn wait_until(&mut self, seconds: f64, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.steps() + step_at(seconds);
        while !is_done(self) {
            assert!(self.steps() < deadline, "seed {}: not within {seconds} s", self.preset.setup.seed);
            self.step();
        }
    }

    fn button(&self, key: &str) -> usize {
        self.preset.setup.lab.info().buttons.iter().position(|button| button.key == key).expect(key)
    }

    pub fn press(&mut self, key: &str) {
        self.state.buttons.press(self.button(key));
    }

    pub fn release(&mut self, key: &str) {
        self.state.buttons.release(self.button(key));
    }

    /// Takes one step.
    pub fn tap(&mut self, key: &str) {
        self.press(key);
        self.release(key);
        self.step();
    }

    /// Uses the pointer at a place in the world, and takes one step.
    pub fn touch(&mut self, touch: Touch, place: DVec2) {
        let camera = picture(&self.preset, &self.state, Probe::OFF).camera;
        let gesture = Gesture { touch, at: camera.clip(place.extend(0.0)).truncate().truncate() };
        if let AnyIntent::Act(action) = self.state.run.gesture(&mut self.preset.view(&self.state), gesture) {
            self.state.run.apply(&action);
        }
        self.step();
    }
}

//! All that decides a run, and the state that follows from it.

use std::sync::Arc;

use super::progress::{RunProgress, StartingPoint};
use crate::{
    formula::Probe,
    lab::{AnyAction, AnyLab, Buttons, Fault, Run},
    schema::{Field, Kind, Record, Row, Series, number},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Set {
        constant: usize,
        value: f64,
    },
    Press(usize),
    /// A button that is already down, as at the start of a snapshot.
    Hold(usize),
    Release(usize),
    Act(AnyAction),
}

#[derive(Clone, Debug, PartialEq)]
pub struct InputEvent {
    /// It applies before this step.
    pub step: u64,
    pub input: Input,
    /// Done in the window, rather than read from a file.
    pub by_person: bool,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub lab: &'static dyn AnyLab,
    pub scene: Arc<dyn Record>,
    pub constants: Vec<f64>,
    pub seed: u64,
    pub progress: Arc<RunProgress>,
    /// In order of step.
    pub events: Vec<InputEvent>,
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.constants == other.constants && self.differs_only_in_constants(other)
    }
}

impl Setup {
    /// The largest whole number that every program reading a preset or its JSON keeps exactly.
    pub const MAX_SEED: u64 = (1 << 53) - 1;

    pub const SEED: Field =
        number("Seed", "", "", 0.0..=Self::MAX_SEED as f64).declared("seed", Kind::Whole, "", "");

    pub fn new(lab: &'static dyn AnyLab) -> Self {
        Self {
            lab,
            scene: lab.default_scene().into(),
            constants: lab.default_constants(),
            seed: 1,
            progress: Arc::default(),
            events: Vec::new(),
        }
    }

    pub fn differs_only_in_constants(&self, other: &Self) -> bool {
        self.lab == other.lab
            && self.seed == other.seed
            && self.events == other.events
            && self.progress == other.progress
            && *self.scene == *other.scene
    }

    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = self.lab.check(&*self.scene, &self.constants);
        if faults.is_empty() && !self.progress.is_empty() {
            faults.extend(self.progress.start(&self.starting_point()).err());
        }
        faults
    }

    fn starting_point(&self) -> StartingPoint<'_> {
        StartingPoint { lab: self.lab, scene: &*self.scene, constants: &self.constants, seed: self.seed }
    }

    pub fn edit_scene(&mut self, edit: impl FnOnce(&mut dyn Record)) {
        let mut scene = self.scene.boxed();
        edit(&mut *scene);
        self.scene = scene.into();
    }

    pub fn start(&self) -> State {
        State {
            step: 0,
            run: self.progress.start(&self.starting_point()).expect("the setup was checked"),
            buttons: Buttons::default(),
        }
    }

    /// Takes one step with no record kept. Series are read between steps, before the next one's events.
    pub fn advance(&self, state: &mut State) {
        state.apply_due(&self.events);
        state.advance(Probe::OFF);
    }

    pub fn state_at(&self, step: u64) -> State {
        let mut state = self.start();
        (0..step).for_each(|_| self.advance(&mut state));
        state
    }

    /// A setup that goes on from `state`, with the events from `first_step` on still to come.
    pub fn resumed(&self, state: &State, first_step: u64) -> Self {
        let down = (0..self.lab.info().buttons.len()).flat_map(|button| {
            match (state.buttons.pressed(button), state.buttons.held(button)) {
                (true, true) => vec![Input::Press(button)],
                (true, false) => vec![Input::Press(button), Input::Release(button)],
                (false, true) => vec![Input::Hold(button)],
                (false, false) => Vec::new(),
            }
        });
        let pending = self.events.iter().filter(|event| event.step >= first_step);
        let events = down
            .map(|input| InputEvent { step: 0, input, by_person: false })
            .chain(pending.map(|event| InputEvent { step: event.step - state.step, ..event.clone() }));
        let mut resumed = Self {
            scene: state.run.snapshot(),
            constants: state.run.constants(),
            progress: Arc::default(),
            events: events.collect(),
            ..*self
        };
        resumed.progress = Arc::new(RunProgress::of(&*state.run, &resumed.starting_point()));
        resumed
    }
}

/// Everything that changes during a run.
#[derive(Clone)]
pub struct State {
    pub step: u64,
    pub run: Box<dyn Run>,
    pub buttons: Buttons,
}

impl State {
    pub fn series(&self) -> Vec<Series> {
        Row::names(|row| self.run.series(row))
    }

    /// Replaces `row` with the series' present values.
    pub fn sample(&self, row: &mut Row) {
        row.values.clear();
        self.run.series(row);
    }

    pub(super) fn apply(&mut self, input: &Input) {
        match input {
            Input::Set { constant, value } => self.run.set(*constant, *value),
            Input::Press(button) => self.buttons.press(*button),
            Input::Hold(button) => self.buttons.hold(*button),
            Input::Release(button) => self.buttons.release(*button),
            Input::Act(action) => self.run.apply(action),
        }
    }

    pub(super) fn apply_due(&mut self, events: &[InputEvent]) {
        let step = self.step;
        let later = &events[events.partition_point(|event| event.step < step)..];
        later.iter().take_while(|event| event.step == step).for_each(|event| self.apply(&event.input));
    }

    pub(super) fn advance(&mut self, probe: Probe) {
        self.run.step(self.buttons, probe);
        self.buttons.end_step();
        self.step += 1;
    }
}

//! All that decides a run, and the state that follows from it.

use std::sync::Arc;

use super::{
    Parameter, Quantities, UserMath,
    progress::{RunProgress, StartingPoint},
};
use crate::{
    formula::Probe,
    lab::{AnyAction, AnyLab, Buttons, Fault, Run},
    schema::{Field, Kind, ObjectId, Record, Row, Series, number},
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
    /// The lab's, and then the sliders' values.
    pub constants: Vec<f64>,
    pub math: Arc<UserMath>,
    pub seed: u64,
    pub progress: Arc<RunProgress>,
    /// In order of step.
    pub events: Vec<InputEvent>,
    /// For a lab whose series follow the selection. Like the rest of the view, it makes no two setups differ.
    pub selection: Option<ObjectId>,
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
            math: Arc::default(),
            seed: 1,
            progress: Arc::default(),
            events: Vec::new(),
            selection: None,
        }
    }

    pub fn differs_only_in_constants(&self, other: &Self) -> bool {
        self.lab == other.lab
            && self.seed == other.seed
            && self.math == other.math
            && self.events == other.events
            && self.progress == other.progress
            && *self.scene == *other.scene
    }

    /// The declarations of `constants`.
    pub fn fields(&self) -> Vec<Field> {
        [self.lab.constants(), &self.math.sliders].concat()
    }

    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = self.lab.check(&*self.scene, &self.constants, &self.math.sliders);
        if faults.is_empty() && !(self.math.is_empty() && self.progress.is_empty()) {
            faults.extend(self.try_start().err());
        }
        faults
    }

    pub fn remarks(&self) -> Vec<Fault> {
        self.lab.remarks(&*self.scene, &self.constants, &self.math.sliders)
    }

    fn starting_point(&self) -> StartingPoint<'_> {
        let Self { lab, scene, constants, math, seed, .. } = self;
        StartingPoint { lab: *lab, scene: &**scene, constants, sliders: &math.sliders, seed: *seed }
    }

    pub fn edit_scene(&mut self, edit: impl FnOnce(&mut dyn Record)) {
        let mut scene = self.scene.boxed();
        edit(&mut *scene);
        self.scene = scene.into();
    }

    /// Makes an edit as the window does: the lab then changes whatever else must follow from it.
    pub fn edit_and_complete(&mut self, edit: impl FnOnce(&mut Self)) {
        let before = self.scene.clone();
        edit(self);
        let mut scene = self.scene.boxed();
        self.lab.complete_edit(&*before, &mut *scene, &mut self.constants, &self.math.sliders);
        self.scene = scene.into();
    }

    pub fn start(&self) -> State {
        self.try_start().expect("the setup was checked")
    }

    fn try_start(&self) -> Result<State, Fault> {
        let (mut run, past) = self.progress.start(&self.starting_point())?;
        run.select(self.selection);
        let quantities = if self.math.is_empty() {
            Quantities::default()
        } else {
            Quantities::start(&self.math, &Parameter::all(self), &*self.scene, &*run, &past)?
        };
        Ok(State { step: 0, run, buttons: Buttons::default(), quantities })
    }

    /// Takes one step with no record kept. Series are read between steps, before the next one's events.
    pub fn advance(&self, state: &mut State) -> Result<(), Halted> {
        state.apply_due(&self.events);
        state.advance(Probe::OFF)
    }

    /// Or at the earlier step where the run halts.
    pub fn state_at(&self, step: u64) -> State {
        let mut state = self.start();
        _ = (0..step).try_for_each(|_| self.advance(&mut state));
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
            math: self.math.clone(),
            scene: state.run.snapshot(),
            constants: state.run.constants(),
            progress: Arc::default(),
            events: events.collect(),
            ..*self
        };
        resumed.drop_stale_quantities();
        let quantities = state.quantities.progress(state.step);
        resumed.progress = Arc::new(RunProgress::of(&*state.run, quantities, &resumed.starting_point()));
        resumed
    }
}

impl Parameter {
    /// The constants and the sliders, then the values of everything in the scene's lists that has a `name`.
    pub fn all(setup: &Setup) -> Vec<Self> {
        Self::listed(&setup.fields(), &*setup.scene)
    }

    /// A copy of `setup` with this value, unless that gives its scene a fault.
    pub fn varied(&self, setup: &Setup, value: f64) -> Result<Setup, String> {
        let mut setup = setup.clone();
        self.set(&mut setup, value);
        match setup.faults().first() {
            Some(fault) => Err(format!("with {} = {value}, {fault}", self.series.key())),
            None => Ok(setup),
        }
    }

    /// Takes a value that `field` has checked.
    pub fn set(&self, setup: &mut Setup, value: f64) {
        let Some(index) = self.constant() else {
            return setup.edit_scene(|scene| self.set_in_scene(scene, value));
        };
        setup.constants[index] = value;
        // An event at time 0 would take the new value back before it had any effect.
        setup.events.retain(|event| {
            event.step > 0 || !matches!(event.input, Input::Set { constant, .. } if constant == index)
        });
    }
}

/// A run that has stopped, because its lab cannot take the next step truly.
#[derive(Clone, Debug, PartialEq)]
pub struct Halted {
    pub step: u64,
    pub reason: String,
}

impl std::fmt::Display for Halted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "The run stopped at {:.3} s. {}", crate::schema::seconds(self.step), self.reason)
    }
}

impl std::error::Error for Halted {}

/// Everything that changes during a run.
#[derive(Clone)]
pub struct State {
    pub step: u64,
    pub run: Box<dyn Run>,
    pub buttons: Buttons,
    pub quantities: Quantities,
}

impl State {
    /// The lab's, and then the user's quantities.
    pub fn series(&self) -> Vec<Series> {
        [Row::names(|row| self.run.series(row)).as_slice(), self.quantities.series()].concat()
    }

    /// Replaces `row` with the series' present values.
    pub fn sample(&self, row: &mut Row) {
        self.quantities.sample(self.step, &*self.run, row);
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

    pub(super) fn advance(&mut self, probe: Probe) -> Result<(), Halted> {
        self.run.step(self.buttons, probe);
        self.check()?;
        self.buttons.end_step();
        self.step += 1;
        self.quantities.advance(self.step, &*self.run);
        Ok(())
    }

    /// Whether the last step that was tried could be taken.
    pub fn check(&self) -> Result<(), Halted> {
        self.run.halted().map_or(Ok(()), |reason| Err(Halted { step: self.step, reason }))
    }
}

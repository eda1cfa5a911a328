//! A run that remembers its past: it can be rewound, and takes a person's input at any step.

use std::{cell::OnceCell, ops::RangeInclusive};

use super::{History, Input, InputEvent, Setup, State, keyframes::Keyframes, probe_history::ProbeHistory};
use crate::{
    formula::{Probe, ProbeLog},
    lab::meters::{self, Meters},
    schema::{Effect, ObjectId, Row, STEPS_PER_SECOND, Series},
};

#[derive(Clone)]
pub struct Simulation {
    /// As it started, but for display constants, which belong to no moment.
    setup: Setup,
    /// The setup's events and the person's, in order of step.
    events: Vec<InputEvent>,
    /// Display constants that the person has changed, to be set again after a rewind.
    changed_display_constants: Vec<usize>,
    /// With its step's events applied.
    state: State,
    keyframes: Keyframes,
    /// The lab's series, then the meters.
    columns: Vec<Series>,
    history: History,
    row: Row,
    probe_log: ProbeLog,
    probe_history: ProbeHistory,
    /// Worked out when asked for, and dropped whenever the state changes.
    preview: OnceCell<ProbeLog>,
    /// A seek or a new selection has dropped evaluations from the probe log.
    probe_log_is_stale: bool,
    selection: Option<ObjectId>,
    /// The step that a seek is on its way to.
    seek_target: u64,
    rewound: bool,
    /// Recorded beside the series at each new step.
    pub meters: Meters,
}

impl Simulation {
    /// Bytes of keyframes and series. A run and the one it is compared with take 256 MB together.
    pub const BUDGET: usize = 128 << 20;

    pub fn new(setup: Setup) -> Self {
        Self::with_budget(setup, Self::BUDGET)
    }

    pub fn with_budget(setup: Setup, budget: usize) -> Self {
        let state = setup.start();
        let columns: Vec<Series> = state.series().into_iter().chain(meters::ALL.map(Series::from)).collect();
        let mut simulation = Self {
            events: setup.events.clone(),
            changed_display_constants: Vec::new(),
            keyframes: Keyframes::new(&state, budget / 4 * 3),
            history: History::new(columns.len(), budget / 4),
            row: Row::default(),
            probe_log: ProbeLog::default(),
            probe_history: ProbeHistory::default(),
            preview: OnceCell::new(),
            probe_log_is_stale: false,
            selection: None,
            seek_target: 0,
            rewound: false,
            meters: Meters::default(),
            setup,
            state,
            columns,
        };
        simulation.record_row();
        simulation.state.apply_due(&simulation.events);
        simulation
    }

    /// This run without its history: at its first step, with all its input to come, and seeking the present step.
    pub fn replay(&self) -> Self {
        let fresh = Self::new(Setup { events: self.events.clone(), ..self.setup.clone() });
        Self { setup: self.setup.clone(), seek_target: self.seek_target, rewound: true, ..fresh }
    }

    /// The same as `replay`, with the sliders and quantities of `other`.
    pub fn with_math_of(&self, other: &Setup) -> Self {
        let fresh =
            Self::new(Setup { events: self.events.clone(), ..self.setup.clone() }.with_math_of(other));
        Self {
            setup: self.setup.with_math_of(other),
            seek_target: self.seek_target,
            rewound: self.rewound,
            ..fresh
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn first_state(&self) -> &State {
        self.keyframes.at_or_before(0)
    }

    pub fn now(&self) -> u64 {
        self.state.step
    }

    /// The furthest step that this run has reached.
    pub fn end(&self) -> u64 {
        self.history.end()
    }

    pub fn columns(&self) -> &[Series] {
        &self.columns
    }

    /// Points of (step, value) for a series, as `History::trace` gives them.
    pub fn trace(&self, series: &Series, steps: RangeInclusive<u64>, detail: u64) -> Vec<(u64, f64)> {
        let column = self.columns.iter().position(|column| column == series);
        column.map_or_else(Vec::new, |column| self.history.trace(column, steps, detail))
    }

    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.bytes() + self.history.bytes()
    }

    /// A run that halts stays where it is, and `State::check` says why.
    pub fn step(&mut self) {
        self.preview.take();
        // A long seek needs no formulas until it is nearly there.
        let is_probed = self.now() + STEPS_PER_SECOND >= self.seek_target;
        self.probe_log_is_stale |= !is_probed;
        if self
            .state
            .advance(self.probe_log.probe(self.state.step, self.selection).only_if(is_probed))
            .is_err()
        {
            self.seek_target = self.now();
            return;
        }
        if self.now() > self.end() {
            self.record_row();
            self.keyframes.store_if_due(&self.state);
        }
        if self.now() > self.seek_target {
            self.probe_history.store_if_due(self.now(), &self.probe_log);
        }
        self.state.apply_due(&self.events);
        self.seek_target = self.seek_target.max(self.now());
    }

    fn record_row(&mut self) {
        self.state.sample(&mut self.row);
        self.history.push(self.row.values.iter().copied().chain(self.meters.0));
    }

    /// Restores the last keyframe before `step`, unless the present state is nearer. Stepping while `is_seeking`
    /// gets there.
    pub fn start_seek(&mut self, step: u64) {
        self.seek_target = step;
        let keyframe = self.keyframes.at_or_before(step);
        if (keyframe.step..=step).contains(&self.now()) {
            return;
        }
        (self.rewound, self.probe_log_is_stale) = (true, true);
        self.preview.take();
        self.state = keyframe.clone();
        self.changed_display_constants
            .iter()
            .for_each(|&constant| self.state.run.set(constant, self.setup.constants[constant]));
        self.state.apply_due(&self.events);
        self.probe_log.forget_from(step);
    }

    pub fn seek_target(&self) -> u64 {
        self.seek_target
    }

    pub fn is_seeking(&self) -> bool {
        self.now() < self.seek_target
    }

    pub fn seek(&mut self, step: u64) {
        self.start_seek(step);
        while self.is_seeking() {
            self.step();
        }
    }

    /// Takes a person's input now. In the past this forks the run: what was recorded after now is dropped,
    /// and later inputs replay except those that this one takes over from.
    pub fn input(&mut self, input: Input) {
        let now = self.now();
        self.seek_target = now;
        if now < self.end() {
            self.keyframes.forget_after(now);
            self.history.forget_after(now);
            self.probe_history.forget_after(now);
        }
        let mut later = self.events.split_off(self.events.partition_point(|event| event.step <= now));
        let count = later.len();
        later.retain(|event| !event.by_person || constant_set_by(&event.input) != constant_set_by(&input));
        if later.len() < count && constant_set_by(&input).is_none() {
            // The releases of whatever the recording holds down have just been dropped.
            let buttons = self.state.buttons;
            let held = (0..self.setup.lab.info().buttons.len()).filter(|&button| buttons.held(button));
            held.for_each(|button| self.append(Input::Release(button)));
        }
        self.append(input);
        self.events.append(&mut later);
    }

    fn append(&mut self, input: Input) {
        let step = self.now();
        self.preview.take();
        self.state.apply(&input);
        // A slider that is dragged while paused makes one event.
        let constant = constant_set_by(&input);
        self.events.pop_if(|last| {
            last.by_person
                && last.step == step
                && constant.is_some()
                && constant_set_by(&last.input) == constant
        });
        self.events.push(InputEvent { step, input, by_person: true });
    }

    /// Changes a display constant, for the past and the future alike.
    pub fn set_display_constant(&mut self, constant: usize, value: f64) {
        self.preview.take();
        self.setup.constants[constant] = value;
        self.state.run.set(constant, value);
        if !self.changed_display_constants.contains(&constant) {
            self.changed_display_constants.push(constant);
        }
    }

    /// The constants as the person had set them by `step`. What the file's events set does not count.
    pub fn constants_by(&self, step: u64) -> Vec<f64> {
        let mut constants = self.setup.constants.clone();
        for event in self.events.iter().take_while(|event| event.step <= step).filter(|event| event.by_person)
        {
            if let Input::Set { constant, value } = event.input {
                constants[constant] = value;
            }
        }
        constants
    }

    /// The first constants and everything that was done since.
    pub fn recording(&self) -> Setup {
        let events =
            self.events.iter().map(|event| InputEvent { by_person: false, ..event.clone() }).collect();
        Setup { events, ..self.setup.clone() }
    }

    /// What plays `step` again: the recording, and a state at or before that step.
    pub fn recording_from(&self, step: u64) -> (Setup, State) {
        (self.recording(), self.keyframes.at_or_before(step).clone())
    }

    /// The run as it now stands, as a start. The setup's events go on and the person's end here, so a key that the
    /// person holds is let go: nothing else would ever release it.
    pub fn snapshot(&self) -> Setup {
        let mut state = self.state.clone();
        for event in self.events.iter().take_while(|event| event.step <= self.now()) {
            match event.input {
                Input::Press(button) if event.by_person => state.buttons.release(button),
                Input::Press(button) | Input::Hold(button) if self.state.buttons.held(button) => {
                    state.buttons.hold(button);
                }
                _ => {}
            }
        }
        self.setup.resumed(&state, self.now() + 1)
    }

    /// Whether a result may stand as a record: a person's run on default constants, with no rewind or snapshot.
    pub fn counts_for_record(&self) -> bool {
        let lab = self.setup.lab;
        let mut constants = lab.constants().iter().zip(&self.setup.constants).zip(lab.default_constants());
        !self.rewound
            && self.setup.progress.is_empty()
            && constants.all(|((field, &value), default)| value == default || field.effect == Effect::Display)
            && self.events.iter().all(|event| event.by_person && constant_set_by(&event.input).is_none())
    }

    /// Chooses the object that the formulas are recorded for.
    pub fn set_selection(&mut self, selection: Option<ObjectId>) {
        if self.setup.lab.info().series_follow_selection && self.setup.selection != selection {
            self.setup.selection = selection;
            self.record_again();
        }
        if self.selection != selection {
            self.selection = selection;
            (self.probe_log, self.probe_log_is_stale) = (ProbeLog::default(), true);
            self.probe_history = ProbeHistory::default();
            self.preview.take();
        }
    }

    /// Works out the whole history anew, but for the meters, which were measured.
    fn record_again(&mut self) {
        let mut fresh = self.replay();
        fresh.seek(self.end());
        fresh.history.take_last_columns(&mut self.history, meters::ALL.len());
        fresh.seek(self.now());
        *self = Self { seek_target: self.seek_target, rewound: self.rewound, meters: self.meters, ..fresh };
    }

    /// Refills a stale probe log: from the last copy of it, by replaying the steps since, as far as that is cheap.
    pub fn rebuild_probe_log(&mut self) {
        const LOOK_BACKS: [u64; 2] = [10 * STEPS_PER_SECOND, 2 * STEPS_PER_SECOND];
        /// Steps times the state's size, which stands in for the cost of a step.
        const MOST_WORK: u64 = 50_000_000;
        if !std::mem::take(&mut self.probe_log_is_stale) {
            return;
        }
        let (now, cost) = (self.now(), self.state.run.bytes().max(10_000) as u64);
        let copy = self.probe_history.before(now);
        let copied_at = copy.map_or(0, |(step, _)| *step);
        let starts =
            LOOK_BACKS.map(|steps| self.keyframes.at_or_before(now.saturating_sub(steps).max(copied_at)));
        let Some(mut state) = starts.into_iter().find(|it| (now - it.step) * cost <= MOST_WORK).cloned()
        else {
            return;
        };
        match copy {
            Some((_, log)) => self.probe_log = log.clone(),
            None => self.probe_log.forget_from(state.step),
        }
        while state.step < now {
            state.apply_due(&self.events);
            let probe = self.probe_log.probe(state.step, self.selection).only_if(state.step >= copied_at);
            state.advance(probe).expect("it took this step before");
            if state.step > copied_at {
                self.probe_history.store_if_due(state.step, &self.probe_log);
            }
        }
        self.preview.take();
    }

    /// Lets what happens next replace a harder hit that the formulas are still showing.
    pub fn reset_highlight(&mut self) {
        self.rebuild_probe_log();
        self.probe_log.forget_highlight_weight();
        self.preview.take();
    }

    /// The formulas' last evaluations.
    pub fn probe_log(&self) -> &ProbeLog {
        &self.probe_log
    }

    /// The same, with the step that is about to run worked out on a copy. It is what a paused run shows: its
    /// numbers are those of the picture, and answer a slider at once.
    pub fn preview(&self) -> &ProbeLog {
        self.preview.get_or_init(|| {
            let probe_log = self.probe_log.clone();
            _ = self.state.clone().advance(probe_log.probe(self.now(), self.selection));
            probe_log
        })
    }

    /// The state after the next step, leaving this run as it is.
    pub fn peek(&self) -> State {
        let mut state = self.state.clone();
        _ = state.advance(Probe::OFF);
        state
    }
}

fn constant_set_by(input: &Input) -> Option<usize> {
    if let Input::Set { constant, .. } = input { Some(*constant) } else { None }
}

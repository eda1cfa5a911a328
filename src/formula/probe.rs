//! Listens to formulas as they run, for the math panel.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use super::{Expression, Formula, Line, ShaderSource, Table, TableSpec, Term, Tree, Value};
use crate::schema::{Hidden, ObjectId, Quantity, seconds};

/// An algorithm as a few short lines of pseudo-code. `Probe::line` lights the one that is running.
pub type Listing = &'static [&'static str];

/// What drops an evaluation from the log, besides the next run of its formula.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lifetime {
    Lasting,
    UntilNextHighlight,
    UntilNextPresent,
}

/// One run of a formula, as recorded. The panel shows these numbers and never recomputes them.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// Several cases of one result may share a key. This is the one that ran.
    pub formula: Formula,
    /// What the user typed in its place. The arguments are then that one's variables.
    pub typed: Option<Arc<Expression>>,
    pub arguments: Vec<Value>,
    /// All the lab's constants, as they then were.
    pub constants: Vec<f64>,
    pub result: Value,
    /// The names of the things that it was worked out for.
    pub subjects: Vec<String>,
    pub step: u64,
    /// In seconds. It lies within that step.
    pub time: f64,
    lifetime: Lifetime,
}

impl Evaluation {
    pub fn tree(&self) -> &Tree {
        self.typed.as_ref().map_or_else(|| (self.formula.tree)(), |typed| typed.tree())
    }

    pub fn quantity(&self, term: Term) -> &Quantity {
        match (&self.typed, term) {
            (Some(typed), Term::Argument(index)) => &typed.variables()[&index].quantity,
            _ => self.formula.quantity(term),
        }
    }

    pub fn is_hidden(&self, term: Term, hidden: &Hidden) -> bool {
        let mut typed_variables = self.typed.iter().flat_map(|typed| typed.variables().values());
        hidden.covers_for(self.quantity(term), &self.subjects)
            || term == Term::Result && typed_variables.any(|variable| hidden.covers(variable))
    }

    pub fn value(&self, term: Term) -> Value {
        match term {
            Term::Result => self.result.clone(),
            Term::Argument(index) => self.arguments[index].clone(),
            Term::Constant(index) => self.constants[index].into(),
        }
    }
}

/// The last evaluation of each formula, so that one that runs rarely stays in view.
#[derive(Clone, Debug, Default)]
pub struct ProbeLog {
    evaluations: RefCell<Vec<Evaluation>>,
    /// For each listing, the line that ran last, and its step.
    lines: RefCell<Vec<(Listing, usize, u64)>>,
    tables: RefCell<Vec<Table>>,
    /// The weight and step of the highlight that is being kept.
    highlight: Cell<(f64, u64)>,
    /// What the picture was drawn with, which runs some of the formulas too.
    pub shader: Option<ShaderSource>,
}

impl ProbeLog {
    /// A probe that records here, during `step`.
    pub fn probe(&self, step: u64, selection: Option<ObjectId>) -> Probe<'_> {
        Probe { probe_log: Some(self), step, selection, ..Probe::OFF }
    }

    pub fn get(&self, key: &str) -> Option<Evaluation> {
        self.evaluations.borrow().iter().find(|evaluation| evaluation.formula.key() == key).cloned()
    }

    pub fn line(&self, listing: Listing) -> Option<usize> {
        self.lines.borrow().iter().find(|(known, ..)| *known == listing).map(|&(_, line, _)| line)
    }

    pub fn table(&self, key: &str) -> Option<Table> {
        self.tables.borrow().iter().find(|table| table.key == key).cloned()
    }

    pub fn all(&self) -> Vec<Evaluation> {
        self.evaluations.borrow().clone()
    }

    /// After a rewind: drops what has not happened yet.
    pub fn forget_from(&self, step: u64) {
        self.evaluations.borrow_mut().retain(|evaluation| evaluation.step < step);
        self.lines.borrow_mut().retain(|&(.., ran)| ran < step);
        self.tables.borrow_mut().retain(|table| table.step < step);
        self.forget_highlight_weight();
    }

    /// Lets the next highlight in, however weak.
    pub fn forget_highlight_weight(&self) {
        self.highlight.take();
    }
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    probe_log: Option<&'a ProbeLog>,
    step: u64,
    selection: Option<ObjectId>,
    subjects: &'a [String],
    /// Seconds into the step.
    delay: f64,
    lifetime: Lifetime,
}

impl<'a> Probe<'a> {
    pub const OFF: Self = Self {
        probe_log: None,
        step: 0,
        selection: None,
        subjects: &[],
        delay: 0.0,
        lifetime: Lifetime::Lasting,
    };

    /// Long enough to read a hard hit before the small ones that follow it take its place.
    const HIGHLIGHT_HALF_LIFE: f64 = 0.6;

    pub fn is_on(self) -> bool {
        self.probe_log.is_some()
    }

    /// What the viewer has selected. With none, a lab picks something sensible.
    pub fn selection(self) -> Option<ObjectId> {
        self.selection
    }

    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::OFF }
    }

    /// Names what the formulas that follow are worked out for.
    pub fn about<'b>(self, subjects: &'b [String]) -> Probe<'b>
    where
        'a: 'b,
    {
        Probe { subjects, ..self }
    }

    /// Starts a group of formulas about one brief event, such as a hit. It replaces the last such group, unless that
    /// one's weight, which decays with time, is still greater: the probe is then off.
    pub fn highlight(self, weight: f64) -> Self {
        let Some(probe_log) = self.probe_log else { return self };
        let (kept_weight, kept_step) = probe_log.highlight.get();
        let age = seconds(self.step.saturating_sub(kept_step));
        if weight < kept_weight * libm::exp2(-age / Self::HIGHLIGHT_HALF_LIFE) {
            return Self::OFF;
        }
        probe_log.highlight.set((weight, self.step));
        self.replacing(Lifetime::UntilNextHighlight)
    }

    /// Starts the group of formulas that apply just now. It replaces the last such group.
    pub fn present(self) -> Self {
        self.replacing(Lifetime::UntilNextPresent)
    }

    fn replacing(self, lifetime: Lifetime) -> Self {
        if let Some(probe_log) = self.probe_log {
            probe_log.evaluations.borrow_mut().retain(|evaluation| evaluation.lifetime != lifetime);
        }
        Self { lifetime, ..self }
    }

    /// Dates what follows this many seconds into the step.
    pub fn after(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    /// Says that a line of a listing is running, counting from 0.
    pub fn line(self, listing: Listing, line: usize) {
        if let Some(probe_log) = self.probe_log {
            let mut lines = probe_log.lines.borrow_mut();
            lines.retain(|(known, ..)| *known != listing);
            lines.push((listing, line, self.step));
        }
    }

    pub fn table(self, spec: TableSpec, lines: impl FnOnce() -> Vec<Line>) {
        if let Some(probe_log) = self.probe_log {
            let mut tables = probe_log.tables.borrow_mut();
            tables.retain(|table| table.key != spec.key);
            tables.push(Table {
                key: spec.key,
                lines: lines(),
                subjects: self.subjects.to_vec(),
                step: self.step,
                time: seconds(self.step) + self.delay,
            });
        }
    }

    pub fn record_typed(self, formula: Formula, typed: Arc<Expression>, variables: &[f64], result: f64) {
        self.record(
            formula,
            variables.iter().map(|&value| value.into()).collect(),
            Vec::new(),
            result.into(),
        );
        if let Some(probe_log) = self.probe_log {
            probe_log.evaluations.borrow_mut().last_mut().expect("it has just been recorded").typed =
                Some(typed);
        }
    }

    /// Called by `formula!`.
    #[cold]
    pub fn record(self, formula: Formula, arguments: Vec<Value>, constants: Vec<f64>, result: Value) {
        let Self { probe_log: Some(probe_log), step, subjects, delay, lifetime, .. } = self else { return };
        let mut evaluations = probe_log.evaluations.borrow_mut();
        evaluations.retain(|evaluation| evaluation.formula.key() != formula.key());
        evaluations.push(Evaluation {
            formula,
            typed: None,
            arguments,
            constants,
            result,
            subjects: subjects.to_vec(),
            step,
            time: seconds(step) + delay,
            lifetime,
        });
    }
}

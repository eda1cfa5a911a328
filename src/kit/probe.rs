//! Listens to formulas as they run, for the math panel.

use std::cell::{Cell, RefCell};

use super::{Formula, Line, Listing, ObjectId, Table, TableSpec, Value, formula::Term, seconds};

/// One run of a formula, as recorded. The panel shows these numbers and never recomputes them.
#[derive(Clone, Debug)]
pub struct Firing {
    pub formula: Formula,
    pub arguments: Vec<Value>,
    /// All the lab's constants, as they then were.
    pub constants: Vec<f64>,
    pub result: Value,
    /// The names of the things that it was worked out for.
    pub subjects: Vec<String>,
    pub step: u64,
    highlight: bool,
}

impl Firing {
    pub fn value(&self, term: Term) -> Value {
        match term {
            Term::Result => self.result.clone(),
            Term::Argument(index) => self.arguments[index].clone(),
            Term::Constant(index) => self.constants[index].into(),
        }
    }
}

/// The last firing of each formula, so that one that fires rarely stays in view.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    firings: RefCell<Vec<Firing>>,
    /// For each listing, the line that ran last, and its step.
    lines: RefCell<Vec<(Listing, usize, u64)>>,
    tables: RefCell<Vec<Table>>,
    /// The weight and step of the highlight that is being kept.
    highlight: Cell<(f64, u64)>,
}

impl Findings {
    /// A probe that records here, during `step`.
    pub fn probe(&self, step: u64, selection: Option<ObjectId>) -> Probe<'_> {
        Probe { findings: Some(self), step, selection, ..Probe::OFF }
    }

    pub fn get(&self, key: &str) -> Option<Firing> {
        self.firings.borrow().iter().find(|firing| firing.formula.key() == key).cloned()
    }

    pub fn line(&self, listing: Listing) -> Option<usize> {
        self.lines.borrow().iter().find(|(known, ..)| *known == listing).map(|&(_, line, _)| line)
    }

    pub fn table(&self, key: &str) -> Option<Table> {
        self.tables.borrow().iter().find(|table| table.key == key).cloned()
    }

    pub fn all(&self) -> Vec<Firing> {
        self.firings.borrow().clone()
    }

    /// After a rewind: drops what has not happened yet.
    pub fn forget_from(&self, step: u64) {
        self.firings.borrow_mut().retain(|firing| firing.step < step);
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
    findings: Option<&'a Findings>,
    step: u64,
    selection: Option<ObjectId>,
    subjects: &'a [String],
    highlight: bool,
}

impl<'a> Probe<'a> {
    pub const OFF: Self = Self { findings: None, step: 0, selection: None, subjects: &[], highlight: false };

    /// Long enough to read a hard hit before the small ones that follow it take its place.
    const HIGHLIGHT_HALF_LIFE: f64 = 0.6;

    pub fn is_on(self) -> bool {
        self.findings.is_some()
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

    /// For a chain of formulas about one passing event, such as a hit. The chain replaces the whole of the
    /// last one, but only if it outweighs what is left of that one's weight.
    pub fn highlight(self, weight: f64) -> Self {
        let Some(findings) = self.findings else { return self };
        let (kept_weight, kept_step) = findings.highlight.get();
        let age = seconds(self.step.saturating_sub(kept_step));
        if weight < kept_weight * libm::exp2(-age / Self::HIGHLIGHT_HALF_LIFE) {
            return Self::OFF;
        }
        findings.highlight.set((weight, self.step));
        findings.firings.borrow_mut().retain(|firing| !firing.highlight);
        Self { highlight: true, ..self }
    }

    /// Says that a line of a listing is running, counting from 0.
    pub fn line(self, listing: Listing, line: usize) {
        if let Some(findings) = self.findings {
            let mut lines = findings.lines.borrow_mut();
            lines.retain(|(known, ..)| *known != listing);
            lines.push((listing, line, self.step));
        }
    }

    pub fn table(self, spec: TableSpec, lines: impl FnOnce() -> Vec<Line>) {
        if let Some(findings) = self.findings {
            let mut tables = findings.tables.borrow_mut();
            tables.retain(|table| table.key != spec.key);
            tables.push(Table {
                key: spec.key,
                lines: lines(),
                subjects: self.subjects.to_vec(),
                step: self.step,
            });
        }
    }

    /// Called by `formula!`.
    #[cold]
    pub fn record(self, formula: Formula, arguments: Vec<Value>, constants: Vec<f64>, result: Value) {
        let Self { findings: Some(findings), step, subjects, highlight, .. } = self else { return };
        let mut firings = findings.firings.borrow_mut();
        firings.retain(|firing| firing.formula.key() != formula.key());
        firings.push(Firing {
            formula,
            arguments,
            constants,
            result,
            subjects: subjects.to_vec(),
            step,
            highlight,
        });
    }
}

//! Works out the answers to a preset's questions, and judges replies by them.

use super::{model::Preset, questions::QuestionSpec};
use crate::{
    formula::{Tree, read_number},
    schema::numbers,
    simulation::{RunFormula, Setup, State},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Held,
    Missed,
    /// The reply is no number.
    Unreadable,
}

/// The answer to a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub value: f64,
    pub unit: String,
}

impl Solution {
    /// A solver leaves about this much where theory has 0, of which no share would be near enough.
    const NEARLY_ZERO: f64 = 1e-6;

    /// With its unit.
    pub fn text(&self) -> String {
        numbers::with_unit(&numbers::show(self.value, numbers::DIGITS), &self.unit)
    }

    /// In the digits that are shown.
    pub fn differs_from(&self, other: &Self) -> bool {
        numbers::round(self.value, numbers::DIGITS).value
            != numbers::round(other.value, numbers::DIGITS).value
    }

    /// `within` is a share of the answer. The answer as it is shown always holds.
    pub fn verdict(&self, reply: &str, within: f64) -> Verdict {
        let Ok(reply) = read_number(reply, &self.unit) else { return Verdict::Unreadable };
        let error = (reply - self.value).abs();
        let allowed = within * self.value.abs();
        let holds = error <= allowed
            || numbers::same(error, allowed)
            || reply == numbers::round(self.value, numbers::DIGITS).value
            || reply == 0.0 && error < Self::NEARLY_ZERO;
        if holds { Verdict::Held } else { Verdict::Missed }
    }
}

struct PendingAnswer {
    question: usize,
    step: u64,
    formula: RunFormula,
    /// The largest size that it has had, against which rounding error is told from a small value.
    peak: f64,
}

/// Plays a setup only to work out the answers, a step at a time, so that a window can spread the work over frames.
pub struct AnswerRun {
    setup: Setup,
    state: State,
    pending: Vec<PendingAnswer>,
    /// One for each question. It is absent until its time, for free text, and where the formula has no value.
    pub solutions: Vec<Option<Solution>>,
    /// One for each question.
    pub units: Vec<String>,
}

impl AnswerRun {
    /// Asks the questions of `preset` of a run of `setup`. Any that does not fit that setup gets no answer.
    pub fn new(preset: &Preset, setup: Setup) -> Self {
        let (state, mut pending, mut units) = (setup.start(), Vec::new(), Vec::new());
        for (index, question) in preset.worksheet.questions.iter().enumerate() {
            let formula = question.formula(&setup, &state).ok().flatten();
            let sole = formula
                .as_ref()
                .map(RunFormula::expression)
                .filter(|it| question.unit.trim().is_empty() && matches!(it.tree(), Tree::Term(_)))
                .and_then(|it| it.variables().values().next());
            units
                .push(sole.map_or(question.unit.trim(), |it| setup.lab.info().unit(&it.quantity)).to_owned());
            if let Some((formula, step)) = formula.zip(question.step(&preset.presentation)) {
                pending.push(PendingAnswer { question: index, step, formula, peak: 0.0 });
            }
        }
        let mut run = Self { setup, state, pending, solutions: vec![None; units.len()], units };
        run.read_formulas();
        run
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether the answer to a question is still to come.
    pub fn awaits(&self, question: usize) -> bool {
        self.pending.iter().any(|pending| pending.question == question)
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// A run that halts gives no further answers.
    pub fn step(&mut self) {
        match self.setup.advance(&mut self.state) {
            Ok(()) => self.read_formulas(),
            Err(_) => self.pending.clear(),
        }
    }

    fn read_formulas(&mut self) {
        /// A solver's error lies beyond this many, and would make 1.5 read as 1.50.
        const DIGITS: usize = 6;
        self.pending.retain_mut(|PendingAnswer { question, step, formula, peak }| {
            let value = formula.value(&self.state);
            *peak = peak.max(if value.is_finite() { value.abs() } else { 0.0 });
            if self.state.step == *step && value.is_finite() {
                let is_zero = value.abs() <= Solution::NEARLY_ZERO * *peak;
                let value = if is_zero { 0.0 } else { numbers::round(value, DIGITS).value };
                self.solutions[*question] = Some(Solution { value, unit: self.units[*question].clone() });
            }
            self.state.step < *step
        });
    }

    /// What replies to a question are judged by: the outcome that was kept with them, or else this run's answer.
    pub fn solution(&self, index: usize, question: &QuestionSpec) -> Option<Solution> {
        let kept = question.outcome.filter(|_| question.answer.is_some());
        let kept = kept.map(|value| Solution { value, unit: self.units[index].clone() });
        kept.or_else(|| self.solutions[index].clone())
    }
}

impl Preset {
    /// Forgets each outcome whose question was worked out otherwise in `before`.
    pub fn forget_stale_outcomes(&mut self, before: &Self) {
        for question in &mut self.worksheet.questions {
            let is_same = |old: &QuestionSpec| {
                (&old.answer, &old.unit, old.step(&before.presentation))
                    == (&question.answer, &question.unit, question.step(&self.presentation))
            };
            if !before.worksheet.questions.iter().any(is_same) {
                question.outcome = None;
            }
        }
    }

    /// The answer to each question that has one. It plays the run, for as long as the latest of them needs.
    pub fn solutions(&self) -> Vec<Option<Solution>> {
        let mut run = AnswerRun::new(self, self.setup.clone());
        while !run.is_done() {
            run.step();
        }
        let questions = self.worksheet.questions.iter().enumerate();
        questions.map(|(index, question)| run.solution(index, question)).collect()
    }
}

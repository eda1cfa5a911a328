//! `[[questions]]`: what a slide asks, and what the student has replied.

use super::{
    limits::{MAX_QUESTIONS, MAX_SECONDS},
    presentation::Presentation,
};
use crate::{
    schema::{field, number, record, step_at},
    simulation::{RunFormula, Setup, State},
};

record!(
    pub struct QuestionSpec {
        /// The question, written like the notes.
        ask: String = String::new(), field("Question").required();
        /// A formula, worked out at `pause_at`. If absent, the reply is free text.
        answer: Option<String> = None, field("Answer");
        /// Of the answer. If absent, that of the one value which `answer` names.
        unit: String = String::new(), field("Unit");
        /// How far off a reply may be, as a share of the answer; 0.02 if absent.
        within: f64 = 0.02, number("Within", "", "", 0.0..=1.0);
        /// When the answer is worked out, if not at `pause_at`. With 0 there is nothing to run.
        at: Option<f64> = None, number("At", "", "s", 0.0..=MAX_SECONDS);
        /// The student's latest reply. Save writes this key and those below.
        reply: String = String::new(), field("Reply");
        /// The reply that stood when the student first ran the scene.
        first_reply: Option<String> = None, field("First reply");
        /// Whether the student has seen the verdict.
        checked: bool = false, field("Checked");
        /// Whether the hidden values had been revealed before the first reply.
        after_reveal: bool = false, field("After Reveal");
        /// The answer for the slide as it was set. Replies are judged by it, whatever the student has changed since.
        outcome: Option<f64> = None, field("Outcome");
    }
);

impl QuestionSpec {
    pub const KEY: &str = "questions";

    /// The step at which the answer is worked out.
    pub fn step(&self, presentation: &Presentation) -> Option<u64> {
        self.at.or(presentation.pause_at).map(step_at)
    }

    pub fn has_reply(&self) -> bool {
        !self.reply.trim().is_empty() || self.first_reply.is_some()
    }

    /// What the student predicted: the first reply that was kept, or else the only one.
    pub fn prediction(&self) -> &str {
        self.first_reply.as_ref().unwrap_or(&self.reply).trim()
    }

    /// The reply, if it has changed since the prediction.
    pub fn later_reply(&self) -> Option<&str> {
        Some(self.reply.trim()).filter(|&reply| !reply.is_empty() && reply != self.prediction())
    }

    /// This question with the student's part of `other`.
    pub fn with_reply_of(&self, other: &Self) -> Self {
        let Self { ask, answer, unit, within, at, .. } = self.clone();
        Self { ask, answer, unit, within, at, ..other.clone() }
    }

    pub fn without_reply(&self) -> Self {
        self.with_reply_of(&Self::default())
    }

    /// Its compiled answer, if it has one. `start` is the first state of `setup`.
    pub fn formula(&self, setup: &Setup, start: &State) -> Result<Option<RunFormula>, String> {
        let Some(text) = &self.answer else { return Ok(None) };
        let formula = RunFormula::with_unit(setup, start, text, self.unit.trim())
            .map_err(|error| format!("the answer `{text}`: {error}"))?;
        if formula.expression().is_condition() {
            return Err(format!("the answer `{text}` is a condition, and a number is needed"));
        }
        Ok(Some(formula))
    }

    /// The error has the place of the question that is at fault.
    pub fn check_all(
        list: &[Self],
        presentation: &Presentation,
        setup: &Setup,
        start: &State,
    ) -> Result<(), (usize, String)> {
        if list.len() > MAX_QUESTIONS {
            return Err((
                MAX_QUESTIONS,
                format!("there are more than the limit of {MAX_QUESTIONS} questions"),
            ));
        }
        for (index, question) in list.iter().enumerate() {
            let formula = question.formula(setup, start).map_err(|message| (index, message))?;
            if formula.is_some() && question.step(presentation).is_none() {
                let message = "an answer needs a time: set `pause_at`, or the question's own `at`";
                return Err((index, message.to_owned()));
            }
        }
        Ok(())
    }
}

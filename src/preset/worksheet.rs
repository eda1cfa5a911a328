//! What a student fills in on a slide: its questions and its table of trials.

use super::{
    presentation::Presentation,
    questions::QuestionSpec,
    reader::{Reader, TableEntry, entry},
    trials::TrialColumn,
};
use crate::{
    formula::{Expression, Scope},
    schema::{Series, field, record, seconds, step_at},
    simulation::{Setup, State},
};

record!(
    /// A slide never inherits it.
    pub struct Worksheet {
        /// What the student is asked.
        questions: Vec<QuestionSpec> = Vec::new(), field("Questions");
        /// The columns of a table that has a row for each run.
        trials: Vec<TrialColumn> = Vec::new(), field("Trials");
    }
);

/// The key of a list, a place in it, and what is wrong there.
pub type WorksheetFault = (&'static str, usize, String);

impl Worksheet {
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty() && self.trials.is_empty()
    }

    pub fn has_replies(&self) -> bool {
        self.questions.iter().any(QuestionSpec::has_reply)
            || self.trials.iter().any(|column| !column.values.is_empty())
    }

    /// Whether it asks for numbers, and the student has seen the verdict on each.
    pub fn is_checked(&self) -> bool {
        let mut numeric = self.questions.iter().filter(|question| question.answer.is_some()).peekable();
        numeric.peek().is_some() && numeric.all(|question| question.checked)
    }

    /// A question is known again by its words or, if they were changed, by its place.
    pub(super) fn keep_replies_of(&mut self, later: &Self) {
        let is_as_long = self.questions.len() == later.questions.len();
        for (index, question) in self.questions.iter_mut().enumerate() {
            let in_place = later.questions.get(index);
            let worded_alike = in_place.into_iter().chain(&later.questions).find(|it| it.ask == question.ask);
            if let Some(same) = worded_alike.or(in_place.filter(|_| is_as_long)) {
                *question = question.with_reply_of(same);
            }
        }
    }

    /// As it is handed out.
    pub fn without_replies(&self) -> Self {
        let empty = |it: &TrialColumn| TrialColumn { column: it.column.clone(), values: Vec::new() };
        Self {
            questions: self.questions.iter().map(QuestionSpec::without_reply).collect(),
            trials: self.trials.iter().map(empty).collect(),
        }
    }

    /// Gives the trials' columns their proper spelling. `start` is the first state of `setup`.
    pub fn check(
        &mut self,
        presentation: &Presentation,
        setup: &Setup,
        start: &State,
    ) -> Result<(), WorksheetFault> {
        QuestionSpec::check_all(&self.questions, presentation, setup, start)
            .map_err(|(index, message)| (QuestionSpec::KEY, index, message))?;
        TrialColumn::check_all(&mut self.trials, setup, start)
            .map_err(|(index, message)| (TrialColumn::KEY, index, message))
    }

    /// Follows a named thing, a slider or a quantity to its new name. `scope` is from before the change.
    pub fn rename(&mut self, scope: &Scope, old: &str, new: &str) {
        for answer in self.questions.iter_mut().filter_map(|question| question.answer.as_mut()) {
            *answer = Expression::renamed(answer, scope, old, new);
        }
        for TrialColumn { column, .. } in &mut self.trials {
            match column.rsplit_once('.') {
                Some((owner, value)) if owner == old => *column = format!("{new}.{value}"),
                None if column == old => new.clone_into(column),
                _ => {}
            }
        }
    }

    /// For a snapshot that was taken at `step` and starts from `setup`. A question whose time has passed is asked of
    /// the new start. What has left the scene can no longer be worked out, but the replies stay.
    pub(super) fn resumed(&self, before: &Presentation, setup: &Setup, step: u64) -> Self {
        let mut resumed = self.clone();
        if self.is_empty() {
            return resumed;
        }
        let start = setup.start();
        for question in &mut resumed.questions {
            question.answer = question.formula(setup, &start).ok().and(question.answer.take());
            question.at = match question.step(before).filter(|_| question.answer.is_some()) {
                Some(due) if due <= step => Some(seconds(due)),
                _ => question.at.map(|at| seconds(step_at(at).saturating_sub(step))),
            };
        }
        let known: Vec<String> = TrialColumn::choices(setup, &start).iter().map(Series::key).collect();
        resumed.trials.retain(|it| known.contains(&it.column));
        resumed
    }
}

/// It is checked only if `setup` is one that can start.
pub fn read(
    reader: &mut Reader,
    presentation: &Presentation,
    setup: Option<&Setup>,
    entries: &[TableEntry],
) -> Worksheet {
    let (mut worksheet, problems_before) = (Worksheet::default(), reader.problems.len());
    reader.record(&mut worksheet, entries);
    if let Some(setup) = setup.filter(|_| !worksheet.is_empty() && reader.problems.len() == problems_before) {
        let start = reader.last_start.get_or_insert_with(|| setup.start());
        if let Err((key, index, message)) = worksheet.check(presentation, setup, start) {
            let listed = entry(entries, key).map(|list| reader.listed(list)).unwrap_or_default();
            reader.report(listed.get(index).map_or(0, |listed| listed.offset), message);
        }
    }
    worksheet
}

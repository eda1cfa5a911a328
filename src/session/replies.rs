//! A student's replies and trials. A prediction is kept once the run starts, and judged once the run reaches its time.

use super::{Question, Session, undo_stack::ChangeScope};
use crate::{
    preset::{MAX_TRIALS, QuestionSpec, TrialColumn},
    schema::{Hidden, Row, Series, numbers, seconds},
    simulation::Parameter,
};

impl Session {
    pub fn questions(&self) -> &[QuestionSpec] {
        &self.preset().worksheet.questions
    }

    /// It is unsaved work, but no step to undo: undo must not take a prediction back.
    pub fn set_reply(&mut self, index: usize, reply: String) {
        let was_revealed = self.revealed_slides.contains(&self.document.slides[self.slide].id);
        let question = &mut self.preset_mut().worksheet.questions[index];
        question.after_reveal |= was_revealed && question.answer.is_some() && question.first_reply.is_none();
        question.reply = reply;
        if !question.has_reply() {
            *question = QuestionSpec { outcome: question.outcome, ..question.without_reply() };
        }
        if !self.document.has_replies() {
            self.document.clear_replies();
        }
    }

    /// Whether a question has a number for a reply, and no verdict yet.
    pub fn awaits_verdict(&self, index: usize) -> bool {
        let question = &self.questions()[index];
        let is_number = || self.read_reply(index, question.prediction()).is_ok();
        question.answer.is_some() && !question.checked && is_number()
    }

    /// Whether the run has to go on before those replies, or else any that are still to come, can be judged.
    pub fn verdicts_need_a_run(&self) -> bool {
        let all = 0..self.questions().len();
        let any_awaits = all.clone().any(|index| self.awaits_verdict(index));
        let is_open =
            |index: usize| self.questions()[index].answer.is_some() && !self.questions()[index].checked;
        let mut due =
            all.filter(|&index| if any_awaits { self.awaits_verdict(index) } else { is_open(index) });
        due.any(|index| !self.has_reached(index))
    }

    pub(super) fn has_reached(&self, index: usize) -> bool {
        self.questions()[index].step(self.presentation()).is_some_and(|step| step <= self.simulation.end())
    }

    pub fn check_replies(&mut self) {
        self.keep_predictions();
        if self.verdicts_need_a_run() {
            self.play();
        }
    }

    /// Words count as a prediction only before the run. After it they explain, and may be changed freely.
    pub(super) fn keep_predictions(&mut self) {
        for index in 0..self.questions().len() {
            let question = &self.questions()[index];
            let is_foretold = question.answer.is_none() && question.has_reply() && self.simulation.end() == 0;
            if is_foretold || self.awaits_verdict(index) {
                let question = &mut self.preset_mut().worksheet.questions[index];
                question.first_reply = Some(question.prediction().to_owned());
            }
        }
    }

    pub fn has_hidden_values(&self) -> bool {
        !self.to_hide.0.is_empty()
    }

    /// Whether a slide's hidden values have been shown, by Reveal or by its last verdict.
    pub fn was_revealed(&self, slide: usize) -> bool {
        let slide = &self.document.slides[slide];
        self.revealed_slides.contains(&slide.id) || slide.preset.worksheet.is_checked()
    }

    /// An answer such as `B.vx` hides what the run makes of that value. How it starts is given, unless that is asked.
    pub fn hides_start_of(&self, series: &Series) -> bool {
        let asks_of_start =
            |it: &QuestionSpec| it.answer.is_some() && it.step(self.presentation()) == Some(0);
        self.view.hidden.covers(series)
            && (Hidden(self.presentation().hidden.clone()).covers(series)
                || self.questions().iter().any(asks_of_start))
    }

    /// Shows the hidden values, or hides them again.
    pub fn toggle_hidden(&mut self) {
        if self.view.hidden.0.is_empty() {
            return self.view.hidden = self.to_hide.clone();
        }
        self.keep_predictions();
        self.revealed_slides.insert(self.document.slides[self.slide].id);
        self.view.hidden = Hidden::default();
    }

    /// Empties every slide's replies and trials, so that the file can be handed out.
    pub fn clear_replies(&mut self) {
        if self.has_built() {
            return self.ask_then(Question::Built, Self::clear_replies);
        }
        self.revealed_slides.clear();
        self.edit_slides(ChangeScope::Replies, |document, open| {
            document.clear_replies();
            open
        });
    }

    /// `None` removes it, and the place after the last adds one. An answer needs a time, so a slide that has none
    /// is made to open paused, and to stop where its run now stands.
    pub fn set_question(&mut self, index: usize, question: Option<QuestionSpec>) -> Result<(), String> {
        const USUAL_SECONDS: f64 = 2.0;
        let stop = Some(seconds(self.simulation.now())).filter(|&now| now > 0.0 && !self.is_playing());
        self.edit("question", |preset| {
            let presentation = &mut preset.presentation;
            if question.as_ref().is_some_and(|it| it.answer.is_some() && it.step(presentation).is_none()) {
                let stop = numbers::round(stop.unwrap_or(USUAL_SECONDS), 6).value;
                (presentation.paused, presentation.pause_at) = (true, Some(stop));
            }
            let questions = &mut preset.worksheet.questions;
            questions.splice(index..questions.len().min(index + 1), question);
        })
    }

    /// Makes the slide as it stands the one that its questions are about, as its author's changes do.
    pub fn redraft_slide(&mut self) {
        self.document.slides[self.slide].as_set = None;
    }

    /// What a column of the trials holds, and its value now. What students may change is noted as it was set, unless
    /// it is what they are to find.
    pub fn trial_reading(&self, key: &str) -> Option<(Series, Option<f64>)> {
        let parameter = self.parameters.iter().find(|parameter| parameter.series.key() == key);
        let column = self.simulation.columns().iter().position(|series| series.key() == key);
        let is_given =
            |it: &Parameter| self.is_listed_control(it) && !self.to_hide.0.contains(&it.series.key());
        if let Some(parameter) = parameter.filter(|it| column.is_none() || is_given(it)) {
            return Some((parameter.series.clone(), self.parameter_value(parameter, &self.constants())));
        }
        let mut row = Row::default();
        self.simulation.state().sample(&mut row);
        column.map(|column| (self.simulation.columns()[column].clone(), row.values.get(column).copied()))
    }

    pub fn has_room_for_a_trial(&self) -> bool {
        self.preset().worksheet.trials.iter().all(|column| column.values.len() < MAX_TRIALS)
    }

    /// Adds a row with the values that the run has now.
    pub fn note_trial(&mut self) -> Result<(), String> {
        const DIGITS: usize = 4;
        let mut trials = self.preset().worksheet.trials.clone();
        let rows = TrialColumn::rows(&trials).len();
        for TrialColumn { column, values } in &mut trials {
            let value = self.trial_reading(column).and_then(|(_, value)| value).filter(|it| it.is_finite());
            values.resize(rows, String::new());
            values.push(value.map(|it| numbers::round(it, DIGITS).value.to_string()).unwrap_or_default());
        }
        self.end_gesture();
        self.edit("trial", |preset| preset.worksheet.trials = trials)
    }

    pub fn remove_trial(&mut self, row: usize) -> Result<(), String> {
        self.end_gesture();
        self.edit("trial", |preset| {
            let columns = preset.worksheet.trials.iter_mut().filter(|column| row < column.values.len());
            columns.for_each(|column| _ = column.values.remove(row));
        })
    }
}

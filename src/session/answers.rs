//! Works out the open slide's answers beside its run, a frame's share at a time.
//!
//! A question is about the slide as it was set. So its answer comes from a run of its own, which no slider touches.

use super::{Session, answer_runs::AnswerRuns, tick::STEP_BUDGET};
use crate::{
    formula::read_number,
    platform::clock::Stopwatch,
    preset::{AnswerRun, QuestionSpec, Solution},
    schema::Hidden,
};

impl Session {
    pub fn answer_unit(&self, index: usize) -> &str {
        self.answers.as_ref().and_then(|runs| runs.as_set.units.get(index)).map_or("", String::as_str)
    }

    pub fn read_reply(&self, index: usize, reply: &str) -> Result<f64, String> {
        read_number(reply, self.answer_unit(index))
    }

    /// The answer to a question, once it may be seen: after its verdict, or after the run and Reveal.
    pub fn solution(&self, index: usize) -> Option<Solution> {
        let runs =
            self.answers.as_ref().filter(|runs| index < runs.asked.0.len() && self.shows_answer(index))?;
        runs.as_set.solution(index, &self.questions()[index])
    }

    /// What the run on screen gave in its place, if that reads otherwise.
    pub fn changed_solution(&self, index: usize) -> Option<Solution> {
        let (solution, runs) = (self.solution(index)?, self.answers.as_ref()?);
        let own = runs.as_changed.as_ref().unwrap_or(&runs.as_set).solutions[index].clone();
        own.filter(|own| self.has_reached(index) && own.differs_from(&solution))
    }

    /// Whether the run on screen has changes, and what they make of the answer is not yet known.
    pub fn has_untried_changes(&self, index: usize) -> bool {
        let changed = self.answers.as_ref().and_then(|runs| runs.as_changed.as_ref());
        changed.is_some_and(|run| run.awaits(index) || !self.has_reached(index))
    }

    /// Whether a reply cannot be judged, because the run halts before its time or the formula has no value then.
    pub fn lacks_answer(&self, index: usize) -> bool {
        let question = &self.questions()[index];
        let runs =
            self.answers.as_ref().filter(|runs| index < runs.asked.0.len() && question.answer.is_some());
        runs.is_some_and(|runs| !runs.as_set.awaits(index) && runs.as_set.solution(index, question).is_none())
    }

    fn shows_answer(&self, index: usize) -> bool {
        let is_revealed = self.has_hidden_values() && self.view.hidden.0.is_empty();
        self.questions()[index].checked || is_revealed && self.has_reached(index)
    }

    pub(super) fn work_out_answers(&mut self) {
        let Some(mut runs) = self.current_answer_runs() else { return };
        let (count, slide) = (self.questions().len(), &self.document.slides[self.slide]);
        let is_shown = (0..count).any(|index| self.shows_answer(index));
        // Once a student's changes are saved, the file no longer tells how the slide was set.
        let is_changed_copy = slide.preset.setup != *slide.setup_as_set() && self.document.has_replies();
        let keeps_outcomes = is_changed_copy || self.questions().iter().any(QuestionSpec::has_reply);

        let own = is_shown.then(|| self.simulation.recording()).filter(|own| own != runs.as_set.setup());
        if own.as_ref() != runs.as_changed.as_ref().map(AnswerRun::setup) {
            runs.as_changed = own.map(|own| AnswerRun::new(self.preset(), own));
        }
        let (began, as_set) = (Stopwatch::start(), (is_shown || keeps_outcomes).then_some(&mut runs.as_set));
        runs.is_busy = false;
        for run in as_set.into_iter().chain(&mut runs.as_changed) {
            while !run.is_done() && began.elapsed() < STEP_BUDGET {
                run.step();
            }
            runs.is_busy |= !run.is_done();
        }
        // Opening a file that has replies is no change to it.
        if keeps_outcomes && self.document != self.saved {
            for (question, solution) in
                self.preset_mut().worksheet.questions.iter_mut().zip(&runs.as_set.solutions)
            {
                question.outcome = question.outcome.or(solution.as_ref().map(|solution| solution.value));
            }
        }
        self.answers = Some(runs);
        self.give_verdicts();
    }

    /// Takes the runs, or starts them anew if what they were started for has changed.
    fn current_answer_runs(&mut self) -> Option<AnswerRuns> {
        let earlier = self.answers.take();
        if self.questions().iter().all(|question| question.answer.is_none()) {
            return None;
        }
        let asked = (
            self.questions().iter().map(QuestionSpec::without_reply).collect(),
            self.presentation().pause_at,
        );
        let setup = self.document.slides[self.slide].setup_as_set();
        earlier.filter(|runs| runs.asked == asked && runs.as_set.setup() == setup).or_else(|| {
            let as_set = AnswerRun::new(self.preset(), setup.clone());
            Some(AnswerRuns { asked, as_set, as_changed: None, is_busy: false })
        })
    }

    /// The last verdict reveals what was hidden.
    fn give_verdicts(&mut self) {
        for index in 0..self.questions().len() {
            let question = &self.questions()[index];
            let has_answer =
                self.answers.as_ref().is_some_and(|runs| runs.as_set.solution(index, question).is_some());
            if !question.checked && question.first_reply.is_some() && has_answer && self.has_reached(index) {
                self.preset_mut().worksheet.questions[index].checked = true;
                if self.preset().worksheet.is_checked() {
                    self.view.hidden = Hidden::default();
                }
            }
        }
    }
}

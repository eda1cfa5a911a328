//! Holding a change back until the person has said what becomes of the work that it would drop.

use super::{Answer, Notice, Question, Retry, Session, undo_stack::ChangeScope};

impl Session {
    /// The question that the last change raised, if any. Dropping it cancels that change.
    pub fn take_question(&mut self) -> Option<(Question, Retry)> {
        self.question.take()
    }

    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    pub(super) fn ask(
        &mut self,
        question: Question,
        retry: impl FnOnce(&mut Self) -> Result<(), String> + Send + 'static,
    ) {
        self.question = Some((question, Box::new(retry)));
    }

    /// The same, for a change that cannot be refused.
    pub(super) fn ask_then(&mut self, question: Question, retry: impl FnOnce(&mut Self) + Send + 'static) {
        self.ask(question, |session| {
            retry(session);
            Ok(())
        });
    }

    /// What must be settled before the document is what is on screen.
    pub fn question_before_saving(&self) -> Option<Question> {
        let is_rewound = || self.shown_constants() != self.preset().setup.constants;
        self.has_built().then_some(Question::Built).or_else(|| is_rewound().then_some(Question::Rewound))
    }

    pub fn answer(&mut self, answer: Answer) {
        self.end_gesture();
        match answer {
            Answer::KeepBuilt => self.keep_built(),
            Answer::DiscardBuilt => self.discard_built(),
            Answer::LatestConstants => self.set_constants(&self.preset().setup.constants.clone()),
            Answer::ShownConstants => {
                self.push_undo("constants", ChangeScope::Preset);
                self.set_constants(&self.shown_constants());
            }
        }
        self.end_gesture();
    }

    /// Settles, from now on, each constant that the screen and the document disagree about.
    fn set_constants(&mut self, values: &[f64]) {
        for (constant, shown) in self.shown_constants().into_iter().enumerate() {
            if shown != self.preset().setup.constants[constant] {
                self.set_constant(constant, values[constant]);
            }
        }
    }
}

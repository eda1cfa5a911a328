//! Asks which of two things to keep, when a save or a change cannot keep both.

use egui::Ui;

use super::layout::answer_buttons;
use crate::{
    app::request::Request,
    session::{Answer, Question},
};

pub struct QuestionDialog {
    pub question: Question,
    /// What was held back for the answer.
    pub then: Request,
}

impl QuestionDialog {
    pub fn ui(self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        let (heading, text) = match self.question {
            Question::Built => (
                "Keep what you built?",
                "What you added or moved during this run is not part of the starting scene. Keep it, and the scene \
                 starts from what is on screen now. Discard it, and the scene starts as it did before.",
            ),
            Question::Rewound => (
                "Which values do you want to keep?",
                "You have rewound to before you changed a constant, so the sliders do not show your latest values.",
            ),
        };
        ui.heading(heading);
        ui.label(text);
        let [first, second] = self.question.answers().map(|answer| (Some(answer), label(answer)));
        match answer_buttons(ui, &[first, second, (None, "Cancel")]) {
            Some(Some(answer)) => requests.extend([Request::Answer(answer), self.then]),
            Some(None) => {}
            None => return Some(self),
        }
        None
    }
}

fn label(answer: Answer) -> &'static str {
    match answer {
        Answer::KeepBuilt => "Keep it",
        Answer::DiscardBuilt => "Discard it",
        Answer::LatestConstants => "My latest values",
        Answer::ShownConstants => "The values on screen",
    }
}

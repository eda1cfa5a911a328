//! The runs that a slide's answers come from.

use crate::preset::{AnswerRun, QuestionSpec};

pub struct AnswerRuns {
    /// The questions without their replies, and `pause_at`.
    pub asked: (Vec<QuestionSpec>, Option<f64>),
    pub as_set: AnswerRun,
    /// Of the run on screen, if that differs and an answer is shown.
    pub as_changed: Option<AnswerRun>,
    /// Whether the last frame left work undone.
    pub is_busy: bool,
}

//! How a game stands.

use crate::schema::Quantity;

/// From this the workbench shows the start, pause and game-over cards and keeps the record.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub phase: Phase,
    pub score: Score,
    /// Another result that has a record of its own.
    pub second_score: Option<Score>,
    /// Whether the score as it now is can stand as a record: the game is won or over, or a lap is complete.
    pub counts: bool,
}

impl Game {
    pub fn new(phase: Phase, score: Score, counts: bool) -> Self {
        Self { phase, score, second_score: None, counts }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// Waiting for the first input, with a line on what to do.
    Ready(&'static str),
    Playing,
    /// Ended, with a headline.
    Over(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub quantity: Quantity,
    pub value: f64,
    pub lower_is_better: bool,
    pub record: RecordName,
}

/// Tells a scene's records apart. A score with a new meaning needs a new suffix, or stored records would be misread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordName {
    /// Follows the scene's name where the record is stored.
    pub suffix: &'static str,
    pub label: &'static str,
}

impl Score {
    const USUAL_RECORD: RecordName = RecordName { suffix: "", label: "Record" };

    pub fn kept_as(self, suffix: &'static str, label: &'static str) -> Self {
        Self { record: RecordName { suffix, label }, ..self }
    }

    pub fn high_wins(quantity: Quantity, value: impl Into<f64>) -> Self {
        Self { quantity, value: value.into(), lower_is_better: false, record: Self::USUAL_RECORD }
    }

    pub fn low_wins(quantity: Quantity, value: impl Into<f64>) -> Self {
        Self { quantity, value: value.into(), lower_is_better: true, record: Self::USUAL_RECORD }
    }
}

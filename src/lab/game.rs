//! How a game stands.

use crate::schema::Quantity;

/// From this the workbench shows the start, pause and game-over cards and keeps the record.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub phase: Phase,
    pub score: Score,
    /// Whether the score as it now is can stand as a record: the game is won or over, or a lap is complete.
    pub counts: bool,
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
}

impl Score {
    pub fn high_wins(quantity: Quantity, value: impl Into<f64>) -> Self {
        Self { quantity, value: value.into(), lower_is_better: false }
    }

    pub fn low_wins(quantity: Quantity, value: impl Into<f64>) -> Self {
        Self { quantity, value: value.into(), lower_is_better: true }
    }
}

//! How a game stands, and how it deals another.

use std::sync::Arc;

use super::{Lab, Quantity};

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

/// What a game started from, kept so that playing again can deal a new one.
#[derive(Clone)]
pub struct Origin<Scene> {
    pub scene: Arc<Scene>,
    pub seed: u64,
}

/// The key of the action that answers with `Origin::deal`. A game that has no chance in it needs none.
pub const NEW_GAME: &str = "new_game";

impl<Scene: Clone> Origin<Scene> {
    pub fn new(scene: &Scene, seed: u64) -> Self {
        Self { scene: Arc::new(scene.clone()), seed }
    }

    /// The same scene, with other luck for each number.
    pub fn deal<L: Lab<Scene = Scene>>(&self, k: &L::Constants, number: f64) -> L {
        /// Odd and large, so that the games of one seed are not those of the next.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        L::start(&self.scene, k, self.seed.wrapping_add(STRIDE.wrapping_mul(number as u64)))
    }
}

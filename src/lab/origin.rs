//! Starting a game again with another seed.

use std::sync::Arc;

use super::Lab;

/// What a game started from, kept so that playing again can start it with another seed.
#[derive(Clone)]
pub struct Origin<Scene> {
    pub scene: Arc<Scene>,
    pub seed: u64,
}

/// The key of the action that calls `Origin::new_game`. A game without randomness needs none.
pub const NEW_GAME: &str = "new_game";

impl<Scene: Clone> Origin<Scene> {
    pub fn new(scene: &Scene, seed: u64) -> Self {
        Self { scene: Arc::new(scene.clone()), seed }
    }

    /// The same scene, with a different seed for each number.
    pub fn new_game<L: Lab<Scene = Scene>>(&self, k: &L::Constants, number: f64) -> L {
        /// Odd and large, so that the games of one seed are not those of the next.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        L::start(&self.scene, k, self.seed.wrapping_add(STRIDE.wrapping_mul(number as u64)))
    }
}

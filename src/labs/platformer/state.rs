//! The state of a game, and the actions that change it.

use super::{
    autoplay::PlatformerAutoplay,
    world::{GameWorld, PlatformerInput},
};
use crate::{
    lab::{Origin, actions, resume},
    labs::arcade::Shard,
};

actions!(pub enum PlatformerAction {
    /// Holds the controls as the pointer does: `steering` from −1 to 1, and `jump` 0 or 1.
    Lead { steering, jump } = "lead";
    /// Lets go of them.
    LetGo = "let_go";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other monsters.
    NewGame { number } = "new_game";
});

/// How long debris stays in view, in seconds.
pub const SHARD_LIFE: f64 = 0.7;

#[derive(Clone)]
pub struct Platformer {
    pub(super) origin: Origin<Self>,
    pub(super) world: GameWorld,
    pub(super) autoplay: PlatformerAutoplay,
    /// What the pointer asks for, while it is held.
    pub(super) pointer_input: Option<PlatformerInput>,
    pub(super) shards: Vec<Shard>,
    pub(super) steps: u64,
}

resume!(Platformer { origin, world, autoplay, pointer_input, shards, steps });

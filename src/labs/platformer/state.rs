//! The state of a game, and the actions that change it.

use std::sync::Arc;

use glam::IVec2;

use super::{
    PlatformerConstants,
    autoplay::PlatformerAutoplay,
    level::{PlatformerScene, TileMap},
    world::{GameWorld, LevelOutcome, PlatformerInput},
};
use crate::{
    lab::{Origin, actions, resume},
    labs::arcade::Shard,
    schema::seconds,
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
    pub(super) scene: Arc<PlatformerScene>,
    /// Each as it was drawn. The world has the one being played.
    pub(super) levels: Arc<[TileMap]>,
    /// Counted from 0.
    pub(super) level: usize,
    /// With the present one.
    pub(super) lives: u32,
    /// The level's own start, which a snapshot's map moves to the player.
    pub(super) respawn: IVec2,
    /// Steps since a level was won or a life lost, while the game is to go on.
    pub(super) interlude: u64,
}

resume!(Platformer {
    origin, world, autoplay, pointer_input, shards, steps, level, lives in 0..=99, respawn, interlude,
} from_scene { scene, levels } if |lab| lab.level < lab.levels.len(), then Self::load_level);

impl Platformer {
    /// In seconds.
    pub(super) const INTERLUDE: f64 = 1.4;

    fn load_level(&mut self) {
        self.world.level = self.levels[self.level].clone();
    }

    /// How the whole game ended: at the last flag, or with the last life.
    pub(super) fn outcome(&self) -> Option<LevelOutcome> {
        self.world.outcome.filter(|outcome| match outcome {
            LevelOutcome::Won => self.level + 1 == self.levels.len(),
            LevelOutcome::Caught | LevelOutcome::Fell => self.lives <= 1,
        })
    }

    /// A life is gone from the moment that it is lost.
    pub(super) fn lives_left(&self) -> u32 {
        self.lives.saturating_sub(self.world.outcome.is_some_and(|it| it != LevelOutcome::Won).into())
    }

    /// Takes one step of the wait before the next level, or before another try at this one.
    pub(super) fn wait_to_go_on(&mut self, k: &PlatformerConstants) {
        self.interlude += 1;
        if seconds(self.interlude) < Self::INTERLUDE {
            return;
        }
        self.lives = self.lives_left();
        if self.world.outcome == Some(LevelOutcome::Won) {
            self.level += 1;
            self.load_level();
            self.respawn = self.world.level.start;
        }
        self.world.begin_at(k, self.respawn);
        (self.interlude, self.autoplay) = (0, PlatformerAutoplay::default());
    }
}

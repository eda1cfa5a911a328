//! Plays by trying moves on copies of the world, depth first, until one line of them gets well ahead alive.

use std::collections::BTreeSet;

use super::{
    PlatformerConstants,
    world::{GameWorld, LevelOutcome, PlatformerInput},
};
use crate::{formula::Probe, lab::saved};

/// Keys held for a time, in steps. A move lasts until the player stands again.
#[derive(Clone, Copy)]
pub struct Move {
    steering: f64,
    steer_from: u32,
    steer_until: u32,
    jump_for: u32,
}

saved!(Move { steering in -1..=1, steer_from, steer_until, jump_for });

const SHORTEST: u32 = 12;
const LONGEST: u32 = 360;

const fn step(steering: f64, steer_until: u32) -> Move {
    Move { steering, steer_from: 0, steer_until, jump_for: 0 }
}

const fn jump(jump_for: u32, steer_from: u32, steer_until: u32) -> Move {
    Move { steering: 1.0, steer_from, steer_until, jump_for }
}

/// In the order in which they are tried.
const MOVES: [Move; 7] = [
    step(1.0, LONGEST),
    jump(14, 0, LONGEST),
    jump(LONGEST, 0, LONGEST),
    jump(LONGEST, 0, 50),
    jump(LONGEST, 30, LONGEST),
    jump(LONGEST, 0, 0),
    step(-1.0, SHORTEST),
];

impl Move {
    /// The jump key is up for the first step, so that it can go down again.
    fn controls(self, age: u32) -> PlatformerInput {
        let steers = (self.steer_from..self.steer_until).contains(&age);
        PlatformerInput {
            steering: if steers { self.steering } else { 0.0 },
            jump: (1..=self.jump_for).contains(&age),
        }
    }

    fn is_over(self, age: u32, world: &GameWorld) -> bool {
        world.outcome.is_some() || age >= LONGEST || age >= SHORTEST && world.player.grounded
    }
}

#[derive(Clone, Default)]
pub struct PlatformerAutoplay {
    /// The move under way, and its age.
    under_way: Option<(Move, u32)>,
}

saved!(PlatformerAutoplay { under_way });

impl PlatformerAutoplay {
    pub fn controls(&mut self, k: &PlatformerConstants, world: &GameWorld) -> PlatformerInput {
        let going_on = self.under_way.filter(|&(chosen, age)| !chosen.is_over(age, world));
        let (chosen, age) = going_on.unwrap_or_else(|| (choose(k, world), 0));
        self.under_way = Some((chosen, age + 1));
        chosen.controls(age)
    }
}

struct MoveSearch<'a> {
    k: &'a PlatformerConstants,
    goal: f64,
    /// Places that have been tried, to a quarter of a tile.
    seen: BTreeSet<[i32; 2]>,
    moves_left: u32,
}

fn choose(k: &PlatformerConstants, world: &GameWorld) -> Move {
    /// In tiles.
    const HORIZON: f64 = 5.0;
    let goal = world.player.shape.centre.x + HORIZON * k.cell;
    let mut search = MoveSearch { k, goal, seen: BTreeSet::new(), moves_left: 100 };
    search.is_new(world);
    search.best(world).0
}

impl MoveSearch<'_> {
    fn is_new(&mut self, world: &GameWorld) -> bool {
        let grain = (self.k.cell / 4.0).min(self.k.run_speed / 40.0);
        self.seen.insert((world.player.shape.centre / grain).floor().as_ivec2().to_array())
    }

    /// The best first move, and how far it leads. With none that survives, the player stands still.
    fn best(&mut self, world: &GameWorld) -> (Move, f64) {
        let mut best = (step(0.0, 0), f64::NEG_INFINITY);
        for candidate in MOVES {
            if self.moves_left == 0 || best.1 >= self.goal {
                break;
            }
            self.moves_left -= 1;
            let (mut after, mut age) = (world.clone(), 0);
            while !candidate.is_over(age, &after) {
                after.advance(self.k, candidate.controls(age), Probe::OFF);
                age += 1;
            }
            let x = after.player.shape.centre.x;
            let reached = match after.outcome {
                Some(LevelOutcome::Won) => f64::INFINITY,
                None if x >= self.goal => x,
                None if self.is_new(&after) => self.best(&after).1.max(x),
                _ => continue,
            };
            if reached > best.1 {
                best = (candidate, reached);
            }
        }
        best
    }
}

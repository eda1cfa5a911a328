//! The rules. A world is cheap to copy, so that autoplay can try its moves on one.

use glam::{DVec2, IVec2, dvec2};

use super::{
    PlatformerConstants, formulas,
    level::{TileKind, TileMap, cell_at},
};
use crate::{
    formula::{Probe, math::mix},
    geometry::{Rect, cells_between, contact::rect_rect},
    lab::{Random, Stream, resume, saved, saved_enum},
    schema::{DT, seconds, step_at},
};

/// What the player asks for in one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PlatformerInput {
    /// From −1 to 1.
    pub steering: f64,
    pub jump: bool,
}

saved!(PlatformerInput { steering in -1..=1, jump });

#[derive(Clone, Copy)]
pub struct Actor {
    pub shape: Rect,
    pub velocity: DVec2,
    /// Its centre a step ago.
    pub previous: DVec2,
    pub grounded: bool,
    /// −1 or 1.
    pub facing: f64,
}

saved!(Actor {
    shape in -1e7..=1e7, velocity in -1e5..=1e5, previous in -1e7..=1e7, grounded, facing in -1..=1,
} if |actor| actor.shape.half_size.max_element() <= 64.0);

impl Actor {
    fn standing(k: &PlatformerConstants, cell: IVec2, size: DVec2, facing: f64) -> Self {
        let centre = (cell.as_dvec2() + dvec2(0.5, 0.0)) * k.cell + dvec2(0.0, size.y / 2.0);
        Self {
            shape: Rect { centre, half_size: size / 2.0 },
            velocity: DVec2::ZERO,
            previous: centre,
            grounded: false,
            facing,
        }
    }

    /// Its centre between the last two steps.
    pub fn centre_at(&self, blend: f64) -> DVec2 {
        mix(self.previous, self.shape.centre, blend)
    }

    /// Moves across and then up or down. Returns whether it met a wall, and the tile that it met from below.
    fn move_and_collide(
        &mut self,
        k: &PlatformerConstants,
        level: &TileMap,
        probe: Probe,
    ) -> (bool, Option<IVec2>) {
        self.previous = self.shape.centre;
        let wall = level.slide(k, &mut self.shape, 0, self.velocity.x * DT);
        let rise = formulas::rise(probe, k, self.velocity.y);
        self.velocity.y = formulas::next_fall(probe, k, self.velocity.y);
        let flat = level.slide(k, &mut self.shape, 1, rise);
        self.velocity = DVec2::select([wall.is_some(), flat.is_some()].into(), DVec2::ZERO, self.velocity);
        self.grounded = flat.is_some() && rise < 0.0;
        (wall.is_some(), flat.filter(|_| rise > 0.0))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LevelOutcome {
    Won,
    Caught,
    Fell,
}

saved_enum!(LevelOutcome { Won = "won", Caught = "caught", Fell = "fell" });

/// Something that was broken, collected or stomped in a step, and where.
pub enum Destroyed {
    Brick(IVec2),
    Coin(IVec2),
    Monster(DVec2),
}

#[derive(Clone)]
pub struct GameWorld {
    pub level: TileMap,
    pub player: Actor,
    pub monsters: Vec<Actor>,
    pub outcome: Option<LevelOutcome>,
    /// Played since the first move, over all levels.
    pub steps: u64,
    pub coins: u32,
    pub stomped: u32,
    /// Steps, for coyote time and for jump buffering. A jump clears both.
    last_grounded: Option<u64>,
    last_jump_press: Option<u64>,
    jump_held: bool,
    /// Whether the player is rising from a jump, which letting go cuts short.
    jumping: bool,
    random: Random,
}

resume!(GameWorld {
    player, monsters, outcome, steps, coins, stomped, last_grounded, last_jump_press, jump_held, jumping, random,
} from_scene { level });

impl GameWorld {
    /// New monsters come one at a time, this many seconds apart.
    const SPAWN_GAP: f64 = 0.25;

    pub fn new(k: &PlatformerConstants, level: TileMap, seed: u64) -> Self {
        let random = Random::new(seed, Stream::Rules);
        let mut world = Self {
            player: Actor::standing(k, level.start, DVec2::ZERO, 1.0),
            level,
            monsters: Vec::new(),
            outcome: None,
            steps: 0,
            coins: 0,
            stomped: 0,
            last_grounded: None,
            last_jump_press: None,
            jump_held: false,
            jumping: false,
            random,
        };
        world.begin_at(k, world.level.start);
        world
    }

    /// Stands the player in a cell, with new monsters ahead. The clock and the counts go on.
    pub fn begin_at(&mut self, k: &PlatformerConstants, cell: IVec2) {
        self.player = Actor::standing(k, cell, dvec2(k.player_width, k.player_height), 1.0);
        self.player.grounded = self.level.tile(cell - IVec2::Y).is_solid();
        (self.outcome, self.last_grounded, self.last_jump_press, self.jumping) = (None, None, None, false);
        self.monsters.clear();
        (0..k.monsters).for_each(|_| self.try_spawn_monster(k));
    }

    pub fn advance(
        &mut self,
        k: &PlatformerConstants,
        controls: PlatformerInput,
        probe: Probe,
    ) -> Vec<Destroyed> {
        let mut destroyed = Vec::new();
        self.steps += 1;
        self.apply_input(k, controls, probe);
        if let (_, Some(cell)) = self.player.move_and_collide(k, &self.level, probe)
            && self.level.tile(cell) == TileKind::Brick
        {
            self.level.remove(cell);
            destroyed.push(Destroyed::Brick(cell));
        }
        self.collect(k, &mut destroyed);
        self.walk_monsters(k);
        self.collide_with_monsters(k, probe, &mut destroyed);
        if self.player.shape.max().y < 0.0 {
            self.outcome.get_or_insert(LevelOutcome::Fell);
        } else if self.player.shape.max().x >= f64::from(self.level.size().x) * k.cell {
            self.outcome.get_or_insert(LevelOutcome::Won);
        }
        destroyed
    }

    fn apply_input(
        &mut self,
        k: &PlatformerConstants,
        PlatformerInput { steering, jump }: PlatformerInput,
        probe: Probe,
    ) {
        let (player, now) = (&mut self.player, self.steps);
        player.velocity.x = formulas::next_run(probe, k, player.velocity.x, steering);
        if steering != 0.0 {
            player.facing = steering.signum();
        }
        if player.grounded {
            self.last_grounded = Some(now);
        }
        if !std::mem::replace(&mut self.jump_held, jump) && jump {
            self.last_jump_press = Some(now);
        }
        let is_recent =
            |step: Option<u64>| step.is_some_and(|step| seconds(now.saturating_sub(step)) <= k.grace);
        if is_recent(self.last_grounded) && is_recent(self.last_jump_press) {
            (player.velocity.y, self.last_grounded, self.last_jump_press, self.jumping) =
                (k.jump_speed, None, None, true);
        }
        if self.jumping && !jump {
            (player.velocity.y, self.jumping) = (player.velocity.y.min(k.jump_cut * k.jump_speed), false);
        }
    }

    fn collect(&mut self, k: &PlatformerConstants, destroyed: &mut Vec<Destroyed>) {
        let shape = self.player.shape;
        let [low, high] = [shape.min(), shape.max() - 1e-4].map(|corner| cell_at(k, corner, Probe::OFF));
        for cell in cells_between(low, high) {
            if self.level.tile(cell) == TileKind::Coin {
                self.level.remove(cell);
                self.coins += 1;
                destroyed.push(Destroyed::Coin(cell));
            }
        }
    }

    fn walk_monsters(&mut self, k: &PlatformerConstants) {
        for monster in &mut self.monsters {
            monster.velocity.x = monster.facing * k.monster_speed;
            if monster.move_and_collide(k, &self.level, Probe::OFF).0 {
                monster.facing = -monster.facing;
            }
        }
        let here = self.player.shape.centre.x;
        self.monsters
            .retain(|it| (it.shape.centre.x - here).abs() <= k.monster_range && it.shape.max().y > 0.0);
        if self.steps.is_multiple_of(step_at(Self::SPAWN_GAP)) {
            self.try_spawn_monster(k);
        }
    }

    /// Tries one place, far enough ahead to be out of sight at the usual zoom.
    fn try_spawn_monster(&mut self, k: &PlatformerConstants) {
        if self.monsters.len() >= k.monsters as usize {
            return;
        }
        let ahead = self.player.shape.centre + DVec2::X * k.monster_range * self.random.between(0.7, 0.95);
        let standing_cell = self.level.standing_cell(cell_at(k, ahead, Probe::OFF).x);
        let newcomer = standing_cell.map(|cell| Actor::standing(k, cell, DVec2::splat(k.monster_size), -1.0));
        let has_room = |new: &Actor| {
            self.monsters.iter().all(|it| it.shape.centre.distance(new.shape.centre) > 3.0 * k.monster_size)
        };
        self.monsters.extend(newcomer.filter(has_room));
    }

    fn collide_with_monsters(
        &mut self,
        k: &PlatformerConstants,
        probe: Probe,
        destroyed: &mut Vec<Destroyed>,
    ) {
        let player = self.player;
        let (feet, feet_before) = (player.shape.min().y, player.previous.y - player.shape.half_size.y);
        // The whole of this step's fall counts, so that no speed drops through a monster.
        let swept = Rect::from_corners(
            player.shape.min(),
            player.shape.max() + DVec2::Y * (feet_before - feet).max(0.0),
        );
        self.monsters.retain(|monster| {
            if rect_rect(Probe::OFF, swept, monster.shape).is_none() {
                return true;
            }
            rect_rect(probe, swept, monster.shape);
            let landed =
                formulas::stomp(probe, feet, feet_before, monster.previous.y + monster.shape.half_size.y);
            if landed {
                (self.player.velocity.y, self.jumping) = (k.stomp_speed, false);
                self.stomped += 1;
                destroyed.push(Destroyed::Monster(monster.shape.centre));
            } else {
                self.outcome = Some(LevelOutcome::Caught);
            }
            !landed
        });
    }
}

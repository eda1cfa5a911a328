//! A side-scroller on a tile map.

mod animation;
mod autoplay;
mod camera;
mod constants;
mod formulas;
mod import;
mod level;
mod overlay;
mod palette;
mod picture;
mod pointer;
mod series;
mod sprites;
mod state;
mod tools;
mod world;

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};

pub use self::state::{Platformer, PlatformerAction};
use self::{
    autoplay::PlatformerAutoplay,
    constants::PlatformerConstants,
    formulas::{frame, vx, vy},
    level::{PlatformerScene, TILES, TileKind, cell_at},
    series::{coins, height, lives, lost, monsters_near, stomped, time_taken, won, x},
    state::SHARD_LIFE,
    world::{Destroyed, GameWorld, LevelOutcome, PlatformerInput},
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::{Probe, math::clamp},
    geometry::Rect,
    lab::{Button, Buttons, Fault, Game, Import, Info, Intent, Lab, Origin, Phase, Score},
    labs::arcade::Shard,
    schema::{Row, seconds, toy},
};

const BUTTONS: &[Button] = &[
    Button { key: "left", label: "Left", keys: &["Left", "A"] },
    Button { key: "jump", label: "Jump", keys: &["Space", "Up", "W"] },
    Button { key: "right", label: "Right", keys: &["Right", "D"] },
];
const LEFT: usize = 0;
const JUMP: usize = 1;
const RIGHT: usize = 2;

impl Platformer {
    fn spawn_debris(&mut self, k: &PlatformerConstants, item: Destroyed) {
        let middle = |cell: IVec2| (cell.as_dvec2() + 0.5) * k.cell;
        let (centre, size, colour) = match item {
            Destroyed::Brick(cell) => (middle(cell), 0.45 * k.cell, sprites::BRICK),
            Destroyed::Coin(cell) => (middle(cell), 0.16 * k.cell, toy::YELLOW),
            Destroyed::Monster(centre) => (centre, 0.45 * k.monster_size, sprites::MONSTER),
        };
        let corners = Rect { centre: DVec2::ZERO, half_size: DVec2::ONE }.corners();
        self.shards.extend(corners.map(|corner| Shard {
            born: seconds(self.steps),
            centre: centre + corner * size / 2.0,
            size: DVec2::splat(size),
            velocity: dvec2(110.0, 90.0) * corner + dvec2(0.0, 330.0),
            spin: -7.0 * corner.x,
            colour,
        }));
    }
}

impl Lab for Platformer {
    const INFO: Info = Info {
        id: "platformer",
        title: "Platformer",
        teaches: "Tile maps, tile collision, jump arcs and parallax",
        length_unit: "px",
        axes: "x to the right and y up, from the bottom left of the map; its last row of text is row 0",
        first_preset: "three-levels",
        sections: formulas::SECTIONS,
        formulas: &["column", "index", "apex"],
        plots: &["height", "vy"],
        buttons: BUTTONS,
        tools: tools::TOOLS,
        editing_tools: &tools::BRUSHES,
        overlays: overlay::OVERLAYS,
        ..Info::BLANK
    };
    type Constants = PlatformerConstants;
    type Scene = PlatformerScene;
    type Action = PlatformerAction;
    const IMPORT: Option<Import<Self>> = Some(Import::Map(&import::FORMAT, import::scene));

    fn check(scene: &PlatformerScene, _: &PlatformerConstants) -> Vec<Fault> {
        scene.tile_maps().err().into_iter().collect()
    }

    fn scene_size(scene: &PlatformerScene, _: &PlatformerConstants) -> f64 {
        scene.size()
    }

    fn start(scene: &PlatformerScene, k: &PlatformerConstants, seed: u64) -> Self {
        let levels = scene.tile_maps().expect("the scene was checked");
        let (origin, level) = (Origin::new(scene, seed), levels.len().min(k.start_level as usize) - 1);
        Self {
            scene: Arc::clone(&origin.scene),
            origin,
            world: GameWorld::new(k, levels[level].clone(), seed),
            respawn: levels[level].start,
            levels: levels.into(),
            level,
            lives: scene.lives,
            interlude: 0,
            autoplay: PlatformerAutoplay::default(),
            pointer_input: None,
            shards: Vec::new(),
            steps: 0,
        }
    }

    fn apply(&mut self, k: &PlatformerConstants, action: PlatformerAction) {
        match action {
            PlatformerAction::Lead { steering, jump } => {
                self.pointer_input =
                    Some(PlatformerInput { steering: clamp(steering, -1.0, 1.0), jump: jump > 0.0 });
            }
            PlatformerAction::LetGo => self.pointer_input = None,
            PlatformerAction::NewGame { number } => *self = self.origin.new_game(k, number),
        }
    }

    fn step(&mut self, k: &PlatformerConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        self.shards.retain(|shard| seconds(self.steps) - shard.born < SHARD_LIFE);
        let keys = PlatformerInput { steering: buttons.axis(LEFT, RIGHT), jump: buttons.down(JUMP) };
        let asked = if keys == PlatformerInput::default() { self.pointer_input } else { Some(keys) };
        let is_waiting = self.world.steps == 0 && asked.is_none() && !k.autoplay;
        if is_waiting || self.world.outcome.is_some() {
            let bodies = self.world.monsters.iter_mut().chain([&mut self.world.player]);
            bodies.for_each(|body| body.previous = body.shape.centre);
            if !is_waiting && self.outcome().is_none() {
                self.wait_to_go_on(k);
            }
            return;
        }
        let controls = if k.autoplay && asked.is_none() {
            self.autoplay.controls(k, &self.world)
        } else {
            self.autoplay = PlatformerAutoplay::default();
            asked.unwrap_or_default()
        };
        for item in self.world.advance(k, controls, probe) {
            self.spawn_debris(k, item);
        }
    }

    fn series(&self, k: &PlatformerConstants, row: &mut Row) {
        let (player, outcome) = (self.world.player, self.outcome());
        // Between two lives or levels, and after the last, the player is held still.
        let velocity = if self.world.outcome.is_some() { DVec2::ZERO } else { player.velocity };
        row.put(x::QUANTITY, player.shape.centre.x);
        row.put(height::QUANTITY, player.shape.min().y);
        row.put(vx::QUANTITY, velocity.x);
        row.put(vy::QUANTITY, velocity.y);
        row.put(coins::QUANTITY, self.world.coins);
        row.put(stomped::QUANTITY, self.world.stomped);
        row.put(monsters_near::QUANTITY, self.world.monsters.len() as f64);
        row.put(won::QUANTITY, outcome == Some(LevelOutcome::Won));
        row.put(lost::QUANTITY, outcome.is_some_and(|outcome| outcome != LevelOutcome::Won));
        row.put(series::level::QUANTITY, self.level as f64 + 1.0);
        row.put(lives::QUANTITY, self.lives_left());
        row.put(frame::QUANTITY, animation::frame(self, k, Probe::OFF) as f64);
    }

    fn draw(&self, k: &PlatformerConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        if self.levels.len() > 1 {
            drawing.readout(series::level::QUANTITY, self.level as f64 + 1.0);
        }
        if self.scene.lives > 1 {
            drawing.readout(lives::QUANTITY, self.lives_left());
        }
        drawing.readout(coins::QUANTITY, self.world.coins);
        drawing.readout(time_taken::QUANTITY, seconds(self.world.steps));
        drawing
    }

    fn gesture(&self, k: &PlatformerConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        pointer::handle_gesture(self, k, view, gesture)
    }

    fn snapshot(&self, k: &PlatformerConstants) -> PlatformerScene {
        let level = &self.world.level;
        let here =
            cell_at(k, self.world.player.shape.centre, Probe::OFF).clamp(IVec2::ZERO, level.size() - 1);
        // The start must not replace a coin or a block.
        let start = if level.tile(here) == TileKind::Air { here } else { level.start };
        let map = TILES.write(level.size(), |cell| match level.tile(cell) {
            _ if cell == start => TileKind::Start,
            TileKind::Start => TileKind::Air,
            tile => tile,
        });
        let mut scene = PlatformerScene::clone(&self.scene);
        *scene.map_mut(self.level) = map;
        scene
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.world.monsters.as_slice())
            + size_of_val(self.shards.as_slice())
            + self.world.level.heap_bytes()
    }

    fn game(&self, k: &PlatformerConstants) -> Option<Game> {
        let phase = match self.outcome() {
            Some(LevelOutcome::Won) if self.levels.len() > 1 => {
                Phase::Over("You reached the last flag".to_owned())
            }
            Some(LevelOutcome::Won) => Phase::Over("You reached the flag".to_owned()),
            Some(LevelOutcome::Caught) => Phase::Over("A monster caught you".to_owned()),
            Some(LevelOutcome::Fell) => Phase::Over("You fell".to_owned()),
            None if self.world.steps == 0 && !k.autoplay => {
                Phase::Ready("Run right to the flag, and land on monsters")
            }
            None => Phase::Playing,
        };
        let score = Score::low_wins(time_taken::QUANTITY, seconds(self.world.steps));
        Some(Game::new(phase, score, self.outcome() == Some(LevelOutcome::Won)))
    }
}

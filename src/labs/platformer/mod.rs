//! A side-scroller on a tile map.

mod autoplay;
mod constants;
mod formulas;
mod level;
mod overlay;
mod picture;
mod pointer;
mod sprites;
mod world;

use glam::{DVec2, IVec2, dvec2};

use self::{
    autoplay::Autoplay,
    constants::PlatformerConstants,
    formulas::{vx, vy},
    level::{Level, PlatformerScene, TILES, Tile, cell_at},
    world::{Casualty, Controls, Outcome, World},
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::{Probe, math::clamp},
    geometry::Rect,
    lab::{Button, Buttons, Fault, Game, Info, Intent, Lab, Origin, Phase, Score, actions},
    labs::arcade::Shard,
    schema::{Ink, Row, quantities, seconds, toy},
};

actions!(pub enum PlatformerAction {
    /// Holds the controls as the pointer does: `steering` from −1 to 1, and `jump` 0 or 1.
    Lead { steering, jump } = "lead";
    /// Lets go of them.
    LetGo = "let_go";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other monsters.
    NewGame { number } = "new_game";
});

const BUTTONS: &[Button] = &[
    Button { key: "left", label: "Left", keys: &["Left", "A"] },
    Button { key: "jump", label: "Jump", keys: &["Space", "Up", "W"] },
    Button { key: "right", label: "Right", keys: &["Right", "D"] },
];
const LEFT: usize = 0;
const JUMP: usize = 1;
const RIGHT: usize = 2;
/// How long debris stays in view, in seconds.
const SHARD_LIFE: f64 = 0.7;

quantities! {
    x: "Position x", "x", "px", ink(Ink::Blue);
    height: "Height of the feet", "y", "px", ink(Ink::Green);
    coins: "Coins", "", "", ink(Ink::Orange);
    stomped: "Monsters landed on", "", "";
    monsters_near: "Monsters near", "", "";
    won: "Won", "", "";
    lost: "Lost", "", "";
    time_taken: "Time taken", "", "s";
}

#[derive(Clone)]
pub struct Platformer {
    origin: Origin<PlatformerScene>,
    world: World,
    autoplay: Autoplay,
    /// What the pointer asks for, while it is held.
    lead: Option<Controls>,
    shards: Vec<Shard>,
    steps: u64,
}

impl Platformer {
    fn scatter(&mut self, k: &PlatformerConstants, casualty: Casualty) {
        let middle = |cell: IVec2| (cell.as_dvec2() + 0.5) * k.cell;
        let (centre, size, colour) = match casualty {
            Casualty::Brick(cell) => (middle(cell), 0.45 * k.cell, sprites::BRICK),
            Casualty::Coin(cell) => (middle(cell), 0.16 * k.cell, toy::YELLOW),
            Casualty::Monster(centre) => (centre, 0.45 * k.monster_size, sprites::MONSTER),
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
        first_preset: "meadow",
        sections: formulas::SECTIONS,
        formulas: &["column", "index", "apex"],
        plots: &["height", "vy"],
        buttons: BUTTONS,
        tools: pointer::TOOLS,
        editing_tools: &pointer::BRUSHES,
        overlays: overlay::OVERLAYS,
        ..Info::BLANK
    };
    type Constants = PlatformerConstants;
    type Scene = PlatformerScene;
    type Action = PlatformerAction;

    fn check(scene: &PlatformerScene, _: &PlatformerConstants) -> Vec<Fault> {
        Level::new(scene).err().into_iter().collect()
    }

    fn start(scene: &PlatformerScene, k: &PlatformerConstants, seed: u64) -> Self {
        let world = World::new(k, Level::new(scene).expect("the scene was checked"), seed);
        Self {
            origin: Origin::new(scene, seed),
            world,
            autoplay: Autoplay::default(),
            lead: None,
            shards: Vec::new(),
            steps: 0,
        }
    }

    fn apply(&mut self, k: &PlatformerConstants, action: PlatformerAction) {
        match action {
            PlatformerAction::Lead { steering, jump } => {
                self.lead = Some(Controls { steering: clamp(steering, -1.0, 1.0), jump: jump > 0.0 })
            }
            PlatformerAction::LetGo => self.lead = None,
            PlatformerAction::NewGame { number } => *self = self.origin.deal(k, number),
        }
    }

    fn step(&mut self, k: &PlatformerConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        self.shards.retain(|shard| seconds(self.steps) - shard.born < SHARD_LIFE);
        let keys = Controls { steering: buttons.axis(LEFT, RIGHT), jump: buttons.down(JUMP) };
        let asked = if keys == Controls::default() { self.lead } else { Some(keys) };
        let is_waiting = self.world.steps == 0 && asked.is_none() && !k.autoplay;
        if is_waiting || self.world.outcome.is_some() {
            let bodies = self.world.monsters.iter_mut().chain([&mut self.world.player]);
            return bodies.for_each(|body| body.previous = body.shape.centre);
        }
        let controls = if k.autoplay && asked.is_none() {
            self.autoplay.controls(k, &self.world)
        } else {
            self.autoplay = Autoplay::default();
            asked.unwrap_or_default()
        };
        for casualty in self.world.advance(k, controls, probe) {
            self.scatter(k, casualty);
        }
    }

    fn series(&self, _: &PlatformerConstants, row: &mut Row) {
        let World { player, outcome, .. } = self.world;
        row.put(x::QUANTITY, player.shape.centre.x);
        row.put(height::QUANTITY, player.shape.min().y);
        row.put(vx::QUANTITY, player.velocity.x);
        row.put(vy::QUANTITY, player.velocity.y);
        row.put(coins::QUANTITY, self.world.coins);
        row.put(stomped::QUANTITY, self.world.stomped);
        row.put(monsters_near::QUANTITY, self.world.monsters.len() as f64);
        row.put(won::QUANTITY, outcome == Some(Outcome::Won));
        row.put(lost::QUANTITY, outcome.is_some_and(|outcome| outcome != Outcome::Won));
    }

    fn draw(&self, k: &PlatformerConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(coins::QUANTITY, self.world.coins);
        drawing.readout(time_taken::QUANTITY, seconds(self.world.steps));
        drawing
    }

    fn gesture(&self, k: &PlatformerConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        pointer::answer(self, k, view, gesture)
    }

    fn snapshot(&self, k: &PlatformerConstants) -> PlatformerScene {
        let level = &self.world.level;
        let here =
            cell_at(k, self.world.player.shape.centre, Probe::OFF).clamp(IVec2::ZERO, level.size() - 1);
        let map = TILES.write(level.size(), |cell| match level.tile(cell) {
            _ if cell == here => Tile::Start,
            Tile::Start => Tile::Air,
            tile => tile,
        });
        PlatformerScene { map }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.world.monsters.as_slice())
            + size_of_val(self.shards.as_slice())
            + self.world.level.heap_bytes()
    }

    fn game(&self, k: &PlatformerConstants) -> Option<Game> {
        let phase = match self.world.outcome {
            Some(Outcome::Won) => Phase::Over("You reached the flag".to_owned()),
            Some(Outcome::Caught) => Phase::Over("A monster caught you".to_owned()),
            Some(Outcome::Fell) => Phase::Over("You fell".to_owned()),
            None if self.world.steps == 0 && !k.autoplay => {
                Phase::Ready("Run right to the flag. Land on monsters, and mind the pits")
            }
            None => Phase::Playing,
        };
        let score = Score::low_wins(time_taken::QUANTITY, seconds(self.world.steps));
        Some(Game { phase, score, counts: self.world.outcome == Some(Outcome::Won) })
    }
}

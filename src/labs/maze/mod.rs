//! The maze: one set of rules on a grid, whatever it is seen through.

mod constants;
mod formulas;
mod map;
mod picture;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, IVec2};

use self::{
    constants::Constants,
    map::{Map, Scene, centre},
};
use crate::{
    geometry::Circle,
    kit::{
        Button, Buttons, Drawing, Fault, Game, Gesture, Info, Ink, Intent, Lab, Phase, Probe, Row, Score,
        Solid, Tool, Touch, View, actions, meters, quantities, seconds,
    },
};

actions!(pub enum Action {
    /// Turns the player to the right by an angle, as a drag does.
    Turn { degrees } = "turn";
});

const BUTTONS: &[Button] = &[
    Button { key: "turn_left", label: "Turn left", keys: &["Q", "Left"] },
    Button { key: "left", label: "Left", keys: &["A"] },
    Button { key: "forward", label: "Forward", keys: &["W", "Up"] },
    Button { key: "back", label: "Back", keys: &["S", "Down"] },
    Button { key: "right", label: "Right", keys: &["D"] },
    Button { key: "turn_right", label: "Turn right", keys: &["E", "Right"] },
];
const TURN_LEFT: usize = 0;
const LEFT: usize = 1;
const FORWARD: usize = 2;
const BACK: usize = 3;
const RIGHT: usize = 4;
const TURN_RIGHT: usize = 5;

quantities! {
    x: "Position x", "x", "cells", ink(Ink::Blue);
    z: "Position z", "z", "cells", ink(Ink::Green);
    gems_left: "Gems left", "", "", ink(Ink::Green);
    won: "Won", "", "";
    distance_to_gate: "Distance to the gate", "", "cells", ink(Ink::Purple);
    time_taken: "Time taken", "", "s";
}

#[derive(Clone, Copy)]
struct Pose {
    /// (x, z) on the ground.
    position: DVec2,
    /// In degrees: 0 is towards −z, and it grows to the right.
    yaw: f64,
}

#[derive(Clone)]
pub struct Maze {
    map: Arc<Map>,
    /// The walls and the floor, built when they are first drawn.
    scenery: Arc<OnceLock<Arc<Vec<Solid>>>>,
    gems: Arc<Vec<IVec2>>,
    pose: Pose,
    previous: Pose,
    steps: u64,
    /// Steps from the first move to the win.
    steps_played: u64,
    won: bool,
}

impl Maze {
    fn cell(&self) -> IVec2 {
        self.pose.position.floor().as_ivec2()
    }

    /// Takes the nearest gem if it is within reach; with none left, tries the gate.
    fn collect(&mut self, k: &Constants, probe: Probe) {
        let to = |cell: IVec2| centre(cell) - self.pose.position;
        let nearest = (0..self.gems.len())
            .min_by(|&a, &b| to(self.gems[a]).length_squared().total_cmp(&to(self.gems[b]).length_squared()));
        let reached = formulas::in_reach(probe, k, to(nearest.map_or(self.map.gate, |gem| self.gems[gem])));
        match nearest {
            Some(gem) if reached => _ = Arc::make_mut(&mut self.gems).remove(gem),
            Some(_) => {}
            None => self.won = reached,
        }
    }
}

impl Lab for Maze {
    const INFO: Info = Info {
        id: "maze",
        title: "Maze",
        teaches: "Model, view and projection; depth; rules kept apart from drawing",
        length_unit: "cells",
        axes: "x is the column and z the row of the map, from 0; a heading of 0 is towards row 0",
        first_preset: "first-steps",
        sections: formulas::SECTIONS,
        formulas: &["stride", "brightness"],
        plots: &["distance_to_gate", "frame_time"],
        meters: &[meters::FRAME_RATE],
        buttons: BUTTONS,
        tools: &[Tool { key: "turn", label: "Turn", hint: "Drag sideways to turn" }],
        ..Info::BLANK
    };
    type Constants = Constants;
    type Scene = Scene;
    type Action = Action;

    fn check(scene: &Scene, k: &Constants) -> Vec<Fault> {
        // A generated maze is sound whatever its seed and size, so the smallest will do.
        Map::new(scene, &Constants { size: 5, ..k.clone() }, 0).err().unwrap_or_default()
    }

    fn start(scene: &Scene, k: &Constants, seed: u64) -> Self {
        let map = Map::new(scene, k, seed).expect("the scene was checked");
        let pose = Pose {
            position: centre(map.start),
            yaw: scene.heading.unwrap_or_else(|| map.heading_from(map.start)),
        };
        let gems = Arc::new(map.gems.clone());
        Self {
            map: Arc::new(map),
            scenery: Arc::default(),
            gems,
            pose,
            previous: pose,
            steps: 0,
            steps_played: 0,
            won: false,
        }
    }

    fn apply(&mut self, _: &Constants, Action::Turn { degrees }: Action) {
        self.pose.yaw += degrees;
        self.previous.yaw += degrees;
    }

    fn step(&mut self, k: &Constants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        self.previous = self.pose;
        if self.won {
            return;
        }
        // Whole turns come off both, so that drawing between them does not spin.
        self.pose.yaw %= 360.0;
        self.previous.yaw = self.pose.yaw;
        self.pose.yaw = formulas::next_yaw(probe, k, self.pose.yaw, buttons.axis(TURN_LEFT, TURN_RIGHT));
        let wish =
            formulas::wish(probe, self.pose.yaw, buttons.axis(BACK, FORWARD), buttons.axis(LEFT, RIGHT));
        let player = Circle { centre: self.pose.position, radius: k.player_radius };
        self.pose.position = self.map.walls.slide(probe, player, formulas::stride(probe, k, wish));
        if self.steps_played > 0 || (0..BUTTONS.len()).any(|button| buttons.down(button)) {
            self.steps_played += 1;
        }
        self.collect(k, probe);
    }

    fn series(&self, _: &Constants, row: &mut Row) {
        row.put(x::QUANTITY, self.pose.position.x);
        row.put(z::QUANTITY, self.pose.position.y);
        row.put(gems_left::QUANTITY, self.gems.len() as f64);
        row.put(won::QUANTITY, self.won);
        row.put(distance_to_gate::QUANTITY, self.map.distance_to_gate(self.cell()));
    }

    fn draw(&self, k: &Constants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(gems_left::QUANTITY, self.gems.len() as f64);
        drawing.readout(distance_to_gate::QUANTITY, self.map.distance_to_gate(self.cell()));
        drawing.readout(time_taken::QUANTITY, seconds(self.steps_played));
        drawing
    }

    fn gesture(&self, _: &Constants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        /// For a drag as long as half the viewport's height.
        const TURN: f64 = 55.0;
        match gesture.touch {
            Touch::Drag { by } if by.x != 0.0 => {
                Intent::Act(Action::Turn { degrees: by.x * view.aspect() * TURN })
            }
            _ => Intent::Nothing,
        }
    }

    fn snapshot(&self, _: &Constants) -> Scene {
        Scene {
            map: self.map.rows(&self.gems),
            start: Some(self.cell().as_dvec2()),
            gate: Some(self.map.gate.as_dvec2()),
            heading: Some(self.pose.yaw % 360.0),
        }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.gems.as_slice())
    }

    fn game(&self, _: &Constants) -> Option<Game> {
        let phase = match (self.won, self.steps_played) {
            (true, _) => Phase::Over("You reached the gate".to_owned()),
            (_, 0) => Phase::Ready("Collect the green gems, then reach the gold gate"),
            _ => Phase::Playing,
        };
        let score = Score {
            quantity: time_taken::QUANTITY,
            value: seconds(self.steps_played),
            lower_is_better: true,
        };
        Some(Game { phase, score, counts: self.won })
    }
}

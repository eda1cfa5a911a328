//! The maze: one set of rules on a grid, whatever it is seen through.

mod animals;
mod brush;
mod constants;
mod formulas;
mod generate;
mod import;
mod map;
mod picture;
mod state;
mod steering;
mod walls;

use std::sync::Arc;

pub use self::state::Maze;
use self::{
    animals::Herd,
    constants::MazeConstants,
    map::{Map, MazeScene, centre},
    picture::{MazeFrame, WallCorner},
    state::{MazeOutcome, PlayerPose},
    steering::Steering,
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    geometry::{Circle, text_map},
    lab::{
        Buttons, Fault, Game, Import, Info, Intent, Lab, Phase, Random, Score, Stream, VisibleWhen, actions,
        meters,
    },
    schema::{Ink, ObjectId, Row, quantities, seconds},
};

actions!(pub enum MazeAction {
    /// Turns the player to the right by an angle, as a drag does.
    Turn { degrees } = "turn";
});

quantities! {
    x: "Position x", "x", "cells", ink(Ink::Blue);
    z: "Position z", "z", "cells", ink(Ink::Green);
    gems_left: "Gems left", "", "", ink(Ink::Green);
    won: "Won", "", "";
    distance_to_gate: "Distance to the gate", "", "cells", ink(Ink::Purple);
    time_taken: "Time taken", "", "s";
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
        meters: &[meters::DRAW_CALLS, meters::FRAME_RATE],
        buttons: steering::BUTTONS,
        visibility: &[VisibleWhen::new("autoplay", &["false"], steering::CONTROLS)],
        tools: brush::TOOLS,
        overlays: picture::OVERLAYS,
        ..Info::BLANK
    };
    type Constants = MazeConstants;
    type Scene = MazeScene;
    type Action = MazeAction;
    const IMPORT: Option<Import<Self>> = Some(Import::Map(&import::FORMAT, import::scene));

    fn check(scene: &MazeScene, _: &MazeConstants) -> Vec<Fault> {
        Map::faults(scene)
    }

    fn scene_size(scene: &MazeScene, k: &MazeConstants) -> f64 {
        let cells = if scene.map.is_empty() { k.size.pow(2) as usize } else { text_map::area(&scene.map) };
        cells as f64 / map::LARGEST_SIDE.pow(2) as f64
    }

    fn start(scene: &MazeScene, k: &MazeConstants, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Rules);
        let map = Map::new(scene, k, &mut random);
        let pose = PlayerPose {
            position: centre(map.start),
            yaw: scene.heading.unwrap_or_else(|| map.heading_from(map.start)),
        };
        Self {
            gems: Arc::new(map.gems.clone()),
            herd: Herd::new(&map, k.animals, random),
            map: Arc::new(map),
            pose,
            previous: pose,
            steps: 0,
            steps_played: 0,
            outcome: None,
        }
    }

    fn apply(&mut self, _: &MazeConstants, MazeAction::Turn { degrees }: MazeAction) {
        self.pose.yaw += degrees;
        self.previous.yaw += degrees;
    }

    fn step(&mut self, k: &MazeConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        self.previous = self.pose;
        self.herd.stand_still();
        if self.outcome.is_some() {
            return;
        }
        let steering =
            if k.autoplay { Steering::automatic(self, k) } else { Steering::from_buttons(buttons) };
        // Whole turns come off both, so that drawing between them does not spin.
        self.pose.yaw %= 360.0;
        self.previous.yaw = self.pose.yaw;
        self.pose.yaw = formulas::next_yaw(probe, k, self.pose.yaw, steering.turning);
        let wish = formulas::wish(probe, self.pose.yaw, steering.forward, steering.strafe);
        let player = Circle { centre: self.pose.position, radius: k.player_radius };
        self.pose.position = self.map.walls.slide(probe, player, formulas::stride(probe, k, wish));
        self.collect(k, probe);
        if self.steps_played > 0 || steering != Steering::default() {
            self.steps_played += 1;
            self.herd.roam(&self.map, k);
            if !self.won() && self.herd.touches(self.pose.position, k, probe) {
                self.outcome = Some(MazeOutcome::Caught);
            }
        }
    }

    fn series(&self, _: &MazeConstants, row: &mut Row) {
        row.put(x::QUANTITY, self.pose.position.x);
        row.put(z::QUANTITY, self.pose.position.y);
        row.put(gems_left::QUANTITY, self.gems.len() as f64);
        row.put(won::QUANTITY, self.won());
        row.put(distance_to_gate::QUANTITY, self.map.distance_to_gate(self.cell()));
    }

    fn draw(&self, k: &MazeConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = MazeFrame::new(self, k, view, probe).draw(probe);
        drawing.readout(gems_left::QUANTITY, self.gems.len() as f64);
        drawing.readout(time_taken::QUANTITY, seconds(self.steps_played));
        drawing
    }

    fn gesture(&self, k: &MazeConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        /// For a drag as long as half the viewport's height.
        const TURN: f64 = 55.0;
        let picture = MazeFrame::new(self, k, view, Probe::OFF);
        if let Some(edit) = brush::stroke(&self.map, view.tool, gesture, |at| picture.cell_at(at)) {
            return Intent::Edit(edit);
        }
        match gesture.touch {
            Touch::Drag { by } if by.x != 0.0 && !brush::is_painting(view) => {
                return Intent::Act(MazeAction::Turn { degrees: by.x * view.aspect() * TURN });
            }
            Touch::Release { tap: true } if !brush::is_painting(view) => {
                view.selection = picture.pick(gesture.at).map(WallCorner::id);
            }
            _ => view.look = picture.look_after(gesture),
        }
        Intent::Nothing
    }

    fn snapshot(&self, _: &MazeConstants) -> MazeScene {
        MazeScene {
            map: self.map.rows(&self.gems),
            start: Some(self.cell().as_dvec2()),
            gate: Some(self.map.gate.as_dvec2()),
            heading: Some(self.pose.yaw % 360.0),
        }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.gems.as_slice()) + size_of_val(self.herd.animals.as_slice())
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        WallCorner::named(name).filter(|corner| self.map.shows_wall(corner.cell)).map(WallCorner::id)
    }

    fn game(&self, _: &MazeConstants) -> Option<Game> {
        let phase = match (self.outcome, self.steps_played) {
            (Some(MazeOutcome::Won), _) => Phase::Over("You reached the gate".to_owned()),
            (Some(MazeOutcome::Caught), _) => Phase::Over("An animal caught you".to_owned()),
            (_, 0) => Phase::Ready("Collect the green gems, then reach the gold gate"),
            _ => Phase::Playing,
        };
        let score = Score::low_wins(time_taken::QUANTITY, seconds(self.steps_played));
        Some(Game::new(phase, score, self.won()))
    }
}

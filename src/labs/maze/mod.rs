//! The maze: one set of rules on a grid, whatever it is seen through.

mod algorithm_step;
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
mod walkthrough;
mod walls;

use std::sync::Arc;

pub use self::state::Maze;
use self::{
    animals::Herd,
    constants::{MazeConstants, MazeMode, PLAY, STEPPED},
    map::{Map, MazeScene, centre},
    picture::{MazeFrame, WallCorner},
    state::{MazeOutcome, PlayerPose},
    steering::Steering,
    walkthrough::{CellCounts, LARGEST_STEPPED_SIDE, Walkthrough},
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    geometry::{Circle, text_map},
    lab::{
        Buttons, ControlId, Fault, Game, Import, Info, Intent, Lab, Origin, Phase, Random, Score, Stream,
        VisibleWhen, actions, meters,
    },
    schema::{DT, Ink, ObjectId, Reading, Row, quantities, seconds},
};

actions!(pub enum MazeAction {
    /// Turns the player to the right by an angle, as a drag does.
    Turn { degrees } = "turn";
    /// Starts again, as **Play again** does. Each whole number from 1 gives another maze, or on a given map other animals.
    NewGame { number } = "new_game";
    /// Takes back the algorithm's last step.
    StepBack = "step_back", "Step back";
    /// Takes the algorithm's next step.
    StepOn = "step_on", "Next step";
});

quantities! {
    x: "Position x", "x", "cells", ink(Ink::Blue);
    z: "Position z", "z", "cells", ink(Ink::Green);
    gems_left: "Gems left", "", "", ink(Ink::Green);
    won: "Won", "", "";
    distance_to_gate: "Distance to the gate", "", "cells", ink(Ink::Purple);
    time_taken: "Time taken", "", "s";
    algorithm_steps: "Steps", "", "";
    on_stack: "Rooms on the stack", "", "", ink(Ink::Orange);
    rooms_done: "Rooms finished", "", "", ink(Ink::Blue);
    in_queue: "Cells in the queue", "", "", ink(Ink::Orange);
    cells_done: "Cells taken", "", "", ink(Ink::Blue);
}

impl Maze {
    /// The series and read-outs of a mode that steps through an algorithm.
    fn algorithm_readings(&self, k: &MazeConstants) -> Option<[Reading; 3]> {
        let (walkthrough, steps) = self.stepping()?;
        let CellCounts { waiting, done } = walkthrough.counts[steps];
        let names = match k.mode {
            MazeMode::Generation => [on_stack::QUANTITY, rooms_done::QUANTITY],
            _ => [in_queue::QUANTITY, cells_done::QUANTITY],
        };
        Some([
            Reading::new(algorithm_steps::QUANTITY, steps as f64),
            Reading::new(names[0], waiting.into()),
            Reading::new(names[1], done.into()),
        ])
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
        formulas: &["stride", "brightness", "chosen_room", "way_through"],
        plots: &["distance_to_gate", "frame_time"],
        meters: &[meters::DRAW_CALLS, meters::FRAME_RATE],
        buttons: steering::BUTTONS,
        visibility: &[
            VisibleWhen::new("autoplay", &["false"], steering::CONTROLS),
            VisibleWhen::new("mode", PLAY, steering::CONTROLS),
            VisibleWhen::new("mode", PLAY, picture::PLAY_CONTROLS),
            VisibleWhen::new(
                "mode",
                STEPPED,
                &[ControlId::Tool("watch"), ControlId::Action("step_back"), ControlId::Action("step_on")],
            ),
            VisibleWhen::new("mode", &["play", "search"], brush::CONTROLS),
        ],
        tools: brush::TOOLS,
        overlays: picture::OVERLAYS,
        ..Info::BLANK
    };
    type Constants = MazeConstants;
    type Scene = MazeScene;
    type Action = MazeAction;
    const IMPORT: Option<Import<Self>> = Some(Import::Map(&import::FORMAT, import::scene));

    fn check(scene: &MazeScene, k: &MazeConstants) -> Vec<Fault> {
        let widest = scene.map.iter().map(String::len).max().filter(|_| k.mode == MazeMode::Search);
        let side = widest.map_or(k.size as usize, |width| width.max(scene.map.len()));
        let too_large = (k.mode != MazeMode::Play && side > LARGEST_STEPPED_SIDE).then(|| {
            let message = format!("a maze can be stepped through up to {LARGEST_STEPPED_SIDE} cells a side, and this one has {side}");
            Fault::new("mode", message)
        });
        Map::faults(scene).into_iter().chain(too_large).collect()
    }

    fn scene_size(scene: &MazeScene, k: &MazeConstants) -> f64 {
        let cells = if scene.map.is_empty() { k.size.pow(2) as usize } else { text_map::area(&scene.map) };
        cells as f64 / map::LARGEST_SIDE.pow(2) as f64
    }

    fn start(scene: &MazeScene, k: &MazeConstants, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Rules);
        let generated = MazeScene::default();
        let map = Map::new(if k.mode == MazeMode::Generation { &generated } else { scene }, k, &mut random);
        let pose = PlayerPose {
            position: centre(map.start),
            yaw: scene.heading.unwrap_or_else(|| map.heading_from(map.start)),
        };
        Self {
            origin: Origin::new(scene, seed),
            is_new_maze: false,
            walkthrough: Walkthrough::record(k, &map, seed).map(Arc::new),
            algorithm_time: 0.0,
            trail: Arc::new(vec![map.start]),
            gems: Arc::new(map.gems.clone()),
            herd: Herd::new(&map, k.animals, random),
            map: Arc::new(map),
            pose,
            previous: pose,
            steps: 0,
            steps_played: 0,
            outcome: None,
            gem_taken_at: None,
            won_at: 0,
        }
    }

    fn apply(&mut self, k: &MazeConstants, action: MazeAction) {
        match (action, self.stepping()) {
            (MazeAction::Turn { degrees }, None) => {
                self.pose.yaw += degrees;
                self.previous.yaw += degrees;
            }
            (MazeAction::NewGame { number }, None) => {
                *self =
                    Self { is_new_maze: self.origin.scene.map.is_empty(), ..self.origin.new_game(k, number) };
            }
            (MazeAction::StepBack, Some((_, done))) => self.algorithm_time = done.saturating_sub(1) as f64,
            (MazeAction::StepOn, Some((_, done))) => self.algorithm_time = done as f64 + 1.0,
            _ => {}
        }
    }

    fn step(&mut self, k: &MazeConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        if let Some(walkthrough) = &self.walkthrough {
            self.algorithm_time = (self.algorithm_time + k.pace * DT).min(walkthrough.steps.len() as f64);
            return;
        }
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
        self.extend_trail();
        if self.steps_played > 0 || steering != Steering::default() {
            self.steps_played += 1;
            self.herd.roam(&self.map, k);
            if !self.won() && self.herd.touches(self.pose.position, k, probe) {
                self.outcome = Some(MazeOutcome::Caught);
            }
        }
    }

    fn series(&self, k: &MazeConstants, row: &mut Row) {
        if let Some(readings) = self.algorithm_readings(k) {
            return readings.into_iter().for_each(|reading| row.put(reading.series.quantity, reading.value));
        }
        row.put(x::QUANTITY, self.pose.position.x);
        row.put(z::QUANTITY, self.pose.position.y);
        row.put(gems_left::QUANTITY, self.gems.len() as f64);
        row.put(won::QUANTITY, self.won());
        row.put(distance_to_gate::QUANTITY, self.map.distance_to_gate(self.cell()));
    }

    fn draw(&self, k: &MazeConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = MazeFrame::new(self, k, view, probe).draw(probe);
        if let Some(readings) = self.algorithm_readings(k) {
            drawing.readouts.extend(readings);
            return drawing;
        }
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
        let is_playing = k.mode == MazeMode::Play && !brush::is_painting(view);
        match gesture.touch {
            Touch::Drag { by } if by.x != 0.0 && is_playing => {
                return Intent::Act(MazeAction::Turn { degrees: by.x * view.aspect() * TURN });
            }
            Touch::Release { tap: true } if is_playing => {
                view.selection = picture.pick(gesture.at).map(WallCorner::id);
            }
            _ => view.look = picture.look_after(gesture),
        }
        Intent::Nothing
    }

    fn snapshot(&self, k: &MazeConstants) -> MazeScene {
        // An algorithm is run again from what it began with.
        if k.mode != MazeMode::Play {
            return MazeScene::clone(&self.origin.scene);
        }
        MazeScene {
            map: self.map.rows(&self.gems),
            start: Some(self.cell().as_dvec2()),
            gate: Some(self.map.gate.as_dvec2()),
            heading: Some(self.pose.yaw % 360.0),
        }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.gems.as_slice())
            + size_of_val(self.trail.as_slice())
            + size_of_val(self.herd.animals.as_slice())
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        WallCorner::named(name).filter(|corner| self.map.shows_wall(corner.cell)).map(WallCorner::id)
    }

    fn game(&self, k: &MazeConstants) -> Option<Game> {
        let phase = match (self.outcome, self.steps_played) {
            (Some(MazeOutcome::Won), _) => Phase::Over("You found every gem, and the way out".to_owned()),
            (Some(MazeOutcome::Caught), _) => Phase::Over("An animal caught you".to_owned()),
            (_, 0) => Phase::Ready("Collect the gems to open the gold gate"),
            _ => Phase::Playing,
        };
        let score = Score::low_wins(time_taken::QUANTITY, seconds(self.steps_played));
        // A time in one maze says nothing of another, so the preset's own keeps its record apart.
        let score = if self.is_new_maze { score.kept_as("-new-mazes", "Record in new mazes") } else { score };
        (k.mode == MazeMode::Play).then(|| Game::new(phase, score, self.won()))
    }
}

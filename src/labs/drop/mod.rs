//! Brick drop: falling pieces on a grid, with a bag, kicks, flood fill and cascades.

mod autoplay;
mod board;
mod constants;
mod formulas;
mod input;
mod kinds;
mod layout;
mod panels;
mod picture;
mod piece;
mod rules;
mod series;
mod state;

use glam::{DVec2, dvec2, ivec2};

pub use self::state::{BrickDrop, DropScene};
use self::{
    board::Board,
    constants::DropConstants,
    input::PieceInput,
    kinds::{KINDS, kind_named},
    piece::{Bag, Piece},
    series::{
        armed, cells, chain, cleared, comebacks, kind, over, piece_column, piece_row, pieces, rows_cleared,
        stack_height,
    },
    state::DropPhase,
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{
        Breakpoint, Buttons, ControlId, Fault, Game, Info, Intent, Lab, Origin, Phase, Random, Score, Stream,
        Tool, VisibleWhen, actions,
    },
    schema::Row,
};

actions!(pub enum DropAction {
    /// Presses the pointer, at cells right of and up from the bottom left of the board.
    Grab { x, y } = "grab";
    /// Drags it. The piece follows sideways.
    Drag { x, y } = "drag";
    /// Lets go. After a downward swipe that is a hard drop.
    LetGo { x, y } = "let_go";
    /// Turns the piece, as a tap does.
    Tap = "tap";
    /// Starts again, as **Play again** does. Each whole number from 1 gives other pieces.
    NewGame { number } = "new_game";
});

fn board_of(scene: &DropScene, k: &DropConstants) -> Result<Board, Fault> {
    Board::parse(&scene.board, ivec2(k.columns as i32, k.rows as i32))
}

impl Lab for BrickDrop {
    const INFO: Info = Info {
        id: "drop",
        title: "Brick drop",
        teaches: "Algorithms on a grid: a fair shuffle, quarter turns, flood fill and support",
        length_unit: "cells",
        axes: "columns count from the left and rows from the top, both from 0",
        first_preset: "play",
        sections: formulas::SECTIONS,
        formulas: &["fall_time", "turned_cell"],
        plots: &["stack_height", "rows_cleared"],
        buttons: input::BUTTONS,
        tools: &[Tool { key: "move", label: "Move", hint: "Drag to shift, tap to turn, swipe down to drop" }],
        overlays: picture::OVERLAYS,
        breakpoint: Some(Breakpoint { label: "Run to the next clear", series: "cleared" }),
        visibility: &[VisibleWhen::new(
            "autoplay",
            &["false"],
            &[
                ControlId::Button("left"),
                ControlId::Button("turn"),
                ControlId::Button("right"),
                ControlId::Button("soft_drop"),
                ControlId::Button("hard_drop"),
                ControlId::Tool("move"),
            ],
        )],
        ..Info::BLANK
    };
    type Constants = DropConstants;
    type Scene = DropScene;
    type Action = DropAction;

    fn check(scene: &DropScene, k: &DropConstants) -> Vec<Fault> {
        let known = KINDS.map(|(name, _)| name).join(", ");
        let unknown = scene.first_pieces.iter().enumerate().filter(|(_, name)| kind_named(name).is_none());
        let faults = unknown
            .map(|(index, name)| Fault::at("first_pieces", index, format!("`{name}` is not one of {known}")));
        faults.chain(board_of(scene, k).err()).collect()
    }

    fn start(scene: &DropScene, k: &DropConstants, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Rules);
        let kinds: Vec<usize> = scene.first_pieces.iter().filter_map(|name| kind_named(name)).collect();
        let mut game = Self {
            origin: Origin::new(scene, seed),
            board: board_of(scene, k).expect("the scene was checked"),
            bag: if kinds.is_empty() {
                Bag::shuffled(Probe::OFF, k, &mut random)
            } else {
                Bag { kinds, dealt: 0 }
            },
            piece: Piece::new(0),
            phase: DropPhase::Cascading,
            waited: 0,
            has_begun: false,
            level: scene.start_level,
            pieces: 0,
            rows_cleared: 0,
            chain: 0,
            comebacks: 0,
            comebacks_in_level: 0,
            armed: false,
            was_in_danger: false,
            input: PieceInput::default(),
            plan: None,
            last_turn: None,
            lock_sparks: (0.0, Vec::new()),
            banner: None,
            random,
            steps: 0,
        };
        game.settle(k, Probe::OFF);
        game
    }

    fn apply(&mut self, k: &DropConstants, action: DropAction) {
        self.has_begun = true;
        match action {
            DropAction::Grab { x, y } => self.input.grab(dvec2(x, y)),
            DropAction::Drag { x, y } => self.input.drag(dvec2(x, y)),
            DropAction::LetGo { x, y } => self.input.let_go(dvec2(x, y)),
            DropAction::Tap => self.input.tap(),
            DropAction::NewGame { number } => *self = self.origin.new_game(k, number),
        }
    }

    fn step(&mut self, k: &DropConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        let moves = self.input.moves(k, buttons);
        self.has_begun |= k.autoplay || moves != Default::default();
        self.advance(k, moves, probe);
    }

    fn series(&self, _: &DropConstants, row: &mut Row) {
        let filled_now = match &self.phase {
            DropPhase::Clearing(rows) if self.waited == 0 => rows.len(),
            _ => 0,
        };
        row.put(formulas::level::QUANTITY, self.level);
        row.put(rows_cleared::QUANTITY, self.rows_cleared);
        row.put(stack_height::QUANTITY, self.board.size().y - self.board.top_row());
        row.put(cells::QUANTITY, self.board.filled().count() as f64);
        row.put(chain::QUANTITY, self.chain);
        row.put(comebacks::QUANTITY, self.comebacks);
        row.put(armed::QUANTITY, self.armed);
        row.put(pieces::QUANTITY, self.pieces);
        row.put(kind::QUANTITY, self.piece.kind as f64);
        let place = if self.phase == DropPhase::Falling { self.piece.at.as_dvec2() } else { DVec2::NAN };
        row.put(piece_column::QUANTITY, place.x);
        row.put(piece_row::QUANTITY, place.y);
        row.put(cleared::QUANTITY, filled_now as f64);
        row.put(over::QUANTITY, self.is_over());
    }

    fn draw(&self, k: &DropConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        drawing.readout(rows_cleared::QUANTITY, self.rows_cleared);
        drawing.readout(chain::QUANTITY, self.chain);
        drawing
    }

    fn gesture(&self, _: &DropConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let camera = picture::stage(self, view).drawing.camera;
        camera.navigate(view, gesture);
        let DVec2 { x, y } = camera.on_plane(gesture.at);
        match gesture.touch {
            _ if self.is_over() => Intent::Nothing,
            Touch::Press => Intent::Act(DropAction::Grab { x, y }),
            Touch::Drag { .. } => Intent::Act(DropAction::Drag { x, y }),
            Touch::Release { tap: true } => Intent::Act(DropAction::Tap),
            Touch::Release { tap: false } => Intent::Act(DropAction::LetGo { x, y }),
            _ => Intent::Nothing,
        }
    }

    fn snapshot(&self, _: &DropConstants) -> DropScene {
        let in_play = (self.phase == DropPhase::Falling).then_some(&self.piece.kind);
        let kinds = in_play.into_iter().chain(&self.bag.kinds[self.bag.dealt..]);
        DropScene {
            start_level: self.level,
            board: self.board.rows(),
            first_pieces: kinds.map(|&kind| KINDS[kind].0.to_owned()).collect(),
        }
    }

    fn heap_bytes(&self) -> usize {
        self.board.size().element_product() as usize * size_of::<Option<board::Cell>>()
    }

    fn game(&self, k: &DropConstants) -> Option<Game> {
        let phase = match self.phase {
            DropPhase::ReachedTheTop => Phase::Over("The stack reached the top".to_owned()),
            DropPhase::NoRoom => Phase::Over("No room for the next piece".to_owned()),
            DropPhase::Falling if !self.has_begun && !k.autoplay => {
                Phase::Ready("Fill the rows. ← or → begins")
            }
            _ => Phase::Playing,
        };
        let score = Score::high_wins(formulas::level::QUANTITY, self.level).kept_as("-level", "Record level");
        let rows = Score::high_wins(rows_cleared::QUANTITY, self.rows_cleared).kept_as("", "Most rows");
        // A level that has been reached stands, even if the game is then left.
        let counts = self.is_over() || self.level > self.origin.scene.start_level;
        Some(Game { phase, score, second_score: Some(rows), counts })
    }
}

//! Brick drop: falling pieces on a grid, with a bag, kicks, flood fill and cascades.

mod autoplay;
mod board;
mod constants;
mod formulas;
mod hands;
mod panels;
mod picture;
mod piece;
mod rules;

use glam::{DVec2, IVec2, dvec2, ivec2};

use self::{
    autoplay::Plan,
    board::Board,
    constants::DropConstants,
    hands::Hands,
    piece::{Bag, KINDS, Piece, Turn, kind_named},
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{
        Breakpoint, Buttons, ControlId, Fault, Game, Info, Intent, Lab, Origin, Phase, Random, Score, Stream,
        Tool, VisibleWhen, actions,
    },
    schema::{Ink, Row, field, number, quantities, record},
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

record!(
    pub struct DropScene {
        /// The level to start at.
        start_level: u32 = 1, number("Level", "", "", 1.0..=1e6);
        /// The bottom rows of the board: `.` is a gap, and equal letters that touch are one piece.
        board: Vec<String> = Vec::new(), field("Board");
        /// Pieces to deal before the first bag: `domino`, `square`, `u`, `hook`, `double_t` or `m`.
        first_pieces: Vec<String> = Vec::new(), field("First pieces");
    }
);

quantities! {
    rows_cleared: "Rows cleared", "", "", ink(Ink::Green);
    stack_height: "Stack height", "", "rows", ink(Ink::Orange);
    cells: "Cells on the board", "", "";
    chain: "Chain", "", "", ink(Ink::Purple);
    comebacks: "Comebacks", "", "", ink(Ink::Red);
    armed: "Comeback armed", "", "";
    pieces: "Pieces dealt", "", "";
    kind: "Kind of the last piece dealt, from 0", "", "";
    piece_column: "Piece's left column", "", "";
    piece_row: "Piece's top row", "", "";
    cleared: "Rows filled in this step", "", "";
    over: "Game over", "", "";
}

#[derive(Clone, Debug, PartialEq)]
enum Mode {
    Falling,
    /// These rows are sliding out.
    Clearing(Vec<i32>),
    Cascading,
    Over(&'static str),
}

#[derive(Clone)]
pub struct BrickDrop {
    origin: Origin<DropScene>,
    board: Board,
    bag: Bag,
    /// The piece in play, or the one that has just locked.
    piece: Piece,
    mode: Mode,
    /// Steps since the mode began or something last moved down.
    waited: u64,
    has_begun: bool,
    level: u32,
    pieces: u32,
    rows_cleared: u32,
    /// Clears since the last piece locked.
    chain: u32,
    comebacks: u32,
    comebacks_in_level: u32,
    armed: bool,
    was_in_danger: bool,
    hands: Hands,
    plan: Option<Plan>,
    /// Each of these three with its time.
    last_turn: Option<(f64, Turn)>,
    /// The cells of the last piece that came to rest on something.
    clicks: (f64, Vec<IVec2>),
    cheer: Option<(f64, &'static str)>,
    random: Random,
    steps: u64,
}

fn board_of(scene: &DropScene, k: &DropConstants) -> Result<Board, Fault> {
    Board::parse(&scene.board, ivec2(k.columns as i32, k.rows as i32))
}

impl BrickDrop {
    fn is_over(&self) -> bool {
        matches!(self.mode, Mode::Over(_))
    }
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
        buttons: hands::BUTTONS,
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
            mode: Mode::Cascading,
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
            hands: Hands::default(),
            plan: None,
            last_turn: None,
            clicks: (0.0, Vec::new()),
            cheer: None,
            random,
            steps: 0,
        };
        game.settle(k, Probe::OFF);
        game
    }

    fn apply(&mut self, k: &DropConstants, action: DropAction) {
        self.has_begun = true;
        match action {
            DropAction::Grab { x, y } => self.hands.grab(dvec2(x, y)),
            DropAction::Drag { x, y } => self.hands.drag(dvec2(x, y)),
            DropAction::LetGo { x, y } => self.hands.let_go(dvec2(x, y)),
            DropAction::Tap => self.hands.tap(),
            DropAction::NewGame { number } => *self = self.origin.deal(k, number),
        }
    }

    fn step(&mut self, k: &DropConstants, buttons: Buttons, probe: Probe) {
        self.steps += 1;
        let moves = self.hands.moves(k, buttons);
        self.has_begun |= k.autoplay || moves != Default::default();
        self.advance(k, moves, probe);
    }

    fn series(&self, _: &DropConstants, row: &mut Row) {
        let filled_now = match &self.mode {
            Mode::Clearing(rows) if self.waited == 0 => rows.len(),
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
        row.put(piece_column::QUANTITY, self.piece.at.x);
        row.put(piece_row::QUANTITY, self.piece.at.y);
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
        let in_play = (self.mode == Mode::Falling).then_some(&self.piece.kind);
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
        let phase = match self.mode {
            Mode::Over(why) => Phase::Over(why.to_owned()),
            Mode::Falling if !self.has_begun && !k.autoplay => Phase::Ready("Fill the rows. ← or → begins"),
            _ => Phase::Playing,
        };
        let score = Score::high_wins(rows_cleared::QUANTITY, self.rows_cleared);
        Some(Game { phase, score, counts: self.is_over() })
    }
}

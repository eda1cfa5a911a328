//! The state of a game, and the scene that it starts from.

use glam::IVec2;

use super::{
    autoplay::Plan,
    board::Board,
    input::PieceInput,
    piece::{Bag, Piece, Turn},
};
use crate::{
    lab::{Origin, Random, resume, saved_enum},
    schema::{field, number, record},
};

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

#[derive(Clone, Debug, PartialEq)]
pub enum DropPhase {
    Falling,
    /// These rows are sliding out.
    Clearing(Vec<i32>),
    Cascading,
    ReachedTheTop,
    NoRoom,
}

saved_enum!(DropPhase {
    Falling = "falling", Clearing(rows) = "clearing", Cascading = "cascading", ReachedTheTop = "reached_the_top",
    NoRoom = "no_room",
});

#[derive(Clone, Copy)]
pub enum Banner {
    Comeback,
    NextLevel,
}

saved_enum!(Banner { Comeback = "comeback", NextLevel = "next_level" });

impl Banner {
    pub fn text(self) -> &'static str {
        match self {
            Self::Comeback => "Comeback!",
            Self::NextLevel => "Next level!",
        }
    }
}

#[derive(Clone)]
pub struct BrickDrop {
    pub(super) origin: Origin<Self>,
    pub(super) board: Board,
    pub(super) bag: Bag,
    /// The piece in play, or the one that has just locked.
    pub(super) piece: Piece,
    pub(super) phase: DropPhase,
    /// Steps since the phase began or something last moved down.
    pub(super) waited: u64,
    pub(super) has_begun: bool,
    pub(super) level: u32,
    pub(super) pieces: u32,
    pub(super) rows_cleared: u32,
    /// Clears since the last piece locked.
    pub(super) chain: u32,
    pub(super) comebacks: u32,
    pub(super) comebacks_in_level: u32,
    pub(super) armed: bool,
    pub(super) was_in_danger: bool,
    pub(super) input: PieceInput,
    pub(super) plan: Option<Plan>,
    /// This and the next two are effects, each with the time at which it began.
    pub(super) last_turn: Option<(f64, Turn)>,
    /// The cells of the last piece that landed on something, where sparks are drawn.
    pub(super) lock_sparks: (f64, Vec<IVec2>),
    pub(super) banner: Option<(f64, Banner)>,
    pub(super) random: Random,
    pub(super) steps: u64,
}

resume!(BrickDrop {
    origin, board, bag, piece, phase in 0..=39, waited, has_begun, level in 1..=1e9, pieces, rows_cleared, chain,
    comebacks, comebacks_in_level, armed, was_in_danger, input, plan, last_turn, lock_sparks, banner, random, steps,
});

impl BrickDrop {
    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, DropPhase::ReachedTheTop | DropPhase::NoRoom)
    }
}

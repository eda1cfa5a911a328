//! Keys, the pointer and autoplay, as moves of the piece.

use glam::DVec2;

use super::{DropConstants, autoplay::Plan, piece::Piece};
use crate::{
    lab::{Button, Buttons, saved},
    schema::step_at,
};

pub const BUTTONS: &[Button] = &[
    Button { key: "left", label: "Left", keys: &["Left"] },
    Button { key: "turn", label: "Turn", keys: &["Up"] },
    Button { key: "right", label: "Right", keys: &["Right"] },
    Button { key: "soft_drop", label: "Soft drop", keys: &["Down"] },
    Button { key: "hard_drop", label: "Hard drop", keys: &["Space"] },
];
const LEFT: usize = 0;
const TURN: usize = 1;
const RIGHT: usize = 2;
const SOFT_DROP: usize = 3;
const HARD_DROP: usize = 4;

/// A stroke is a swipe if it goes at least this many cells down, and further down than across.
const SWIPE: f64 = 2.5;

/// What is asked of the piece in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moves {
    /// Columns to the right.
    pub shift: i32,
    pub turn: bool,
    pub soft_drop: bool,
    pub hard_drop: bool,
}

saved!(Moves { shift, turn, soft_drop, hard_drop });

/// Where the pointer took hold, and how far it has shifted the piece since.
#[derive(Clone, Copy, Debug)]
struct PointerDrag {
    origin: DVec2,
    shifted: i32,
}

saved!(PointerDrag { origin, shifted });

#[derive(Clone, Debug, Default)]
pub struct PieceInput {
    drag: Option<PointerDrag>,
    asked: Moves,
    /// Steps for which a sideways key has been down.
    held_for: u64,
}

saved!(PieceInput { drag, asked, held_for });

impl PieceInput {
    pub fn grab(&mut self, at: DVec2) {
        self.drag = Some(PointerDrag { origin: at, shifted: 0 });
    }

    pub fn drag(&mut self, to: DVec2) {
        let Some(drag) = &mut self.drag else { return };
        let stroke = to - drag.origin;
        // A swipe that strays a little must not change the column.
        if stroke.x.abs() >= -stroke.y || drag.shifted != 0 {
            let shifted = stroke.x.round().clamp(-99.0, 99.0) as i32;
            self.asked.shift += shifted - std::mem::replace(&mut drag.shifted, shifted);
        }
    }

    pub fn let_go(&mut self, at: DVec2) {
        let Some(drag) = self.drag.take() else { return };
        let stroke = at - drag.origin;
        self.asked.hard_drop |= -stroke.y >= SWIPE.max(stroke.x.abs());
    }

    pub fn tap(&mut self) {
        (self.drag, self.asked.turn) = (None, true);
    }

    pub fn moves(&mut self, k: &DropConstants, buttons: Buttons) -> Moves {
        let asked = std::mem::take(&mut self.asked);
        let tapped = i32::from(buttons.pressed(RIGHT)) - i32::from(buttons.pressed(LEFT));
        let held = buttons.axis(LEFT, RIGHT) as i32;
        self.held_for = if tapped != 0 || held == 0 { 0 } else { self.held_for + 1 };
        let overdue = self.held_for.checked_sub(step_at(k.repeat_delay));
        let repeats = overdue.is_some_and(|steps| steps % step_at(k.repeat_time) == 0);
        Moves {
            shift: asked.shift + if repeats { held } else { tapped },
            turn: asked.turn || buttons.pressed(TURN),
            soft_drop: buttons.down(SOFT_DROP),
            hard_drop: asked.hard_drop || buttons.pressed(HARD_DROP),
        }
    }
}

impl Plan {
    /// It turns, then shifts, one move each time that one is `due`, and then lets the piece down.
    pub fn follow(&mut self, piece: &Piece, due: bool) -> Moves {
        let turn = due && self.turns > 0;
        let way = if self.turns == 0 { (self.column - piece.at.x).signum() } else { 0 };
        let soft_drop = self.turns == 0 && way == 0;
        self.turns -= u32::from(turn);
        Moves { shift: way * i32::from(due), turn, soft_drop, hard_drop: false }
    }
}

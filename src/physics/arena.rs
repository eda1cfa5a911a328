//! The floor, walls and ceiling.

use glam::DVec2;

/// The box, with its origin at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    pub size: DVec2,
    /// Without walls there is only an endless floor.
    pub walls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Floor,
    Left,
    Right,
    Ceiling,
}

impl Arena {
    pub fn sides(&self) -> &'static [Side] {
        let all = &[Side::Floor, Side::Left, Side::Right, Side::Ceiling];
        if self.walls { all } else { &all[..1] }
    }

    /// The side's inward normal `n` and its offset: a point `p` is `n·p − offset` inside it.
    pub fn plane(&self, side: Side) -> (DVec2, f64) {
        match side {
            Side::Floor => (DVec2::Y, 0.0),
            Side::Left => (DVec2::X, 0.0),
            Side::Right => (DVec2::NEG_X, -self.size.x),
            Side::Ceiling => (DVec2::NEG_Y, -self.size.y),
        }
    }
}

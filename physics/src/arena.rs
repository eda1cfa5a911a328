//! The floor, walls and ceiling.

use glam::DVec2;

use super::collision::Aabb;

/// The box, with its origin at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    pub size: DVec2,
    /// The walls and the ceiling.
    pub walls: bool,
    /// Without walls it is endless.
    pub floor: bool,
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
        &all[usize::from(!self.floor)..if self.walls { 4 } else { 1 }]
    }

    /// The shortest move that puts a box inside.
    #[inline]
    pub fn shift_inside(&self, aabb: Aabb) -> DVec2 {
        let (mut shift, mut least) = (DVec2::ZERO, DVec2::NEG_INFINITY);
        if self.walls {
            (shift, least.x) = (shift.min(self.size - aabb.max), -aabb.min.x);
        }
        if self.floor {
            least.y = -aabb.min.y;
        }
        shift.max(least)
    }

    /// The side's inward normal `n` and its offset: a point `p` is `n·p − offset` inside it.
    pub fn plane(&self, side: Side) -> (DVec2, f64) {
        (side.normal(), side.normal().min(DVec2::ZERO).dot(self.size))
    }
}

impl Side {
    /// Into the arena.
    pub fn normal(self) -> DVec2 {
        match self {
            Self::Floor => DVec2::Y,
            Self::Left => DVec2::X,
            Self::Right => DVec2::NEG_X,
            Self::Ceiling => DVec2::NEG_Y,
        }
    }
}

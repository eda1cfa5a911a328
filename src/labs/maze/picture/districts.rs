//! A maze is divided into districts of a few corridors each, so that the player can tell one place from another.

use glam::IVec2;

use crate::{labs::maze::map::Map, schema::Rgb};

pub const WALL_COLOURS: [Rgb; 4] =
    [Rgb::hex(0x62b8b4), Rgb::hex(0xe08a6e), Rgb::hex(0xa98be6), Rgb::hex(0x7499ee)];

/// Counted in districts, across and down the map.
#[derive(Clone, Copy, PartialEq)]
pub struct District(pub IVec2);

impl District {
    /// In cells. There are at least two districts each way.
    fn size(map: &Map) -> IVec2 {
        const USUAL: i32 = 8;
        let (cells, count) =
            (map.walls.size(), ((map.walls.size() + USUAL / 2) / USUAL).max(IVec2::splat(2)));
        (cells + count - 1) / count
    }

    /// Beyond the map, the nearest.
    pub fn of(map: &Map, cell: IVec2) -> Self {
        Self(cell.clamp(IVec2::ZERO, map.walls.size() - 1) / Self::size(map))
    }

    pub fn middle(self, map: &Map) -> IVec2 {
        self.0 * Self::size(map) + Self::size(map) / 2
    }

    /// From 0 to 3. No two districts that touch have the same.
    pub fn style(self) -> usize {
        (self.0.x + 2 * self.0.y) as usize % WALL_COLOURS.len()
    }

    pub fn colour(self) -> Rgb {
        WALL_COLOURS[self.style()]
    }
}

//! The tile map, and boxes that move through it.

use std::{collections::BTreeSet, sync::Arc};

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{
    constants::{MOST_LEVELS, PlatformerConstants},
    formulas,
};
use crate::{
    formula::Probe,
    geometry::{Grid, Legend, Rect, text_map},
    lab::Fault,
    schema::{choice, field, number, record},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileKind {
    Air,
    Ground,
    Brick,
    Stone,
    Coin,
    Start,
}

impl TileKind {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Ground | Self::Brick | Self::Stone)
    }
}

pub const TILES: Legend<TileKind> = Legend(&[
    ('.', TileKind::Air),
    ('#', TileKind::Ground),
    ('B', TileKind::Brick),
    ('=', TileKind::Stone),
    ('o', TileKind::Coin),
    ('S', TileKind::Start),
]);
pub const LARGEST: IVec2 = ivec2(20_000, 100);
/// Probe points lie this far inside a box, so that one that rests against a tile is not in it.
const SKIN: f64 = 1e-4;

choice!(
    /// The colours of a level's ground and background.
    pub enum Landscape {
        Meadow = "meadow",
        Canyon = "canyon",
        Glacier = "glacier",
    }
);

record!(
    pub struct NextLevel {
        /// As the first level's.
        scenery: Landscape = Landscape::Meadow, field("Scenery");
        /// As the first level's.
        map: Vec<String> = Vec::new(), field("Map").required();
    }
);

record!(
    pub struct PlatformerScene {
        /// How many times the player may start a level. A loss with a life to spare starts that level again.
        lives: u32 = 1, number("Lives", "", "", 1.0..=99.0);
        /// The colours of the first level.
        scenery: Landscape = Landscape::Meadow, field("Scenery");
        /// Rows of text, top first: `.` air, `#` ground, `B` brick, `=` stone, `o` coin, `S` the start. At most 20,000 × 100. If absent, the meadow.
        map: Vec<String> = include_str!("first_level.txt").lines().map(String::from).collect(), field("Map").required();
        /// The levels that follow the first, in order. At most 8.
        next_levels: Vec<NextLevel> = Vec::new(), field("Next levels");
    }
);

impl PlatformerScene {
    /// As a share of the largest map.
    pub fn size(&self) -> f64 {
        let cells: usize = self.levels().map(|(map, _)| text_map::area(map)).sum();
        cells as f64 / f64::from(LARGEST.element_product())
    }

    fn levels(&self) -> impl Iterator<Item = (&[String], Landscape)> {
        let next = self.next_levels.iter().map(|level| (level.map.as_slice(), level.scenery));
        std::iter::once((self.map.as_slice(), self.scenery)).chain(next)
    }

    /// The first level is 0.
    pub fn map_mut(&mut self, level: usize) -> &mut Vec<String> {
        match level.checked_sub(1) {
            Some(next) => &mut self.next_levels[next].map,
            None => &mut self.map,
        }
    }

    pub fn tile_maps(&self) -> Result<Vec<TileMap>, Fault> {
        if self.next_levels.len() >= MOST_LEVELS {
            let levels = self.next_levels.len() + 1;
            return Err(Fault::new(
                "next_levels",
                format!("{levels} levels are more than the limit of {MOST_LEVELS}"),
            ));
        }
        if self.size() > 1.0 && !self.next_levels.is_empty() {
            let message = format!(
                "the levels together have more than the limit of {} tiles",
                LARGEST.element_product()
            );
            return Err(Fault::new("next_levels", message));
        }
        let read = |(level, (map, landscape)): (usize, _)| {
            TileMap::new(map, landscape).map_err(|fault| match level.checked_sub(1) {
                Some(next) => Fault::at("next_levels", next, fault.to_string()),
                None => fault,
            })
        };
        self.levels().enumerate().map(read).collect()
    }
}

#[derive(Clone)]
pub struct TileMap {
    tiles: Arc<Grid<TileKind>>,
    /// Broken bricks and taken coins. They are kept apart so that a change never copies the map.
    removed: Arc<BTreeSet<[i32; 2]>>,
    pub start: IVec2,
    pub landscape: Landscape,
}

pub fn cell_at(k: &PlatformerConstants, point: DVec2, probe: Probe) -> IVec2 {
    dvec2(formulas::column(probe, k, point), formulas::row(probe, k, point)).as_ivec2()
}

/// The middle and the ends of the side of a box that faces along `axis`, forwards or backwards.
/// No box is more than two tiles across, so no tile fits between them.
pub fn probe_points(body: Rect, axis: usize, side: f64) -> [DVec2; 3] {
    let (inset, along) = (body.half_size - SKIN, DVec2::AXES[axis]);
    [0.0, -1.0, 1.0].map(|across| body.centre + (along * side + (1.0 - along) * across) * inset)
}

impl TileMap {
    fn new(map: &[String], landscape: Landscape) -> Result<Self, Fault> {
        let tiles = TILES.read("map", map, LARGEST)?;
        let starts: Vec<IVec2> =
            tiles.cells().filter(|&(_, tile)| tile == TileKind::Start).map(|(cell, _)| cell).collect();
        let [start] = starts[..] else {
            return Err(Fault::new(
                "map",
                format!("the map needs one `S` to start from, and has {}", starts.len()),
            ));
        };
        Ok(Self { tiles: Arc::new(tiles), removed: Arc::default(), start, landscape })
    }

    pub fn size(&self) -> IVec2 {
        self.tiles.size()
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        self.tiles.contains(cell)
    }

    /// As the map was drawn.
    pub fn original(&self, cell: IVec2) -> TileKind {
        self.tiles.get(cell).unwrap_or(TileKind::Air)
    }

    /// Left of the map is a wall; above, below and to its right is air.
    pub fn tile(&self, cell: IVec2) -> TileKind {
        match self.original(cell) {
            _ if cell.x < 0 => TileKind::Stone,
            TileKind::Brick | TileKind::Coin if self.removed.contains(&cell.to_array()) => TileKind::Air,
            tile => tile,
        }
    }

    pub fn remove(&mut self, cell: IVec2) {
        Arc::make_mut(&mut self.removed).insert(cell.to_array());
    }

    /// Moves a box along one axis as far as the first solid tile, which it returns. It looks at every line of
    /// tiles on the way, so no speed passes one.
    pub fn slide(&self, k: &PlatformerConstants, body: &mut Rect, axis: usize, by: f64) -> Option<IVec2> {
        let side = by.signum();
        let leading = probe_points(*body, axis, side).map(|point| cell_at(k, point, Probe::OFF));
        let last = ((body.centre[axis] + side * body.half_size[axis] + by) / k.cell).floor() as i32;
        let step = IVec2::AXES[axis] * side as i32;
        let lines = 1..=(last - leading[0][axis]) * step[axis];
        let hit = lines
            .flat_map(|line| leading.map(|cell| cell + step * line))
            .find(|&cell| self.tile(cell).is_solid());
        body.centre[axis] = match hit {
            Some(cell) => (f64::from(cell[axis]) + 0.5 - 0.5 * side) * k.cell - side * body.half_size[axis],
            None => body.centre[axis] + by,
        };
        hit
    }

    /// The lowest cell of a column that can be stood in.
    pub fn standing_cell(&self, column: i32) -> Option<IVec2> {
        let mut cells = (1..self.size().y).map(|row| ivec2(column, row));
        cells.find(|&cell| !self.tile(cell).is_solid() && self.tile(cell - IVec2::Y).is_solid())
    }

    pub fn heap_bytes(&self) -> usize {
        2 * self.removed.len() * size_of::<[i32; 2]>()
    }
}

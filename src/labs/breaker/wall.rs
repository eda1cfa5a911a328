//! The field, and the wall of bricks in it.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{BreakerConstants, formulas};
use crate::{
    formula::Probe,
    geometry::{Grid, Rect, cells_between, read_rows},
    lab::Fault,
};

/// The origin is its bottom left.
pub const FIELD: DVec2 = dvec2(560.0, 480.0);
const ROW_HEIGHT: f64 = 22.0;
/// Room between the top row and the ceiling, for the ball to get behind the wall.
const WALL_TOP: f64 = FIELD.y - 50.0;
const LARGEST: IVec2 = ivec2(40, 15);

/// The hits that each brick can still take, with row 0 at the top.
#[derive(Clone, Debug)]
pub struct Wall(Grid<u8>);

impl Wall {
    pub fn for_level(k: &BreakerConstants, level: u32) -> Self {
        let rows = formulas::rows(Probe::OFF, k, level.into());
        let mut hits = Grid::filled(ivec2(k.columns as i32, rows as i32), 1);
        if level >= k.tough_from {
            (0..k.columns as i32).for_each(|column| hits.set(ivec2(column, 0), k.tough_hits as u8));
        }
        Self(hits)
    }

    pub fn parse(rows: &[String]) -> Result<Self, Fault> {
        let hits = |sign: char| if sign == '.' { Some(0) } else { sign.to_digit(10).map(|hits| hits as u8) };
        let unknown = |sign, column| format!("`{sign}` in column {column} is not a digit or `.`");
        read_rows("bricks", rows, LARGEST, 0, hits, unknown).map(Self)
    }

    pub fn rows(&self) -> Vec<String> {
        let sign =
            |cell| self.0.get(cell).filter(|&hits| hits > 0).map_or('.', |hits| char::from(b'0' + hits));
        (0..self.0.size().y).map(|y| (0..self.0.size().x).map(|x| sign(ivec2(x, y))).collect()).collect()
    }

    /// Each with the hits that it can still take.
    pub fn bricks(&self) -> impl Iterator<Item = (IVec2, u8)> {
        self.0.cells().filter(|&(_, hits)| hits > 0)
    }

    fn brick_size(&self) -> DVec2 {
        dvec2(FIELD.x / f64::from(self.0.size().x), ROW_HEIGHT)
    }

    pub fn rect(&self, cell: IVec2) -> Rect {
        let from_top_left = (cell.as_dvec2() + 0.5) * self.brick_size();
        Rect {
            centre: dvec2(from_top_left.x, WALL_TOP - from_top_left.y),
            half_size: self.brick_size() / 2.0,
        }
    }

    /// The bricks that may lie within `reach` of a point.
    pub fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = IVec2> {
        let from_top_left = dvec2(point.x, WALL_TOP - point.y);
        let cell = |offset: f64| ((from_top_left + offset) / self.brick_size()).floor().as_ivec2();
        let (first, last) = (cell(-reach).max(IVec2::ZERO), cell(reach).min(self.0.size() - 1));
        cells_between(first, last).filter(|&cell| self.0.get(cell) != Some(0))
    }

    pub fn is_cleared(&self) -> bool {
        self.bricks().next().is_none()
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.size().element_product() as usize
    }

    /// Returns whether the brick broke.
    pub fn damage(&mut self, cell: IVec2) -> bool {
        let left = self.0.get(cell).unwrap_or(0).saturating_sub(1);
        self.0.set(cell, left);
        left == 0
    }
}

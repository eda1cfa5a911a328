//! The cells that have locked, the groups that they form, and what holds those up.

use glam::{IVec2, ivec2};

use super::kinds::KINDS;
use crate::{
    geometry::{Grid, read_rows},
    lab::{
        Fault, saved,
        saving::{Loaded, Saved, SavedValue},
    },
};

const LARGEST: IVec2 = ivec2(30, 40);
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
/// What a file calls a cell. Letters take the kinds' colours in turn.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// The piece that it came from.
    pub piece: u32,
    pub kind: u8,
}

saved!(Cell { piece, kind } if |cell| usize::from(cell.kind) < KINDS.len());

/// Cells of one piece that touch side to side.
pub struct CellGroup {
    pub cells: Vec<IVec2>,
    pub kind: usize,
    /// Its cell that rests on the floor or on a group that is held up; none if it hangs.
    pub rests_at: Option<IVec2>,
}

/// Row 0 is at the top.
#[derive(Clone, Debug)]
pub struct Board {
    grid: Grid<Option<Cell>>,
    /// The id of the piece that locked last. Ids count up.
    last_piece: u32,
}

/// A scene's letters cannot say which piece locked last, or that two groups were once one piece.
struct StoredBoard {
    size: IVec2,
    cells: Vec<(IVec2, Cell)>,
    last_piece: u32,
}

saved!(StoredBoard { size in 6..=40, cells, last_piece });

impl Saved for Board {
    fn save(&self) -> SavedValue {
        StoredBoard { size: self.size(), cells: self.filled().collect(), last_piece: self.last_piece }.save()
    }

    fn load(value: &SavedValue) -> Loaded<Self> {
        let StoredBoard { size, cells, last_piece } = Saved::load(value)?;
        let mut grid = Grid::filled(size, None);
        cells.into_iter().for_each(|(at, cell)| grid.set(at, Some(cell)));
        Ok(Self { grid, last_piece })
    }
}

impl Board {
    /// Puts the rows at the bottom of a board that is at least `size`.
    pub fn parse(rows: &[String], size: IVec2) -> Result<Self, Fault> {
        let cell = |letter: usize| Cell { piece: letter as u32, kind: (letter % KINDS.len()) as u8 };
        let meaning = |sign| if sign == '.' { Some(None) } else { LETTERS.find(sign).map(cell).map(Some) };
        let unknown =
            |sign, column| format!("`{sign}` in column {column} is not a letter from a to z or `.`");
        let given = read_rows("board", rows, LARGEST, None, meaning, unknown)?;
        let mut board = Self { grid: Grid::filled(size.max(given.size()), None), last_piece: 0 };
        let lowered = IVec2::Y * (board.size().y - given.size().y);
        given.cells().for_each(|(at, cell)| board.grid.set(at + lowered, cell));
        // A letter may be used again for a piece somewhere else.
        board.last_piece = LETTERS.len() as u32;
        for group in board.groups() {
            board.lock(group.kind, group.cells);
        }
        // None of them counts as just locked.
        board.last_piece += 1;
        Ok(board)
    }

    /// From the highest row in use. Groups that touch get different letters.
    pub fn rows(&self) -> Vec<String> {
        let mut signs = Grid::filled(self.size(), '.');
        for group in self.groups() {
            let around = || group.cells.iter().flat_map(|&cell| SIDES.map(|side| cell + side));
            let is_free = |letter: &char| around().all(|cell| signs.get(cell) != Some(*letter));
            let own_colour = LETTERS.chars().skip(group.kind).step_by(KINDS.len());
            let letter = own_colour.chain(LETTERS.chars()).find(is_free).unwrap_or('a');
            group.cells.iter().for_each(|&cell| signs.set(cell, letter));
        }
        let row = |y| (0..self.size().x).filter_map(|x| signs.get(ivec2(x, y))).collect();
        (self.top_row()..self.size().y).map(row).collect()
    }

    pub fn size(&self) -> IVec2 {
        self.grid.size()
    }

    /// No cell outside the board is free.
    pub fn is_free(&self, cell: IVec2) -> bool {
        self.grid.get(cell) == Some(None)
    }

    pub fn filled(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.grid.cells().filter_map(|(at, cell)| Some((at, cell?)))
    }

    /// The highest row in use, or the board's height if there is none.
    pub fn top_row(&self) -> i32 {
        self.filled().next().map_or(self.size().y, |(at, _)| at.y)
    }

    /// Fixes cells in place as one new piece.
    pub fn lock(&mut self, kind: usize, cells: impl IntoIterator<Item = IVec2>) {
        self.last_piece += 1;
        let cell = Cell { piece: self.last_piece, kind: kind as u8 };
        cells.into_iter().for_each(|at| self.grid.set(at, Some(cell)));
    }

    pub fn last_piece_touches_the_floor(&self) -> bool {
        let mut floor = (0..self.size().x).filter_map(|x| self.grid.get(ivec2(x, self.size().y - 1))?);
        floor.any(|cell| cell.piece == self.last_piece)
    }

    pub fn full_rows(&self) -> Vec<i32> {
        (0..self.size().y).filter(|&y| (0..self.size().x).all(|x| !self.is_free(ivec2(x, y)))).collect()
    }

    /// With no cascade, everything above a cleared row moves down with its gaps.
    pub fn clear(&mut self, rows: &[i32], cascade: bool) {
        for &row in rows {
            for x in 0..self.size().x {
                let gap = if cascade { row } else { 0 };
                (gap..row).rev().for_each(|y| self.move_down(ivec2(x, y)));
                self.grid.set(ivec2(x, gap), None);
            }
        }
    }

    fn move_down(&mut self, cell: IVec2) {
        self.grid.set(cell + IVec2::Y, self.grid.get(cell).flatten());
        self.grid.set(cell, None);
    }

    pub fn groups(&self) -> Vec<CellGroup> {
        let (mut groups, mut owners) = (Vec::new(), Grid::filled(self.size(), None));
        for (start, cell) in self.filled() {
            if owners.get(start) != Some(None) {
                continue;
            }
            owners.set(start, Some(groups.len()));
            let (mut cells, mut flooded) = (vec![start], 0);
            while let Some(&from) = cells.get(flooded) {
                flooded += 1;
                for next in SIDES.map(|side| from + side) {
                    if self.grid.get(next) == Some(Some(cell)) && owners.get(next) == Some(None) {
                        owners.set(next, Some(groups.len()));
                        cells.push(next);
                    }
                }
            }
            groups.push(CellGroup { cells, kind: cell.kind.into(), rests_at: None });
        }
        // Support starts at the floor, so two groups that only hold each other get none.
        let mut held: Vec<IVec2> = (0..self.size().x).map(|x| ivec2(x, self.size().y - 1)).collect();
        while let Some(cell) = held.pop() {
            let Some(group) = owners.get(cell).flatten().map(|owner| &mut groups[owner]) else { continue };
            if group.rests_at.is_none() {
                group.rests_at = Some(cell);
                held.extend(group.cells.iter().map(|&cell| cell - IVec2::Y));
            }
        }
        groups
    }

    pub fn hanging(&self) -> Vec<IVec2> {
        self.groups()
            .into_iter()
            .filter(|group| group.rests_at.is_none())
            .flat_map(|group| group.cells)
            .collect()
    }

    /// Moves all that hangs down a row, together. Returns whether anything did.
    pub fn sink(&mut self) -> bool {
        let mut hanging = self.hanging();
        hanging.sort_by_key(|cell| -cell.y);
        hanging.iter().for_each(|&cell| self.move_down(cell));
        !hanging.is_empty()
    }
}

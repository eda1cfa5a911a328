//! Maps as a preset holds them: rows of text, one character a cell.

use glam::{IVec2, ivec2};

use super::Grid;
use crate::lab::Fault;

/// The first row is y = 0, and `blank` fills out a short one. `key` is where the scene holds the rows, and `unknown`
/// words the error for a character that `meaning` does not take, from that character and its column.
pub fn read_rows<T: Copy>(
    key: &'static str,
    rows: &[String],
    largest: IVec2,
    blank: T,
    meaning: impl Fn(char) -> Option<T>,
    unknown: impl Fn(char, i32) -> String,
) -> Result<Grid<T>, Fault> {
    let (width, height) = (rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len());
    if width > largest.x as usize || height > largest.y as usize {
        let IVec2 { x: columns, y: rows } = largest;
        let message =
            format!("`{key}` is {width} × {height}; it can have at most {columns} columns and {rows} rows");
        return Err(Fault::new(key, message));
    }
    let mut grid = Grid::filled(ivec2(width as i32, height as i32), blank);
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in (0..).zip(row.chars()) {
            let fault = || Fault::at(key, y, unknown(letter, x));
            grid.set(ivec2(x, y as i32), meaning(letter).ok_or_else(fault)?);
        }
    }
    Ok(grid)
}

/// The characters of a map whose last row is y = 0, each with what it stands for. The first fills out a short row.
pub struct Legend<T: 'static>(pub &'static [(char, T)]);

impl<T: Copy + PartialEq> Legend<T> {
    pub fn read(&self, key: &'static str, rows: &[String], largest: IVec2) -> Result<Grid<T>, Fault> {
        let letters: Vec<String> = self.0.iter().map(|(letter, _)| format!("`{letter}`")).collect();
        let meaning = |letter| self.0.iter().find(|(known, _)| *known == letter).map(|&(_, value)| value);
        let unknown =
            |letter, column| format!("`{letter}` in column {column} is not one of {}", letters.join(", "));
        let grid = read_rows(key, rows, largest, self.0[0].1, meaning, unknown)?;
        if grid.size().x == 0 {
            return Err(Fault::new(key, format!("`{key}` needs at least one cell")));
        }
        Ok(grid.upside_down())
    }

    pub fn write(&self, size: IVec2, value_at: impl Fn(IVec2) -> T) -> Vec<String> {
        let letter = |value: T| self.0.iter().find(|(_, known)| *known == value).unwrap_or(&self.0[0]).0;
        (0..size.y).rev().map(|y| (0..size.x).map(|x| letter(value_at(ivec2(x, y)))).collect()).collect()
    }
}

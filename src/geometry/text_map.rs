//! Maps as a preset holds them: rows of text, one character a cell. The last row is y = 0.

use glam::{IVec2, ivec2};

use super::Grid;
use crate::kit::Fault;

/// The characters of one kind of map, each with what it stands for. The first fills out a short row.
pub struct Legend<T: 'static>(pub &'static [(char, T)]);

impl<T: Copy + PartialEq> Legend<T> {
    /// `key` is where the scene holds the rows.
    pub fn read(&self, key: &'static str, rows: &[String], largest: IVec2) -> Result<Grid<T>, Fault> {
        let (width, height) = (rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len());
        if !(1..=largest.x as usize).contains(&width) || height > largest.y as usize {
            let limit = format!("1 to {} columns and 1 to {} rows", largest.x, largest.y);
            return Err(Fault::new(key, format!("`{key}` is {width} × {height}; it can have {limit}")));
        }
        let mut grid = Grid::filled(ivec2(width as i32, height as i32), self.0[0].1);
        for (index, row) in rows.iter().enumerate() {
            for (x, letter) in (0..).zip(row.chars()) {
                let Some(&(_, value)) = self.0.iter().find(|(known, _)| *known == letter) else {
                    let known: Vec<String> = self.0.iter().map(|(known, _)| format!("`{known}`")).collect();
                    let message = format!("`{letter}` in column {x} is not one of {}", known.join(", "));
                    return Err(Fault::at(key, index, message));
                };
                grid.set(ivec2(x, (height - 1 - index) as i32), value);
            }
        }
        Ok(grid)
    }

    pub fn write(&self, size: IVec2, value_at: impl Fn(IVec2) -> T) -> Vec<String> {
        let letter = |value: T| self.0.iter().find(|(_, known)| *known == value).unwrap_or(&self.0[0]).0;
        (0..size.y).rev().map(|y| (0..size.x).map(|x| letter(value_at(ivec2(x, y)))).collect()).collect()
    }
}

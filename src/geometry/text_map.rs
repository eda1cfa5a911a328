//! Maps as a preset holds them: rows of text, one character a cell.

use glam::{IVec2, ivec2};

use super::Grid;
use crate::lab::Fault;

/// The cells of the rectangle around the rows.
pub fn area(rows: &[String]) -> usize {
    rows.iter().map(String::len).max().unwrap_or(0) * rows.len()
}

/// Where dots draw the empty cells, white space is only layout.
fn is_dotted(rows: &[impl AsRef<str>]) -> bool {
    rows.iter().any(|row| row.as_ref().contains('.'))
}

/// Typed lines, less their indent and the blank lines around them.
pub fn without_margins(lines: &[&str]) -> Vec<String> {
    let has_text = |line: &&str| !line.trim().is_empty();
    let (Some(first), Some(last)) = (lines.iter().position(has_text), lines.iter().rposition(has_text))
    else {
        return Vec::new();
    };
    let (lines, is_dotted) = (&lines[first..=last], is_dotted(lines));
    let width = lines[0].trim().chars().count();
    // A whole rectangle needs no indent to line its rows up, so that may be uneven.
    if is_dotted && lines.iter().all(|line| line.trim().chars().count() == width) {
        return lines.iter().map(|line| line.trim().to_owned()).collect();
    }
    let indents = lines
        .iter()
        .copied()
        .filter(has_text)
        .map(|line| line.chars().take_while(|c| c.is_whitespace()).count());
    let indent = indents.min().unwrap_or(0);
    let row = |line: &&str| if is_dotted { line.trim_end() } else { line }.chars().skip(indent).collect();
    lines.iter().map(row).collect()
}

/// `# . #` as `#.#`. Rows in which a space may be a cell stay as they are.
pub fn without_gaps(rows: Vec<String>) -> Vec<String> {
    let words = |row: &str| row.split_whitespace().count();
    let are_apart =
        rows.iter().flat_map(|row| row.split_whitespace()).all(|word| word.chars().nth(1).is_none());
    if !are_apart || rows.iter().all(|row| words(row) < 2) {
        return rows;
    }
    let is_dotted = is_dotted(&rows);
    // With spaces for the empty cells too, only a wall down the left side shows where the columns are.
    let alternates = |row: &String| {
        (is_dotted || !row.starts_with(' ')) && row.chars().skip(1).step_by(2).all(char::is_whitespace)
    };
    if is_dotted && rows.iter().all(|row| words(row) == words(&rows[0])) {
        rows.iter().map(|row| row.split_whitespace().collect()).collect()
    } else if rows.iter().all(alternates) {
        rows.iter().map(|row| row.chars().step_by(2).collect()).collect()
    } else {
        rows
    }
}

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

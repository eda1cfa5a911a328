//! Maps in text: rows of characters, CSV, a program's array, line art, and Moving AI's `.map` files.

use std::collections::BTreeSet;

use glam::IVec2;

use super::symbols::{SymbolList, SymbolMap, check_size};
use crate::{geometry::text_map, lab::MapSource};

/// What a program writes around its cells.
const WRAPPING: [char; 8] = ['[', ']', '{', '}', '"', '\'', ' ', '\t'];

pub fn read(text: &str, largest: IVec2) -> Result<SymbolMap, String> {
    // With room for a header, brackets and blank lines between the rows.
    let count = text.trim().lines().count();
    if count > 4 * largest.y as usize {
        return Err(format!("the map has {count} lines; the limit is {} rows", largest.y));
    }
    // An array may stand on one line.
    let is_array = text.trim_start().starts_with('[') && text.contains(',');
    let text = if is_array { &text.replace("],", "\n") } else { text };
    let is_blank = |line: &&str| line.trim().is_empty();
    let lines: Vec<&str> = text.lines().skip_while(is_blank).take(4 * largest.y as usize).collect();
    if lines.first().is_some_and(|line| line.trim_start().to_lowercase().starts_with("type ")) {
        return characters(&moving_ai(&lines)?, largest, MapSource::Cells);
    }
    let lines = without_notes(&lines);
    if let Some(rows) = separated(lines, largest) {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if width == 1 {
            return characters(&rows.concat(), largest, MapSource::Cells);
        }
        let size = check_size(width, rows.len(), largest)?;
        let mut list = SymbolList::default();
        for (y, row) in rows.iter().enumerate() {
            (0..width).try_for_each(|x| list.add(row.get(x).unwrap_or(&""), x + y * width))?;
        }
        return Ok(SymbolMap { size, symbols: list.symbols, source: MapSource::Cells, has_layers: false });
    }
    let rows = text_map::without_margins(lines);
    let has = |pattern: &str| rows.iter().any(|row| row.contains(pattern));
    if has("|") && has("_") && !has("-") && !has("#") {
        characters(&underscores(&rows), largest, MapSource::LineArt)
    } else if has("|") && rows[0].starts_with("o--") {
        let rows: Vec<String> = rows.iter().map(|row| row.replace('o', "+")).collect();
        characters(&rows, largest, MapSource::LineArt)
    } else if has("|") && has("+-") || has("─") {
        characters(&rows, largest, MapSource::LineArt)
    } else {
        characters(&text_map::without_gaps(rows), largest, MapSource::Cells)
    }
}

fn characters(rows: &[impl AsRef<str>], largest: IVec2, source: MapSource) -> Result<SymbolMap, String> {
    let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
    let size = check_size(width, rows.len(), largest)?;
    let mut list = SymbolList::default();
    for (y, row) in rows.iter().enumerate() {
        for (x, character) in row.as_ref().chars().enumerate() {
            let character = if character.is_whitespace() { ' ' } else { character };
            list.add(character.encode_utf8(&mut [0; 4]), x + y * width)?;
        }
    }
    Ok(SymbolMap { size, symbols: list.symbols, source, has_layers: false })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
}

/// The map, less the titles, comments and lines of sizes above and below it.
fn without_notes<'a>(mut lines: &'a [&'a str]) -> &'a [&'a str] {
    let is_prose = |line: &str| {
        let has_three_letters = |word: &str| {
            word.chars().take(20).filter(char::is_ascii_lowercase).collect::<BTreeSet<_>>().len() >= 3
        };
        line.split(|it: char| !it.is_alphabetic()).any(has_three_letters)
    };
    let filled: Vec<&str> = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    let Some(&middle) = filled.get(filled.len() / 2) else { return &[] };
    let is_spaced = words(middle).all(|word| word.len() == 1 || word.parse::<i16>().is_ok());
    let is_sizes = |line: &str| {
        let numbers: Vec<&str> =
            line.split(|it| " \t,;x()".contains(it)).filter(|it| !it.is_empty()).collect();
        let is_row = line.len() >= middle.len()
            || is_spaced && numbers.len() == words(middle).count()
            || 2 * line.len() > middle.len() && line.chars().all(|it| "01".contains(it));
        (1..=6).contains(&numbers.len())
            && numbers.iter().all(|it| it.len() <= 4 && it.parse::<u16>().is_ok())
            && !is_row
    };
    let is_note = |line: &str| {
        let line = line.trim();
        let opens_array = line.ends_with(['[', '{']) && line.contains(" =");
        line.is_empty() || is_sizes(line) || opens_array || is_prose(line) && !is_prose(middle)
    };
    while let [first, rest @ ..] = lines
        && is_note(first)
    {
        lines = rest;
    }
    while let [rest @ .., last] = lines
        && is_note(last)
    {
        lines = rest;
    }
    lines
}

/// The rows' cells, if commas, semicolons or tabs stand between them, or spaces between numbers.
fn separated<'a>(lines: &[&'a str], largest: IVec2) -> Option<Vec<Vec<&'a str>>> {
    let has_cells =
        |line: &&str| !line.trim_matches(|it| WRAPPING.contains(&it)).trim_end_matches(';').is_empty();
    let lines: Vec<&str> = lines.iter().copied().filter(has_cells).collect();
    let (&first, &last) = (lines.first()?, lines.last()?);
    let is_table = |separator: char| match separator {
        '\t' => {
            let tabs = |line: &str| line.matches('\t').count();
            lines.iter().any(|line| line.trim().contains('\t'))
                && lines.iter().all(|line| tabs(line) == tabs(first))
        }
        // The last of a program's quoted rows needs no comma.
        _ => lines.iter().all(|&line| line.contains(separator) || line == last && first.contains('"')),
    };
    // One cell too many is enough to refuse a row by.
    let most = largest.x as usize + 2;
    let Some(separator) = [',', ';', '\t'].into_iter().find(|&it| is_table(it)) else {
        let cells = |line: &&'a str| line.trim_matches(WRAPPING).split_whitespace().take(most).collect();
        let rows: Vec<Vec<&str>> = lines.iter().map(cells).collect();
        let is_number = |word: &&str| word.parse::<i16>().is_ok() && (*word == "0" || !word.starts_with('0'));
        let is_full = |row: &Vec<&str>| row.len() == rows[0].len() && row.iter().all(is_number);
        return (rows[0].len() > 1 && rows.iter().all(is_full)).then_some(rows);
    };
    let unwrapped = |cell: &'a str| {
        let cell = cell.trim().trim_matches(['[', ']', '{', '}']).trim();
        let inner = cell.strip_prefix(['"', '\'']).and_then(|rest| rest.strip_suffix(['"', '\'']));
        inner.unwrap_or(cell)
    };
    let mut rows: Vec<Vec<&str>> =
        lines.iter().map(|line| line.split(separator).take(most).map(unwrapped).collect()).collect();
    // A separator may end each row.
    let width = rows.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max()? + 1;
    rows.iter_mut().for_each(|row| row.truncate(width));
    Some(rows)
}

/// An underscore is the wall below a cell, so each line is a row of cells and a row of walls.
fn underscores(rows: &[String]) -> Vec<String> {
    let walls = |row: &String| {
        let row: Vec<char> = row.chars().chain([' ']).collect();
        let is_line = |x: usize| row.get(x) == Some(&'_');
        let wall = |x: usize| match row[x] {
            '_' | '|' => row[x],
            // Lines meet at a post, which is not written.
            _ if x.is_multiple_of(2) && (is_line(x + 1) || x > 0 && is_line(x - 1)) => '_',
            _ => ' ',
        };
        let mut walls: String = (0..row.len()).map(wall).collect();
        walls.truncate(walls.trim_end().len().max(row.len() - 1));
        walls
    };
    let both = rows.iter().flat_map(|row| [row.replace('_', " "), walls(row)]);
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    both.skip(1).map(|row| row.chars().take(width).collect()).collect()
}

fn moving_ai(lines: &[&str]) -> Result<Vec<String>, String> {
    let (header, body) = lines.split_at(lines.len().min(4));
    let side = |name: &str| {
        let value =
            header.iter().find_map(|line| line.trim().to_lowercase().strip_prefix(name)?.trim().parse().ok());
        value.ok_or_else(|| format!("the header has no line such as `{name} 32`"))
    };
    let (height, width): (usize, usize) = (side("height")?, side("width")?);
    if header.get(3).is_none_or(|line| !line.trim().eq_ignore_ascii_case("map")) {
        return Err("the header's fourth line must be `map`".to_owned());
    }
    let body = &body[..body.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)];
    if body.len() != height {
        return Err(format!("the header says {height} rows, and there are {}", body.len()));
    }
    let row = |(number, line): (usize, &&str)| {
        let cell = |symbol| if matches!(symbol, '.' | 'G' | 'S') { '.' } else { '#' };
        let row: String = line.trim_end().chars().map(cell).collect();
        let cells = row.len();
        (cells == width)
            .then_some(row)
            .ok_or(format!("line {number} has {cells} cells, and the header says {width}"))
    };
    (5..).zip(body).map(row).collect()
}

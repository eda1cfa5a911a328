//! Text maps from other programs: plain rows, rows of 0 and 1, and Moving AI's `.map` files.

use glam::{DVec2, IVec2, dvec2};

use super::{
    map::{self, FLOOR, GEM, LARGEST_SIDE, MazeScene, WALL},
    walls::SIDES,
};
use crate::geometry::{Grid, text_map};

/// With room for a header, brackets and blank lines between the rows.
const MOST_LINES: usize = 4 * LARGEST_SIDE;

pub fn scene(text: &str) -> Result<MazeScene, String> {
    let lines = (1..).zip(text.lines()).skip_while(|(_, line)| line.trim().is_empty());
    let count = text.trim().lines().count();
    if count > MOST_LINES {
        return Err(format!("the map has {count} lines; the limit is {LARGEST_SIDE} cells a side"));
    }
    let lines: &[(usize, &str)] = &lines.take(count).collect::<Vec<_>>();
    let (_, first) = lines.first().ok_or("the file is empty")?;
    let mut scene = if first.trim_start().to_lowercase().starts_with("type") {
        moving_ai(lines)?
    } else if text.contains(['0', '1']) && !text.contains(WALL) {
        digits(lines)?
    } else {
        plain(lines)?
    };
    let (walls, _) = map::parse(&scene.map).map_err(|faults| faults[0].message.clone())?;
    let start = scene.start.map(|start| start.as_ivec2()).or_else(|| in_largest_room(&walls));
    let start = start.ok_or("the map has no floor")?;
    scene.start = Some(start.as_dvec2());
    scene.gate = scene.gate.or_else(|| Some(map::furthest(&walls, start).as_dvec2()));
    Ok(scene)
}

/// Reads the `symbols` of each line through `cell`, which gives a symbol's cell or nothing for a separator. `unknown` words the
/// error for any other symbol, from its line and column.
fn rows(
    lines: &[(usize, &str)],
    symbols: &[impl AsRef<str>],
    unknown: fn(usize, usize, char) -> String,
    mut cell: impl FnMut(char, DVec2) -> Result<Option<char>, ()>,
) -> Result<Vec<String>, String> {
    let row = |(z, &(number, line)): (usize, &(usize, &str))| {
        let symbols = symbols[z].as_ref();
        let cells = symbols.chars().enumerate().filter_map(|(x, symbol)| {
            let refusal = |()| {
                let earlier = symbols.chars().take(x).filter(|&it| it == symbol).count();
                let typed = (1..).zip(line.chars()).filter(|&(_, it)| it == symbol).nth(earlier);
                unknown(number, typed.map_or(x + 1, |(column, _)| column), symbol)
            };
            cell(symbol, dvec2(x as f64, z as f64)).map_err(refusal).transpose()
        });
        cells.collect()
    };
    lines.iter().enumerate().map(row).collect()
}

fn plain(lines: &[(usize, &str)]) -> Result<MazeScene, String> {
    let typed: Vec<&str> = lines.iter().map(|&(_, line)| line).collect();
    let cells = text_map::without_gaps(text_map::without_margins(&typed));
    let (mut start, mut gate) = (None, None);
    let unknown = |line, column, symbol| {
        format!(
            "line {line}, column {column}: {symbol:?} is not a cell; use # for wall, . or a space for floor, \
                 * for a gem, and one S and one G for start and gate"
        )
    };
    let map = rows(lines, &cells, unknown, |symbol, place| match symbol {
        WALL | FLOOR | GEM => Ok(Some(symbol)),
        ' ' => Ok(Some(FLOOR)),
        'S' if start.replace(place).is_none() => Ok(Some(FLOOR)),
        'G' if gate.replace(place).is_none() => Ok(Some(FLOOR)),
        _ => Err(()),
    })?;
    Ok(MazeScene { map, start, gate, heading: None })
}

/// As a spreadsheet or a program's array gives them.
fn digits(lines: &[(usize, &str)]) -> Result<MazeScene, String> {
    let unknown = |line, column, symbol| {
        format!("line {line}, column {column}: {symbol:?} is not a cell; use 1 for wall and 0 for floor")
    };
    let typed: Vec<&str> = lines.iter().map(|&(_, line)| line).collect();
    let mut map = rows(lines, &typed, unknown, |symbol, _| match symbol {
        '1' => Ok(Some(WALL)),
        '0' => Ok(Some(FLOOR)),
        ',' | ';' | ' ' | '\t' | '"' | '[' | ']' | '{' | '}' => Ok(None),
        _ => Err(()),
    })?;
    // A cell that was left empty would shift the rest of its row.
    let width = map.iter().map(String::len).max().unwrap_or(0);
    if let Some((row, (number, _))) = map.iter().zip(lines).find(|(row, _)| (1..width).contains(&row.len())) {
        return Err(format!(
            "line {number} has {} cells, and another has {width}; fill each with 1 or 0",
            row.len()
        ));
    }
    map.retain(|row| !row.is_empty());
    Ok(MazeScene { map, ..MazeScene::default() })
}

fn moving_ai(lines: &[(usize, &str)]) -> Result<MazeScene, String> {
    let (header, body) = lines.split_at(lines.len().min(4));
    let side = |name: &str| {
        let value = header
            .iter()
            .find_map(|(_, line)| line.trim().to_lowercase().strip_prefix(name)?.trim().parse().ok());
        value.ok_or_else(|| format!("the header has no line such as `{name} 32`"))
    };
    let (height, width): (usize, usize) = (side("height")?, side("width")?);
    if header.get(3).is_none_or(|(_, line)| !line.trim().eq_ignore_ascii_case("map")) {
        return Err("the header's fourth line must be `map`".to_owned());
    }
    if body.len() != height {
        return Err(format!("the header says {height} rows, and there are {}", body.len()));
    }
    let row = |&(number, line): &(usize, &str)| {
        let cell = |symbol| if matches!(symbol, '.' | 'G' | 'S') { FLOOR } else { WALL };
        let row: String = line.trim_end().chars().map(cell).collect();
        let cells = row.len();
        (cells == width)
            .then_some(row)
            .ok_or(format!("line {number} has {cells} cells, and the header says {width}"))
    };
    Ok(MazeScene { map: body.iter().map(row).collect::<Result<_, _>>()?, ..MazeScene::default() })
}

/// The first cell of the largest stretch of floor. The very first floor cell may be in a closed pocket.
fn in_largest_room(walls: &Grid<bool>) -> Option<IVec2> {
    let (mut filled, mut largest) = (walls.clone(), (0, None));
    for (first, _) in walls.cells() {
        let (mut pending, mut area) = (Vec::from_iter((!filled.is_wall(first)).then_some(first)), 0);
        while let Some(cell) = pending.pop() {
            if !filled.is_wall(cell) {
                filled.set(cell, true);
                area += 1;
                pending.extend(SIDES.map(|side| cell + side));
            }
        }
        if area > largest.0 {
            largest = (area, Some(first));
        }
    }
    largest.1
}

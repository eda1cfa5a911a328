//! A maze from another program's map.

use glam::{IVec2, ivec2};

use super::{
    constants::MazeConstants,
    map::{self, LARGEST_SIDE, MazeScene},
    walls::SIDES,
};
use crate::{
    geometry::{Grid, cells_between},
    lab::{CellRole, Imported, ImportedMap, MapFormat, MapSource},
    schema::{Rgb, toy},
};

const FLOOR: u8 = map::FLOOR as u8;
const WALL: u8 = map::WALL as u8;
const START: u8 = b'S';
const GATE: u8 = b'G';
const WALLS: &str = "#1XxWwB@%+-|_=█▓▒■⬛─│┌┐└┘├┤┬┴┼╴╵╶╷━┃┏┓┗┛┣┫┳┻╋═║╔╗╚╝╠╣╦╩╬╭╮╯╰";

pub const FORMAT: MapFormat = MapFormat {
    roles: &[
        CellRole::new("floor", FLOOR, toy::WHITE)
            .written(".0Oo·░□⬜", &["floor", "path", "ground", "background", "grass", "road", "-1"]),
        CellRole::new("wall", WALL, Rgb::hex(0x27406e))
            .written(WALLS, &["wall", "colli", "solid", "block", "obstacle"]),
        CellRole::new("gem", map::GEM as u8, toy::GREEN).written("*$", &["gem", "coin", "treasure"]),
        CellRole::new("start", START, toy::RED)
            .written("SsAPp@", &["start", "spawn", "player", "entr"])
            .marked(0x00e000)
            .unique(),
        CellRole::new("gate", GATE, toy::YELLOW)
            .written("GgEeBFfXx", &["gate", "goal", "exit", "finish", "end"])
            .marked(0xff0000)
            .unique(),
    ],
    padding: MapFormat::SOLID,
    largest: IVec2::splat(LARGEST_SIDE as i32),
    keeps_picture: false,
    overlays: &[],
    is_solid: |it| it.colour.channels().element_sum() < 2.0,
};

pub fn scene(imported: &ImportedMap, scene: &mut MazeScene, _: &mut MazeConstants) -> Imported {
    let cells = match imported.source {
        MapSource::Cells => &imported.cells,
        MapSource::LineArt => {
            let cells = &imported.cells;
            &pooled(cells, [bands(cells, 0), (0..=cells.size().y).collect()])
        }
        MapSource::Picture(_) => &from_picture(&imported.cells),
    };
    let plain = |&letter: &u8| char::from(if matches!(letter, START | GATE) { FLOOR } else { letter });
    let rows: Vec<String> = cells.rows().map(|row| row.iter().map(plain).collect()).collect();
    let (walls, _) = map::parse(&rows).map_err(|faults| faults[0].message.clone())?;
    let marked = |letter| {
        let marks: Vec<IVec2> = cells.cells().filter(|&(_, it)| it == letter).map(|(cell, _)| cell).collect();
        marks.get(marks.len() / 2).copied()
    };
    let inside =
        marked(START).or(marked(GATE)).or_else(|| in_largest_room(&walls)).ok_or("the map has no floor")?;
    let doors = doors(&walls, inside);
    let start = match (marked(START), marked(GATE)) {
        (Some(start), _) => start,
        (None, Some(gate)) => {
            furthest_door(&walls, &doors, gate).unwrap_or_else(|| map::furthest(&walls, gate))
        }
        (None, None) => doors.first().copied().unwrap_or(inside),
    };
    let gate = marked(GATE).or_else(|| furthest_door(&walls, &doors, start));
    let gate = gate.unwrap_or_else(|| map::furthest(&walls, start));
    *scene = MazeScene {
        map: rows,
        start: Some(start.as_dvec2()),
        gate: Some(gate.as_dvec2()),
        ..MazeScene::default()
    };
    Ok(())
}

/// The gaps in the outer wall that can be reached from a cell. A map that lies open has none.
fn doors(walls: &Grid<bool>, from: IVec2) -> Vec<IVec2> {
    let is_on_edge = |cell: IVec2| cell.min_element() == 0 || (walls.size() - cell).min_element() == 1;
    let mut doors: Vec<IVec2> =
        walls.cells().filter(|&(cell, wall)| !wall && is_on_edge(cell)).map(|(cell, _)| cell).collect();
    if doors.is_empty() || doors.len() as i32 > walls.size().element_sum() / 4 {
        return Vec::new();
    }
    let distances = walls.distances_to(from);
    doors.retain(|&door| distances.get(door).is_some_and(f64::is_finite));
    doors
}

/// Not the one that `from` stands in or beside.
fn furthest_door(walls: &Grid<bool>, doors: &[IVec2], from: IVec2) -> Option<IVec2> {
    let furthest = doors.iter().copied().max_by_key(|door| door.distance_squared(from))?;
    (furthest.distance_squared(from) > (walls.size().min_element() / 4).pow(2).max(2)).then_some(furthest)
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

/// A drawn maze has a margin, and passages that are many pixels wide. A picture with a pixel a cell stays as it is.
fn from_picture(pixels: &Grid<u8>) -> Grid<u8> {
    let passage = passage_width(pixels);
    if passage < 3 || pixels.size().max_element() <= 32 {
        return pixels.clone();
    }
    // The hairlines between a wall's blocks are no passages.
    let mut sealed = pixels.clone();
    for _ in 0..2 {
        let hairlines: Vec<_> = gaps(&sealed).filter(|&(_, _, length)| 4 * length <= passage).collect();
        for (first, along, length) in hairlines {
            (0..length).for_each(|at| sealed.set(first + along * at, WALL));
        }
    }
    let pixels = &sealed;
    let walls = || pixels.cells().filter(|&(_, letter)| letter == WALL).map(|(cell, _)| cell);
    let (low, high) =
        walls().fold((pixels.size(), IVec2::ZERO), |(low, high), it| (low.min(it), high.max(it + 1)));
    let edges = [0, 1].map(|axis| {
        let mut exact = bands(pixels, axis);
        exact.retain(|edge| (low[axis]..=high[axis]).contains(edge));
        // Where walls are curved or ragged, cells of a third of a passage keep every passage open.
        let even: Vec<i32> =
            (low[axis]..high[axis]).step_by(passage as usize / 3).chain([high[axis]]).collect();
        if exact.len() <= even.len() { exact } else { even }
    });
    pooled(pixels, edges)
}

/// The stretches from wall to wall along every row and column, each as its first pixel, its direction and its length.
fn gaps(pixels: &Grid<u8>) -> impl Iterator<Item = (IVec2, IVec2, i32)> {
    let lines = (0..2).flat_map(|axis| (0..pixels.size()[1 - axis]).map(move |line| (axis, line)));
    lines.flat_map(move |(axis, line)| {
        let (along, first) = (IVec2::AXES[axis], IVec2::AXES[1 - axis] * line);
        let walls = (0..pixels.size()[axis]).filter(move |&at| pixels.get(first + along * at) == Some(WALL));
        let pairs = walls.scan(None, |last, wall| Some(last.replace(wall).map(|last| (last + 1, wall))));
        pairs
            .flatten()
            .filter(|(from, to)| from < to)
            .map(move |(from, to)| (first + along * from, along, to - from))
    })
}

/// The narrowest gap that a good part of the floor lies in.
fn passage_width(pixels: &Grid<u8>) -> i32 {
    let mut areas = vec![0; pixels.size().max_element() as usize];
    gaps(pixels).for_each(|(_, _, length)| areas[length as usize] += length);
    let most = areas.iter().copied().max().unwrap_or(0);
    areas.iter().position(|&area| 3 * area >= most).unwrap_or(0) as i32
}

/// Where each run of columns (axis 0) or of rows with the same walls begins, and where the last one ends.
fn bands(cells: &Grid<u8>, axis: usize) -> Vec<i32> {
    let (along, across, size) = (IVec2::AXES[axis], IVec2::AXES[1 - axis], cells.size());
    let is_wall = |line: i32, at: i32| cells.get(along * line + across * at) == Some(WALL);
    let differs = |&line: &i32| (0..size[1 - axis]).any(|at| is_wall(line, at) != is_wall(line - 1, at));
    [0].into_iter().chain((1..size[axis]).filter(differs)).chain([size[axis]]).collect()
}

/// A cell for each rectangle between the edges. Any wall in it makes it a wall, and any mark marks it.
fn pooled(cells: &Grid<u8>, [columns, rows]: [Vec<i32>; 2]) -> Grid<u8> {
    let size = ivec2(columns.len() as i32, rows.len() as i32) - 1;
    let corner = |cell: IVec2| ivec2(columns[cell.x as usize], rows[cell.y as usize]);
    let pool = |cell: IVec2| {
        let letters = cells_between(corner(cell), corner(cell + 1) - 1).filter_map(|at| cells.get(at));
        letters.max_by_key(|&letter| (letter == WALL, letter != FLOOR)).unwrap_or(FLOOR)
    };
    Grid::from_rows(size, cells_between(IVec2::ZERO, size - 1).map(pool).collect())
}

//! A maze's fixed parts: generated from the seed, or read from a preset's rows of text.

use glam::{DVec2, IVec2, ivec2};

use super::constants::{Constants, LARGEST_SIDE};
use crate::{
    geometry::Grid,
    kit::{Fault, Random, Stream, field, number, record},
};

const WALL: char = '#';
const FLOOR: char = '.';
const GEM: char = '*';
const LAST_CELL: f64 = LARGEST_SIDE as f64 - 1.0;

record!(
    pub struct Scene {
        /// Rows of text: `#` wall, `.` floor, `*` gem. Outside it is wall. If absent, the seed makes a maze.
        map: Vec<String> = Vec::new(), field("Map");
        /// The cell [x, z] where the player starts: column and row, from 0. If absent, the first floor cell.
        start: Option<DVec2> = None, number("Start", "", "cells", 0.0..=LAST_CELL);
        /// The gate's cell. If absent, the cell that is furthest from the start.
        gate: Option<DVec2> = None, number("Gate", "", "cells", 0.0..=LAST_CELL);
        /// The way the player faces at the start: 0 is up the map, 90 to the right. If absent, along the way to the gate.
        heading: Option<f64> = None, number("Heading", "", "°", -360.0..=360.0);
    }
);

pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

pub struct Map {
    pub walls: Grid<bool>,
    pub start: IVec2,
    pub gate: IVec2,
    pub gems: Vec<IVec2>,
    pub to_gate: Grid<f64>,
}

pub fn centre(cell: IVec2) -> DVec2 {
    cell.as_dvec2() + 0.5
}

impl Map {
    pub fn new(scene: &Scene, k: &Constants, seed: u64) -> Result<Self, Vec<Fault>> {
        let mut random = Random::new(seed, Stream::Rules);
        let generated = scene.map.is_empty();
        let (walls, mut gems) =
            if generated { (generate(k.size as i32, &mut random), Vec::new()) } else { parse(&scene.map)? };
        let mut faults = Vec::new();
        let mut floor_cell = |key: &'static str, given: Option<DVec2>| {
            let given = given?;
            let problem = match walls.get(given.as_ivec2()) {
                _ if generated => "needs a `map`; a generated maze has its own",
                _ if given.fract() != DVec2::ZERO => "must be whole cells",
                None => "is outside the map",
                Some(true) => "is in a wall",
                Some(false) => return Some(given.as_ivec2()),
            };
            faults.push(Fault::new(key, format!("`{key}` = [{}, {}] {problem}", given.x, given.y)));
            None
        };
        let (start, gate) = (floor_cell("start", scene.start), floor_cell("gate", scene.gate));
        let start = start.or_else(|| walls.cells().find(|&(_, wall)| !wall).map(|(cell, _)| cell));
        let Some(start) = start else { return Err(vec![Fault::new("map", "the map has no floor")]) };
        if !faults.is_empty() {
            return Err(faults);
        }
        let gate = gate.unwrap_or_else(|| {
            let from_start = walls.distances_to(start);
            let reachable = from_start.cells().filter(|(_, distance)| distance.is_finite());
            reachable.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(start, |(cell, _)| cell)
        });
        if generated {
            gems = scatter_gems(&walls, [start, gate], k.gems as usize, &mut random);
        }
        let map = Self { to_gate: walls.distances_to(gate), walls, start, gate, gems };
        let faults = map.unreachable();
        if faults.is_empty() { Ok(map) } else { Err(faults) }
    }

    fn unreachable(&self) -> Vec<Fault> {
        let cut_off = |cell: IVec2| self.distance_to_gate(cell).is_infinite();
        if cut_off(self.start) {
            return vec![Fault::new(
                "gate",
                format!("the gate at {} cannot be reached from the start", self.gate),
            )];
        }
        let lost = self.gems.iter().filter(|&&gem| cut_off(gem));
        lost.map(|gem| {
            Fault::at("map", gem.y as usize, format!("the gem at {gem} cannot be reached from the start"))
        })
        .collect()
    }

    pub fn distance_to_gate(&self, cell: IVec2) -> f64 {
        self.to_gate.get(cell).unwrap_or(f64::INFINITY)
    }

    /// The heading, in degrees, of the side of a cell that leads to the gate soonest.
    pub fn heading_from(&self, cell: IVec2) -> f64 {
        let onwards = |side: &IVec2| self.distance_to_gate(cell + *side);
        let side = SIDES.into_iter().min_by(|a, b| onwards(a).total_cmp(&onwards(b))).unwrap_or(IVec2::X);
        libm::atan2(side.x.into(), (-side.y).into()).to_degrees()
    }

    pub fn rows(&self, gems: &[IVec2]) -> Vec<String> {
        let mut cells = Grid::filled(self.walls.size(), FLOOR);
        self.walls.cells().filter(|&(_, wall)| wall).for_each(|(cell, _)| cells.set(cell, WALL));
        gems.iter().for_each(|&gem| cells.set(gem, GEM));
        let size = cells.size();
        (0..size.y).map(|z| (0..size.x).filter_map(|x| cells.get(ivec2(x, z))).collect()).collect()
    }
}

/// A short row ends in wall.
fn parse(rows: &[String]) -> Result<(Grid<bool>, Vec<IVec2>), Vec<Fault>> {
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    if width.max(rows.len()) > LARGEST_SIDE as usize {
        let message =
            format!("the map is {width} × {}; the limit is {LARGEST_SIDE} cells a side", rows.len());
        return Err(vec![Fault::new("map", message)]);
    }
    let (mut walls, mut gems, mut faults) =
        (Grid::filled(ivec2(width as i32, rows.len() as i32), true), Vec::new(), Vec::new());
    for (z, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let cell = ivec2(x as i32, z as i32);
            match symbol {
                WALL => {}
                FLOOR | GEM | ' ' => walls.set(cell, false),
                _ => {
                    let message = format!(
                        "`{symbol}` at {cell} is not a cell; use # for wall, . for floor and * for a gem"
                    );
                    faults.push(Fault::at("map", z, message));
                    break;
                }
            }
            gems.extend((symbol == GEM).then_some(cell));
        }
    }
    if faults.is_empty() { Ok((walls, gems)) } else { Err(faults) }
}

/// A depth-first walk over the cells with odd coordinates, knocking through to each one that it has not seen.
/// An even size leaves a thicker wall on two sides.
fn generate(size: i32, random: &mut Random) -> Grid<bool> {
    let mut walls = Grid::filled(IVec2::splat(size), true);
    let mut trail = vec![IVec2::ONE];
    walls.set(IVec2::ONE, false);
    while let Some(&here) = trail.last() {
        let is_new = |side: &IVec2| {
            (here + 2 * side).max_element() < size - 1 && walls.get(here + 2 * side) == Some(true)
        };
        let choices = SIDES.iter().copied().filter(is_new);
        let count = choices.clone().count();
        let Some(side) = (count > 0).then(|| choices.clone().nth(random.below(count))).flatten() else {
            trail.pop();
            continue;
        };
        walls.set(here + side, false);
        walls.set(here + 2 * side, false);
        trail.push(here + 2 * side);
    }
    walls
}

fn scatter_gems(walls: &Grid<bool>, taken: [IVec2; 2], count: usize, random: &mut Random) -> Vec<IVec2> {
    let mut free: Vec<IVec2> =
        walls.cells().filter(|(cell, wall)| !wall && !taken.contains(cell)).map(|(cell, _)| cell).collect();
    (0..count.min(free.len())).map(|_| free.swap_remove(random.below(free.len()))).collect()
}

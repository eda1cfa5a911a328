//! A maze's fixed parts: generated from the seed, or read from a preset's rows of text.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, IVec2, ivec2};

use super::{constants::MazeConstants, generate, walls::SIDES};
use crate::{
    geometry::Grid,
    lab::{Fault, Random},
    schema::{field, number, record},
};

pub const WALL: char = '#';
pub const FLOOR: char = '.';
pub const GEM: char = '*';
pub const LARGEST_SIDE: usize = 2048;
/// Each is drawn in every frame.
const MAX_GEMS: usize = 10_000;
const LAST_CELL: f64 = LARGEST_SIDE as f64 - 1.0;

record!(
    pub struct MazeScene {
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

pub struct Map {
    pub walls: Grid<bool>,
    pub start: IVec2,
    pub gate: IVec2,
    pub gems: Vec<IVec2>,
    to_gate: Grid<f64>,
    /// The last searches for the nearest gem, newest first. Kept here, and not in each copy of a run, because one
    /// can take megabytes.
    searches: Mutex<Vec<GemSearch>>,
}

struct GemSearch {
    gems: Vec<IVec2>,
    distances: Arc<Grid<f64>>,
}

pub fn centre(cell: IVec2) -> DVec2 {
    cell.as_dvec2() + 0.5
}

/// In degrees: 0 is towards −z, and it grows to the right.
pub fn heading_of(direction: DVec2) -> f64 {
    libm::atan2(direction.x, -direction.y).to_degrees()
}

impl Map {
    pub fn new(scene: &MazeScene, k: &MazeConstants, random: &mut Random) -> Self {
        if !scene.map.is_empty() {
            return Self::read(scene).expect("the scene was checked");
        }
        let generate::GeneratedMaze { walls, start, furthest: gate } =
            generate::depth_first(k.size as i32, random, |_| {});
        let gems = generate::gems(&walls, [start, gate], k.gems as usize, random);
        Self::of(walls, start, gate, gems)
    }

    fn of(walls: Grid<bool>, start: IVec2, gate: IVec2, gems: Vec<IVec2>) -> Self {
        Self { to_gate: walls.distances_to(gate), walls, start, gate, gems, searches: Mutex::default() }
    }

    pub fn faults(scene: &MazeScene) -> Vec<Fault> {
        if !scene.map.is_empty() {
            return Self::read(scene).err().unwrap_or_default();
        }
        let given =
            [("start", scene.start), ("gate", scene.gate)].into_iter().filter(|(_, cell)| cell.is_some());
        given
            .map(|(key, _)| Fault::new(key, format!("`{key}` needs a `map`; a generated maze has its own")))
            .collect()
    }

    fn read(scene: &MazeScene) -> Result<Self, Vec<Fault>> {
        let (walls, gems) = parse(&scene.map)?;
        let mut faults = Vec::new();
        let mut floor_cell = |key: &'static str, given: Option<DVec2>| {
            let given = given?;
            let DVec2 { x, y } = given;
            let message = match walls.get(given.as_ivec2()) {
                _ if given.fract() != DVec2::ZERO => format!("`{key}` = [{x}, {y}] must be whole cells"),
                None => format!("`{key}` = [{x}, {y}] is outside the map"),
                Some(true) => format!("`{key}` = [{x}, {y}] is in a wall"),
                Some(false) => return Some(given.as_ivec2()),
            };
            faults.push(Fault::new(key, message));
            None
        };
        let (start, gate) = (floor_cell("start", scene.start), floor_cell("gate", scene.gate));
        let start = start.or_else(|| walls.cells().find(|&(_, wall)| !wall).map(|(cell, _)| cell));
        let Some(start) = start else { return Err(vec![Fault::new("map", "the map has no floor")]) };
        if !faults.is_empty() {
            return Err(faults);
        }
        let gate = gate.unwrap_or_else(|| furthest(&walls, start));
        let map = Self::of(walls, start, gate, gems);
        let faults = map.unreachable();
        if faults.is_empty() { Ok(map) } else { Err(faults) }
    }

    fn unreachable(&self) -> Vec<Fault> {
        let gate_is_cut_off = self.distance_to_gate(self.start).is_infinite();
        let from_start = gate_is_cut_off.then(|| self.walls.distances_to(self.start));
        let reached = from_start.as_ref().unwrap_or(&self.to_gate);

        let lost = self.gems.iter().filter(|&&gem| reached.get(gem).is_none_or(f64::is_infinite));
        let gate = gate_is_cut_off.then(|| {
            Fault::new("gate", format!("the gate at {} cannot be reached from the start", self.gate))
        });
        gate.into_iter()
            .chain(lost.map(|&gem| {
                Fault::at("map", gem.y as usize, format!("the gem at {gem} cannot be reached from the start"))
            }))
            .collect()
    }

    pub fn distance_to_gate(&self, cell: IVec2) -> f64 {
        self.to_gate.get(cell).unwrap_or(f64::INFINITY)
    }

    /// The heading, in degrees, of the side of a cell that leads to the gate soonest.
    pub fn heading_from(&self, cell: IVec2) -> f64 {
        let onwards = |side: &IVec2| self.distance_to_gate(cell + *side);
        let side = SIDES.into_iter().min_by(|a, b| onwards(a).total_cmp(&onwards(b))).unwrap_or(IVec2::X);
        heading_of(side.as_dvec2())
    }

    /// Whether a wall is drawn there. Beyond the map that is only next to an open edge.
    pub fn shows_wall(&self, cell: IVec2) -> bool {
        self.walls.get(cell).unwrap_or_else(|| {
            let inside = cell.clamp(IVec2::ZERO, self.walls.size() - 1);
            (cell - inside).abs().max_element() == 1 && !self.walls.is_wall(inside)
        })
    }

    /// The shortest way from a cell to the nearest of `gems`, or with none to the gate. It leaves that cell out.
    pub fn route(&self, from: IVec2, gems: &[IVec2]) -> impl Iterator<Item = IVec2> {
        let to_gems = (!gems.is_empty()).then(|| self.distances_to_gems(gems));
        let onwards = move |&cell: &IVec2| {
            let left = |cell| to_gems.as_deref().unwrap_or(&self.to_gate).get(cell).unwrap_or(f64::INFINITY);
            let through = |next: &IVec2| left(*next) + (next - cell).as_dvec2().length();
            let nearer = self.walls.moves(cell).filter(|&next| left(next) < left(cell));
            nearer.min_by(|a, b| through(a).total_cmp(&through(b)))
        };
        std::iter::successors(Some(from), onwards).skip(1)
    }

    fn distances_to_gems(&self, gems: &[IVec2]) -> Arc<Grid<f64>> {
        /// A run and its ghost.
        const KEPT: usize = 2;
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = searches.iter().find(|search| search.gems == gems) {
            return known.distances.clone();
        }
        let distances = Arc::new(self.walls.search(gems, |_| {}));
        searches.insert(0, GemSearch { gems: gems.to_vec(), distances: distances.clone() });
        searches.truncate(KEPT);
        distances
    }

    /// The scene that gives this map, with nothing left to the seed.
    pub fn scene(&self) -> MazeScene {
        let (start, gate) = (Some(self.start.as_dvec2()), Some(self.gate.as_dvec2()));
        MazeScene { map: self.rows(&self.gems), start, gate, heading: None }
    }

    pub fn rows(&self, gems: &[IVec2]) -> Vec<String> {
        let mut cells = Grid::filled(self.walls.size(), FLOOR);
        self.walls.cells().filter(|&(_, wall)| wall).for_each(|(cell, _)| cells.set(cell, WALL));
        gems.iter().for_each(|&gem| cells.set(gem, GEM));
        let size = cells.size();
        (0..size.y).map(|z| (0..size.x).filter_map(|x| cells.get(ivec2(x, z))).collect()).collect()
    }
}

/// The cell that the longest of the shortest ways leads to.
pub fn furthest(walls: &Grid<bool>, from: IVec2) -> IVec2 {
    let distances = walls.distances_to(from);
    let reachable = distances.cells().filter(|(_, distance)| distance.is_finite());
    reachable.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(from, |(cell, _)| cell)
}

/// The walls and the gems. A short row ends in wall.
pub fn parse(rows: &[String]) -> Result<(Grid<bool>, Vec<IVec2>), Vec<Fault>> {
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    if width.max(rows.len()) > LARGEST_SIDE {
        let message =
            format!("the map is {width} × {}; the limit is {LARGEST_SIDE} cells a side", rows.len());
        return Err(vec![Fault::new("map", message)]);
    }
    let count: usize = rows.iter().map(|row| row.matches(GEM).count()).sum();
    if count > MAX_GEMS {
        return Err(vec![Fault::new("map", format!("the map has {count} gems; the limit is {MAX_GEMS}"))]);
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

//! Animals that wander from cell to cell.

use glam::{DVec2, IVec2, ivec2};

use super::{
    constants::MazeConstants,
    formulas,
    map::{Map, centre},
    walls::SIDES,
};
use crate::{
    formula::Probe,
    lab::{Random, saved},
    schema::DT,
};

const RADIUS: f64 = 0.18;
/// How far from the player they begin, in cells, where the map has the room.
const HEAD_START: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct Animal {
    /// The cell that it is leaving, and the way that it goes.
    cell: IVec2,
    pub side: IVec2,
    /// How much of that move is done.
    share: f64,
    pub previous: DVec2,
}

saved!(Animal { cell, side in -1..=1, share in 0..=1, previous });

impl Animal {
    pub fn position(&self) -> DVec2 {
        centre(self.cell) + self.side.as_dvec2() * self.share
    }

    /// Any way but back, unless it is in a dead end. Walled in, it stays.
    fn choose_side(&mut self, map: &Map, random: &mut Random) {
        let open =
            SIDES.into_iter().filter(|&side| !map.walls.is_wall(self.cell + side) && side != -self.side);
        let onwards: Vec<IVec2> = open.collect();
        self.side = if onwards.is_empty() { -self.side } else { random.pick(&onwards) };
    }
}

#[derive(Clone)]
pub struct Herd {
    pub animals: Vec<Animal>,
    random: Random,
}

saved!(Herd { animals, random });

impl Herd {
    pub fn new(map: &Map, count: u32, mut random: Random) -> Self {
        const TRIES: usize = 200;
        let size = map.walls.size();
        let is_fit = |cell: &IVec2| {
            map.distance_to_gate(*cell).is_finite() && (cell - map.start).as_dvec2().length() >= HEAD_START
        };
        let animal = |_| {
            let any_cell =
                || ivec2(random.below(size.x as usize) as i32, random.below(size.y as usize) as i32);
            let cell = std::iter::repeat_with(any_cell).take(TRIES).find(is_fit).unwrap_or(map.gate);
            let mut animal = Animal { cell, side: IVec2::ZERO, share: 0.0, previous: centre(cell) };
            animal.choose_side(map, &mut random);
            animal
        };
        Self { animals: (0..count).map(animal).collect(), random }
    }

    pub fn stand_still(&mut self) {
        self.animals.iter_mut().for_each(|animal| animal.previous = animal.position());
    }

    pub fn roam(&mut self, map: &Map, k: &MazeConstants) {
        for animal in &mut self.animals {
            animal.share += k.animal_speed * DT;
            if animal.share >= 1.0 {
                animal.share -= 1.0;
                animal.cell += animal.side;
                animal.choose_side(map, &mut self.random);
            }
        }
    }

    pub fn touches(&self, player: DVec2, k: &MazeConstants, probe: Probe) -> bool {
        let offsets = self.animals.iter().map(|animal| animal.position() - player);
        let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        nearest.is_some_and(|offset| formulas::caught(probe, k, offset, RADIUS))
    }
}

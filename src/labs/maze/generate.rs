//! A maze and its gems, from the seed.

use glam::IVec2;

use super::{algorithm_step::AlgorithmStep, formulas, walls::SIDES};
use crate::{formula::Probe, geometry::Grid, lab::Random};

pub struct GeneratedMaze {
    pub walls: Grid<bool>,
    pub start: IVec2,
    pub furthest: IVec2,
}

/// A depth-first walk over the cells with odd coordinates, removing the wall to each one that it has not seen.
/// An even size leaves a thicker wall on two sides.
pub fn depth_first(size: i32, random: &mut Random, mut report: impl FnMut(AlgorithmStep)) -> GeneratedMaze {
    // From this corner the player looks at the walls that the sun is on.
    let start = IVec2::splat((size - 3) | 1);
    let (mut walls, mut trail) = (Grid::filled(IVec2::splat(size), true), vec![start]);
    // There is only one way to each cell, so the longest trail ends at the furthest.
    let (mut furthest, mut longest) = (start, 0);
    walls.set(start, false);
    while let Some(&here) = trail.last() {
        let (mut choices, mut count) = (SIDES, 0);
        for side in SIDES {
            let next = here + side + side;
            if next.x < size - 1 && next.y < size - 1 && walls.get(next) == Some(true) {
                choices[count] = side;
                count += 1;
            }
        }
        if count == 0 {
            if trail.len() > longest {
                (furthest, longest) = (here, trail.len());
            }
            trail.pop();
            report(AlgorithmStep::Backtrack { from: here });
            continue;
        }
        let chance = random.unit();
        let side = choices[formulas::chosen_room(Probe::OFF, chance, count as f64) as usize];
        report(AlgorithmStep::Carve { from: here, to: here + side + side, choices: count, chance });
        walls.set(here + side, false);
        walls.set(here + side + side, false);
        trail.push(here + side + side);
    }
    GeneratedMaze { walls, start, furthest }
}

/// On different floor cells, as far as there is room.
pub fn gems(walls: &Grid<bool>, taken: [IVec2; 2], count: usize, random: &mut Random) -> Vec<IVec2> {
    let is_free = |&(cell, wall): &(IVec2, bool)| !wall && cell != taken[0] && cell != taken[1];
    let mut free: Vec<IVec2> = walls.cells().filter(is_free).map(|(cell, _)| cell).collect();
    let mut gems: Vec<IVec2> =
        (0..count.min(free.len())).map(|_| free.swap_remove(random.below(free.len()))).collect();
    // Row by row, as they would be read from the map's text.
    gems.sort_by_key(|gem| (gem.y, gem.x));
    gems
}

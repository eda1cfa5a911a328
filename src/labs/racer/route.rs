//! Finding the loop in a picture of a road, for the checkpoints and the automatic cars to follow.

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::TAU};

use glam::{DVec2, IVec2, ivec2};

use super::track::MOST_POINTS;
use crate::geometry::{Grid, Mask, cells_between};

/// The side of a cell of the search, in pixels.
const CELL: i32 = 4;
/// The chamfer distances to a neighbour at a side and at a corner.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;

pub struct Route {
    /// Anticlockwise.
    pub points: Vec<DVec2>,
    /// The median width of the road along it.
    pub width: f64,
    pub keeps_to_road: bool,
}

fn centre(cell: IVec2) -> DVec2 {
    (cell.as_dvec2() + 0.5) * f64::from(CELL)
}

fn neighbours(cell: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
    let steps = cells_between(IVec2::NEG_ONE, IVec2::ONE).filter(|&step| step != IVec2::ZERO);
    steps.map(move |step| (cell + step, if step.element_product() == 0 { STRAIGHT } else { DIAGONAL }))
}

impl Route {
    /// The middle of the road round its largest infield. A road with no loop gets an oval across it.
    pub fn along(mask: &Mask) -> Option<Self> {
        let size = mask.size() / CELL;
        let cells = cells_between(IVec2::ZERO, size - 1).map(|cell| mask.covers(centre(cell)));
        let road = Grid::from_rows(size, cells.collect());
        let clearance = distances(&road, false);
        let path =
            infield(&road).and_then(|infield| loop_round(&infield, &clearance)).or_else(|| oval(&road))?;
        let mut widths: Vec<u32> =
            path.iter().filter_map(|&cell| clearance.get(cell)).filter(|&it| it > 0).collect();
        widths.sort_unstable();
        let half_width =
            widths.get(widths.len() / 2).map_or(0.0, |&it| f64::from(it) / f64::from(STRAIGHT) - 0.5);
        let count = (path.len() / 8).clamp(4, MOST_POINTS);
        let mut points: Vec<DVec2> =
            (0..count).map(|index| centre(path[index * path.len() / count])).collect();
        let area: f64 = (0..count).map(|index| points[index].perp_dot(points[(index + 1) % count])).sum();
        if area < 0.0 {
            points[1..].reverse();
        }
        let keeps_to_road = widths.len() as f64 > 0.9 * path.len() as f64;
        Some(Self { points, width: 2.0 * half_width * f64::from(CELL), keeps_to_road })
    }
}

/// The chamfer distance transform: from each cell to the nearest that holds `value`. Outside, all is false.
fn distances(grid: &Grid<bool>, value: bool) -> Grid<u32> {
    const FAR: u32 = u32::MAX / 2;
    let outside = if value { FAR } else { 0 };
    let mut distances = Grid::filled(grid.size(), FAR);
    let cells: Vec<(IVec2, bool)> = grid.cells().collect();
    for &(cell, own) in cells.iter().chain(cells.iter().rev()) {
        let through = neighbours(cell).map(|(next, step)| distances.get(next).unwrap_or(outside) + step);
        distances.set(cell, if own == value { 0 } else { through.fold(FAR, u32::min) });
    }
    distances
}

/// The largest stretch of grass that the road encloses, once gaps in it, such as a start line, are closed.
fn infield(road: &Grid<bool>) -> Option<Vec<IVec2>> {
    const SMALLEST: usize = 40;
    let (to_road, mut largest) = (distances(road, true), Vec::new());
    for closing in [0, 1, 2, 4] {
        let is_open = to_road.values().iter().map(|&distance| distance > closing * STRAIGHT);
        let mut is_open = Grid::from_rows(road.size(), is_open.collect());
        for (first, _) in road.cells() {
            let (mut pending, mut region, mut is_enclosed) = (vec![first], Vec::new(), true);
            while let Some(cell) = pending.pop() {
                is_enclosed &= is_open.contains(cell);
                if is_open.get(cell) == Some(true) {
                    is_open.set(cell, false);
                    region.push(cell);
                    pending.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| cell + side));
                }
            }
            if is_enclosed && region.len() > largest.len() {
                largest = region;
            }
        }
    }
    (largest.len() >= SMALLEST).then_some(largest)
}

/// The cheapest way round, where a step costs more the nearer it is to the grass. A loop round the infield crosses
/// a ray from inside it an odd number of times, so Dijkstra's search keeps that parity beside each cell.
fn loop_round(infield: &[IVec2], clearance: &Grid<u32>) -> Option<Vec<IVec2>> {
    let lowest = infield.iter().map(|cell| cell.y).min()?;
    let bottom: Vec<IVec2> = infield.iter().copied().filter(|cell| cell.y == lowest).collect();
    let mean = bottom.iter().sum::<IVec2>() / bottom.len() as i32;
    let inside = bottom.into_iter().min_by_key(|cell| (cell.distance_squared(mean), cell.x))?;
    let room = |cell: &IVec2| clearance.get(*cell).unwrap_or(0);
    let below = (0..inside.y).rev().map(|y| ivec2(inside.x, y));
    let start = below.skip_while(|cell| room(cell) == 0).take_while(|cell| room(cell) > 0).max_by_key(room);
    let start = start.unwrap_or(inside - IVec2::Y);

    let mut is_free = Grid::filled(clearance.size(), true);
    infield.iter().for_each(|&cell| is_free.set(cell, false));
    let mut came_from = [(); 2].map(|()| Grid::filled(clearance.size(), None));
    let mut queue = BinaryHeap::from([Reverse((0_u64, start.to_array(), 0, start.to_array()))]);
    let crossing =
        |a: IVec2, b: IVec2| usize::from((a.y < inside.y) != (b.y < inside.y) && a.x + b.x > 2 * inside.x);
    while let Some(Reverse((cost, cell, parity, previous))) = queue.pop() {
        let cell = IVec2::from(cell);
        if came_from[parity].get(cell) != Some(None) {
            continue;
        }
        came_from[parity].set(cell, Some(IVec2::from(previous)));
        if (cell, parity) == (start, 1) {
            break;
        }
        for (next, step) in neighbours(cell).filter(|&(next, _)| is_free.get(next) == Some(true)) {
            let price = u64::from(step) * (10 + 100_000 / u64::from(room(&next) + 2).pow(2));
            queue.push(Reverse((
                cost + price,
                next.to_array(),
                parity ^ crossing(cell, next),
                cell.to_array(),
            )));
        }
    }
    let (mut path, mut cell, mut parity) = (Vec::new(), start, 1);
    while (cell, parity) != (start, 0) {
        let previous = came_from[parity].get(cell)??;
        (cell, parity) = (previous, parity ^ crossing(previous, cell));
        path.push(cell);
    }
    // The start may lie on a spur, which the way goes out along and back.
    let spur = path.iter().zip(path.iter().rev().skip(1)).take_while(|(out, back)| out == back).count();
    let mut path = path.get(spur..path.len() - spur)?.to_vec();
    path.rotate_right(1);
    Some(path)
}

fn oval(road: &Grid<bool>) -> Option<Vec<IVec2>> {
    const SAMPLES: u32 = 160;
    const SMALLEST: i32 = 20;
    let cells = road.cells().filter(|&(_, is_road)| is_road).map(|(cell, _)| (cell, cell));
    let (low, high) = cells.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let (middle, reach) = ((low + high).as_dvec2() / 2.0, 0.4 * (high - low).as_dvec2());
    let at = |sample: u32| {
        middle + reach * DVec2::from_angle(TAU * (f64::from(sample) / f64::from(SAMPLES) - 0.25))
    };
    ((high - low).min_element() >= SMALLEST)
        .then(|| (0..SAMPLES).map(|sample| at(sample).as_ivec2()).collect())
}

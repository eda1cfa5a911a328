//! Finds which upright boxes overlap without testing every pair.
//!
//! A box is listed in every grid cell that it covers, so it meets only the boxes listed there. A large
//! box goes into a coarser grid, and cells share a table of buckets, so neither size nor distance
//! costs memory.

use std::ops::ControlFlow;

use glam::{DVec2, IVec2};

use super::Body;

/// The side of the finest cell over that of the median box.
const CELL_OVER_BOX: f64 = 1.5;
/// Each grid's cells are this much wider than the last one's.
const COARSENING: f64 = 8.0;
/// A box is listed in the finest grid in which it covers no more cells than this.
const MOST_CELLS: u64 = 48;
const LEVELS: usize = 12;
const NONE: u32 = u32::MAX;

/// An upright box. Boxes that share only an edge count as overlapping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub fn around(centre: DVec2, reach: DVec2) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        // Without short cuts, because the branches would be unpredictable.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}

/// The bodies whose boxes `position ± reach` overlap: each pair of indices once, the smaller first,
/// in an order that depends only on the boxes.
pub fn overlapping_pairs(bodies: &[Body], reach: impl Fn(&Body) -> DVec2) -> Vec<[u32; 2]> {
    let boxes: Vec<_> = bodies.iter().map(|body| Bounds::around(body.position, reach(body))).collect();
    let mut grid = Grid::new(boxes.iter().map(|bounds| bounds.max - bounds.min));
    let mut pairs = Vec::new();
    for (index, &bounds) in (0..).zip(&boxes) {
        grid.place(index, bounds);
        grid.meet(index, |other| {
            pairs.push([other, index]);
            ControlFlow::Continue(())
        });
    }
    pairs
}

/// Numbered boxes that can be moved one at a time.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// One over the side of a cell, for each level.
    scales: [f64; LEVELS],
    population: [u32; LEVELS],
    items: Vec<Item>,
    /// The first entry of each bucket.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
    /// The first of the entries that are not in use.
    spare: u32,
    searches: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Item {
    bounds: Bounds,
    /// `None` until it is placed.
    level: Option<u8>,
    /// The last search that reported it, since a box can be met in several cells.
    met_in: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    item: u32,
    next: u32,
}

impl Grid {
    /// An empty grid for as many boxes as there are `sizes`, and of about those sizes.
    pub fn new(sizes: impl Iterator<Item = DVec2>) -> Self {
        let mut sides: Vec<f64> = sizes.map(DVec2::max_element).collect();
        let count = sides.len();
        let median =
            if count == 0 { 1.0 } else { *sides.select_nth_unstable_by(count / 2, f64::total_cmp).1 };
        let mut scales = [1.0 / (CELL_OVER_BOX * median).max(1e-3); LEVELS];
        for level in 1..LEVELS {
            scales[level] = scales[level - 1] / COARSENING;
        }
        // The last grid is a single cell, so that every box fits somewhere.
        scales[LEVELS - 1] = 0.0;
        Self {
            scales,
            items: vec![Item::default(); count],
            buckets: vec![NONE; (2 * count).next_power_of_two()],
            spare: NONE,
            ..Self::default()
        }
    }

    pub fn bounds(&self, item: u32) -> &Bounds {
        &self.items[item as usize].bounds
    }

    /// Adds the box or moves it.
    pub fn place(&mut self, item: u32, bounds: Bounds) {
        self.remove(item);
        let (level, cells) = (0..LEVELS)
            .map(|level| (level, self.cells(&bounds, level)))
            .find(|(_, cells)| cells.area() <= MOST_CELLS)
            .expect("the last grid has one cell");
        self.population[level] += 1;
        self.items[item as usize] = Item { bounds, level: Some(level as u8), met_in: 0 };
        for hash in cells {
            let bucket = hash & (self.buckets.len() - 1);
            let entry = Entry { item, next: self.buckets[bucket] };
            if self.spare == NONE {
                self.buckets[bucket] = self.entries.len() as u32;
                self.entries.push(entry);
            } else {
                self.buckets[bucket] = self.spare;
                self.spare = std::mem::replace(&mut self.entries[self.spare as usize], entry).next;
            }
        }
    }

    fn remove(&mut self, item: u32) {
        let Item { bounds, level: Some(level), .. } = self.items[item as usize] else { return };
        self.population[usize::from(level)] -= 1;
        for hash in self.cells(&bounds, level.into()) {
            let bucket = hash & (self.buckets.len() - 1);
            let (mut previous, mut at) = (NONE, self.buckets[bucket]);
            while self.entries[at as usize].item != item {
                (previous, at) = (at, self.entries[at as usize].next);
            }
            let next = std::mem::replace(&mut self.entries[at as usize].next, self.spare);
            self.spare = at;
            match previous {
                NONE => self.buckets[bucket] = next,
                _ => self.entries[previous as usize].next = next,
            }
        }
    }

    /// Calls `visit` once with each other box that overlaps this one, until it breaks.
    pub fn meet(&mut self, item: u32, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        self.searches += 1;
        let (search, bounds) = (self.searches, self.items[item as usize].bounds);
        self.items[item as usize].met_in = search;
        let mut stops_at = |index: u32, other: &mut Item| {
            if other.bounds.overlaps(&bounds) & (other.met_in != search) {
                other.met_in = search;
                return visit(index).is_break();
            }
            false
        };
        for level in (0..LEVELS).filter(|&level| self.population[level] > 0) {
            let cells = self.cells(&bounds, level);
            if cells.area() > self.items.len() as u64 {
                // There are fewer boxes to look at than cells.
                (0..)
                    .zip(&mut self.items)
                    .any(|(index, other)| other.level.is_some() && stops_at(index, other));
                return;
            }
            for hash in cells {
                let mut at = self.buckets[hash & (self.buckets.len() - 1)];
                while let Some(entry) = self.entries.get(at as usize) {
                    if stops_at(entry.item, &mut self.items[entry.item as usize]) {
                        return;
                    }
                    at = entry.next;
                }
            }
        }
    }

    /// The rough size on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.buckets[..]) + size_of_val(&self.entries[..])
    }

    fn cells(&self, bounds: &Bounds, level: usize) -> Cells {
        // Casts round toward zero. The shift moves the doubled cell at zero far from most scenes.
        let cell = |point: DVec2| (point * self.scales[level] + 1e6).as_ivec2();
        let first = cell(bounds.min);
        Cells { level, first, last: cell(bounds.max).max(first), next: Some(first) }
    }
}

/// A rectangle of cells, which yields the hash of each.
#[derive(Clone, Copy)]
struct Cells {
    level: usize,
    first: IVec2,
    last: IVec2,
    next: Option<IVec2>,
}

impl Cells {
    fn area(&self) -> u64 {
        let side = |first: i32, last: i32| u64::from(last.abs_diff(first)) + 1;
        side(self.first.x, self.last.x).saturating_mul(side(self.first.y, self.last.y))
    }
}

impl Iterator for Cells {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let cell = self.next?;
        self.next = if cell.x < self.last.x {
            Some(cell + IVec2::X)
        } else {
            (cell.y < self.last.y).then(|| IVec2::new(self.first.x, cell.y + 1))
        };
        // Rows are scattered, while the cells of a row stay side by side in memory.
        let row = (cell.y as u64 ^ (self.level as u64) << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        Some((row as usize).wrapping_add(cell.x as usize))
    }
}

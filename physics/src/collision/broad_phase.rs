//! The broad phase: a hierarchical spatial hash finds which AABBs overlap without testing every pair.
//!
//! A box is listed in every grid cell that it covers, so it meets only the boxes listed there. A large
//! box goes into a coarser grid, and cells share a table of buckets, so neither size nor distance
//! costs memory.

use std::ops::ControlFlow;

use glam::{DVec2, IVec2};

use super::Aabb;

/// The side of the finest cell over that of a typical box.
const CELL_OVER_BOX: f64 = 2.0;
/// Each grid's cells are this much wider than the last one's.
const COARSENING: f64 = 8.0;
/// A box is listed in the finest grid in which it covers no more cells than this.
const MOST_CELLS: u64 = 48;
const LEVELS: usize = 12;

const MOST_PAIRS_A_BODY: usize = 128;

/// The boxes that overlap: each pair of indices once, the smaller first,
/// in an order that depends only on the boxes. Only a heap that was born in one place has more than
/// `MOST_PAIRS_A_BODY` on average; it gets no more than that, or its cost would be quadratic.
pub fn overlapping_pairs(boxes: &[Aabb]) -> Vec<[u32; 2]> {
    let mut grid = SpatialHash::new(boxes.len(), boxes.iter().map(|aabb| aabb.max - aabb.min));
    let mut pairs = Vec::new();
    for (index, &aabb) in (0..).zip(boxes) {
        grid.place(index, aabb);
        _ = grid.query(index, |other| {
            pairs.push([other, index]);
            // The spare share is for one body that touches all the others.
            let allowed = MOST_PAIRS_A_BODY * (index as usize + 1) + boxes.len();
            if pairs.len() < allowed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    pairs
}

/// Numbered boxes that can be moved one at a time.
#[derive(Clone, Debug, Default)]
pub struct SpatialHash {
    /// One over the side of a cell, for each level.
    scales: [f64; LEVELS],
    population: [u32; LEVELS],
    proxies: Vec<Proxy>,
    /// By proxy, the last query that reported it, since a box can be met in several cells.
    last_query: Vec<u64>,
    /// The proxies in the cells that share each bucket.
    buckets: Vec<Vec<u32>>,
    queries: u64,
}

/// A box in the hash. Two fill a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
struct Proxy(Aabb);

impl Proxy {
    /// It overlaps nothing.
    const EMPTY: Self = Self(Aabb { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY });
}

impl SpatialHash {
    /// An empty grid for boxes of about these sizes, with numbers below `capacity`.
    pub fn new(capacity: usize, sizes: impl Iterator<Item = DVec2>) -> Self {
        let mut sides: Vec<f64> = sizes.map(DVec2::max_element).collect();
        let count = sides.len();
        // Midway between the quartiles. The median would jump about where two sizes are equally common.
        let mut ranked = |rank| *sides.select_nth_unstable_by(rank, f64::total_cmp).1;
        let typical = if count == 0 { 1.0 } else { ranked(count / 4).midpoint(ranked(3 * count / 4)) };
        let mut scales = [1.0 / (CELL_OVER_BOX * typical).max(1e-3); LEVELS];
        for level in 1..LEVELS {
            scales[level] = scales[level - 1] / COARSENING;
        }
        // The last grid is a single cell, so that every box fits somewhere.
        scales[LEVELS - 1] = 0.0;
        Self {
            scales,
            proxies: vec![Proxy::EMPTY; capacity],
            last_query: vec![0; capacity],
            buckets: vec![Vec::new(); capacity.next_power_of_two()],
            ..Self::default()
        }
    }

    pub fn aabb(&self, proxy: u32) -> &Aabb {
        &self.proxies[proxy as usize].0
    }

    /// Adds the box or moves it.
    pub fn place(&mut self, proxy: u32, aabb: Aabb) {
        let (cells, old) = (self.cells_of(&aabb), self.proxies[proxy as usize]);
        if old == Proxy::EMPTY || self.cells_of(&old.0) != cells {
            self.remove(proxy);
            let last = self.buckets.len() - 1;
            self.population[cells.level] += 1;
            cells.for_each(|hash| self.buckets[hash & last].push(proxy));
        }
        self.proxies[proxy as usize] = Proxy(aabb);
    }

    pub fn remove(&mut self, proxy: u32) {
        let old = std::mem::replace(&mut self.proxies[proxy as usize], Proxy::EMPTY);
        if old == Proxy::EMPTY {
            return;
        }
        let (cells, last) = (self.cells_of(&old.0), self.buckets.len() - 1);
        self.population[cells.level] -= 1;
        for hash in cells {
            let bucket = &mut self.buckets[hash & last];
            let place = bucket.iter().position(|&listed| listed == proxy).expect("it was listed here");
            bucket.swap_remove(place);
        }
    }

    /// Calls `visit` once with each other box that overlaps this one, until it breaks.
    pub fn query(&mut self, proxy: u32, mut visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        self.queries += 1;
        let (query, aabb) = (self.queries, *self.aabb(proxy));
        self.last_query[proxy as usize] = query;
        for level in (0..LEVELS).filter(|&level| self.population[level] > 0) {
            let cells = self.cells(&aabb, level);
            if cells.area() > self.proxies.len() as u64 {
                // There are fewer boxes to look at than cells.
                for (index, (other, &last_query)) in (0..).zip(self.proxies.iter().zip(&self.last_query)) {
                    if other.0.overlaps(&aabb) && last_query != query {
                        visit(index)?;
                    }
                }
                break;
            }
            for hash in cells {
                // Hits are noted as bits, since a branch on each would be unpredictable. The latest
                // come first, so that queries which stop early do not all find the same few.
                for listed in self.buckets[hash & (self.buckets.len() - 1)].rchunks(64) {
                    let mut hits = 0_u64;
                    for (place, &other) in listed.iter().enumerate() {
                        hits |= u64::from(self.aabb(other).overlaps(&aabb)) << place;
                    }
                    while hits != 0 {
                        let place = hits.ilog2();
                        let other = listed[place as usize];
                        if std::mem::replace(&mut self.last_query[other as usize], query) != query {
                            visit(other)?;
                        }
                        hits ^= 1 << place;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The rough size on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.proxies[..])
            + size_of_val(&self.last_query[..])
            + size_of_val(&self.buckets[..])
            + self.buckets.iter().map(|bucket| size_of_val(&bucket[..])).sum::<usize>()
    }

    /// The cells that list a box.
    #[inline]
    fn cells_of(&self, aabb: &Aabb) -> CellRange {
        let mut levels = (0..LEVELS).map(|level| self.cells(aabb, level));
        levels.find(|cells| cells.area() <= MOST_CELLS).expect("the last grid has one cell")
    }

    fn cells(&self, aabb: &Aabb, level: usize) -> CellRange {
        // Casts round toward zero. The shift moves the doubled cell at zero far from most scenes.
        let cell = |point: DVec2| (point * self.scales[level] + 1e6).as_ivec2();
        let first = cell(aabb.min);
        CellRange { level, first, last: cell(aabb.max).max(first), next: Some(first) }
    }
}

/// A rectangle of cells, which yields the hash of each.
#[derive(Clone, Copy, PartialEq)]
struct CellRange {
    level: usize,
    first: IVec2,
    last: IVec2,
    next: Option<IVec2>,
}

impl CellRange {
    fn area(&self) -> u64 {
        let side = |first: i32, last: i32| u64::from(last.abs_diff(first)) + 1;
        side(self.first.x, self.last.x).saturating_mul(side(self.first.y, self.last.y))
    }
}

impl Iterator for CellRange {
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

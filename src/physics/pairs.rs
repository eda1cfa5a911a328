//! Finds which upright boxes overlap without testing every pair.
//!
//! A box is listed in every grid cell that it covers, so it meets only the boxes listed there. A large
//! box goes into a coarser grid, and cells share a table of buckets, so neither size nor distance
//! costs memory.

use std::ops::ControlFlow;

use glam::{DVec2, IVec2};

use super::Body;
use super::prefetch::prefetch;

/// The side of the finest cell over that of a typical box.
const CELL_OVER_BOX: f64 = 2.0;
/// Each grid's cells are this much wider than the last one's.
const COARSENING: f64 = 8.0;
/// A box is listed in the finest grid in which it covers no more cells than this.
const MOST_CELLS: u64 = 48;
const LEVELS: usize = 12;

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

const MOST_PAIRS_A_BODY: usize = 128;

/// The bodies whose boxes `position ± reach` overlap: each pair of indices once, the smaller first,
/// in an order that depends only on the boxes. Only a heap that was born in one place has more than
/// `MOST_PAIRS_A_BODY` on average; it gets no more than that, or its cost would be quadratic.
pub fn overlapping_pairs(bodies: &[Body], reach: impl Fn(&Body) -> DVec2) -> Vec<[u32; 2]> {
    let boxes: Vec<_> = bodies.iter().map(|body| Bounds::around(body.position, reach(body))).collect();
    let mut grid = Grid::new(boxes.iter().map(|bounds| bounds.max - bounds.min));
    let mut pairs = Vec::new();
    for (index, &bounds) in (0..).zip(&boxes) {
        grid.place(index, bounds);
        _ = grid.meet(index, |other| {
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
pub struct Grid {
    /// One over the side of a cell, for each level.
    scales: [f64; LEVELS],
    population: [u32; LEVELS],
    items: Vec<Item>,
    /// By item, the last search that reported it, since a box can be met in several cells.
    met_in: Vec<u64>,
    /// The items in the cells that share each bucket.
    buckets: Vec<Vec<u32>>,
    searches: u64,
}

/// Two to a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
struct Item(Bounds);

impl Item {
    /// It overlaps nothing.
    const UNPLACED: Self = Self(Bounds { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY });
}

impl Grid {
    /// An empty grid for as many boxes as there are `sizes`, and of about those sizes.
    pub fn new(sizes: impl Iterator<Item = DVec2>) -> Self {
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
            items: vec![Item::UNPLACED; count],
            met_in: vec![0; count],
            buckets: vec![Vec::new(); count.next_power_of_two()],
            ..Self::default()
        }
    }

    pub fn bounds(&self, item: u32) -> &Bounds {
        &self.items[item as usize].0
    }

    /// Adds the box or moves it.
    pub fn place(&mut self, item: u32, bounds: Bounds) {
        let old = std::mem::replace(&mut self.items[item as usize], Item(bounds));
        let (cells, old_cells) = (self.home(&bounds), (old != Item::UNPLACED).then(|| self.home(&old.0)));
        if old_cells == Some(cells) {
            return;
        }
        let last = self.buckets.len() - 1;
        if let Some(old_cells) = old_cells {
            self.population[old_cells.level] -= 1;
            for hash in old_cells {
                let bucket = &mut self.buckets[hash & last];
                let place = bucket.iter().position(|&listed| listed == item).expect("it was listed here");
                bucket.swap_remove(place);
            }
        }
        self.population[cells.level] += 1;
        for hash in cells {
            self.buckets[hash & last].push(item);
        }
    }

    /// Calls `visit` once with each other box that overlaps this one, until it breaks.
    pub fn meet(&mut self, item: u32, mut visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        self.searches += 1;
        let (search, bounds) = (self.searches, *self.bounds(item));
        self.met_in[item as usize] = search;
        for level in (0..LEVELS).filter(|&level| self.population[level] > 0) {
            let cells = self.cells(&bounds, level);
            if cells.area() > self.items.len() as u64 {
                // There are fewer boxes to look at than cells.
                for (index, (other, &met_in)) in (0..).zip(self.items.iter().zip(&self.met_in)) {
                    if other.0.overlaps(&bounds) && met_in != search {
                        visit(index)?;
                    }
                }
                break;
            }
            for hash in cells {
                // Hits are noted as bits, since a branch on each would be unpredictable. The latest
                // come first, so that searches which stop early do not all find the same few.
                for listed in self.buckets[hash & (self.buckets.len() - 1)].rchunks(64) {
                    let mut hits = 0_u64;
                    for (place, &other) in listed.iter().enumerate() {
                        hits |= u64::from(self.bounds(other).overlaps(&bounds)) << place;
                    }
                    while hits != 0 {
                        let place = hits.ilog2();
                        let other = listed[place as usize];
                        if std::mem::replace(&mut self.met_in[other as usize], search) != search {
                            visit(other)?;
                        }
                        hits ^= 1 << place;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Asks for what moving the boxes will read. Each read leads to the next, so it takes three turns.
    pub fn prefetch(&self, [soon, later, last]: [u32; 3]) {
        let buckets =
            |item| self.home(self.bounds(item)).map(|hash| &self.buckets[hash & (self.buckets.len() - 1)]);
        prefetch(&self.items[last as usize]);
        buckets(later).for_each(prefetch);
        buckets(soon).for_each(|bucket| prefetch(&bucket[..]));
    }

    /// The rough size on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..])
            + size_of_val(&self.met_in[..])
            + size_of_val(&self.buckets[..])
            + self.buckets.iter().map(|bucket| size_of_val(&bucket[..])).sum::<usize>()
    }

    /// The cells that list a box.
    #[inline]
    fn home(&self, bounds: &Bounds) -> Cells {
        let mut levels = (0..LEVELS).map(|level| self.cells(bounds, level));
        levels.find(|cells| cells.area() <= MOST_CELLS).expect("the last grid has one cell")
    }

    fn cells(&self, bounds: &Bounds, level: usize) -> Cells {
        // Casts round toward zero. The shift moves the doubled cell at zero far from most scenes.
        let cell = |point: DVec2| (point * self.scales[level] + 1e6).as_ivec2();
        let first = cell(bounds.min);
        Cells { level, first, last: cell(bounds.max).max(first), next: Some(first) }
    }
}

/// A rectangle of cells, which yields the hash of each.
#[derive(Clone, Copy, PartialEq)]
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

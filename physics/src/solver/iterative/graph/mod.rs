//! The constraint graph: the pairs whose fat AABBs overlap, kept up to date one body at a time.

mod refit;

use glam::DVec2;

pub use self::refit::Refits;
use super::{
    bodies::SolverBodies,
    body_table::BodyTable,
    pair_set::PairSet,
    sub_step::SubStep,
    tiles::{TILE, slot_of_side, tile_of},
    time_of_impact::is_fast,
};
use crate::{StepSettings, collision::SpatialHash, trace::Party};

#[derive(Clone, Default)]
pub struct ConstraintGraph {
    /// Each tile's, and last the seams'.
    pub sets: Vec<PairSet>,
    /// Its proxies are slots.
    broad_phase: SpatialHash,
    /// Working space.
    refits: Refits,
    /// Summed over the steps, the pairs on the seams beyond their usual share.
    seam_excess: usize,
}

impl ConstraintGraph {
    pub fn new(bodies: &mut SolverBodies, settings: &StepSettings, sub_step: &SubStep) -> Self {
        let (table, capacity) = (bodies.table, bodies.table.capacity());
        let defs = table.slot_of_body.iter().filter_map(|&slot| table.def(slot));
        let sizes = defs.map(|def| 2.0 * (DVec2::from(def.half_size) + f64::from(def.radius)));
        let mut sets = vec![PairSet::new(capacity.min(TILE)); table.filled.len()];
        sets.push(PairSet::new(if sets.len() > 1 { capacity } else { 0 }));
        let broad_phase = SpatialHash::new(capacity, sizes);
        let mut graph = Self { sets, broad_phase, ..Self::default() };
        table.slot_of_body.iter().for_each(|&slot| graph.refit(slot, 0.0, bodies, settings, sub_step));
        graph
    }

    /// Call once a step. Tells whether the bodies have mixed so far that new tiles would pay for themselves.
    pub fn wants_new_tiles(&mut self) -> bool {
        let all: usize = self.sets.iter().map(PairSet::len).sum();
        self.seam_excess += self.sets[self.seam()].len().saturating_sub(all / 16);
        self.seam_excess > 10 * (all + self.seam() * TILE)
    }

    /// The tile of the body that is nearest to a point, among a sample of each tile's.
    pub fn tile_near(&self, point: DVec2) -> usize {
        let distance = |&slot: &u32| self.broad_phase.aabb(slot).min.distance_squared(point);
        let sample = (0..(self.seam() * TILE) as u32).step_by(15).filter(|_| self.seam() > 1);
        sample.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, tile_of)
    }

    #[inline]
    fn seam(&self) -> usize {
        self.sets.len() - 1
    }

    #[inline]
    fn set_of(&self, slots: [u32; 2]) -> usize {
        let [a, b] = slots.map(tile_of);
        if a == b { a } else { self.seam() }
    }

    /// Makes candidates of those of a body's pairs that are fast enough to bounce.
    pub fn add_candidates_of(&mut self, slot: u32, bodies: &SolverBodies, sub_step: &SubStep) {
        for set in [tile_of(slot), self.seam()] {
            self.sets[set].add_candidates_of(slot, |slots| is_fast(slots, bodies, sub_step));
        }
    }

    pub fn remove_body(&mut self, slot: u32, bodies: &mut SolverBodies) {
        for set in [tile_of(slot), self.seam()] {
            self.sets[set].remove_unmarked(slot, bodies);
        }
        self.broad_phase.remove(slot);
    }

    /// Defines a body's pairs anew, and keeps their loads.
    pub fn redefine_pairs(&mut self, slots: &[u32], table: &BodyTable, settings: &StepSettings) {
        let seam = self.seam();
        for (index, set) in self.sets.iter_mut().enumerate() {
            let is_changed =
                |&slot: &u32| (index == seam || index == tile_of(slot)) && !set.pairs_of(slot).is_empty();
            if slots.iter().any(is_changed) {
                set.repack(table, settings);
            }
        }
    }

    /// Takes over the stored impulses of an earlier graph, where both bodies are still there.
    pub fn inherit(&mut self, table: &BodyTable, old: &Self, old_table: &BodyTable) {
        let old_slot = |slot| table.id(slot).and_then(|id| old_table.slot_of(id));
        let old_slots: Vec<_> = (0..table.capacity() as u32).map(old_slot).collect();
        for set in &mut self.sets {
            for pair in set.numbers().collect::<Vec<_>>() {
                let [a, b] = set.slots_of(pair);
                let Some(b) = old_slots[b as usize] else { continue };
                let a = match table.party(a) {
                    Party::Side(side) => Some(slot_of_side(side, b)),
                    Party::Body(_) => old_slots[a as usize],
                };
                let Some(slots) = a.map(|a| [a, b]) else { continue };
                let old_set = &old.sets[old.set_of(slots)];
                if let Some(old_pair) = old_set.find(slots) {
                    set.set_cache(pair, &old_set.cache_of(old_pair));
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.broad_phase.bytes() + self.sets.iter().map(PairSet::bytes).sum::<usize>()
    }
}

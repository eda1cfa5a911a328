//! Pairs by an id that says which set they are in.

use super::{contact_batch::ContactBatch, pair_set::PairSet, tiles::tile_of};
use crate::simd::LANES;

#[derive(Clone, Copy, PartialEq)]
pub struct PairId {
    pub set: u32,
    pub number: u32,
}

/// One tile's set, or those of every tile and then of the seams.
pub struct PairSets<'a>(pub &'a mut [PairSet]);

impl PairSets<'_> {
    #[inline]
    pub fn lane(&self, pair: PairId) -> (&ContactBatch, usize) {
        (&self.0[pair.set as usize].batches[pair.number as usize / LANES], pair.number as usize % LANES)
    }

    #[inline]
    pub fn lane_mut(&mut self, pair: PairId) -> (&mut ContactBatch, usize) {
        (&mut self.0[pair.set as usize].batches[pair.number as usize / LANES], pair.number as usize % LANES)
    }

    #[inline]
    pub fn slots_of(&self, pair: PairId) -> [u32; 2] {
        self.0[pair.set as usize].slots_of(pair.number)
    }

    /// Each of a body's pairs, with its slots.
    #[inline]
    pub fn for_each_pair_of(&self, slot: u32, mut visit: impl FnMut(PairId, [u32; 2])) {
        let sets: &[usize] = if self.0.len() == 1 { &[0] } else { &[tile_of(slot), self.0.len() - 1] };
        for &set in sets {
            let pairs = &self.0[set];
            pairs
                .pairs_of(slot)
                .iter()
                .for_each(|&number| visit(PairId { set: set as u32, number }, pairs.slots_of(number)));
        }
    }

    pub fn take_candidates(&mut self, all: &mut Vec<PairId>) {
        for (set, pairs) in (0..).zip(&mut *self.0).filter(|(_, pairs)| !pairs.candidates.is_empty()) {
            all.extend(pairs.candidates.drain(..).map(|number| PairId { set, number }));
        }
    }
}

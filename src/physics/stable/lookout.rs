//! What needs attention before a sub-step, gathered a tile at a time.

use fearless_simd::{Level, dispatch};

use super::graph::Graph;
use super::slots::Slots;
use super::{Pace, Settings, forecast};

#[derive(Default)]
pub struct Lookout {
    /// The pairs that may bounce.
    pub suspects: Vec<u32>,
    /// The bodies that need new bounds.
    misfits: Vec<u32>,
    /// The last tile so far with a body fast enough to bounce.
    lively: Option<usize>,
    /// How many tiles went by before the first suspect showed that accelerations are needed.
    passed_over: usize,
    new_pairs: Vec<u32>,
}

impl Lookout {
    /// The tiles must come in order. Bounds must last for the time `ahead`, which is a sub-step or more.
    pub fn scan<const TURN: bool>(
        &mut self,
        level: Level,
        graph: &Graph,
        tile: usize,
        slots: &mut Slots,
        pace: &Pace,
        ahead: f32,
    ) {
        if dispatch!(level, simd => slots.survey(simd, tile, pace, ahead, &mut self.misfits)) {
            self.lively = Some(tile);
        }
        let out_of_reach = tile.checked_sub(1).map_or(0, |before| graph.cleared_by(before));
        if self.lively >= Some(out_of_reach) {
            dispatch!(level, simd => forecast::screen::<_, TURN>(simd, graph, tile, slots, pace, &mut self.suspects));
        }
        if self.suspects.is_empty() {
            self.passed_over += 1;
        } else {
            dispatch!(level, simd => slots.expect_accelerations(simd, tile, pace));
        }
    }

    /// Ends a round of scans: gives the misfits new bounds, and leaves all ready for the impacts.
    pub fn finish(
        &mut self,
        level: Level,
        graph: &mut Graph,
        slots: &mut Slots,
        settings: &Settings,
        pace: &Pace,
    ) {
        self.lively = None;
        for (index, &slot) in self.misfits.iter().enumerate() {
            if slots.outgrow_cache()
                && let [_, _, soon, _, later, _, last, ..] = self.misfits[index..]
            {
                graph.prefetch_refits([soon, later, last]);
                slots.prefetch_room(last);
            }
            graph.refit(slot, 0.0, slots, settings, pace, &mut self.new_pairs);
            // These came too late to be screened.
            self.suspects
                .extend(self.new_pairs.iter().filter(|&&pair| forecast::is_fast(pair, graph, slots, pace)));
        }
        self.misfits.clear();
        let passed_over = std::mem::take(&mut self.passed_over);
        if !self.suspects.is_empty() {
            for tile in 0..passed_over {
                dispatch!(level, simd => slots.expect_accelerations(simd, tile, pace));
            }
        }
    }
}

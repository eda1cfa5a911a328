//! Before each sub-step: finds the bodies that have left their fat AABBs, and the candidates for an impact.

use fearless_simd::{Level, dispatch};

use super::{bodies::SolverBodies, graph::ConstraintGraph, sub_step::SubStep, time_of_impact};
use crate::StepSettings;

#[derive(Default)]
pub struct Scan {
    /// The pairs that may bounce.
    pub candidates: Vec<u32>,
    /// The bodies that need new fat AABBs.
    moved: Vec<u32>,
    /// The last tile so far with a body fast enough to bounce.
    last_fast_tile: Option<usize>,
    /// How many tiles went by before the first candidate showed that accelerations are needed.
    passed_over: usize,
    new_pairs: Vec<u32>,
}

impl Scan {
    /// The tiles must come in order. Fat AABBs must last for the time `ahead`, which is a sub-step or more.
    pub fn tile<const ROTATION: bool>(
        &mut self,
        level: Level,
        graph: &ConstraintGraph,
        tile: usize,
        slots: &mut SolverBodies,
        sub_step: &SubStep,
        ahead: f32,
    ) {
        if dispatch!(level, simd => slots.find_moved(simd, tile, sub_step, ahead, &mut self.moved)) {
            self.last_fast_tile = Some(tile);
        }
        let out_of_reach = tile.checked_sub(1).map_or(0, |before| graph.tiles_done_after(before));
        if self.last_fast_tile >= Some(out_of_reach) {
            dispatch!(level, simd => time_of_impact::find_candidates::<_, ROTATION>(simd, graph, tile, slots, sub_step, &mut self.candidates));
        }
        if self.candidates.is_empty() {
            self.passed_over += 1;
        } else {
            dispatch!(level, simd => slots.expect_accelerations(simd, tile, sub_step));
        }
    }

    /// Ends a round of scans: gives the moved bodies new fat AABBs and pairs.
    pub fn update_pairs(
        &mut self,
        level: Level,
        graph: &mut ConstraintGraph,
        slots: &mut SolverBodies,
        settings: &StepSettings,
        sub_step: &SubStep,
    ) {
        self.last_fast_tile = None;
        for (index, &slot) in self.moved.iter().enumerate() {
            if slots.exceeds_cache()
                && let [_, _, soon, _, later, _, last, ..] = self.moved[index..]
            {
                graph.prefetch_refits([soon, later, last]);
                slots.prefetch_fat_aabb(last);
            }
            graph.refit(slot, 0.0, slots, settings, sub_step, &mut self.new_pairs);
            // These pairs are newer than the search for candidates.
            self.candidates.extend(
                self.new_pairs.iter().filter(|&&pair| time_of_impact::is_fast(pair, graph, slots, sub_step)),
            );
        }
        self.moved.clear();
        let passed_over = std::mem::take(&mut self.passed_over);
        if !self.candidates.is_empty() {
            for tile in 0..passed_over {
                dispatch!(level, simd => slots.expect_accelerations(simd, tile, sub_step));
            }
        }
    }
}

//! A new fat AABB for one body, and the pairs that come and go with them.

use std::ops::ControlFlow;

use glam::DVec2;

use super::{ConstraintGraph, define_pair};
use crate::{
    StepSettings,
    collision::Aabb,
    simd::prefetch,
    solver::iterative::{
        bodies::SolverBodies,
        contact_batch::PairCache,
        pair_state::PairTrajectory,
        sub_step::SubStep,
        tiles::{FIRST_BODY, SIDES},
    },
};

/// A heap of bodies made in one place must not get a pair for every two of them. So a body with this many
/// partners of its own size takes on no more that are already [`HEAP_OVERLAP`] inside it, and none at all
/// while it is buried in [`MOST_BURIED`].
const CROWD: usize = 16;
const HEAP_OVERLAP: f32 = 0.005;
const MOST_BURIED: u32 = 2;

impl ConstraintGraph {
    /// Gives a body a new fat AABB for its way from `time` on, and the pairs that go with it. It leaves the
    /// new pairs in `found`.
    pub fn refit(
        &mut self,
        slot: u32,
        time: f32,
        slots: &mut SolverBodies,
        settings: &StepSettings,
        sub_step: &SubStep,
        found: &mut Vec<u32>,
    ) {
        let fat_aabb = slots.renew_fat_aabb(slot, time, sub_step);
        let anchor = slots.info[slot as usize].anchor;
        let aabb = Aabb { min: anchor + DVec2::from(fat_aabb[0]), max: anchor + DVec2::from(fat_aabb[1]) };
        self.broad_phase.place(slot - FIRST_BODY, aabb);
        let reaches_side = |side: u32| aabb.reaches(settings.arena.plane(SIDES[side as usize]));

        // Backwards, since a pair that is removed gives its place to the last.
        for index in (0..self.pairs_of(slot).len()).rev() {
            let pair = self.pairs_of(slot)[index];
            let other = self.partner(slot, pair);
            let near = match other.checked_sub(FIRST_BODY) {
                Some(body) => self.broad_phase.aabb(body).overlaps(&aabb),
                None => reaches_side(other),
            };
            if near {
                let anchor_offset = slots.anchor_offset(self.slots_of(pair), &settings.arena);
                let (batch, lane) = self.lane_mut(pair);
                batch.anchor_offset.set(lane, anchor_offset);
            } else {
                self.remove(pair);
            }
        }

        found.clear();
        found.extend(
            settings.arena.sides().iter().map(|&side| side as u32).filter(|&side| reaches_side(side)),
        );
        let mut buried = 0;
        let search = self.broad_phase.query(slot - FIRST_BODY, |body| {
            found.push(body + FIRST_BODY);
            buried += u32::from(found.len() > CROWD && is_buried(slots, slot, body + FIRST_BODY));
            if buried < MOST_BURIED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.mark_partners(slot, true);
        let mut added = 0;
        for index in 0..found.len() {
            let other = found[index];
            if self.paired[other as usize]
                || slots.are_pinned([slot, other])
                || !(slots.is_dynamic(slot) || slots.is_dynamic(other))
            {
                continue;
            }
            let pair = define_pair([slot, other], PairCache::FRESH, slots, settings);
            let overlaps = || {
                PairTrajectory::of(slots, &pair.slots, &settings.arena).at(time, true).0.gap() < -HEAP_OVERLAP
            };
            if !(self.is_crowded(pair.slots, slots) && (search.is_break() || overlaps())) {
                found[added] = self.add(&pair, slots);
                added += 1;
            }
        }
        found.truncate(added);
        self.mark_partners(slot, false);
    }

    fn mark_partners(&mut self, slot: u32, paired: bool) {
        for &pair in &self.nodes[slot as usize].pairs {
            let other = self.partner(slot, pair);
            self.paired[other as usize] = paired;
        }
    }

    /// Whether either body already has more partners than could fit around it.
    fn is_crowded(&self, [a, b]: [u32; 2], slots: &SolverBodies) -> bool {
        let size = |slot| slots.half_size(slot).x + slots.half_size(slot).y + 2.0 * slots.radius(slot);
        let is_full = |slot: u32, other: u32| {
            let pairs = self.pairs_of(slot).len();
            pairs >= CROWD && pairs as f32 * size(other) >= CROWD as f32 * size(slot)
        };
        slots.is_dynamic(a) && slots.is_dynamic(b) && (is_full(a, b) || is_full(b, a))
    }

    fn partner(&self, slot: u32, pair: u32) -> u32 {
        let [a, b] = self.slots_of(pair);
        if a == slot { b } else { a }
    }

    /// Prefetches for three bodies that will be refitted in this order. Each load gives the address of the next,
    /// so a body passes through all three places.
    pub fn prefetch_refits(&self, upcoming @ [soon, later, last]: [u32; 3]) {
        self.broad_phase.prefetch(upcoming.map(|slot| slot - FIRST_BODY));
        self.prefetch_pairs(last);
        self.pairs_of(later).iter().for_each(|&pair| prefetch(&self.pair_slots[pair as usize]));
        for &pair in self.pairs_of(soon) {
            prefetch(&self.lane(pair).0.anchor_offset);
        }
    }
}

/// Whether two bodies are so nearly in one place that each holds the other's centre.
fn is_buried(slots: &SolverBodies, a: u32, b: u32) -> bool {
    let inner = |slot: u32| slots.half_size(slot).x.min(slots.half_size(slot).y) + slots.radius(slot);
    (slots.position(a) - slots.position(b)).length_squared() < f64::from(inner(a).min(inner(b))).powi(2)
}

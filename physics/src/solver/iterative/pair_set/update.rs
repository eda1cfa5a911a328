//! The pairs that come and go with a body's new fat AABB.

use super::PairSet;
use crate::{
    StepSettings,
    solver::iterative::{
        bodies::SolverBodies, jacobian::PairVelocity, pair_state::PairTrajectory, sub_step::SubStep,
        time_of_impact::is_fast,
    },
};

/// A heap of bodies made in one place must not get a pair for every two of them. So a body with this many
/// partners of its own size takes on no more that are already [`HEAP_OVERLAP`] inside it, and none at all
/// while it is buried.
pub const CROWD: usize = 16;
const HEAP_OVERLAP: f32 = 0.005;

impl PairSet {
    pub fn partners_of(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.pairs_of(slot).iter().map(move |&pair| self.partner(pair, slot))
    }

    #[inline]
    fn partner(&self, pair: u32, slot: u32) -> u32 {
        let [a, b] = self.slots_of(pair);
        if a == slot { b } else { a }
    }

    #[inline]
    pub(super) fn mark(&mut self, slot: u32, is_marked: bool) -> bool {
        let place = self.node_of(slot);
        std::mem::replace(&mut self.marks[place], is_marked)
    }

    /// Makes these the body's partners, at a time into the sub-step, which is `None` if it is buried. The new pairs
    /// that are fast become candidates.
    #[inline]
    pub fn update(
        &mut self,
        slot: u32,
        partners: impl Iterator<Item = u32> + Clone,
        time: Option<f32>,
        bodies: &mut SolverBodies,
        settings: &StepSettings,
        sub_step: &SubStep,
    ) {
        let table = bodies.table;
        partners.clone().for_each(|other| _ = self.mark(other, true));
        self.remove_unmarked(slot, bodies);
        for other in partners {
            if !self.mark(other, false)
                || table.are_pinned([slot, other])
                || !(table.is_dynamic(slot) || table.is_dynamic(other))
            {
                continue;
            }
            // Sides before bricks before balls, as manifolds expect. Then by id, which outlasts an edit.
            let rank = |slot| table.def(slot).map(|def| (def.radius > 0.0, def.id));
            let slots = if rank(other) < rank(slot) { [other, slot] } else { [slot, other] };
            let overlaps =
                |time| PairTrajectory::of(bodies, &slots, sub_step).at(time, true).0.gap() < -HEAP_OVERLAP;
            if !(self.is_crowded(slots, bodies) && time.is_none_or(overlaps)) {
                let pair = self.add(slots, table, settings);
                self.candidates.extend(is_fast(slots, bodies, sub_step).then_some(pair));
            }
        }
    }

    /// Removes a body's pairs, and their part of the warm start, but for those whose partners are marked. It takes
    /// those marks off.
    #[inline]
    pub fn remove_unmarked(&mut self, slot: u32, bodies: &mut SolverBodies) {
        // Backwards, since a pair that is removed gives its place to the last.
        for index in (0..self.pairs_of(slot).len()).rev() {
            let pair = self.pairs_of(slot)[index];
            if self.mark(self.partner(pair, slot), false) {
                continue;
            }
            if let (slots, Some((jacobian, impulse))) = (self.slots_of(pair), self.cache_of(pair).load) {
                let part =
                    jacobian.apply::<true>(&bodies.table.inverse_mass(slots), PairVelocity::REST, impulse);
                for (end, slot) in slots.into_iter().enumerate() {
                    bodies.warm_start.update(slot, |row| {
                        (row.linear, row.angular) =
                            (row.linear - part.linear[end], row.angular - part.spin[end])
                    });
                }
            }
            self.remove(pair);
        }
    }

    /// Whether either body already has more partners than could fit around it.
    fn is_crowded(&self, [a, b]: [u32; 2], bodies: &SolverBodies) -> bool {
        let size = |slot| bodies.boxes.get(slot).half_size.taxicab() + 2.0 * bodies.pose.get(slot).radius;
        let is_full = |slot: u32, other: u32| {
            let pairs = self.pairs_of(slot).len();
            pairs >= CROWD && pairs as f32 * size(other) >= CROWD as f32 * size(slot)
        };
        (is_full(a, b) || is_full(b, a)) && bodies.table.is_dynamic(a) && bodies.table.is_dynamic(b)
    }
}

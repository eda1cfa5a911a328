//! A new fat AABB for one body, and the pairs that come and go with them.

use std::ops::ControlFlow;

use super::{ConstraintGraph, partner};
use crate::{
    StepSettings,
    solver::iterative::{
        bodies::SolverBodies,
        pair_state::PairTrajectory,
        sub_step::SubStep,
        tiles::{side_in, slot_of_side},
        time_of_impact::is_fast,
    },
};

/// A heap of bodies made in one place must not get a pair for every two of them. So a body with this many
/// partners of its own size takes on no more that are already [`HEAP_OVERLAP`] inside it, and none at all
/// while it is buried in [`MOST_BURIED`].
const CROWD: usize = 16;
const HEAP_OVERLAP: f32 = 0.005;
const MOST_BURIED: u32 = 2;

impl ConstraintGraph {
    /// Gives a body a new fat AABB for its way from `time` on, and the pairs that go with it. The new ones that are
    /// fast become candidates.
    pub fn refit(&mut self, slot: u32, time: f32, bodies: &mut SolverBodies, settings: &StepSettings, sub_step: &SubStep) {
        let (aabb, table) = (bodies.renew_fat_aabb(slot, time, sub_step), bodies.table);
        self.broad_phase.place(slot, aabb);
        let reaches = |side| aabb.reaches(settings.arena.plane(side));
        self.retain_pairs(slot, bodies, |broad_phase, other| {
            side_in(other).map_or_else(|| broad_phase.aabb(other).overlaps(&aabb), reaches)
        });

        let (mut found, mut buried) = (std::mem::take(&mut self.found), 0);
        let sides = settings.arena.sides().iter().filter(|&&side| reaches(side));
        found.extend(sides.map(|&side| slot_of_side(side, slot)));
        let search = self.broad_phase.query(slot, |other| {
            found.push(other);
            buried += u32::from(found.len() > CROWD && is_buried(bodies, slot, other));
            if buried < MOST_BURIED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.mark_partners(slot, true);
        for other in found.drain(..) {
            if self.paired[other as usize]
                || table.are_pinned([slot, other])
                || !(table.is_dynamic(slot) || table.is_dynamic(other))
            {
                continue;
            }
            // Sides before bricks before balls, as manifolds expect. Then by id, which outlasts an edit.
            let rank = |slot| table.def(slot).map(|def| (def.radius > 0.0, def.id));
            let slots = if rank(other) < rank(slot) { [other, slot] } else { [slot, other] };
            let overlaps = || PairTrajectory::of(bodies, &slots, sub_step).at(time, true).0.gap() < -HEAP_OVERLAP;
            if !(self.is_crowded(slots, bodies) && (search.is_break() || overlaps())) {
                let set = self.set_of(slots);
                let pair = self.sets[set].add(slots, table, settings);
                self.sets[set].candidates.extend(is_fast(slots, bodies, sub_step).then_some(pair));
            }
        }
        self.mark_partners(slot, false);
        self.found = found;
    }

    fn mark_partners(&mut self, slot: u32, paired: bool) {
        let mut marks = std::mem::take(&mut self.paired);
        self.pairs_of(slot).for_each(|pair| marks[partner(self.slots_of(pair), slot) as usize] = paired);
        self.paired = marks;
    }

    /// Whether either body already has more partners than could fit around it.
    fn is_crowded(&self, [a, b]: [u32; 2], bodies: &SolverBodies) -> bool {
        let size = |slot| bodies.boxes.get(slot).half_size.taxicab() + 2.0 * bodies.pose.get(slot).radius;
        let is_full = |slot: u32, other: u32| {
            let pairs = self.pairs_of(slot).count();
            pairs >= CROWD && pairs as f32 * size(other) >= CROWD as f32 * size(slot)
        };
        bodies.table.is_dynamic(a) && bodies.table.is_dynamic(b) && (is_full(a, b) || is_full(b, a))
    }
}

/// Whether two bodies are so nearly in one place that each holds the other's centre.
fn is_buried(bodies: &SolverBodies, a: u32, b: u32) -> bool {
    let inner = |slot: u32| {
        let half_size = bodies.boxes.get(slot).half_size;
        half_size.x.min(half_size.y) + bodies.pose.get(slot).radius
    };
    (bodies.position(a) - bodies.position(b)).length_squared() < f64::from(inner(a).min(inner(b))).powi(2)
}

//! New fat AABBs, and the search for what they overlap.

use std::ops::{ControlFlow, Range};

use super::ConstraintGraph;
use crate::{
    StepSettings,
    collision::Aabb,
    solver::iterative::{
        bodies::SolverBodies,
        pair_set::{CROWD, PairSet},
        sub_step::SubStep,
        tiles::{is_body, slot_of_side, tile_of},
    },
};

/// In a crowd, the search ends at so many bodies that lie nearly in the same place.
const MOST_BURIED: u32 = 2;

/// The bodies of one tile that are being refitted.
#[derive(Clone, Default)]
pub struct Refits {
    pub moved: Vec<(u32, Aabb)>,
    /// For each of those, its part of `partners`, and whether the search was cut short.
    searches: Vec<(Range<usize>, bool)>,
    partners: Vec<u32>,
}

impl Refits {
    /// After [`ConstraintGraph::search`]: updates the pairs within the tile, and empties the list.
    pub fn apply(
        &mut self,
        time: f32,
        pairs: &mut PairSet,
        bodies: &mut SolverBodies,
        settings: &StepSettings,
        sub_step: &SubStep,
    ) {
        for ((slot, _), (found, is_buried)) in self.moved.drain(..).zip(self.searches.drain(..)) {
            let partners =
                self.partners[found].iter().copied().filter(|&other| tile_of(other) == tile_of(slot));
            pairs.update(slot, partners, (!is_buried).then_some(time), bodies, settings, sub_step);
        }
        self.partners.clear();
    }
}

impl ConstraintGraph {
    /// Gives a body a new fat AABB for its way from `time` on, and the pairs that go with it.
    pub fn refit(
        &mut self,
        slot: u32,
        time: f32,
        bodies: &mut SolverBodies,
        settings: &StepSettings,
        sub_step: &SubStep,
    ) {
        let mut refits = std::mem::take(&mut self.refits);
        refits.moved.push((slot, bodies.renew_fat_aabb(slot, time, sub_step)));
        self.search(&mut refits, time, bodies, settings, sub_step);
        refits.apply(time, &mut self.sets[tile_of(slot)], bodies, settings, sub_step);
        self.refits = refits;
    }

    /// Moves the boxes in the broad phase, finds their partners, and updates the pairs on the seams.
    pub fn search(
        &mut self,
        refits: &mut Refits,
        time: f32,
        bodies: &mut SolverBodies,
        settings: &StepSettings,
        sub_step: &SubStep,
    ) {
        let (Refits { moved, searches, partners }, seam) = (refits, self.seam());
        for &(slot, aabb) in &*moved {
            self.broad_phase.place(slot, aabb);
            let (first, mut buried) = (partners.len(), 0);
            let sides =
                settings.arena.sides().iter().filter(|&&side| aabb.reaches(settings.arena.plane(side)));
            partners.extend(sides.map(|&side| slot_of_side(side, slot)));
            let search = self.broad_phase.query(slot, |other| {
                partners.push(other);
                buried += u32::from(partners.len() - first > CROWD && is_buried(bodies, slot, other));
                if buried < MOST_BURIED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if search.is_break() {
                let known =
                    [tile_of(slot), seam].into_iter().flat_map(|set| self.sets[set].partners_of(slot));
                partners.extend(
                    known.filter(|&other| is_body(other) && self.broad_phase.aabb(other).overlaps(&aabb)),
                );
            }
            searches.push((first..partners.len(), search.is_break()));
            if seam > 1 {
                let foreign =
                    partners[first..].iter().copied().filter(|&other| tile_of(other) != tile_of(slot));
                self.sets[seam].update(
                    slot,
                    foreign,
                    search.is_continue().then_some(time),
                    bodies,
                    settings,
                    sub_step,
                );
            }
        }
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

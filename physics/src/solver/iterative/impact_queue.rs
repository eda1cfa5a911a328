//! The impacts that are expected in a sub-step, in order of time.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::pair_sets::PairId;

/// After this many bounces in a sub-step a body is left to the sweeps. A light body caught between a
/// wall and a heavy one takes hundreds to turn the heavy one round, and a jammed one would never finish.
const MOST_BOUNCES: u32 = 2000;
/// A kinematic body never gives way, so a bounce off one counts as this many.
const KINEMATIC_BOUNCE_COST: u32 = MOST_BOUNCES / 2;
/// All the bounces of a sub-step stop at [`MOST_BOUNCES`] twice over and this many more a slot.
const BOUNCES_A_SLOT: usize = 8;

/// Something that will happen unless one of its bodies is struck first.
#[derive(Clone, Copy)]
pub struct ImpactEvent {
    /// The pair that bounces. Without one, a body leaves its fat AABB.
    pub pair: Option<PairId>,
    pub slots: [u32; 2],
    /// How often each body had bounced when this was queued.
    bounces: [u32; 2],
}

#[derive(Default)]
pub struct ImpactQueue {
    events: Vec<ImpactEvent>,
    /// The bits of each event's time, which sort as it does, above its index. Of simultaneous events the
    /// oldest comes first, so an impact passes down a row of touching bodies before any pair is struck twice.
    order: BinaryHeap<Reverse<u64>>,
    /// By slot, modulo their number.
    bounces: Vec<u32>,
    struck: Vec<u32>,
    budget: usize,
    /// The pairs whose time of impact is to be found.
    pub candidates: Vec<PairId>,
}

impl ImpactQueue {
    pub fn push(&mut self, time: f32, pair: Option<PairId>, slots: [u32; 2]) {
        let bounces = self.bounces_of(slots);
        if pair.is_none() || bounces[0].max(bounces[1]) < MOST_BOUNCES {
            self.order.push(Reverse(u64::from(time.to_bits()) << 32 | self.events.len() as u64));
            self.events.push(ImpactEvent { pair, slots, bounces });
        }
    }

    pub fn pop(&mut self) -> Option<(f32, ImpactEvent)> {
        loop {
            let Reverse(key) = self.order.pop()?;
            let event = self.events[key as u32 as usize];
            if self.is_current(&event) {
                return Some((f32::from_bits((key >> 32) as u32), event));
            }
        }
    }

    pub fn is_current(&self, event: &ImpactEvent) -> bool {
        event.bounces == self.bounces_of(event.slots)
    }

    /// Puts the body's queued events out of date.
    pub fn count_bounce(&mut self, slot: u32, by_kinematic: bool) {
        let place = slot as usize & (self.bounces.len() - 1);
        self.bounces[place] += if by_kinematic { KINEMATIC_BOUNCE_COST } else { 1 };
        self.struck.push(place as u32);
    }

    /// Takes one bounce from the budget, if there is one left.
    pub fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }

    fn bounces_of(&self, slots: [u32; 2]) -> [u32; 2] {
        slots.map(|slot| self.bounces[slot as usize & (self.bounces.len() - 1)])
    }

    /// Begins a sub-step, for so many slots: a power of two.
    pub fn reset(&mut self, slots: usize) {
        self.budget = 2 * MOST_BOUNCES as usize + BOUNCES_A_SLOT * slots;
        self.bounces.resize(slots, 0);
        self.events.clear();
        self.order.clear();
        for slot in self.struck.drain(..) {
            self.bounces[slot as usize] = 0;
        }
    }
}

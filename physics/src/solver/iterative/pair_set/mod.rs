//! The pairs within one tile, or those on the seams between tiles.
//!
//! Each pair has a colour that no other pair of its dynamic bodies has, so the pairs of one colour can be
//! solved side by side. A batch has one colour, and a pair's number is its batch and lane.

mod update;

use smallvec::SmallVec;

pub use self::update::CROWD;
use super::{
    body_table::{BodyDef, BodyTable},
    contact_batch::{AngularLanes, ContactBatch, LaneMaterial, PairCache, PairDef},
    tiles::is_body,
};
use crate::{
    PairMaterial, StepSettings,
    simd::{LANES, set_lanes},
};

/// Repacking a pair takes about as long as visiting so many batches.
const REPACKING_COST: usize = 2;

/// No two share a cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct PairSet {
    pub batches: Vec<ContactBatch>,
    /// Beside each batch, if there is rotation.
    pub angular: Vec<AngularLanes>,
    /// The pairs that may bounce in the coming sub-step.
    pub candidates: Vec<u32>,
    /// By pair.
    pair_slots: Vec<[u32; 2]>,
    /// By colour, the numbers of its empty lanes.
    vacant: Vec<Vec<u32>>,
    /// By slot, modulo their number, which is a power of two.
    nodes: Vec<Node>,
    /// Beside each node. Working space, all false between uses.
    marks: Vec<bool>,
    /// Visits to batches that tighter packing would have saved.
    waste: usize,
    /// Those that it could not save the last time.
    packed_waste: usize,
}

/// A body's pairs, in one cache line unless there are many. A side keeps none.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Node {
    pairs: SmallVec<[u32; 10]>,
    /// One bit for each colour in use.
    colours: u64,
    /// Colours past those in `colours` are handed out in turn, and so many have been.
    rare_colours: u32,
}

impl PairSet {
    pub fn new(slots: usize) -> Self {
        Self { nodes: vec![Node::default(); slots], marks: vec![false; slots], ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.pair_slots.len() - self.vacant.iter().map(Vec::len).sum::<usize>()
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        let first_numbers = (0..).step_by(LANES).zip(&self.batches);
        first_numbers.flat_map(|(first, batch)| set_lanes(batch.used).map(move |lane| first + lane as u32))
    }

    #[inline]
    pub fn slots_of(&self, pair: u32) -> [u32; 2] {
        self.pair_slots[pair as usize]
    }

    #[inline]
    pub fn pairs_of(&self, slot: u32) -> &[u32] {
        self.nodes.get(self.node_of(slot)).map_or(&[], |node| &node.pairs)
    }

    #[inline]
    fn node_of(&self, slot: u32) -> usize {
        slot as usize & self.nodes.len().wrapping_sub(1)
    }

    pub fn add_candidates_of(&mut self, slot: u32, is_candidate: impl Fn([u32; 2]) -> bool) {
        let pairs = self.nodes.get(self.node_of(slot)).into_iter().flat_map(|node| &node.pairs);
        self.candidates.extend(pairs.filter(|&&pair| is_candidate(self.pair_slots[pair as usize])));
    }

    pub fn find(&self, slots: [u32; 2]) -> Option<u32> {
        self.pairs_of(slots[1]).iter().copied().find(|&pair| self.slots_of(pair) == slots)
    }

    #[inline]
    pub fn cache_of(&self, pair: u32) -> PairCache {
        let batch = pair as usize / LANES;
        self.batches[batch].cache_of(self.angular.get(batch), pair as usize % LANES)
    }

    pub fn set_cache(&mut self, pair: u32, cache: &PairCache) {
        let batch = pair as usize / LANES;
        self.batches[batch].set_cache(self.angular.get_mut(batch), pair as usize % LANES, cache);
    }

    /// The slots are in the order that manifolds expect.
    fn add(&mut self, slots: [u32; 2], table: &BodyTable, settings: &StepSettings) -> u32 {
        let colour = self.take_colour(slots, table);
        self.insert(colour, &define_pair(slots, table, settings), &PairCache::FRESH, settings.rotation)
    }

    fn take_colour(&mut self, slots: [u32; 2], table: &BodyTable) -> usize {
        let [a, b] = slots.map(|slot| &self.nodes[self.node_of(slot)]);
        let colour = match (a.colours | b.colours).trailing_ones() {
            u64::BITS => u64::BITS + a.rare_colours.max(b.rare_colours),
            colour => colour,
        };
        for slot in slots.into_iter().filter(|&slot| table.is_dynamic(slot)) {
            let place = self.node_of(slot);
            let node = &mut self.nodes[place];
            node.colours |= 1_u64.unbounded_shl(colour);
            node.rare_colours = node.rare_colours.max((colour + 1).saturating_sub(u64::BITS));
        }
        colour as usize
    }

    #[inline]
    fn insert(&mut self, colour: usize, pair: &PairDef, cache: &PairCache, rotation: bool) -> u32 {
        if self.vacant.len() <= colour {
            self.vacant.resize_with(colour + 1, Vec::new);
        }
        let number = self.vacant[colour].pop().unwrap_or_else(|| {
            let first = self.pair_slots.len() as u32;
            self.pair_slots.extend([[0; 2]; LANES]);
            self.batches.push(ContactBatch::new(colour as u32));
            self.angular.extend(rotation.then(AngularLanes::default));
            self.vacant[colour].extend((first + 1..first + LANES as u32).rev());
            first
        });
        let batch = number as usize / LANES;
        self.batches[batch].fill(self.angular.get_mut(batch), number as usize % LANES, pair, cache);
        for slot in pair.slots.into_iter().filter(|&slot| is_body(slot)) {
            let place = self.node_of(slot);
            self.nodes[place].pairs.push(number);
        }
        self.pair_slots[number as usize] = pair.slots;
        number
    }

    fn remove(&mut self, pair: u32) {
        let (slots, batch) = (std::mem::take(&mut self.pair_slots[pair as usize]), pair as usize / LANES);
        let colour = self.batches[batch].colour;
        for slot in slots.into_iter().filter(|&slot| is_body(slot)) {
            let place = self.node_of(slot);
            let node = &mut self.nodes[place];
            node.colours &= !1_u64.unbounded_shl(colour);
            let place = node.pairs.iter().rposition(|&listed| listed == pair).expect("it was listed here");
            node.pairs.swap_remove(place);
        }
        self.batches[batch].empty(self.angular.get_mut(batch), pair as usize % LANES);
        self.vacant[colour as usize].push(pair);
    }

    /// Each body that has a pair, once.
    pub fn list_bodies(&mut self, slots: &mut Vec<u32>) {
        slots.clear();
        for &slot in self.pair_slots.as_flattened().iter().filter(|&&slot| is_body(slot)) {
            let place = slot as usize & (self.marks.len() - 1);
            slots.extend((!std::mem::replace(&mut self.marks[place], true)).then_some(slot));
        }
        slots.iter().for_each(|&slot| _ = self.mark(slot, false));
    }

    /// Forgets what touched in the last step.
    pub fn begin_step(&mut self, iterations: u32) {
        self.batches.iter_mut().for_each(|batch| (batch.touched, batch.bounced) = (0, 0));
        self.waste += self.idle_visits().saturating_sub(self.packed_waste) * iterations as usize;
    }

    /// The work that has been wasted on idle lanes, less that of repacking them.
    pub fn gain_of_repacking(&self) -> isize {
        self.waste as isize - (REPACKING_COST * self.pair_slots.len()) as isize
    }

    /// In a sub-step. A batch that bears load costs about three times as much again.
    fn idle_visits(&self) -> usize {
        let idle = |lanes: u8| if lanes == 0 { 0 } else { lanes.count_zeros() as usize };
        self.batches.iter().map(|batch| idle(batch.used) + 3 * idle(batch.loaded)).sum::<usize>() / LANES
    }

    /// Defines and colours all pairs anew, those that bear load first, so that they share batches.
    pub fn repack(&mut self, table: &BodyTable, settings: &StepSettings) {
        let mut old = Self {
            nodes: std::mem::take(&mut self.nodes),
            marks: std::mem::take(&mut self.marks),
            ..Self::default()
        };
        std::mem::swap(self, &mut old);
        let rank = |pair: u32| {
            let is_idle = old.batches[pair as usize / LANES].loaded >> (pair as usize % LANES) & 1 == 0;
            u64::from(is_idle) << 63 | u64::from(old.slots_of(pair)[1]) << 32 | u64::from(pair)
        };
        let mut ranked: Vec<_> = old.numbers().map(rank).collect();
        ranked.sort_unstable();
        for slot in old.pair_slots.as_flattened() {
            let place = self.node_of(*slot);
            let node = &mut self.nodes[place];
            node.pairs.clear();
            (node.colours, node.rare_colours) = (0, 0);
        }
        let mut by_colour = Vec::<Vec<u32>>::new();
        for pair in ranked.into_iter().map(|rank| rank as u32) {
            if old.slots_of(pair).iter().any(|&slot| table.is_dynamic(slot)) {
                let colour = self.take_colour(old.slots_of(pair), table);
                by_colour.resize_with(by_colour.len().max(colour + 1), Vec::new);
                by_colour[colour].push(pair);
            }
        }
        self.batches.reserve(old.batches.len());
        self.angular.reserve(old.angular.len());
        for (colour, pairs) in by_colour.into_iter().enumerate() {
            for pair in pairs {
                self.insert(
                    colour,
                    &define_pair(old.slots_of(pair), table, settings),
                    &old.cache_of(pair),
                    settings.rotation,
                );
            }
        }
        self.candidates = old.candidates.iter().filter_map(|&pair| self.find(old.slots_of(pair))).collect();
        self.packed_waste = self.idle_visits();
    }

    pub fn bytes(&self) -> usize {
        self.batches.iter().map(ContactBatch::bytes).sum::<usize>()
            + size_of_val(&self.angular[..])
            + size_of_val(&self.pair_slots[..])
            + size_of_val(&self.nodes[..])
    }
}

#[inline]
fn define_pair(slots: [u32; 2], table: &BodyTable, settings: &StepSettings) -> PairDef {
    let own = slots.map(|slot| table.def(slot).map(BodyDef::material).unwrap_or_default());
    let PairMaterial { restitution, friction, static_friction } = PairMaterial::mixed(own, settings);
    PairDef {
        slots,
        inverse_mass: table.inverse_mass(slots),
        material: LaneMaterial {
            restitution: restitution as f32,
            friction: friction as f32,
            static_friction: static_friction as f32,
        },
        other_shape: table.has_other_shape(slots),
    }
}

//! The constraint graph: the pairs whose fat AABBs overlap, kept up to date one body at a time.
//!
//! Each pair has a colour that no other pair of its dynamic bodies has, so the pairs of one colour can be
//! solved side by side. They fill that colour's batches in the tile of their later slot, and a pair's
//! number is its batch and lane.

mod refit;

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    bodies::{BodyDef, SolverBodies},
    contact_batch::{ContactBatch, LaneMaterial, PairCache, PairDef},
    sub_step::SubStep,
    tiles::{FIRST_BODY, TILE, tile_of},
};
use crate::{
    PairMaterial, StepSettings,
    collision::{SpatialHash, box_manifold::BoxRounding},
    simd::{LANES, prefetch, set_lanes},
    trace::Party,
};

#[derive(Clone, Default)]
pub struct ConstraintGraph {
    rotation: bool,
    broad_phase: SpatialHash,
    tiles: Vec<GraphTile>,
    /// By batch.
    addresses: Vec<BatchAddress>,
    /// By pair, its two slots.
    pair_slots: Vec<[u32; 2]>,
    /// By slot.
    nodes: Vec<Node>,
    /// By slot, whether it is a partner of the body that is being refitted.
    paired: Vec<bool>,
    /// Visits to batches that tighter packing would have saved, and the colours that it needed last time.
    waste: usize,
    packed_colours: usize,
    /// Whether a pair was removed while it bore load, which leaves the warm start out of date.
    pub warm_start_is_stale: bool,
}

#[derive(Clone)]
struct GraphTile {
    colours: Vec<Colour>,
    /// No pair of a later tile has a body in the first so many tiles.
    tiles_done: usize,
}

/// Where a batch is kept.
#[derive(Clone, Copy)]
struct BatchAddress {
    tile: u32,
    colour: u32,
    place: u32,
}

#[derive(Clone, Default)]
struct Colour {
    batches: Vec<ContactBatch>,
    /// The numbers of its empty lanes.
    vacant: Vec<u32>,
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

impl ConstraintGraph {
    pub fn new(slots: &mut SolverBodies, settings: &StepSettings, sub_step: &SubStep) -> Self {
        let mut graph = Self {
            rotation: settings.rotation,
            broad_phase: SpatialHash::new(
                slots.defs.iter().map(|def| 2.0 * (DVec2::from(def.half_size) + f64::from(def.radius))),
            ),
            tiles: (1..=slots.info.len().div_ceil(TILE))
                .map(|tiles_done| GraphTile { colours: Vec::new(), tiles_done })
                .collect(),
            nodes: vec![Node::default(); slots.info.len()],
            paired: vec![false; slots.info.len()],
            ..Self::default()
        };
        let mut found = Vec::new();
        for slot in FIRST_BODY..slots.info.len() as u32 {
            graph.refit(slot, 0.0, slots, settings, sub_step, &mut found);
        }
        graph
    }

    /// Forgets what touched in the last step, and repacks the lanes once the work that has been wasted on
    /// idle ones would have paid for that.
    pub fn begin_step(&mut self, slots: &SolverBodies, settings: &StepSettings) {
        let (mut busy_lanes, mut busy_batches) = (0, 0);
        self.batches_mut().for_each(|batch| {
            (batch.touched, batch.bounced) = (0, 0);
            busy_lanes += (u32::from(batch.used) << LANES | u32::from(batch.loaded)).count_ones() as usize;
            busy_batches += 1 + usize::from(batch.loaded != 0);
        });
        let unavoidable = busy_lanes / LANES + 2 * self.packed_colours;
        self.waste += busy_batches.saturating_sub(unavoidable) * settings.iterations as usize;
        // Repacking a lane takes about as long as visiting a batch.
        if self.waste > self.pair_slots.len() {
            self.repack(slots, settings);
        }
    }

    /// Colours all pairs anew, those that bear load first, so that they share batches.
    fn repack(&mut self, slots: &SolverBodies, settings: &StepSettings) {
        let mut pairs = Vec::with_capacity(self.pair_slots.len());
        for batch in self.batches_mut() {
            pairs.extend(set_lanes(batch.used).map(|lane| (batch.slots_of(lane), batch.cache_of(lane))));
        }
        pairs.sort_by_key(|(slots, cache)| (cache.impulse.is_none(), slots[1]));
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            tile.tiles_done = index + 1;
            for colour in &mut tile.colours {
                colour.batches.clear();
                colour.vacant.clear();
            }
        }
        self.addresses.clear();
        self.pair_slots.clear();
        self.nodes.fill(Node::default());
        for (pair, cache) in pairs {
            self.add(&define_pair(pair, cache, slots, settings), slots);
        }
        (self.waste, self.packed_colours) = (0, 0);
        for GraphTile { colours, .. } in &mut self.tiles {
            while colours.pop_if(|colour| colour.batches.is_empty()).is_some() {}
            self.packed_colours += colours.len();
        }
    }

    pub fn tiles(&self) -> usize {
        self.tiles.len()
    }

    /// How many tiles' bodies a sweep has finished with, once it has passed this tile.
    pub fn tiles_done_after(&self, tile: usize) -> usize {
        self.tiles[tile].tiles_done
    }

    /// A tile's batches of each colour, in the order of the sweeps.
    pub fn colours(&self, tile: usize) -> impl Iterator<Item = &[ContactBatch]> {
        self.tiles[tile].colours.iter().map(|colour| &colour.batches[..])
    }

    pub fn colours_mut(&mut self, tile: usize) -> impl Iterator<Item = &mut [ContactBatch]> {
        self.tiles[tile].colours.iter_mut().map(|colour| &mut colour.batches[..])
    }

    fn batches_mut(&mut self) -> impl Iterator<Item = &mut ContactBatch> {
        self.tiles.iter_mut().flat_map(|tile| &mut tile.colours).flat_map(|colour| &mut colour.batches)
    }

    #[inline]
    pub fn lane(&self, pair: u32) -> (&ContactBatch, usize) {
        let BatchAddress { tile, colour, place } = self.addresses[pair as usize / LANES];
        (&self.tiles[tile as usize].colours[colour as usize].batches[place as usize], pair as usize % LANES)
    }

    #[inline]
    pub fn lane_mut(&mut self, pair: u32) -> (&mut ContactBatch, usize) {
        let BatchAddress { tile, colour, place } = self.addresses[pair as usize / LANES];
        let batches = &mut self.tiles[tile as usize].colours[colour as usize].batches;
        (&mut batches[place as usize], pair as usize % LANES)
    }

    pub fn slots_of(&self, pair: u32) -> [u32; 2] {
        self.pair_slots[pair as usize]
    }

    pub fn pairs_of(&self, slot: u32) -> &[u32] {
        &self.nodes[slot as usize].pairs
    }

    pub fn prefetch_pairs(&self, slot: u32) {
        prefetch(&self.nodes[slot as usize]);
    }

    fn add(&mut self, pair: &PairDef, slots: &SolverBodies) -> u32 {
        let colour = self.take_colour(pair.slots, slots);
        let (earlier, later) = (pair.slots[0].min(pair.slots[1]), pair.slots[0].max(pair.slots[1]));
        let (first, tile) = (tile_of(earlier), tile_of(later));
        // A side never moves, so nothing need wait for its pairs.
        if earlier >= FIRST_BODY {
            for spanned in &mut self.tiles[first..tile] {
                spanned.tiles_done = spanned.tiles_done.min(first);
            }
        }
        let colours = &mut self.tiles[tile].colours;
        if colours.len() <= colour {
            colours.resize_with(colour + 1, Colour::default);
        }
        let Colour { batches, vacant } = &mut colours[colour];
        let number = vacant.pop().unwrap_or_else(|| {
            let first = self.pair_slots.len() as u32;
            self.addresses.push(BatchAddress {
                tile: tile as u32,
                colour: colour as u32,
                place: batches.len() as u32,
            });
            self.pair_slots.extend([[0; 2]; LANES]);
            batches.push(ContactBatch::new(first, self.rotation));
            vacant.extend((first + 1..first + LANES as u32).rev());
            first
        });
        let (batch, lane) = self.lane_mut(number);
        batch.fill(lane, pair);
        for slot in pair.slots.into_iter().filter(|&slot| slot >= FIRST_BODY) {
            self.nodes[slot as usize].pairs.push(number);
        }
        self.pair_slots[number as usize] = pair.slots;
        number
    }

    fn take_colour(&mut self, pair: [u32; 2], slots: &SolverBodies) -> usize {
        let [a, b] = pair.map(|slot| &self.nodes[slot as usize]);
        let colour = match (a.colours | b.colours).trailing_ones() {
            u64::BITS => u64::BITS + a.rare_colours.max(b.rare_colours),
            colour => colour,
        };
        for slot in pair.into_iter().filter(|&slot| slots.is_dynamic(slot)) {
            let node = &mut self.nodes[slot as usize];
            node.colours |= 1_u64.unbounded_shl(colour);
            node.rare_colours = node.rare_colours.max((colour + 1).saturating_sub(u64::BITS));
        }
        colour as usize
    }

    fn remove(&mut self, pair: u32) {
        let link = std::mem::take(&mut self.pair_slots[pair as usize]);
        let BatchAddress { tile, colour, .. } = self.addresses[pair as usize / LANES];
        for slot in link.into_iter().filter(|&slot| slot >= FIRST_BODY) {
            let node = &mut self.nodes[slot as usize];
            node.colours &= !1_u64.unbounded_shl(colour);
            let place = node.pairs.iter().rposition(|&listed| listed == pair).expect("it was listed here");
            node.pairs.swap_remove(place);
        }
        let (batch, lane) = self.lane_mut(pair);
        let loaded = batch.is_loaded(lane);
        batch.empty(lane);
        self.warm_start_is_stale |= loaded;
        self.tiles[tile as usize].colours[colour as usize].vacant.push(pair);
    }

    /// Takes over the stored impulses of an earlier graph, where both bodies are still there.
    pub fn inherit(&mut self, slots: &SolverBodies, old: &Self, old_slots: &SolverBodies) {
        let old_slot = |slot: u32| match slots.party(slot) {
            Party::Side(_) => Some(slot),
            Party::Body(id) => old_slots.slot_of(id),
        };
        let renumbered: Vec<_> = (0..slots.info.len() as u32).map(old_slot).collect();
        for batch in self.batches_mut() {
            for lane in set_lanes(batch.used) {
                let [Some(a), Some(b)] = batch.slots_of(lane).map(|slot| renumbered[slot as usize]) else {
                    continue;
                };
                if let Some(&pair) = old.pairs_of(b).iter().find(|&&pair| old.slots_of(pair) == [a, b]) {
                    let (old_batch, old_lane) = old.lane(pair);
                    batch.set_cache(lane, old_batch.cache_of(old_lane));
                }
            }
        }
    }

    /// Multiplies the stored impulses by `factor`, and sets each body's warm start to their sum.
    pub fn rebuild_warm_start(&mut self, slots: &mut SolverBodies, factor: f32) {
        self.warm_start_is_stale = false;
        slots.clear_warm_start();
        for batch in self.batches_mut() {
            for lane in set_lanes(batch.loaded) {
                let impulse = batch.impulse_of(lane).times(factor);
                batch.set_impulse_of(lane, impulse);
                slots.add_warm_start(batch.slots_of(lane), impulse);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let colour = |colour: &Colour| {
            colour.batches.iter().map(ContactBatch::bytes).sum::<usize>() + size_of_val(&colour.vacant[..])
        };
        self.broad_phase.bytes()
            + self.tiles.iter().flat_map(|tile| &tile.colours).map(colour).sum::<usize>()
            + size_of_val(&self.addresses[..])
            + size_of_val(&self.pair_slots[..])
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.paired[..])
    }
}

fn define_pair(
    mut pair: [u32; 2],
    cache: PairCache,
    slots: &SolverBodies,
    settings: &StepSettings,
) -> PairDef {
    // Sides before bricks before balls, as manifolds expect. Then in the bodies' order, which outlasts an edit.
    let rank = |slot: u32| (slots.radius(slot) > 0.0, slots.body_in(slot));
    if rank(pair[1]) < rank(pair[0]) {
        pair.swap(0, 1);
    }
    let extent =
        |slot| if slot < FIRST_BODY { 0.0 } else { slots.half_size(slot).x + slots.half_size(slot).y };
    let own = pair.map(|slot| {
        let def = slots.info[slot as usize].has_material.then(|| slots.def(slot)).flatten();
        def.map(BodyDef::material).unwrap_or_default()
    });
    let PairMaterial { restitution, friction, static_friction } = PairMaterial::mixed(own, settings);
    PairDef {
        slots: pair,
        cache,
        rounding: BoxRounding {
            radius: pair.map(|slot| slots.radius(slot)),
            facing: slots.impact.get(pair[0]).facing,
        },
        extent: extent(pair[0]).max(extent(pair[1])),
        anchor_offset: slots.anchor_offset(pair, &settings.arena),
        inverse_mass: slots.inverse_mass(pair),
        material: LaneMaterial {
            restitution: restitution as f32,
            friction: friction as f32,
            static_friction: static_friction as f32,
        },
        other_shape: slots.has_other_shape(pair),
        upright: pair.iter().all(|&slot| slots.info[slot as usize].upright),
    }
}

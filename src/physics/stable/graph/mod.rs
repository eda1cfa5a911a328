//! The pairs of bodies whose bounds overlap, kept up to date one body at a time.
//!
//! Each pair has a colour that no other pair of its free bodies has, so the pairs of one colour can be
//! solved side by side. They fill that colour's batches in the tile of their later slot, and a pair's
//! number is its batch and lane.

mod refit;

use glam::DVec2;
use smallvec::SmallVec;

use super::batch::{Batch, Material, Memory, Pair};
use super::manifold::Rims;
use super::real::{LANES, set_lanes};
use super::slots::{FIRST_BODY, Slots};
use super::tiles::{TILE, tile_of};
use super::{Pace, Settings};
use crate::physics::material::{mixed_friction, mixed_restitution};
use crate::physics::pairs::Grid;
use crate::physics::prefetch::prefetch;
use crate::physics::trace::Party;

#[derive(Clone, Default)]
pub struct Graph {
    rotation: bool,
    grid: Grid,
    tiles: Vec<Tile>,
    /// By batch.
    homes: Vec<Home>,
    /// By pair, its two slots.
    links: Vec<[u32; 2]>,
    /// By slot.
    nodes: Vec<Node>,
    /// By slot, whether it is a partner of the body that is being refitted.
    paired: Vec<bool>,
    /// Visits to batches that tighter packing would have saved, and the colours that it needed last time.
    waste: usize,
    packed_colours: usize,
    /// Whether a pair was removed while it bore load, which leaves the bodies' pushes out of date.
    pub lost_load: bool,
}

#[derive(Clone)]
struct Tile {
    colours: Vec<Colour>,
    /// No pair of a later tile has a body in the first so many tiles.
    clears: usize,
}

/// Where a batch is kept.
#[derive(Clone, Copy)]
struct Home {
    tile: u32,
    colour: u32,
    place: u32,
}

#[derive(Clone, Default)]
struct Colour {
    batches: Vec<Batch>,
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

impl Graph {
    pub fn new(slots: &mut Slots, settings: &Settings, pace: &Pace) -> Self {
        let mut graph = Self {
            rotation: settings.rotation,
            grid: Grid::new(
                slots
                    .natures
                    .iter()
                    .map(|nature| 2.0 * (DVec2::from(nature.half) + f64::from(nature.radius))),
            ),
            tiles: (1..=slots.solids.len().div_ceil(TILE))
                .map(|clears| Tile { colours: Vec::new(), clears })
                .collect(),
            nodes: vec![Node::default(); slots.solids.len()],
            paired: vec![false; slots.solids.len()],
            ..Self::default()
        };
        let mut found = Vec::new();
        for slot in FIRST_BODY..slots.solids.len() as u32 {
            graph.refit(slot, 0.0, slots, settings, pace, &mut found);
        }
        graph
    }

    /// Forgets what touched in the last step, and repacks the lanes once the work that has been wasted on
    /// idle ones would have paid for that.
    pub fn begin_step(&mut self, slots: &Slots, settings: &Settings) {
        let (mut busy_lanes, mut busy_batches) = (0, 0);
        self.batches_mut().for_each(|batch| {
            (batch.touched, batch.bounced) = (0, 0);
            busy_lanes += (u32::from(batch.used) << LANES | u32::from(batch.loaded)).count_ones() as usize;
            busy_batches += 1 + usize::from(batch.loaded != 0);
        });
        let unavoidable = busy_lanes / LANES + 2 * self.packed_colours;
        self.waste += busy_batches.saturating_sub(unavoidable) * settings.iterations as usize;
        // Repacking a lane takes about as long as visiting a batch.
        if self.waste > self.links.len() {
            self.repack(slots, settings);
        }
    }

    /// Colours all pairs anew, those that bear load first, so that they share batches.
    fn repack(&mut self, slots: &Slots, settings: &Settings) {
        let mut pairs = Vec::with_capacity(self.links.len());
        for batch in self.batches_mut() {
            pairs.extend(set_lanes(batch.used).map(|lane| (batch.slots_of(lane), batch.memory_of(lane))));
        }
        pairs.sort_by_key(|(slots, memory)| (memory.impulse.is_none(), slots[1]));
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            tile.clears = index + 1;
            for colour in &mut tile.colours {
                colour.batches.clear();
                colour.vacant.clear();
            }
        }
        self.homes.clear();
        self.links.clear();
        self.nodes.fill(Node::default());
        for (pair, memory) in pairs {
            self.add(&describe(pair, memory, slots, settings), slots);
        }
        (self.waste, self.packed_colours) = (0, 0);
        for Tile { colours, .. } in &mut self.tiles {
            while colours.pop_if(|colour| colour.batches.is_empty()).is_some() {}
            self.packed_colours += colours.len();
        }
    }

    pub fn tiles(&self) -> usize {
        self.tiles.len()
    }

    /// How many tiles' bodies a sweep has finished with, once it has passed this tile.
    pub fn cleared_by(&self, tile: usize) -> usize {
        self.tiles[tile].clears
    }

    /// A tile's batches of each colour, in the order of the sweeps.
    pub fn colours(&self, tile: usize) -> impl Iterator<Item = &[Batch]> {
        self.tiles[tile].colours.iter().map(|colour| &colour.batches[..])
    }

    pub fn colours_mut(&mut self, tile: usize) -> impl Iterator<Item = &mut [Batch]> {
        self.tiles[tile].colours.iter_mut().map(|colour| &mut colour.batches[..])
    }

    fn batches_mut(&mut self) -> impl Iterator<Item = &mut Batch> {
        self.tiles.iter_mut().flat_map(|tile| &mut tile.colours).flat_map(|colour| &mut colour.batches)
    }

    #[inline]
    pub fn lane(&self, pair: u32) -> (&Batch, usize) {
        let Home { tile, colour, place } = self.homes[pair as usize / LANES];
        (&self.tiles[tile as usize].colours[colour as usize].batches[place as usize], pair as usize % LANES)
    }

    #[inline]
    pub fn lane_mut(&mut self, pair: u32) -> (&mut Batch, usize) {
        let Home { tile, colour, place } = self.homes[pair as usize / LANES];
        let batches = &mut self.tiles[tile as usize].colours[colour as usize].batches;
        (&mut batches[place as usize], pair as usize % LANES)
    }

    pub fn slots_of(&self, pair: u32) -> [u32; 2] {
        self.links[pair as usize]
    }

    pub fn pairs_of(&self, slot: u32) -> &[u32] {
        &self.nodes[slot as usize].pairs
    }

    pub fn prefetch_pairs(&self, slot: u32) {
        prefetch(&self.nodes[slot as usize]);
    }

    fn add(&mut self, pair: &Pair, slots: &Slots) -> u32 {
        let colour = self.take_colour(pair.slots, slots);
        let (earlier, later) = (pair.slots[0].min(pair.slots[1]), pair.slots[0].max(pair.slots[1]));
        let (first, tile) = (tile_of(earlier), tile_of(later));
        // A side never moves, so nothing need wait for its pairs.
        if earlier >= FIRST_BODY {
            for spanned in &mut self.tiles[first..tile] {
                spanned.clears = spanned.clears.min(first);
            }
        }
        let colours = &mut self.tiles[tile].colours;
        if colours.len() <= colour {
            colours.resize_with(colour + 1, Colour::default);
        }
        let Colour { batches, vacant } = &mut colours[colour];
        let number = vacant.pop().unwrap_or_else(|| {
            let first = self.links.len() as u32;
            self.homes.push(Home { tile: tile as u32, colour: colour as u32, place: batches.len() as u32 });
            self.links.extend([[0; 2]; LANES]);
            batches.push(Batch::new(first, self.rotation));
            vacant.extend((first + 1..first + LANES as u32).rev());
            first
        });
        let (batch, lane) = self.lane_mut(number);
        batch.fill(lane, pair);
        for slot in pair.slots.into_iter().filter(|&slot| slot >= FIRST_BODY) {
            self.nodes[slot as usize].pairs.push(number);
        }
        self.links[number as usize] = pair.slots;
        number
    }

    fn take_colour(&mut self, pair: [u32; 2], slots: &Slots) -> usize {
        let [a, b] = pair.map(|slot| &self.nodes[slot as usize]);
        let colour = match (a.colours | b.colours).trailing_ones() {
            u64::BITS => u64::BITS + a.rare_colours.max(b.rare_colours),
            colour => colour,
        };
        for slot in pair.into_iter().filter(|&slot| slots.is_free(slot)) {
            let node = &mut self.nodes[slot as usize];
            node.colours |= 1_u64.unbounded_shl(colour);
            node.rare_colours = node.rare_colours.max((colour + 1).saturating_sub(u64::BITS));
        }
        colour as usize
    }

    fn remove(&mut self, pair: u32) {
        let link = std::mem::take(&mut self.links[pair as usize]);
        let Home { tile, colour, .. } = self.homes[pair as usize / LANES];
        for slot in link.into_iter().filter(|&slot| slot >= FIRST_BODY) {
            let node = &mut self.nodes[slot as usize];
            node.colours &= !1_u64.unbounded_shl(colour);
            let place = node.pairs.iter().rposition(|&listed| listed == pair).expect("it was listed here");
            node.pairs.swap_remove(place);
        }
        let (batch, lane) = self.lane_mut(pair);
        let loaded = batch.is_loaded(lane);
        batch.empty(lane);
        self.lost_load |= loaded;
        self.tiles[tile as usize].colours[colour as usize].vacant.push(pair);
    }

    /// Takes over what the pairs of an earlier graph had learnt, where both bodies are still there.
    pub fn inherit(&mut self, slots: &Slots, old: &Self, old_slots: &Slots) {
        let old_slot = |slot: u32| match slots.party(slot) {
            Party::Side(_) => Some(slot),
            Party::Body(id) => old_slots.slot_of(id),
        };
        let renumbered: Vec<_> = (0..slots.solids.len() as u32).map(old_slot).collect();
        for batch in self.batches_mut() {
            for lane in set_lanes(batch.used) {
                let [Some(a), Some(b)] = batch.slots_of(lane).map(|slot| renumbered[slot as usize]) else {
                    continue;
                };
                if let Some(&pair) = old.pairs_of(b).iter().find(|&&pair| old.slots_of(pair) == [a, b]) {
                    let (old_batch, old_lane) = old.lane(pair);
                    batch.remember(lane, old_batch.memory_of(old_lane));
                }
            }
        }
    }

    /// Multiplies the stored impulses by `factor`, and sets each body's push to their sum.
    pub fn recount_pushes(&mut self, slots: &mut Slots, factor: f32) {
        self.lost_load = false;
        slots.clear_pushes();
        for batch in self.batches_mut() {
            for lane in set_lanes(batch.loaded) {
                let impulse = batch.impulse_of(lane).times(factor);
                batch.set_impulse_of(lane, impulse);
                slots.add_push(batch.slots_of(lane), impulse);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let colour = |colour: &Colour| {
            colour.batches.iter().map(Batch::bytes).sum::<usize>() + size_of_val(&colour.vacant[..])
        };
        self.grid.bytes()
            + self.tiles.iter().flat_map(|tile| &tile.colours).map(colour).sum::<usize>()
            + size_of_val(&self.homes[..])
            + size_of_val(&self.links[..])
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.paired[..])
    }
}

fn describe(mut pair: [u32; 2], memory: Memory, slots: &Slots, settings: &Settings) -> Pair {
    // Sides before bricks before balls, as manifolds expect. Then in the bodies' order, which outlasts an edit.
    let rank = |slot: u32| (slots.radius(slot) > 0.0, slots.body_in(slot));
    if rank(pair[1]) < rank(pair[0]) {
        pair.swap(0, 1);
    }
    let extent = |slot| if slot < FIRST_BODY { 0.0 } else { slots.half(slot).x + slots.half(slot).y };
    let own = pair.map(|slot| {
        let nature = slots.solids[slot as usize].has_material.then(|| slots.nature(slot)).flatten();
        nature.map_or((None, None), |body| (body.restitution.map(f64::from), body.friction.map(f64::from)))
    });
    Pair {
        slots: pair,
        memory,
        rims: Rims { radius: pair.map(|slot| slots.radius(slot)), facing: slots.extra[pair[0] as usize][3] },
        extent: extent(pair[0]).max(extent(pair[1])),
        between: slots.between(pair, &settings.arena),
        mobility: slots.mobility(pair),
        material: Material {
            restitution: mixed_restitution(own[0].0, own[1].0, settings.restitution) as f32,
            friction: mixed_friction(own[0].1, own[1].1, settings.friction) as f32,
        },
        upright: pair.iter().all(|&slot| slots.solids[slot as usize].upright),
    }
}

//! Sixteen pairs that share no free body, laid out to be solved at once.

use fearless_simd::{Simd, SimdBase};

use super::ends::{Chosen, Ends, gather_both};
use super::impulse::{Impulse, Levers, Mobility};
use super::manifold::{Manifold, Rims};
use super::real::{LANES, Lanes, Real, Vector, Wide, vector};
use super::slots::Slots;

/// What a pair carries from one step to the next.
#[derive(Clone, Copy)]
pub struct Memory {
    pub impulse: Option<Impulse<f32>>,
    allowance: f32,
}

impl Memory {
    /// The first sweep cuts the allowance down to the overlap that the pair was born with.
    pub const FRESH: Self = Self { impulse: None, allowance: FAR };
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Material<R> {
    pub friction: R,
    pub restitution: R,
}

/// Everything that goes into a lane.
pub struct Pair {
    pub slots: [u32; 2],
    pub rims: Rims<f32>,
    /// No corner of either body is farther than this from its centre.
    pub extent: f32,
    pub between: Vector<f32>,
    pub mobility: Mobility<f32>,
    pub material: Material<f32>,
    pub upright: bool,
    pub memory: Memory,
}

/// An empty lane pairs slot 0 with itself, far apart.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Batch {
    /// The number of the pair in lane 0.
    pub first_pair: u32,
    /// One bit for each lane that holds a pair.
    pub used: u16,
    /// ... that has a body which is not upright.
    pub tilted: u16,
    /// ... that bore load in the last sweep.
    pub loaded: u16,
    /// ... that has touched in this step.
    pub touched: u16,
    /// ... that has bounced in this step.
    pub bounced: u16,
    /// ... that has an allowance.
    pub forgiven: u16,
    /// What only some batches need is kept apart, since a large pile's sweeps wait on every byte.
    turning: Option<Box<Turning>>,
    /// Once it has held a ball or a side.
    rims: Option<Box<Rims<Lanes>>>,
    /// Once it has held a pair that differs from `material`.
    materials: Option<Box<Material<Lanes>>>,
    material: Material<f32>,
    pub slots: Chosen,
    /// From the first anchor to the second.
    pub between: Vector<Lanes>,

    inverse_mass: [Lanes; 2],
    impulse: Vector<Lanes>,
    pub normal: Vector<Lanes>,
    /// How fast the first end may close in the second sweep.
    leeway: Lanes,
    /// The overlap that is not yet being pushed out.
    pub allowance: Lanes,
}

#[derive(Clone, Default)]
struct Turning {
    inverse_inertia: [Lanes; 2],
    moment: [Lanes; 2],
    normal_arms: [Lanes; 2],
    tangent_arms: [Lanes; 2],
    span: Lanes,
    extent: Lanes,
    second_leeway: Lanes,
}

const FAR: f32 = 1e9;
const ZERO: Lanes = Lanes([0.0; LANES]);

impl Batch {
    pub fn new(first_pair: u32, rotation: bool) -> Self {
        let turning = rotation.then(Box::default);
        let between = vector(Lanes([FAR; LANES]), Lanes([FAR; LANES]));
        Self { first_pair, turning, between, inverse_mass: [Lanes([1.0; LANES]); 2], ..Self::default() }
    }

    /// The lane must be empty.
    pub fn fill(&mut self, lane: usize, pair: &Pair) {
        [self.slots[0][lane], self.slots[1][lane]] = pair.slots;
        self.set_mobility(lane, pair.mobility);
        if let Some(turning) = &mut self.turning {
            turning.extent.0[lane] = pair.extent;
        }
        self.set_rims(lane, pair.rims);
        self.between.set(lane, pair.between);
        self.set_material(lane, pair.material);
        self.used |= 1 << lane;
        self.tilted |= u16::from(!pair.upright) << lane;
        self.remember(lane, pair.memory);
    }

    fn set_mobility(&mut self, lane: usize, mobility: Mobility<f32>) {
        [self.inverse_mass[0].0[lane], self.inverse_mass[1].0[lane]] = mobility.inverse_mass;
        if let Some(Turning { inverse_inertia: [a, b], .. }) = self.turning.as_deref_mut() {
            [a.0[lane], b.0[lane]] = mobility.inverse_inertia;
        }
    }

    fn set_material(&mut self, lane: usize, material: Material<f32>) {
        if self.used == 0 {
            (self.material, self.materials) = (material, None);
        } else if self.materials.is_some() || material != self.material {
            let [friction, restitution] =
                [self.material.friction, self.material.restitution].map(|it| Lanes([it; LANES]));
            let materials =
                self.materials.get_or_insert_with(|| Box::new(Material { friction, restitution }));
            (materials.friction.0[lane], materials.restitution.0[lane]) =
                (material.friction, material.restitution);
        }
    }

    pub fn material_of(&self, lane: usize) -> Material<f32> {
        let own = |it: &Material<Lanes>| Material {
            friction: it.friction.0[lane],
            restitution: it.restitution.0[lane],
        };
        self.materials.as_deref().map_or(self.material, own)
    }

    #[inline(always)]
    pub fn material<S: Simd>(&self, simd: S) -> Material<Wide<S>> {
        match self.materials.as_deref() {
            Some(own) => {
                Material { friction: own.friction.load(simd), restitution: own.restitution.load(simd) }
            }
            None => Material {
                friction: Wide::splat(simd, self.material.friction),
                restitution: Wide::splat(simd, self.material.restitution),
            },
        }
    }

    fn set_rims(&mut self, lane: usize, rims: Rims<f32>) {
        if self.rims.is_some() || rims != Rims::default() {
            let Rims { radius: [a, b], facing } = &mut **self.rims.get_or_insert_default();
            ([a.0[lane], b.0[lane]], facing.0[lane]) = (rims.radius, rims.facing);
        }
    }

    /// The lane must bear no load yet.
    pub fn remember(&mut self, lane: usize, memory: Memory) {
        self.allowance.0[lane] = memory.allowance;
        self.forgiven |= u16::from(memory.allowance > 0.0) << lane;
        if let Some(impulse) = memory.impulse {
            self.set_impulse_of(lane, impulse);
            self.loaded |= 1 << lane;
        }
    }

    pub fn memory_of(&self, lane: usize) -> Memory {
        Memory {
            impulse: self.is_loaded(lane).then(|| self.impulse_of(lane)),
            allowance: self.allowance.0[lane],
        }
    }

    pub fn empty(&mut self, lane: usize) {
        if self.is_loaded(lane) {
            self.set_impulse_of(lane, Impulse::default());
        }
        (self.slots[0][lane], self.slots[1][lane]) = (0, 0);
        self.between.set(lane, vector(FAR, FAR));
        self.set_rims(lane, Rims::default());
        // With the floor's endless lever arms, any turning would round to a load, and move the floor.
        self.set_mobility(lane, Mobility { inverse_mass: [1.0; 2], inverse_inertia: [0.0; 2] });
        for bits in [&mut self.used, &mut self.tilted, &mut self.loaded, &mut self.touched, &mut self.bounced]
        {
            *bits &= !(1 << lane);
        }
    }

    #[inline(always)]
    fn turning(&self) -> &Turning {
        const NONE: &Turning = &Turning {
            inverse_inertia: [ZERO; 2],
            moment: [ZERO; 2],
            normal_arms: [ZERO; 2],
            tangent_arms: [ZERO; 2],
            span: ZERO,
            extent: ZERO,
            second_leeway: ZERO,
        };
        self.turning.as_deref().unwrap_or(NONE)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.turning.as_deref().map_or(0, size_of_val)
            + self.rims.as_deref().map_or(0, size_of_val)
            + self.materials.as_deref().map_or(0, size_of_val)
    }

    pub fn is_loaded(&self, lane: usize) -> bool {
        self.loaded >> lane & 1 == 1
    }

    /// The lanes that already bear load: a steady one, or a blow earlier in this step.
    #[inline(always)]
    pub fn pressed(&self) -> u16 {
        self.loaded | self.bounced
    }

    pub fn slots_of(&self, lane: usize) -> [u32; 2] {
        [self.slots[0][lane], self.slots[1][lane]]
    }

    pub fn impulse_of(&self, lane: usize) -> Impulse<f32> {
        Impulse {
            linear: self.impulse.get(lane),
            moment: self.turning().moment.each_ref().map(|moment| moment.0[lane]),
        }
    }

    pub fn set_impulse_of(&mut self, lane: usize, impulse: Impulse<f32>) {
        self.impulse.set(lane, impulse.linear);
        if let Some(turning) = &mut self.turning {
            [turning.moment[0].0[lane], turning.moment[1].0[lane]] = impulse.moment;
        }
    }

    /// Marks lanes as having touched in this step, and counts those that had not before.
    #[inline(always)]
    pub fn touch(&mut self, lanes: u16) -> u32 {
        let new = lanes & self.used & !self.touched;
        self.touched |= new;
        new.count_ones()
    }

    /// The manifolds as they will be after `time` at the velocities of `ends`.
    #[inline(always)]
    pub fn meet<S: Simd, const TURN: bool>(
        &self,
        simd: S,
        slots: &Slots,
        ends: &Ends<Wide<S>>,
        time: f32,
    ) -> Manifold<Wide<S>> {
        let Rims { radius, facing } =
            self.rims.as_deref().unwrap_or(&Rims { radius: [ZERO; 2], facing: ZERO });
        let rims = Rims { radius: both(simd, radius), facing: facing.load(simd) };
        let (places, time) = (gather_both(simd, &slots.place, &self.slots), rims.facing.filled(time));
        let mut manifold = ends.meet(&places, rims, self.between.load(simd), time, TURN || self.tilted != 0);
        if !TURN {
            // Both ends move alike, so only the nearer one matters.
            manifold.gaps = [manifold.gap(); 2];
        }
        manifold
    }

    #[inline(always)]
    pub fn mobility<S: Simd>(&self, simd: S) -> Mobility<Wide<S>> {
        Mobility {
            inverse_mass: both(simd, &self.inverse_mass),
            inverse_inertia: both(simd, &self.turning().inverse_inertia),
        }
    }

    #[inline(always)]
    pub fn impulse<S: Simd>(&self, simd: S) -> Impulse<Wide<S>> {
        Impulse { linear: self.impulse.load(simd), moment: both(simd, &self.turning().moment) }
    }

    #[inline(always)]
    pub fn set_impulse<S: Simd, const TURN: bool>(&mut self, impulse: Impulse<Wide<S>>) {
        self.impulse.store(impulse.linear);
        if TURN && let Some(turning) = &mut self.turning {
            store_both(&mut turning.moment, impulse.moment);
        }
    }

    #[inline(always)]
    pub fn extent(&self) -> &Lanes {
        &self.turning().extent
    }

    #[inline(always)]
    pub fn leeway<S: Simd, const TURN: bool>(&self, simd: S) -> [Wide<S>; 2] {
        [self.leeway.load(simd), if TURN { &self.turning().second_leeway } else { &self.leeway }.load(simd)]
    }

    #[inline(always)]
    pub fn set_leeway<S: Simd, const TURN: bool>(&mut self, [first, second]: [Wide<S>; 2]) {
        self.leeway.store(first);
        if TURN && let Some(turning) = &mut self.turning {
            turning.second_leeway.store(second);
        }
    }

    #[inline(always)]
    pub fn levers<S: Simd>(&self, simd: S) -> Levers<Wide<S>> {
        Levers {
            normal: self.normal.load(simd),
            normal_arms: both(simd, &self.turning().normal_arms),
            tangent_arms: both(simd, &self.turning().tangent_arms),
            span: self.turning().span.load(simd),
        }
    }

    #[inline(always)]
    pub fn set_levers<S: Simd, const TURN: bool>(&mut self, levers: &Levers<Wide<S>>) {
        self.normal.store(levers.normal);
        if TURN && let Some(turning) = &mut self.turning {
            store_both(&mut turning.normal_arms, levers.normal_arms);
            store_both(&mut turning.tangent_arms, levers.tangent_arms);
            turning.span.store(levers.span);
        }
    }
}

#[inline(always)]
fn both<S: Simd>(simd: S, lanes: &[Lanes; 2]) -> [Wide<S>; 2] {
    [lanes[0].load(simd), lanes[1].load(simd)]
}

#[inline(always)]
fn store_both<S: Simd>(lanes: &mut [Lanes; 2], values: [Wide<S>; 2]) {
    lanes[0].store(values[0]);
    lanes[1].store(values[1]);
}

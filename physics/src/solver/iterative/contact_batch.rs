//! Sixteen pairs that share no dynamic body, laid out to be solved at once.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    jacobian::{ContactJacobian, Impulse, InverseMass},
    other_shapes::OtherShapes,
    pair_state::{PairMotion, PairSlots, gather_both},
};
use crate::{
    collision::box_manifold::{BoxManifold, BoxRounding},
    simd::{LANES, Lanes, Real, Vector, Wide, vector},
};

/// What a pair carries from one step to the next.
#[derive(Clone, Copy)]
pub struct PairCache {
    pub impulse: Option<Impulse<f32>>,
    initial_overlap: f32,
}

impl PairCache {
    /// The first sweep cuts `initial_overlap` down to the overlap that there is.
    pub const FRESH: Self = Self { impulse: None, initial_overlap: FAR };
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct LaneMaterial<R> {
    pub friction: R,
    pub static_friction: R,
    pub restitution: R,
}

impl<R> LaneMaterial<R> {
    fn map<T>(&self, change: impl Fn(&R) -> T) -> LaneMaterial<T> {
        let Self { friction, static_friction, restitution } = self;
        LaneMaterial {
            friction: change(friction),
            static_friction: change(static_friction),
            restitution: change(restitution),
        }
    }
}

/// Everything that goes into a lane.
pub struct PairDef {
    pub slots: [u32; 2],
    pub rounding: BoxRounding<f32>,
    /// No corner of either body is farther than this from its centre.
    pub extent: f32,
    pub anchor_offset: Vector<f32>,
    pub inverse_mass: InverseMass<f32>,
    pub material: LaneMaterial<f32>,
    pub upright: bool,
    pub other_shape: bool,
    pub cache: PairCache,
}

/// An empty lane pairs slot 0 with itself, far apart.
#[derive(Clone, Default)]
#[repr(C)]
pub struct ContactBatch {
    /// The number of the pair in lane 0.
    pub first_pair: u32,
    /// One bit for each lane that holds a pair.
    pub used: u16,
    /// ... that has a body which is not upright.
    pub tilted: u16,
    /// ... that has a wedge or an arc.
    pub other_shapes: u16,
    /// ... that bore load in the last sweep.
    pub loaded: u16,
    /// ... that has touched in this step.
    pub touched: u16,
    /// ... that has bounced in this step.
    pub bounced: u16,
    /// ... that has an `initial_overlap` left.
    pub born_overlapping: u16,
    /// What only some batches need is kept apart, since a large pile's sweeps wait on every byte.
    angular: Option<Box<AngularLanes>>,
    /// Once it has held a ball or a side.
    rounding: Option<Box<BoxRounding<Lanes>>>,
    /// Once it has held a pair that differs from `material`.
    materials: Option<Box<LaneMaterial<Lanes>>>,
    material: LaneMaterial<f32>,
    pub slots: PairSlots,
    /// From the first anchor to the second.
    pub anchor_offset: Vector<Lanes>,

    inverse_mass: [Lanes; 2],
    impulse: Vector<Lanes>,
    pub normal: Vector<Lanes>,
    /// How fast the first end may close in the second sweep.
    spare_speed: Lanes,
    /// What is left of the overlap that the pair began with, which is eased out slowly.
    pub initial_overlap: Lanes,
}

#[derive(Clone, Default)]
struct AngularLanes {
    inverse_inertia: [Lanes; 2],
    moment: [Lanes; 2],
    normal_arms: [Lanes; 2],
    tangent_arms: [Lanes; 2],
    span: Lanes,
    extent: Lanes,
    second_spare_speed: Lanes,
}

const FAR: f32 = 1e9;
const ZERO: Lanes = Lanes([0.0; LANES]);

impl ContactBatch {
    pub fn new(first_pair: u32, rotation: bool) -> Self {
        let angular = rotation.then(Box::default);
        let anchor_offset = vector(Lanes([FAR; LANES]), Lanes([FAR; LANES]));
        Self { first_pair, angular, anchor_offset, inverse_mass: [Lanes([1.0; LANES]); 2], ..Self::default() }
    }

    /// The lane must be empty.
    pub fn fill(&mut self, lane: usize, pair: &PairDef) {
        [self.slots[0][lane], self.slots[1][lane]] = pair.slots;
        self.set_inverse_mass(lane, pair.inverse_mass);
        if let Some(angular) = &mut self.angular {
            angular.extent.0[lane] = pair.extent;
        }
        self.set_rounding(lane, pair.rounding);
        self.anchor_offset.set(lane, pair.anchor_offset);
        self.set_material(lane, pair.material);
        self.used |= 1 << lane;
        self.tilted |= u16::from(!pair.upright) << lane;
        self.other_shapes |= u16::from(pair.other_shape) << lane;
        self.set_cache(lane, pair.cache);
    }

    fn set_inverse_mass(&mut self, lane: usize, inverse_mass: InverseMass<f32>) {
        [self.inverse_mass[0].0[lane], self.inverse_mass[1].0[lane]] = inverse_mass.linear;
        if let Some(AngularLanes { inverse_inertia: [a, b], .. }) = self.angular.as_deref_mut() {
            [a.0[lane], b.0[lane]] = inverse_mass.angular;
        }
    }

    fn set_material(&mut self, lane: usize, material: LaneMaterial<f32>) {
        if self.used == 0 {
            (self.material, self.materials) = (material, None);
        } else if self.materials.is_some() || material != self.material {
            let all =
                self.materials.get_or_insert_with(|| Box::new(self.material.map(|&it| Lanes([it; LANES]))));
            all.friction.0[lane] = material.friction;
            all.static_friction.0[lane] = material.static_friction;
            all.restitution.0[lane] = material.restitution;
        }
    }

    pub fn material_of(&self, lane: usize) -> LaneMaterial<f32> {
        self.materials.as_deref().map_or(self.material, |all| all.map(|it| it.0[lane]))
    }

    /// Spelled out, since a closure would not be compiled for the instruction set.
    #[inline(always)]
    pub fn material<S: Simd>(&self, simd: S) -> LaneMaterial<Wide<S>> {
        match self.materials.as_deref() {
            Some(all) => LaneMaterial {
                friction: all.friction.load(simd),
                static_friction: all.static_friction.load(simd),
                restitution: all.restitution.load(simd),
            },
            None => LaneMaterial {
                friction: simd.splat_f32x16(self.material.friction),
                static_friction: simd.splat_f32x16(self.material.static_friction),
                restitution: simd.splat_f32x16(self.material.restitution),
            },
        }
    }

    fn set_rounding(&mut self, lane: usize, rounding: BoxRounding<f32>) {
        if self.rounding.is_some() || rounding != BoxRounding::default() {
            let BoxRounding { radius: [a, b], facing } = &mut **self.rounding.get_or_insert_default();
            ([a.0[lane], b.0[lane]], facing.0[lane]) = (rounding.radius, rounding.facing);
        }
    }

    /// The lane must bear no load yet.
    pub fn set_cache(&mut self, lane: usize, cache: PairCache) {
        self.initial_overlap.0[lane] = cache.initial_overlap;
        self.born_overlapping |= u16::from(cache.initial_overlap > 0.0) << lane;
        if let Some(impulse) = cache.impulse {
            self.set_impulse_of(lane, impulse);
            self.loaded |= 1 << lane;
        }
    }

    pub fn cache_of(&self, lane: usize) -> PairCache {
        PairCache {
            impulse: self.is_loaded(lane).then(|| self.impulse_of(lane)),
            initial_overlap: self.initial_overlap.0[lane],
        }
    }

    pub fn empty(&mut self, lane: usize) {
        if self.is_loaded(lane) {
            self.set_impulse_of(lane, Impulse::default());
        }
        (self.slots[0][lane], self.slots[1][lane]) = (0, 0);
        self.anchor_offset.set(lane, vector(FAR, FAR));
        self.set_rounding(lane, BoxRounding::default());
        // With the floor's endless lever arms, any turning would round to a load, and move the floor.
        self.set_inverse_mass(lane, InverseMass { linear: [1.0; 2], angular: [0.0; 2] });
        for bits in [
            &mut self.used,
            &mut self.tilted,
            &mut self.other_shapes,
            &mut self.loaded,
            &mut self.touched,
            &mut self.bounced,
        ] {
            *bits &= !(1 << lane);
        }
    }

    #[inline(always)]
    fn angular(&self) -> &AngularLanes {
        const NONE: &AngularLanes = &AngularLanes {
            inverse_inertia: [ZERO; 2],
            moment: [ZERO; 2],
            normal_arms: [ZERO; 2],
            tangent_arms: [ZERO; 2],
            span: ZERO,
            extent: ZERO,
            second_spare_speed: ZERO,
        };
        self.angular.as_deref().unwrap_or(NONE)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.angular.as_deref().map_or(0, size_of_val)
            + self.rounding.as_deref().map_or(0, size_of_val)
            + self.materials.as_deref().map_or(0, size_of_val)
    }

    pub fn is_loaded(&self, lane: usize) -> bool {
        self.loaded >> lane & 1 == 1
    }

    /// The lanes that already bear load: a steady one, or an impact earlier in this step.
    #[inline(always)]
    pub fn bearing_load(&self) -> u16 {
        self.loaded | self.bounced
    }

    pub fn slots_of(&self, lane: usize) -> [u32; 2] {
        [self.slots[0][lane], self.slots[1][lane]]
    }

    pub fn impulse_of(&self, lane: usize) -> Impulse<f32> {
        Impulse {
            linear: self.impulse.get(lane),
            moment: self.angular().moment.each_ref().map(|moment| moment.0[lane]),
        }
    }

    pub fn set_impulse_of(&mut self, lane: usize, impulse: Impulse<f32>) {
        self.impulse.set(lane, impulse.linear);
        if let Some(angular) = &mut self.angular {
            [angular.moment[0].0[lane], angular.moment[1].0[lane]] = impulse.moment;
        }
    }

    /// Marks lanes as having touched in this step, and counts those that had not before.
    #[inline(always)]
    pub fn touch(&mut self, lanes: u16) -> u32 {
        let new = lanes & self.used & !self.touched;
        self.touched |= new;
        new.count_ones()
    }

    /// The manifolds as they will be after `time` at the velocities of `pair_motion`.
    #[inline(always)]
    pub fn collide<S: Simd, const ROTATION: bool>(
        &self,
        simd: S,
        slots: &SolverBodies,
        pair_motion: &PairMotion<Wide<S>>,
        time: f32,
    ) -> BoxManifold<Wide<S>> {
        let BoxRounding { radius, facing } =
            self.rounding.as_deref().unwrap_or(&BoxRounding { radius: [ZERO; 2], facing: ZERO });
        let rounding = BoxRounding { radius: both(simd, radius), facing: facing.load(simd) };
        let (boxes, time) = (gather_both(simd, &slots.boxes, &self.slots), rounding.facing.splat(time));
        let others = OtherShapes { lanes: self.other_shapes, slots, pairs: [&self.slots[0], &self.slots[1]] };
        let mut manifold = pair_motion.collide(
            &boxes,
            rounding,
            self.anchor_offset.load(simd),
            time,
            ROTATION || self.tilted != 0,
            others,
        );
        if !ROTATION {
            // Both ends move alike, so only the nearer one matters.
            manifold.gaps = [manifold.gap(); 2];
        }
        manifold
    }

    #[inline(always)]
    pub fn inverse_mass<S: Simd>(&self, simd: S) -> InverseMass<Wide<S>> {
        InverseMass {
            linear: both(simd, &self.inverse_mass),
            angular: both(simd, &self.angular().inverse_inertia),
        }
    }

    #[inline(always)]
    pub fn impulse<S: Simd>(&self, simd: S) -> Impulse<Wide<S>> {
        Impulse { linear: self.impulse.load(simd), moment: both(simd, &self.angular().moment) }
    }

    #[inline(always)]
    pub fn set_impulse<S: Simd, const ROTATION: bool>(&mut self, impulse: Impulse<Wide<S>>) {
        self.impulse.store(impulse.linear);
        if ROTATION && let Some(angular) = &mut self.angular {
            store_both(&mut angular.moment, impulse.moment);
        }
    }

    #[inline(always)]
    pub fn extent(&self) -> &Lanes {
        &self.angular().extent
    }

    #[inline(always)]
    pub fn spare_speed<S: Simd, const ROTATION: bool>(&self, simd: S) -> [Wide<S>; 2] {
        [
            self.spare_speed.load(simd),
            if ROTATION { &self.angular().second_spare_speed } else { &self.spare_speed }.load(simd),
        ]
    }

    #[inline(always)]
    pub fn set_spare_speed<S: Simd, const ROTATION: bool>(&mut self, [first, second]: [Wide<S>; 2]) {
        self.spare_speed.store(first);
        if ROTATION && let Some(angular) = &mut self.angular {
            angular.second_spare_speed.store(second);
        }
    }

    #[inline(always)]
    pub fn jacobian<S: Simd>(&self, simd: S) -> ContactJacobian<Wide<S>> {
        ContactJacobian {
            normal: self.normal.load(simd),
            normal_arms: both(simd, &self.angular().normal_arms),
            tangent_arms: both(simd, &self.angular().tangent_arms),
            span: self.angular().span.load(simd),
        }
    }

    #[inline(always)]
    pub fn set_jacobian<S: Simd, const ROTATION: bool>(&mut self, jacobian: &ContactJacobian<Wide<S>>) {
        self.normal.store(jacobian.normal);
        if ROTATION && let Some(angular) = &mut self.angular {
            store_both(&mut angular.normal_arms, jacobian.normal_arms);
            store_both(&mut angular.tangent_arms, jacobian.tangent_arms);
            angular.span.store(jacobian.span);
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

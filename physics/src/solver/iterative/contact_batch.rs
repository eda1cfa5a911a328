//! Eight pairs that share no dynamic body, laid out to be solved at once.

use fearless_simd::Simd;

use super::{
    jacobian::{AlongNormal, ContactJacobian, Impulse, InverseMass},
    pair_state::{PairPose, PairSlots},
};
use crate::simd::{LANES, LaneBits, Lanes, Vector, Wide};

/// What a pair carries from one step to the next.
#[derive(Clone, Copy)]
pub struct PairCache {
    pub load: Option<(ContactJacobian<f32>, Impulse<f32>)>,
    initial_overlap: f32,
}

impl PairCache {
    /// The first sweep cuts `initial_overlap` down to the overlap that there is.
    pub const FRESH: Self = Self { load: None, initial_overlap: 1e9 };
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

/// What stays the same about a pair.
pub struct PairDef {
    pub slots: [u32; 2],
    pub inverse_mass: InverseMass<f32>,
    pub material: LaneMaterial<f32>,
    pub other_shape: bool,
}

/// An empty lane pairs a floor with itself.
#[derive(Clone, Default)]
#[repr(C)]
pub struct ContactBatch {
    /// One bit for each lane that holds a pair.
    pub used: LaneBits,
    /// ... that has a wedge or an arc.
    pub other_shapes: LaneBits,
    /// ... whose bodies do not lie corner to corner.
    pub faces_overlap: LaneBits,
    /// ... that bore load in the last sweep.
    pub loaded: LaneBits,
    /// ... that has touched in this step.
    pub touched: LaneBits,
    /// ... that has bounced in this step.
    pub bounced: LaneBits,
    /// ... that has an `initial_overlap` left.
    pub born_overlapping: LaneBits,
    pub colour: u32,
    material: LaneMaterial<f32>,
    /// Once it has held a pair that differs from `material`.
    materials: Option<Box<LaneMaterial<Lanes>>>,
    pub slots: PairSlots,
    /// How far the bodies may move from the pose of the last narrow phase before it must run again.
    pub tolerance: Lanes,
    offset: Vector<Lanes>,
    gap: Lanes,
    normal: Vector<Lanes>,
    inverse_mass: [Lanes; 2],
    normal_impulse: Lanes,
    friction: Lanes,
    /// For the second sweep.
    least_speed: Lanes,
    /// What is left of the overlap that the pair began with, which is eased out slowly.
    pub initial_overlap: Lanes,
}

/// The part of a batch that only rotation needs. It is kept apart, since a large pile's sweeps wait on every byte.
#[derive(Clone, Default)]
#[repr(C)]
pub struct AngularLanes {
    angles: [Lanes; 2],
    gap_skew: Lanes,
    normal_arms: [Lanes; 2],
    span: Lanes,
    tangent_arms: [Lanes; 2],
    inverse_inertia: [Lanes; 2],
    impulse_skew: Lanes,
    least_skew: Lanes,
}

impl ContactBatch {
    pub fn new(colour: u32) -> Self {
        Self { colour, inverse_mass: [Lanes([1.0; LANES]); 2], ..Self::default() }
    }

    /// The lane must be empty.
    pub fn fill(
        &mut self,
        mut angular: Option<&mut AngularLanes>,
        lane: usize,
        pair: &PairDef,
        cache: &PairCache,
    ) {
        [self.slots[0][lane], self.slots[1][lane]] = pair.slots;
        set_both(&mut self.inverse_mass, lane, pair.inverse_mass.linear);
        if let Some(angular) = &mut angular {
            set_both(&mut angular.inverse_inertia, lane, pair.inverse_mass.angular);
        }
        self.set_material(lane, pair.material);
        self.used |= 1 << lane;
        self.other_shapes |= LaneBits::from(pair.other_shape) << lane;
        self.tolerance.0[lane] = -1.0;
        self.set_cache(angular, lane, cache);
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

    /// The lane must bear no load yet.
    pub fn set_cache(&mut self, angular: Option<&mut AngularLanes>, lane: usize, cache: &PairCache) {
        self.initial_overlap.0[lane] = cache.initial_overlap;
        self.born_overlapping |= LaneBits::from(cache.initial_overlap > 0.0) << lane;
        let Some((jacobian, impulse)) = cache.load else { return };
        self.loaded |= 1 << lane;
        self.normal.set(lane, jacobian.normal);
        (self.normal_impulse.0[lane], self.friction.0[lane]) = (impulse.normal.middle, impulse.friction);
        if let Some(angular) = angular {
            set_both(&mut angular.normal_arms, lane, jacobian.normal_arms);
            set_both(&mut angular.tangent_arms, lane, jacobian.tangent_arms);
            (angular.span.0[lane], angular.impulse_skew.0[lane]) = (jacobian.span, impulse.normal.skew);
        }
    }

    pub fn cache_of(&self, angular: Option<&AngularLanes>, lane: usize) -> PairCache {
        let load = (self.loaded >> lane & 1 == 1).then(|| {
            let mut jacobian = ContactJacobian { normal: self.normal.get(lane), ..Default::default() };
            let mut normal = AlongNormal { middle: self.normal_impulse.0[lane], skew: 0.0 };
            if let Some(angular) = angular {
                jacobian.normal_arms = angular.normal_arms.each_ref().map(|arm| arm.0[lane]);
                jacobian.tangent_arms = angular.tangent_arms.each_ref().map(|arm| arm.0[lane]);
                (jacobian.span, normal.skew) = (angular.span.0[lane], angular.impulse_skew.0[lane]);
            }
            (jacobian, Impulse { normal, friction: self.friction.0[lane] })
        });
        PairCache { load, initial_overlap: self.initial_overlap.0[lane] }
    }

    pub fn empty(&mut self, angular: Option<&mut AngularLanes>, lane: usize) {
        (self.slots[0][lane], self.slots[1][lane]) = (0, 0);
        (self.normal_impulse.0[lane], self.friction.0[lane], self.tolerance.0[lane]) = (0.0, 0.0, f32::MAX);
        if let Some(angular) = angular {
            angular.impulse_skew.0[lane] = 0.0;
            // With the floor's endless lever arms, any turning would overflow.
            set_both(&mut angular.inverse_inertia, lane, [0.0; 2]);
        }
        for bits in [
            &mut self.used,
            &mut self.other_shapes,
            &mut self.faces_overlap,
            &mut self.loaded,
            &mut self.touched,
            &mut self.bounced,
        ] {
            *bits &= !(1 << lane);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.materials.as_deref().map_or(0, size_of_val)
    }

    /// The lanes that already bear load: a steady one, or an impact earlier in this step.
    #[inline(always)]
    pub fn bearing_load(&self) -> LaneBits {
        self.loaded | self.bounced
    }

    /// Marks lanes as having touched in this step, and counts those that had not before.
    #[inline(always)]
    pub fn touch(&mut self, lanes: LaneBits) -> u32 {
        let new = lanes & !self.touched;
        self.touched |= new;
        new.count_ones()
    }
}

/// A batch's numbers as SIMD vectors. Without `ROTATION`, `angular` is never written.
pub struct WideBatch<'a, S, const ROTATION: bool> {
    pub simd: S,
    pub batch: &'a mut ContactBatch,
    pub angular: &'a mut AngularLanes,
}

impl<S: Simd, const ROTATION: bool> WideBatch<'_, S, ROTATION> {
    /// Spelled out, since a closure would not be compiled for the instruction set.
    #[inline(always)]
    pub fn material(&self) -> LaneMaterial<Wide<S>> {
        let (simd, own) = (self.simd, &self.batch.material);
        match self.batch.materials.as_deref() {
            Some(all) => LaneMaterial {
                friction: all.friction.load(simd),
                static_friction: all.static_friction.load(simd),
                restitution: all.restitution.load(simd),
            },
            None => LaneMaterial {
                friction: simd.splat_f32x8(own.friction),
                static_friction: simd.splat_f32x8(own.static_friction),
                restitution: simd.splat_f32x8(own.restitution),
            },
        }
    }

    /// Whether any lane may have more static friction than kinetic.
    #[inline(always)]
    pub fn grips(&self) -> bool {
        self.batch.materials.is_some() || self.batch.material.static_friction != self.batch.material.friction
    }

    #[inline(always)]
    pub fn inverse_mass(&self) -> InverseMass<Wide<S>> {
        InverseMass {
            linear: self.both(&self.batch.inverse_mass),
            angular: self.both(&self.angular.inverse_inertia),
        }
    }

    #[inline(always)]
    pub fn linear_inverse_mass(&self) -> Wide<S> {
        let [a, b] = self.both(&self.batch.inverse_mass);
        a + b
    }

    #[inline(always)]
    pub fn impulse(&self) -> Impulse<Wide<S>> {
        let normal = self.along_normal(&self.batch.normal_impulse, &self.angular.impulse_skew);
        Impulse { normal, friction: self.batch.friction.load(self.simd) }
    }

    #[inline(always)]
    pub fn set_impulse(&mut self, impulse: Impulse<Wide<S>>) {
        Self::store_along_normal(
            &mut self.batch.normal_impulse,
            &mut self.angular.impulse_skew,
            impulse.normal,
        );
        self.batch.friction.store(impulse.friction);
    }

    #[inline(always)]
    pub fn least_speed(&self) -> AlongNormal<Wide<S>> {
        self.along_normal(&self.batch.least_speed, &self.angular.least_skew)
    }

    #[inline(always)]
    pub fn set_least_speed(&mut self, speed: AlongNormal<Wide<S>>) {
        Self::store_along_normal(&mut self.batch.least_speed, &mut self.angular.least_skew, speed);
    }

    /// That of the last narrow phase, like [`Self::gap`] and [`Self::jacobian`].
    #[inline(always)]
    pub fn pose(&self) -> PairPose<Wide<S>> {
        PairPose { offset: self.batch.offset.load(self.simd), angles: self.both(&self.angular.angles) }
    }

    #[inline(always)]
    pub fn gap(&self) -> AlongNormal<Wide<S>> {
        self.along_normal(&self.batch.gap, &self.angular.gap_skew)
    }

    #[inline(always)]
    pub fn jacobian(&self) -> ContactJacobian<Wide<S>> {
        ContactJacobian {
            normal: self.batch.normal.load(self.simd),
            normal_arms: self.both(&self.angular.normal_arms),
            tangent_arms: self.both(&self.angular.tangent_arms),
            span: self.angular.span.load(self.simd),
        }
    }

    #[inline(always)]
    pub fn set_geometry(
        &mut self,
        pose: PairPose<Wide<S>>,
        gap: AlongNormal<Wide<S>>,
        jacobian: &ContactJacobian<Wide<S>>,
    ) {
        self.batch.offset.store(pose.offset);
        self.batch.normal.store(jacobian.normal);
        Self::store_along_normal(&mut self.batch.gap, &mut self.angular.gap_skew, gap);
        if ROTATION {
            store_both(&mut self.angular.angles, pose.angles);
            store_both(&mut self.angular.normal_arms, jacobian.normal_arms);
            store_both(&mut self.angular.tangent_arms, jacobian.tangent_arms);
            self.angular.span.store(jacobian.span);
        }
    }

    #[inline(always)]
    fn both(&self, lanes: &[Lanes; 2]) -> [Wide<S>; 2] {
        [lanes[0].load(self.simd), lanes[1].load(self.simd)]
    }

    #[inline(always)]
    fn along_normal(&self, middle: &Lanes, skew: &Lanes) -> AlongNormal<Wide<S>> {
        AlongNormal { middle: middle.load(self.simd), skew: skew.load(self.simd) }
    }

    #[inline(always)]
    fn store_along_normal(middle: &mut Lanes, skew: &mut Lanes, value: AlongNormal<Wide<S>>) {
        middle.store(value.middle);
        if ROTATION {
            skew.store(value.skew);
        }
    }
}

fn set_both(lanes: &mut [Lanes; 2], lane: usize, values: [f32; 2]) {
    [lanes[0].0[lane], lanes[1].0[lane]] = values;
}

#[inline(always)]
fn store_both<S: Simd>(lanes: &mut [Lanes; 2], values: [Wide<S>; 2]) {
    lanes[0].store(values[0]);
    lanes[1].store(values[1]);
}

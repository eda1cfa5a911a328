//! Integration: the kicks and the drift of the leapfrog.
//!
//! A kick is warm started with the last kick's contact impulses. Their sum on a body is simply how far that
//! kick left its velocity from free fall, so applying them again takes no pass over the contacts.

use fearless_simd::Simd;

use super::{bodies::SolverBodies, sub_step::SubStep};
use crate::simd::{LaneSum, Lanes, ROWS_IN_LANES, Real, Vector, vector};

/// A limit on each speed and spin, far past those at which a run stops. It keeps the numbers finite until it does.
const MAX_RATE: f32 = 1e6;

/// Which parts of the leapfrog a pass over the bodies does.
pub trait IntegrationStage {
    /// Ends a kick, and keeps what the contacts did in it as the next warm start.
    const STORE_WARM_START: bool;
    const INTEGRATE_POSITIONS: bool;
    /// Begins a kick: adds gravity and the warm start.
    const INTEGRATE_VELOCITIES: bool;
}

/// Before the contacts are solved.
pub enum IntegrateVelocities {}
/// Between solving and relaxing the contacts.
pub enum IntegratePositions {}
/// After relaxing them.
pub enum StoreWarmStart {}

impl IntegrationStage for IntegrateVelocities {
    const STORE_WARM_START: bool = false;
    const INTEGRATE_POSITIONS: bool = false;
    const INTEGRATE_VELOCITIES: bool = true;
}

impl IntegrationStage for IntegratePositions {
    const STORE_WARM_START: bool = true;
    const INTEGRATE_POSITIONS: bool = true;
    const INTEGRATE_VELOCITIES: bool = true;
}

impl IntegrationStage for StoreWarmStart {
    const STORE_WARM_START: bool = true;
    const INTEGRATE_POSITIONS: bool = false;
    const INTEGRATE_VELOCITIES: bool = false;
}

/// A time in the places of rows that move, and zero in the fourth.
#[inline(always)]
pub fn time_lanes(time: f32) -> Lanes {
    Lanes([time, time, time, 0.0, time, time, time, 0.0])
}

impl SolverBodies<'_> {
    /// How many [`Lanes`] of each array a tile's bodies take up.
    #[inline(always)]
    pub fn lanes_in_use(&self) -> usize {
        self.slots.len().div_ceil(ROWS_IN_LANES)
    }

    /// Does a stage for a tile's bodies, and adds up the work that contacts did in the kick that it ends.
    #[inline(always)]
    pub fn integrate<S: Simd, T: IntegrationStage>(
        &mut self,
        simd: S,
        sub_step: &SubStep,
        contact_work: &mut LaneSum,
    ) {
        let (h, count) = (time_lanes(sub_step.h).load(simd), self.lanes_in_use());
        let (motion, pose) = (&mut self.motion.0[..count], &mut self.pose.0[..count]);
        let (stored, kick, mass) =
            (&mut self.warm_start.0[..count], &self.kick.0[..count], &self.mass.0[..count]);
        let mut work = h.splat(0.0);
        for index in 0..count {
            let (mut velocity, mut warm_start) = (motion[index].load(simd), stored[index].load(simd));
            let kick = kick[index].load(simd);
            if T::STORE_WARM_START {
                warm_start = velocity - warm_start;
                work += mass[index].load(simd) * warm_start * (velocity - (warm_start + kick) * 0.5);
            }
            if T::INTEGRATE_POSITIONS {
                velocity = velocity.clamp(h.splat(-MAX_RATE), h.splat(MAX_RATE));
                pose[index].store(pose[index].load(simd) + velocity * h);
            }
            if T::INTEGRATE_VELOCITIES {
                stored[index].store(velocity + kick);
                motion[index].store(velocity + kick + warm_start);
            } else {
                stored[index].store(warm_start);
            }
        }
        if T::STORE_WARM_START {
            contact_work.add(work);
        }
    }

    /// Between kicks, opens one for a single body: the next, or else the last again.
    #[inline]
    pub fn open_kick(&mut self, slot: u32, is_next: bool) {
        let [velocity, warm_start, kick] = self.kick_rows(slot);
        let free = if is_next { add(velocity, kick, 1.0) } else { add(velocity, warm_start, -1.0) };
        self.motion.set(slot, if is_next { add(free, warm_start, 1.0) } else { velocity }.into());
        self.warm_start.set(slot, free.into());
    }

    /// Undoes [`Self::open_kick`], but for what contacts have done meanwhile, which goes into the warm start.
    #[inline]
    pub fn close_kick(&mut self, slot: u32, is_next: bool) {
        let [velocity, free, kick] = self.kick_rows(slot);
        self.motion.set(slot, if is_next { add(free, kick, -1.0) } else { velocity }.into());
        self.warm_start.set(slot, add(velocity, free, -1.0).into());
    }

    #[inline]
    fn kick_rows(&self, slot: u32) -> [[f32; 4]; 3] {
        [self.motion.get(slot).into(), self.warm_start.get(slot).into(), self.kick.get(slot).into()]
    }

    pub fn largest_warm_start(&self) -> f32 {
        let each = self.table.slot_of_body.iter().map(|&slot| self.warm_start.get(slot).linear.abs());
        each.map(|change| change.x.max(change.y)).fold(0.0, f32::max)
    }
}

#[inline]
fn add(row: [f32; 4], other: [f32; 4], sign: f32) -> [f32; 4] {
    std::array::from_fn(|place| row[place] + sign * other[place])
}

/// The acceleration to expect in a sub-step: gravity, less what contacts bore in the last kick.
#[inline(always)]
pub fn acceleration<R: Real>(warm_start: Vector<R>, kick: Vector<R>, sub_step: &SubStep) -> Vector<R> {
    let (gravity, rate) = (kick.x.splat(sub_step.gravity), kick.x.splat(2.0 * sub_step.inverse_h));
    let last = (warm_start + kick) * rate;
    // More than gravity comes from a knock, which will not last.
    vector(last.x.clamp(-gravity, gravity), last.y.clamp(-gravity, gravity))
}

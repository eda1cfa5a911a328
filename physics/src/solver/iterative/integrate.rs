//! Integration: the kicks and the drift of the leapfrog.
//!
//! A kick is warm started with the last kick's contact impulses. Their sum on a body is simply how far that
//! kick left its velocity from free fall, so applying them again takes no pass over the contacts.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    jacobian::{Impulse, PairVelocity},
    sub_step::SubStep,
    tiles::blocks_of,
};
use crate::simd::{LANES, LaneSum, Lanes, Real, Vector, Wide, vector};

/// Limits on each component, far past those at which a run stops. They keep the numbers finite until it does.
const MAX_SPEED: f32 = 1e5;
const MAX_SPIN: f32 = 1e6;

/// Which parts of the leapfrog a pass over the bodies does. They share a pass because it waits on memory.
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

impl SolverBodies {
    /// Does a stage for a tile's bodies, and adds up the work that contacts did in the kick that it ends.
    #[inline(always)]
    pub fn integrate<S: Simd, T: IntegrationStage, const ROTATION: bool>(
        &mut self,
        simd: S,
        tile: usize,
        sub_step: &SubStep,
        contact_work: &mut LaneSum,
    ) {
        let (zero, h) = (Lanes::default().load(simd), sub_step.h);
        let (mut work, fall) = (zero, zero.splat(-0.5 * sub_step.gravity * h));
        let range = blocks_of(tile, self.blocks.len());
        let blocks = self.blocks[range.clone()].iter_mut().zip(&mut self.spin_blocks[range.clone()]);
        for (index, (block, spin_block)) in range.zip(blocks) {
            let mass = block.mass.load(simd);
            let (mut motion, mut boxes) = (self.motion.load(simd, index), self.boxes.load(simd, index));
            let (Vector { x, y }, Vector { x: vx, y: vy }) = (&mut boxes.offset, &mut motion.velocity);
            let mut fall = vector(zero, fall.only(mass.positive()));
            if let Some(more) = self.accelerations.get(index) {
                fall = fall + more.load(simd) * zero.splat(0.5 * h);
            }
            let along_x = integrate::<S, T>(x, vx, &mut block.warm_start.x, fall.x, MAX_SPEED, h);
            let along_y = integrate::<S, T>(y, vy, &mut block.warm_start.y, fall.y, MAX_SPEED, h);
            work += mass * (along_x + along_y);
            if ROTATION {
                let (angle, spin) = (&mut motion.angle, &mut motion.spin);
                let angular = integrate::<S, T>(angle, spin, &mut spin_block.warm_start, zero, MAX_SPIN, h);
                work += spin_block.inertia.load(simd) * angular;
            }
            if T::INTEGRATE_POSITIONS {
                self.boxes.store::<S>(index, boxes);
            }
            if T::INTEGRATE_VELOCITIES {
                self.motion.store::<S>(index, motion);
            }
        }
        if T::STORE_WARM_START {
            contact_work.add(work);
        }
    }

    /// Works out a tile's accelerations for the impacts of this sub-step.
    #[inline(always)]
    pub fn expect_accelerations<S: Simd>(&mut self, simd: S, tile: usize, sub_step: &SubStep) {
        for index in blocks_of(tile, self.blocks.len()) {
            let (block, mut row) = (&self.blocks[index], self.impact.load(simd, index));
            row.acceleration = acceleration(block.warm_start.load(simd), block.mass.load(simd), sub_step);
            self.impact.store::<S>(index, row);
        }
    }

    pub fn clear_warm_start(&mut self) {
        for (block, spin_block) in self.blocks.iter_mut().zip(&mut self.spin_blocks) {
            (block.warm_start, spin_block.warm_start) = Default::default();
        }
    }

    pub fn add_warm_start(&mut self, pair: [u32; 2], impulse: Impulse<f32>) {
        let change = self.inverse_mass(pair).apply::<true>(PairVelocity::REST, impulse);
        for (end, slot) in pair.into_iter().enumerate() {
            let (block, lane) = (&mut self.blocks[slot as usize / LANES], slot as usize % LANES);
            block.warm_start.set(lane, block.warm_start.get(lane) + change.linear[end]);
            self.spin_blocks[slot as usize / LANES].warm_start.0[lane] += change.spin[end];
        }
    }

    pub fn largest_warm_start(&self) -> f32 {
        let parts =
            self.blocks.iter().flat_map(|block| [block.warm_start.x.0, block.warm_start.y.0]).flatten();
        parts.map(f32::abs).fold(0.0, f32::max)
    }
}

/// The acceleration to expect in a sub-step: gravity, less what contacts bore in the last kick.
#[inline(always)]
pub fn acceleration<R: Real>(warm_start: Vector<R>, mass: R, sub_step: &SubStep) -> Vector<R> {
    let gravity = mass.splat(sub_step.gravity).only(mass.positive());
    let borne = warm_start * mass.splat(2.0 * sub_step.inverse_h);
    // More than gravity comes from a knock, which will not last.
    vector(borne.x.clamp(-gravity, gravity), (borne.y - gravity).clamp(-gravity, gravity))
}

/// A stage for one coordinate. Returns the contacts' work for each unit of mass.
#[inline(always)]
fn integrate<S: Simd, T: IntegrationStage>(
    position: &mut Wide<S>,
    velocity: &mut Wide<S>,
    stored: &mut Lanes,
    fall: Wide<S>,
    limit: f32,
    h: f32,
) -> Wide<S> {
    let mut warm_start = stored.load(velocity.simd);
    let mut work = fall.splat(0.0);
    if T::STORE_WARM_START {
        warm_start = *velocity - warm_start;
        work = warm_start * (*velocity - (warm_start + fall) * 0.5);
    }
    if T::INTEGRATE_POSITIONS {
        *velocity = velocity.clamp(fall.splat(-limit), fall.splat(limit));
        *position += *velocity * h;
    }
    if T::INTEGRATE_VELOCITIES {
        stored.store(*velocity + fall);
        *velocity = *velocity + fall + warm_start;
    } else {
        stored.store(warm_start);
    }
    work
}

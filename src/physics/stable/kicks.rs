//! The passes over bodies: the kicks and the drift of the leapfrog.
//!
//! A kick starts from the last kick's contact impulses. Their sum on a body, its push, is simply how far
//! the last kick left it from free fall, so applying them again takes no pass over the contacts.

use fearless_simd::Simd;

use super::Pace;
use super::impulse::{Impulse, Velocities};
use super::real::{LANES, Lanes, Real, Total, Vector, Wide, vector};
use super::rows::{load_rows, store_rows};
use super::slots::Slots;
use super::tiles::blocks_of;

/// Limits on each component, which only a crushed body reaches. They keep the numbers finite.
const TOP_SPEED: f32 = 2000.0;
const TOP_SPIN: f32 = 20_000.0;

impl Slots {
    /// Between sweeps: ends a kick if `END`, moves a tile's bodies if `DRIFT`, and begins a kick if `BEGIN`.
    /// Adds up the work that contacts did in the kick that ended.
    #[inline(always)]
    pub fn advance<S: Simd, const TURN: bool, const END: bool, const DRIFT: bool, const BEGIN: bool>(
        &mut self,
        simd: S,
        tile: usize,
        pace: &Pace,
        contact_work: &mut Total,
    ) {
        let zero = Lanes::default().load(simd);
        let mut work = zero;
        let (phase, fall) = (Phase::<END, DRIFT, BEGIN>(pace.h), zero.filled(-0.5 * pace.gravity * pace.h));
        let range = blocks_of(tile, self.blocks.len());
        let motion = &mut self.motion.as_chunks_mut::<LANES>().0[range.clone()];
        let place = &mut self.place.as_chunks_mut::<LANES>().0[range.clone()];
        let blocks = self.blocks[range.clone()].iter_mut().zip(&mut self.spin_blocks[range]);
        for ((block, spin_block), (motion, place)) in blocks.zip(motion.iter_mut().zip(place)) {
            let mass = block.mass.load(simd);
            let [mut vx, mut vy, mut spin, mut angle] = load_rows(simd, motion);
            let [mut x, mut y, half_x, half_y] = load_rows(simd, place);
            let along_x = phase.advance(&mut x, &mut vx, &mut block.push.x, zero, TOP_SPEED);
            let along_y =
                phase.advance(&mut y, &mut vy, &mut block.push.y, fall.only(mass.positive()), TOP_SPEED);
            work += mass * (along_x + along_y);
            if TURN {
                let turning = phase.advance(&mut angle, &mut spin, &mut spin_block.push, zero, TOP_SPIN);
                work += spin_block.inertia.load(simd) * turning;
            }
            if DRIFT {
                store_rows(place, [x, y, half_x, half_y]);
            }
            if BEGIN {
                store_rows(motion, [vx, vy, spin, angle]);
            }
        }
        if END {
            contact_work.add(work);
        }
    }

    /// Works out a tile's accelerations for the impacts of this sub-step.
    #[inline(always)]
    pub fn expect_accelerations<S: Simd>(&mut self, simd: S, tile: usize, pace: &Pace) {
        let range = blocks_of(tile, self.blocks.len());
        let extra = &mut self.extra.as_chunks_mut::<LANES>().0[range.clone()];
        for (block, extra) in self.blocks[range].iter().zip(extra) {
            let [.., radius, facing] = load_rows(simd, extra);
            let expected = acceleration(block.push.load(simd), block.mass.load(simd), pace);
            store_rows(extra, [expected.x, expected.y, radius, facing]);
        }
    }

    pub fn clear_pushes(&mut self) {
        for (block, spin_block) in self.blocks.iter_mut().zip(&mut self.spin_blocks) {
            (block.push, spin_block.push) = Default::default();
        }
    }

    pub fn add_push(&mut self, pair: [u32; 2], impulse: Impulse<f32>) {
        let change = self.mobility(pair).apply::<true>(Velocities::REST, impulse);
        for (end, slot) in pair.into_iter().enumerate() {
            let (block, lane) = (&mut self.blocks[slot as usize / LANES], slot as usize % LANES);
            block.push.set(lane, block.push.get(lane) + change.linear[end]);
            self.spin_blocks[slot as usize / LANES].push.0[lane] += change.spin[end];
        }
    }

    pub fn strongest_push(&self) -> f32 {
        let parts = self.blocks.iter().flat_map(|block| [block.push.x.0, block.push.y.0]).flatten();
        parts.map(f32::abs).fold(0.0, f32::max)
    }
}

/// The acceleration to expect in a sub-step: gravity, less what contacts bore in the last kick.
#[inline(always)]
pub fn acceleration<R: Real>(push: Vector<R>, mass: R, pace: &Pace) -> Vector<R> {
    let gravity = mass.filled(pace.gravity).only(mass.positive());
    let borne = push * mass.filled(2.0 * pace.rate);
    // More than gravity comes from a knock, which will not last.
    vector(borne.x.within(-gravity, gravity), (borne.y - gravity).within(-gravity, gravity))
}

/// One component of [`Slots::advance`], with the length of the sub-step.
struct Phase<const END: bool, const DRIFT: bool, const BEGIN: bool>(f32);

impl<const END: bool, const DRIFT: bool, const BEGIN: bool> Phase<END, DRIFT, BEGIN> {
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        place: &mut Wide<S>,
        speed: &mut Wide<S>,
        stored: &mut Lanes,
        fall: Wide<S>,
        top: f32,
    ) -> Wide<S> {
        let mut push = stored.load(speed.simd);
        let mut work = push.filled(0.0);
        if END {
            push = *speed - push;
            work = push * (*speed - (push + fall) * 0.5);
        }
        if DRIFT {
            *speed = speed.within(push.filled(-top), push.filled(top));
            *place += *speed * self.0;
        }
        if BEGIN {
            stored.store(*speed + fall);
            *speed = *speed + fall + push;
        } else {
            stored.store(push);
        }
        work
    }
}

//! The two bodies of a pair, or of sixteen pairs, as their rows describe them.

use fearless_simd::Simd;

use super::impulse::Velocities;
use super::manifold::{Manifold, Outline};
use super::real::{LANES, Real, Vector, Wide, vector};
use super::rows::{gather, scatter};
use super::slots::Slots;
use crate::physics::Arena;

pub struct Ends<R> {
    linear: [[R; 4]; 2],
    angular: [[R; 4]; 2],
}

impl<S: Simd> Ends<Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, slots: &Slots, [a, b]: &[[u32; LANES]; 2], with_angles: bool) -> Self {
        let linear = [gather(simd, &slots.linear, a), gather(simd, &slots.linear, b)];
        let angular = match with_angles {
            true => [gather(simd, &slots.angular, a), gather(simd, &slots.angular, b)],
            false => [[linear[0][0].filled(0.0); 4]; 2],
        };
        Self { linear, angular }
    }

    #[inline(always)]
    pub fn scatter<const TURN: bool>(
        &self,
        simd: S,
        slots: &mut Slots,
        chosen: &[[u32; LANES]; 2],
        motion: &Velocities<Wide<S>>,
    ) {
        self.scatter_end::<TURN, 0>(simd, slots, &chosen[0], motion);
        self.scatter_end::<TURN, 1>(simd, slots, &chosen[1], motion);
    }

    #[inline(always)]
    fn scatter_end<const TURN: bool, const END: usize>(
        &self,
        simd: S,
        slots: &mut Slots,
        chosen: &[u32; LANES],
        motion: &Velocities<Wide<S>>,
    ) {
        let ([x, y, ..], velocity) = (self.linear[END], motion.linear[END]);
        scatter(simd, &mut slots.linear, chosen, [x, y, velocity.x, velocity.y]);
        if TURN {
            let [angle, _, half_x, half_y] = self.angular[END];
            scatter(simd, &mut slots.angular, chosen, [angle, motion.spin[END], half_x, half_y]);
        }
    }
}

impl<R: Real> Ends<R> {
    #[inline(always)]
    pub fn velocities(&self) -> Velocities<R> {
        let ([a, b], [turn_a, turn_b]) = (&self.linear, &self.angular);
        Velocities { linear: [vector(a[2], a[3]), vector(b[2], b[3])], spin: [turn_a[1], turn_b[1]] }
    }

    /// No gap between the two closes faster than this.
    #[inline(always)]
    pub fn top_closing_speed<const TURN: bool>(&self) -> R {
        let ([a, b], [turn_a, turn_b]) = (&self.linear, &self.angular);
        let linear = (b[2] - a[2]).magnitude() + (b[3] - a[3]).magnitude();
        let swings =
            turn_a[1].magnitude() * (turn_a[2] + turn_a[3]) + turn_b[1].magnitude() * (turn_b[2] + turn_b[3]);
        if TURN { linear + swings } else { linear }
    }

    /// The manifold as it will be after `time` at the present velocities. `between` joins the anchors.
    /// Unless `tilted`, both bodies must be upright.
    #[inline(always)]
    pub fn meet(&self, outline: &Outline<R>, between: Vector<R>, time: R, tilted: bool) -> Manifold<R> {
        let [a, b] = &self.linear;
        let offset = between + vector(b[0] - a[0] + (b[2] - a[2]) * time, b[1] - a[1] + (b[3] - a[3]) * time);
        if !tilted {
            return outline.meet_upright(offset);
        }
        let [a, b] = &self.angular;
        let axes = [Vector::axis(a[0] + a[1] * time), Vector::axis(b[0] + b[1] * time)];
        outline.meet(offset, [vector(a[2], a[3]), vector(b[2], b[3])], axes)
    }
}

/// A pair on its way through a sub-step, each body along its parabola.
pub struct Flight<R> {
    ends: Ends<R>,
    extra: [[R; 4]; 2],
    between: Vector<R>,
}

impl Flight<f32> {
    #[inline(always)]
    pub fn of(slots: &Slots, pair: [u32; 2], arena: &Arena) -> Self {
        let rows = |rows: &[[f32; 4]]| pair.map(|slot| rows[slot as usize]);
        let ends = Ends { linear: rows(&slots.linear), angular: rows(&slots.angular) };
        Self { ends, extra: rows(&slots.extra), between: slots.between(pair, arena) }
    }
}

impl<S: Simd> Flight<Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, slots: &Slots, chosen: &[[u32; LANES]; 2], between: Vector<Wide<S>>) -> Self {
        let extra = [gather(simd, &slots.extra, &chosen[0]), gather(simd, &slots.extra, &chosen[1])];
        Self { ends: Ends::gather(simd, slots, chosen, true), extra, between }
    }
}

impl<R: Real> Flight<R> {
    #[inline(always)]
    pub fn outline(&self) -> Outline<R> {
        let ([a, b], [extra_a, extra_b]) = (&self.ends.angular, &self.extra);
        Outline {
            half_sum: vector(a[2] + b[2], a[3] + b[3]),
            radius: [extra_a[2], extra_b[2]],
            facing: extra_a[3],
        }
    }

    #[inline(always)]
    pub fn at(&self, time: R, tilted: bool) -> (Manifold<R>, Velocities<R>) {
        let [a, b] = &self.extra;
        let gained = [vector(a[0], a[1]) * time, vector(b[0], b[1]) * time];
        let between = self.between + (gained[1] - gained[0]) * (time * 0.5);
        let mut motion = self.ends.velocities();
        motion.linear = [motion.linear[0] + gained[0], motion.linear[1] + gained[1]];
        (self.ends.meet(&self.outline(), between, time, tilted), motion)
    }
}

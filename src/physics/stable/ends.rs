//! The two bodies of a pair, or of sixteen pairs, as their rows describe them.

use fearless_simd::Simd;

use super::impulse::Velocities;
use super::manifold::{Manifold, Outline, Rims};
use super::real::{LANES, Real, Vector, Wide, vector};
use super::rows::{Row, gather, scatter};
use super::slots::Slots;
use crate::physics::Arena;

/// The slots of `a` and of `b`, lane by lane.
pub type Chosen = [[u32; LANES]; 2];

/// The motion rows.
pub struct Ends<R>([[R; 4]; 2]);

impl Ends<f32> {
    #[inline(always)]
    pub fn of(slots: &Slots, pair: [u32; 2]) -> Self {
        Self(pair.map(|slot| slots.motion[slot as usize]))
    }
}

impl<S: Simd> Ends<Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, slots: &Slots, chosen: &Chosen) -> Self {
        Self(gather_both(simd, &slots.motion, chosen))
    }

    #[inline(always)]
    pub fn scatter(&self, simd: S, slots: &mut Slots, chosen: &Chosen, motion: &Velocities<Wide<S>>) {
        let ([a, b], spin) = (motion.linear, motion.spin);
        scatter(simd, &mut slots.motion, &chosen[0], [a.x, a.y, spin[0], self.0[0][3]]);
        scatter(simd, &mut slots.motion, &chosen[1], [b.x, b.y, spin[1], self.0[1][3]]);
    }
}

impl<R: Real> Ends<R> {
    #[inline(always)]
    pub fn velocities(&self) -> Velocities<R> {
        let [a, b] = &self.0;
        Velocities { linear: [vector(a[0], a[1]), vector(b[0], b[1])], spin: [a[2], b[2]] }
    }

    /// No gap between the two closes faster than this, if no corner is past `extent` from its centre.
    #[inline(always)]
    pub fn top_closing_speed(&self, extent: R) -> R {
        let [a, b] = &self.0;
        (b[0] - a[0]).magnitude() + (b[1] - a[1]).magnitude() + (a[2].magnitude() + b[2].magnitude()) * extent
    }

    /// The manifold as it will be after `time` at the present velocities, from the place rows and the way
    /// between the anchors. Unless `tilted`, both bodies must be upright.
    #[inline(always)]
    pub fn meet(
        &self,
        places: &[[R; 4]; 2],
        rims: Rims<R>,
        between: Vector<R>,
        time: R,
        tilted: bool,
    ) -> Manifold<R> {
        let ([a, b], [at_a, at_b]) = (&self.0, places);
        let offset = between
            + (vector(at_b[0] - at_a[0], at_b[1] - at_a[1]) + vector(b[0] - a[0], b[1] - a[1]) * time);
        let outline = Outline { halves: [vector(at_a[2], at_a[3]), vector(at_b[2], at_b[3])], rims };
        match tilted {
            true => {
                outline.meet(offset, [Vector::axis(a[3] + a[2] * time), Vector::axis(b[3] + b[2] * time)])
            }
            false => outline.meet_upright(offset),
        }
    }
}

#[inline(always)]
pub fn gather_both<S: Simd>(simd: S, rows: &[Row], [a, b]: &Chosen) -> [[Wide<S>; 4]; 2] {
    [gather(simd, rows, a), gather(simd, rows, b)]
}

/// A pair on its way through a sub-step, each body along its parabola.
pub struct Flight<R> {
    ends: Ends<R>,
    places: [[R; 4]; 2],
    extra: [[R; 4]; 2],
    between: Vector<R>,
}

impl Flight<f32> {
    #[inline(always)]
    pub fn of(slots: &Slots, pair: [u32; 2], arena: &Arena) -> Self {
        let rows = |rows: &[Row]| pair.map(|slot| rows[slot as usize]);
        Self {
            ends: Ends::of(slots, pair),
            places: rows(&slots.place),
            extra: rows(&slots.extra),
            between: slots.between(pair, arena),
        }
    }
}

impl<S: Simd> Flight<Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, slots: &Slots, chosen: &Chosen, between: Vector<Wide<S>>) -> Self {
        let (places, extra) =
            (gather_both(simd, &slots.place, chosen), gather_both(simd, &slots.extra, chosen));
        Self { ends: Ends::gather(simd, slots, chosen), places, extra, between }
    }
}

impl<R: Real> Flight<R> {
    #[inline(always)]
    pub fn at(&self, time: R, tilted: bool) -> (Manifold<R>, Velocities<R>) {
        let [a, b] = &self.extra;
        let gained = [vector(a[0], a[1]) * time, vector(b[0], b[1]) * time];
        let between = self.between + (gained[1] - gained[0]) * (time * 0.5);
        let mut motion = self.ends.velocities();
        motion.linear = [motion.linear[0] + gained[0], motion.linear[1] + gained[1]];
        let rims = Rims { radius: [a[2], b[2]], facing: a[3] };
        (self.ends.meet(&self.places, rims, between, time, tilted), motion)
    }
}

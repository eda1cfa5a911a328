//! The state of a pair's two bodies, for one pair or for sixteen.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    jacobian::PairVelocity,
    other_shapes::OtherShapes,
    state::{BoxRow, ImpactRow, MotionRow},
};
use crate::{
    Arena,
    collision::box_manifold::{BoxManifold, BoxPair, BoxRounding},
    simd::{LANES, Real, RowLayout, Rows, Vector, Wide},
};

/// The slots of `a` and of `b`, lane by lane.
pub type PairSlots = [[u32; LANES]; 2];

pub struct PairMotion<R>([MotionRow<R>; 2]);

impl PairMotion<f32> {
    #[inline(always)]
    pub fn of(slots: &SolverBodies, pair: [u32; 2]) -> Self {
        Self(pair.map(|slot| slots.motion.get(slot)))
    }
}

impl<S: Simd> PairMotion<Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, slots: &SolverBodies, indices: &PairSlots) -> Self {
        Self(gather_both(simd, &slots.motion, indices))
    }

    /// Writes new velocities back.
    #[inline(always)]
    pub fn scatter(
        &self,
        simd: S,
        slots: &mut SolverBodies,
        indices: &PairSlots,
        new: &PairVelocity<Wide<S>>,
    ) {
        let [a, b] = self.0;
        slots.motion.scatter(
            simd,
            &indices[0],
            MotionRow { velocity: new.linear[0], spin: new.spin[0], ..a },
        );
        slots.motion.scatter(
            simd,
            &indices[1],
            MotionRow { velocity: new.linear[1], spin: new.spin[1], ..b },
        );
    }
}

impl<R: Real> PairMotion<R> {
    #[inline(always)]
    pub fn velocities(&self) -> PairVelocity<R> {
        let [a, b] = &self.0;
        PairVelocity { linear: [a.velocity, b.velocity], spin: [a.spin, b.spin] }
    }

    /// No gap between the two closes faster than this, if no corner is past `extent` from its centre.
    #[inline(always)]
    pub fn top_closing_speed(&self, extent: R) -> R {
        let [a, b] = &self.0;
        let relative = (b.velocity - a.velocity).abs();
        relative.x + relative.y + (a.spin.abs() + b.spin.abs()) * extent
    }

    /// The manifold as it will be after `time` at the present velocities. Unless `tilted`, both bodies must be
    /// upright.
    #[inline(always)]
    pub fn collide(
        &self,
        [box_a, box_b]: &[BoxRow<R>; 2],
        rounding: BoxRounding<R>,
        anchor_offset: Vector<R>,
        time: R,
        tilted: bool,
        others: OtherShapes,
    ) -> BoxManifold<R> {
        let [a, b] = &self.0;
        let offset = anchor_offset + (box_b.offset - box_a.offset + (b.velocity - a.velocity) * time);
        let boxes = BoxPair { halves: [box_a.half_size, box_b.half_size], rounding };
        let angles = [a.angle + a.spin * time, b.angle + b.spin * time];
        let manifold = if tilted {
            boxes.collide(offset, [Vector::axis(angles[0]), Vector::axis(angles[1])])
        } else {
            boxes.collide_upright(offset)
        };
        if others.lanes == 0 {
            return manifold;
        }
        let (mut filled, mut overlap) = (manifold, time.splat(1.0).only(manifold.faces_overlap));
        others.fill(&mut filled, &mut overlap, offset, angles);
        BoxManifold { faces_overlap: overlap.positive(), ..filled }
    }
}

#[inline(always)]
pub fn gather_both<S: Simd, T: RowLayout>(
    simd: S,
    rows: &Rows<T>,
    [a, b]: &PairSlots,
) -> [T::Of<Wide<S>>; 2] {
    [rows.gather(simd, a), rows.gather(simd, b)]
}

/// A pair on its way through a sub-step, each body along its parabola.
pub struct PairTrajectory<'a, R> {
    others: OtherShapes<'a>,
    motion: PairMotion<R>,
    boxes: [BoxRow<R>; 2],
    impact: [ImpactRow<R>; 2],
    anchor_offset: Vector<R>,
}

impl<'a> PairTrajectory<'a, f32> {
    #[inline(always)]
    pub fn of(slots: &'a SolverBodies, both: &'a [u32; 2], arena: &Arena) -> Self {
        let pair = *both;
        Self {
            others: OtherShapes {
                lanes: slots.has_other_shape(pair).into(),
                slots,
                pairs: [&both[..1], &both[1..]],
            },
            motion: PairMotion::of(slots, pair),
            boxes: pair.map(|slot| slots.boxes.get(slot)),
            impact: pair.map(|slot| slots.impact.get(slot)),
            anchor_offset: slots.anchor_offset(pair, arena),
        }
    }
}

impl<'a, S: Simd> PairTrajectory<'a, Wide<S>> {
    #[inline(always)]
    pub fn gather(
        simd: S,
        slots: &'a SolverBodies,
        indices: &'a PairSlots,
        anchor_offset: Vector<Wide<S>>,
    ) -> Self {
        let (boxes, impact) =
            (gather_both(simd, &slots.boxes, indices), gather_both(simd, &slots.impact, indices));
        let is_other = |lane: &usize| slots.has_other_shape([indices[0][*lane], indices[1][*lane]]);
        let lanes = if slots.other_shapes {
            (0..LANES).filter(is_other).fold(0, |bits, lane| bits | 1 << lane)
        } else {
            0
        };
        let others = OtherShapes { lanes, slots, pairs: [&indices[0], &indices[1]] };
        Self { others, motion: PairMotion::gather(simd, slots, indices), boxes, impact, anchor_offset }
    }
}

impl<R: Real> PairTrajectory<'_, R> {
    #[inline(always)]
    pub fn at(&self, time: R, tilted: bool) -> (BoxManifold<R>, PairVelocity<R>) {
        let [a, b] = &self.impact;
        let gained = [a.acceleration * time, b.acceleration * time];
        let anchor_offset = self.anchor_offset + (gained[1] - gained[0]) * (time * 0.5);
        let mut velocity = self.motion.velocities();
        velocity.linear = [velocity.linear[0] + gained[0], velocity.linear[1] + gained[1]];
        let rounding = BoxRounding { radius: [a.radius, b.radius], facing: a.facing };
        (self.motion.collide(&self.boxes, rounding, anchor_offset, time, tilted, self.others), velocity)
    }
}

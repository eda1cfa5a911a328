//! The state of a pair's two bodies, for one pair or for a batch.

use fearless_simd::Simd;

use super::{
    bodies::{ENDLESS, SolverBodies},
    integrate::acceleration,
    jacobian::PairVelocity,
    other_shapes::OtherShapes,
    state::{AxesRow, BoxRow, MotionRow, PoseRow},
    sub_step::SubStep,
};
use crate::{
    collision::box_manifold::{BoxManifold, BoxPair, BoxRounding},
    simd::{LANES, Real, RowLayout, Rows, Vector, Wide, vector},
};

/// The slots of `a` and of `b`, lane by lane.
pub type PairSlots = [[u32; LANES]; 2];

#[inline(always)]
pub fn gather_both<S: Simd, T: RowLayout>(
    simd: S,
    rows: &Rows<T>,
    [a, b]: &PairSlots,
) -> [T::Of<Wide<S>>; 2] {
    [rows.gather(simd, a), rows.gather(simd, b)]
}

pub struct PairMotion<R>(pub [MotionRow<R>; 2]);

impl PairMotion<f32> {
    #[inline(always)]
    pub fn of(bodies: &SolverBodies, pair: [u32; 2]) -> Self {
        Self(pair.map(|slot| bodies.motion.get(slot)))
    }
}

impl<S: Simd> PairMotion<Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, bodies: &SolverBodies, slots: &PairSlots) -> Self {
        Self(gather_both(simd, &bodies.motion, slots))
    }

    /// Writes new velocities back.
    #[inline(always)]
    pub fn scatter(
        &self,
        simd: S,
        bodies: &mut SolverBodies,
        slots: &PairSlots,
        new: &PairVelocity<Wide<S>>,
    ) {
        let [a, b] = self.0;
        bodies.motion.scatter(simd, &slots[0], MotionRow { velocity: new.linear[0], spin: new.spin[0], ..a });
        bodies.motion.scatter(simd, &slots[1], MotionRow { velocity: new.linear[1], spin: new.spin[1], ..b });
    }
}

impl<R: Real> PairMotion<R> {
    #[inline(always)]
    pub fn velocities(&self) -> PairVelocity<R> {
        let [a, b] = &self.0;
        PairVelocity { linear: [a.velocity, b.velocity], spin: [a.spin, b.spin] }
    }

    /// No gap between the two closes by more than this, in such a motion.
    #[inline(always)]
    pub fn reach<const ROTATION: bool>(&self, motion: &PairVelocity<R>) -> R {
        let ([a, b], linear) = (&self.0, (motion.linear[1] - motion.linear[0]).taxicab());
        if ROTATION {
            linear + motion.spin[0].abs() * a.corner + motion.spin[1].abs() * b.corner
        } else {
            linear
        }
    }

    /// Where they are after `time` at the present velocities.
    #[inline(always)]
    pub fn pose_after<const ROTATION: bool>(&self, poses: &[PoseRow<R>; 2], time: R) -> PairPose<R> {
        let ([a, b], angles) = (&self.0, [poses[0].angle, poses[1].angle]);
        PairPose {
            offset: poses[1].offset - poses[0].offset + (b.velocity - a.velocity) * time,
            angles: if ROTATION { [angles[0] + a.spin * time, angles[1] + b.spin * time] } else { angles },
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct PairPose<R> {
    /// Of `b` from `a`, beyond that of their anchors.
    pub offset: Vector<R>,
    pub angles: [R; 2],
}

/// All that the narrow phase needs beside a [`PairPose`].
pub struct PairShapes<'a, R> {
    boxes: BoxPair<R>,
    anchor_offset: Vector<R>,
    /// Zero along a side, which is everywhere the same, and one otherwise.
    bounded: Vector<R>,
    others: OtherShapes<'a>,
}

impl<'a, R: Real> PairShapes<'a, R> {
    #[inline(always)]
    pub fn new([a, b]: [BoxRow<R>; 2], poses: &[PoseRow<R>; 2], others: OtherShapes<'a>) -> Self {
        let (one, endless) = (a.anchor.x.splat(1.0), a.anchor.x.splat(ENDLESS));
        let bounded = vector(one.only(a.half_size.x.below(endless)), one.only(a.half_size.y.below(endless)));
        // The sides that do not pass through the origin face towards it.
        let facing =
            R::select((a.anchor.x + a.anchor.y).positive(), -one, one) * (one - bounded.x * bounded.y);
        let rounding = BoxRounding { radius: [poses[0].radius, poses[1].radius], facing };
        let boxes = BoxPair { halves: [a.half_size, b.half_size], rounding };
        Self { boxes, anchor_offset: b.anchor - a.anchor, bounded, others }
    }

    /// Unless `tilted`, both bodies must be upright.
    #[inline(always)]
    pub fn collide(&self, PairPose { offset, angles }: PairPose<R>, tilted: bool) -> BoxManifold<R> {
        let offset = self.anchor_offset + offset;
        let offset = vector(offset.x * self.bounded.x, offset.y * self.bounded.y);
        let manifold = if tilted {
            self.boxes.collide(offset, [Vector::axis(angles[0]), Vector::axis(angles[1])])
        } else {
            self.boxes.collide_upright(offset)
        };
        if self.others.lanes == 0 {
            return manifold;
        }
        let (mut filled, mut overlap) = (manifold, offset.x.splat(1.0).only(manifold.faces_overlap));
        self.others.fill(&mut filled, &mut overlap, offset, angles);
        BoxManifold { faces_overlap: overlap.positive(), ..filled }
    }

    /// Half the thickness of the two together.
    #[inline(always)]
    pub fn half_thickness(&self) -> R {
        let (half, radius) = (self.boxes.halves[0] + self.boxes.halves[1], self.boxes.rounding.radius);
        half.x.min(half.y) + radius[0] + radius[1]
    }
}

/// A pair on its way through a sub-step, each body along its parabola.
pub struct PairTrajectory<'a, R> {
    shapes: PairShapes<'a, R>,
    motion: PairMotion<R>,
    poses: [PoseRow<R>; 2],
    accelerations: [Vector<R>; 2],
}

impl<'a> PairTrajectory<'a, f32> {
    #[inline(always)]
    pub fn of(bodies: &'a SolverBodies, both: &'a [u32; 2], sub_step: &SubStep) -> Self {
        let (pair, table) = (*both, bodies.table);
        let others =
            OtherShapes { lanes: table.has_other_shape(pair).into(), table, pairs: [&both[..1], &both[1..]] };
        let poses = pair.map(|slot| bodies.pose.get(slot));
        let [warm_start, kick] =
            [&bodies.warm_start, &bodies.kick].map(|rows| pair.map(|slot| rows.get(slot)));
        Self {
            shapes: PairShapes::new(pair.map(|slot| bodies.boxes.get(slot)), &poses, others),
            motion: PairMotion::of(bodies, pair),
            poses,
            accelerations: accelerations(warm_start, kick, sub_step),
        }
    }
}

impl<'a, S: Simd> PairTrajectory<'a, Wide<S>> {
    #[inline(always)]
    pub fn gather(simd: S, bodies: &'a SolverBodies, slots: &'a PairSlots, sub_step: &SubStep) -> Self {
        let (table, poses) = (bodies.table, gather_both(simd, &bodies.pose, slots));
        let mut others = OtherShapes { lanes: 0, table, pairs: [&slots[0], &slots[1]] };
        for lane in (0..LANES).filter(|_| table.has_other_shapes()) {
            others.lanes |= u8::from(table.has_other_shape([slots[0][lane], slots[1][lane]])) << lane;
        }
        let (warm_start, kick) =
            (gather_both(simd, &bodies.warm_start, slots), gather_both(simd, &bodies.kick, slots));
        Self {
            shapes: PairShapes::new(gather_both(simd, &bodies.boxes, slots), &poses, others),
            motion: PairMotion::gather(simd, bodies, slots),
            poses,
            accelerations: accelerations(warm_start, kick, sub_step),
        }
    }
}

#[inline(always)]
fn accelerations<R: Real>(
    warm_start: [AxesRow<R>; 2],
    kick: [AxesRow<R>; 2],
    sub_step: &SubStep,
) -> [Vector<R>; 2] {
    [
        acceleration(warm_start[0].linear, kick[0].linear, sub_step),
        acceleration(warm_start[1].linear, kick[1].linear, sub_step),
    ]
}

impl<R: Real> PairTrajectory<'_, R> {
    #[inline(always)]
    pub fn at(&self, time: R, tilted: bool) -> (BoxManifold<R>, PairVelocity<R>) {
        let gained = [self.accelerations[0] * time, self.accelerations[1] * time];
        let (mut pose, mut velocity) =
            (self.motion.pose_after::<true>(&self.poses, time), self.motion.velocities());
        pose.offset = pose.offset + (gained[1] - gained[0]) * (time * 0.5);
        velocity.linear = [velocity.linear[0] + gained[0], velocity.linear[1] + gained[1]];
        (self.shapes.collide(pose, tilted), velocity)
    }
}

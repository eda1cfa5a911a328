//! A contact's Jacobian, and the impulses that solve it, for impacts and for sweeps alike.
//!
//! `ROTATION` says whether bodies can turn. Without it every angular term is left out at compile time.

use crate::{
    collision::box_manifold::BoxManifold,
    simd::{Real, Vector, vector},
};

/// Of both bodies: their velocities, or how far they have moved.
#[derive(Clone, Copy)]
pub struct PairVelocity<R> {
    pub linear: [Vector<R>; 2],
    pub spin: [R; 2],
}

impl PairVelocity<f32> {
    pub const REST: Self = Self { linear: [Vector { x: 0.0, y: 0.0 }; 2], spin: [0.0; 2] };
}

/// Along the normal at the two ends of a contact, which have `middle − skew` and `middle + skew` of a speed or a gap,
/// and half those of an impulse.
#[derive(Clone, Copy, Default)]
pub struct AlongNormal<R> {
    pub middle: R,
    pub skew: R,
}

impl<R: Real> AlongNormal<R> {
    #[inline(always)]
    pub fn of_ends<const ROTATION: bool>([first, second]: [R; 2]) -> Self {
        match ROTATION {
            true => Self { middle: (first + second) * 0.5, skew: (second - first) * 0.5 },
            false => Self { middle: first, skew: first.splat(0.0) },
        }
    }

    #[inline(always)]
    pub fn ends<const ROTATION: bool>(self) -> [R; 2] {
        if ROTATION { [self.middle - self.skew, self.middle + self.skew] } else { [self.middle; 2] }
    }

    /// The lesser of its ends.
    #[inline(always)]
    pub fn least<const ROTATION: bool>(self) -> R {
        if ROTATION { self.middle - self.skew.abs() } else { self.middle }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { middle: self.middle + other.middle, skew: self.skew + other.skew }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { middle: self.middle - other.middle, skew: self.skew - other.skew }
    }

    #[inline(always)]
    pub fn times(self, factor: f32) -> Self {
        Self { middle: self.middle * factor, skew: self.skew * factor }
    }
}

/// Acts on `b` as it is, and on `a` the opposite way.
#[derive(Clone, Copy, Default)]
pub struct Impulse<R> {
    pub normal: AlongNormal<R>,
    /// Along `normal.perp()`.
    pub friction: R,
}

/// One over the mass and the moment of inertia of each body.
#[derive(Clone, Copy)]
pub struct InverseMass<R> {
    pub linear: [R; 2],
    pub angular: [R; 2],
}

/// The directions and lever arms of a contact.
#[derive(Clone, Copy, Default)]
pub struct ContactJacobian<R> {
    pub normal: Vector<R>,
    /// `r × n` at the middle of the contact, for each body.
    pub normal_arms: [R; 2],
    /// `r × t`.
    pub tangent_arms: [R; 2],
    pub span: R,
}

impl<R: Real> ContactJacobian<R> {
    #[inline(always)]
    pub fn of(manifold: &BoxManifold<R>) -> Self {
        let BoxManifold { normal, arms: [a, b], span, .. } = *manifold;
        Self {
            normal,
            normal_arms: [a.cross(normal), b.cross(normal)],
            tangent_arms: [a.dot(normal), b.dot(normal)],
            span,
        }
    }

    /// How fast the gap grows.
    #[inline(always)]
    pub fn normal_speed<const ROTATION: bool>(&self, motion: &PairVelocity<R>) -> AlongNormal<R> {
        let middle = speed_along::<R, ROTATION>(motion, self.normal, self.normal_arms);
        let skew = if ROTATION { (motion.spin[0] - motion.spin[1]) * self.span } else { middle.splat(0.0) };
        AlongNormal { middle, skew }
    }

    #[inline(always)]
    pub fn slip<const ROTATION: bool>(&self, motion: &PairVelocity<R>) -> R {
        speed_along::<R, ROTATION>(motion, self.normal.perp(), self.tangent_arms)
    }

    #[inline(always)]
    pub fn linear_part(&self, impulse: Impulse<R>) -> Vector<R> {
        let (normal, total, friction) = (self.normal, impulse.normal.middle, impulse.friction);
        vector(normal.x * total - normal.y * friction, normal.y * total + normal.x * friction)
    }

    /// About the centre of each body.
    #[inline(always)]
    pub fn moments(&self, impulse: Impulse<R>) -> [R; 2] {
        let (total, couple) = (impulse.normal.middle, impulse.normal.skew * self.span);
        [
            self.normal_arms[0] * total + self.tangent_arms[0] * impulse.friction - couple,
            self.normal_arms[1] * total + self.tangent_arms[1] * impulse.friction - couple,
        ]
    }

    #[inline(always)]
    pub fn apply<const ROTATION: bool>(
        &self,
        inverse_mass: &InverseMass<R>,
        mut motion: PairVelocity<R>,
        impulse: Impulse<R>,
    ) -> PairVelocity<R> {
        let linear = self.linear_part(impulse);
        motion.linear[0] = motion.linear[0] - linear * inverse_mass.linear[0];
        motion.linear[1] = motion.linear[1] + linear * inverse_mass.linear[1];
        if ROTATION { inverse_mass.turn(motion, self.moments(impulse)) } else { motion }
    }

    #[inline(always)]
    pub fn inverse_mass<const ROTATION: bool>(
        &self,
        inverse_mass: &InverseMass<R>,
    ) -> InverseEffectiveMass<R> {
        let linear = inverse_mass.linear[0] + inverse_mass.linear[1];
        let Self { normal_arms: [na, nb], tangent_arms: [ta, tb], span, .. } = *self;
        let [a, b] = inverse_mass.angular;
        let (pressed, rubbed) = ([a * na, b * nb], [a * ta, b * tb]);
        InverseEffectiveMass {
            linear,
            normal: if ROTATION { linear + pressed[0] * na + pressed[1] * nb } else { linear },
            tangent: if ROTATION { linear + rubbed[0] * ta + rubbed[1] * tb } else { linear },
            skew: (a + b) * span * span,
            normal_skew: (pressed[0] + pressed[1]) * -span,
            tangent_skew: (rubbed[0] + rubbed[1]) * -span,
            normal_tangent: pressed[0] * ta + pressed[1] * tb,
        }
    }
}

impl<R: Real> InverseMass<R> {
    #[inline(always)]
    pub fn turn(&self, motion: PairVelocity<R>, moments: [R; 2]) -> PairVelocity<R> {
        let spin =
            [motion.spin[0] - moments[0] * self.angular[0], motion.spin[1] + moments[1] * self.angular[1]];
        PairVelocity { spin, ..motion }
    }
}

/// J M⁻¹ Jᵀ: the change of each of a contact's speeds that each of its impulses makes.
#[derive(Clone, Copy)]
pub struct InverseEffectiveMass<R> {
    /// The part of `normal` and of `tangent` that needs no turning.
    pub linear: R,
    pub normal: R,
    pub tangent: R,
    skew: R,
    normal_skew: R,
    tangent_skew: R,
    normal_tangent: R,
}

impl<R: Real> InverseEffectiveMass<R> {
    #[inline(always)]
    pub fn opening<const ROTATION: bool>(&self, impulse: AlongNormal<R>) -> AlongNormal<R> {
        let middle = self.normal * impulse.middle;
        match ROTATION {
            true => AlongNormal {
                middle: middle + self.normal_skew * impulse.skew,
                skew: self.normal_skew * impulse.middle + self.skew * impulse.skew,
            },
            false => AlongNormal { middle, skew: middle.splat(0.0) },
        }
    }

    pub fn opening_by_friction(&self, friction: R) -> AlongNormal<R> {
        AlongNormal { middle: self.normal_tangent * friction, skew: self.tangent_skew * friction }
    }

    /// The slip after a normal impulse.
    #[inline(always)]
    pub fn slip_after<const ROTATION: bool>(&self, slip: R, impulse: AlongNormal<R>) -> R {
        if ROTATION {
            slip + self.normal_tangent * impulse.middle + self.tangent_skew * impulse.skew
        } else {
            slip
        }
    }

    /// The least impulses, none of them pulling, that make the ends open faster by `wanted`. A soft
    /// contact falls short of that by `compliance` for each unit of impulse.
    ///
    /// Both points are solved at once (a block solver): one after the other would tip a brick that lands flat.
    #[inline(always)]
    pub fn solve_normal<const ROTATION: bool>(
        &self,
        wanted: AlongNormal<R>,
        compliance: Option<R>,
    ) -> AlongNormal<R> {
        let (one, w_cross) = (self.normal.splat(1.0), self.normal_skew);
        let (w_middle, w_skew) = match compliance {
            Some(compliance) => (self.normal + compliance, self.skew + compliance),
            // This keeps a contact of no length from dividing by zero.
            None => (self.normal, self.skew + self.normal * 1e-9),
        };
        if !ROTATION {
            return AlongNormal {
                middle: wanted.middle.positive_part() * (one / w_middle),
                skew: one.splat(0.0),
            };
        }
        // The reciprocals need not wait for the velocities.
        let inverse = one / (w_middle * w_skew - w_cross * w_cross);
        let middle = (w_skew * wanted.middle - w_cross * wanted.skew) * inverse;
        let skew = (w_middle * wanted.skew - w_cross * wanted.middle) * inverse;
        let both_push = skew.abs().below(middle);

        // Otherwise one end pushes alone: the one that does more work.
        let (wanted, sum, twice) = (wanted.ends::<true>(), w_middle + w_skew, w_cross + w_cross);
        let first = wanted[0].positive_part() * (one / (sum - twice));
        let second = wanted[1].positive_part() * (one / (sum + twice));
        let alone = R::select((first * wanted[0]).below(second * wanted[1]), second, -first);
        AlongNormal {
            middle: R::select(both_push, middle, alone.abs()),
            skew: R::select(both_push, skew, alone),
        }
    }

    /// Coulomb's law: the friction impulse that stops the sliding, up to `grip` if that is enough or it has
    /// hardly begun, and otherwise up to `drag`. `slip` already includes the friction impulse `so_far`.
    #[inline(always)]
    pub fn solve_friction(&self, slip: R, so_far: R, grip: Option<R>, drag: R) -> R {
        /// In m/s. The sweeps leave about this much while they catch up with a sudden load.
        const STUCK: f32 = 0.002;
        let stop = so_far - slip * (slip.splat(1.0) / self.tangent);
        let limit = match grip {
            Some(grip) => R::select(slip.abs().below(slip.splat(STUCK)) | stop.abs().below(grip), grip, drag),
            None => drag,
        };
        stop.clamp(-limit, limit)
    }
}

#[inline(always)]
fn speed_along<R: Real, const ROTATION: bool>(
    motion: &PairVelocity<R>,
    direction: Vector<R>,
    arms: [R; 2],
) -> R {
    let linear = (motion.linear[1] - motion.linear[0]).dot(direction);
    if ROTATION { linear + (motion.spin[1] * arms[1] - motion.spin[0] * arms[0]) } else { linear }
}

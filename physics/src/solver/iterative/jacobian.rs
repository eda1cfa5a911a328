//! A contact's Jacobian, and the impulses that solve it, for impacts and for sweeps alike.
//!
//! `ROTATION` says whether bodies can turn. Without it every angular term is left out at compile time.

use crate::{
    collision::box_manifold::BoxManifold,
    simd::{Real, Vector, vector},
};

#[derive(Clone, Copy)]
pub struct PairVelocity<R> {
    pub linear: [Vector<R>; 2],
    pub spin: [R; 2],
}

impl PairVelocity<f32> {
    pub const REST: Self = Self { linear: [Vector { x: 0.0, y: 0.0 }; 2], spin: [0.0; 2] };
}

/// Acts on `b` as it is, and on `a` the opposite way.
#[derive(Clone, Copy, Default)]
pub struct Impulse<R> {
    pub linear: Vector<R>,
    /// About the centre of each body.
    pub moment: [R; 2],
}

impl<R: Real> Impulse<R> {
    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        let moment = [self.moment[0] - other.moment[0], self.moment[1] - other.moment[1]];
        Self { linear: self.linear - other.linear, moment }
    }

    #[inline(always)]
    pub fn times(self, factor: R) -> Self {
        Self { linear: self.linear * factor, moment: [self.moment[0] * factor, self.moment[1] * factor] }
    }
}

/// The normal impulses at the two ends of a contact.
#[derive(Clone, Copy)]
pub struct NormalImpulse<R> {
    pub total: R,
    /// The second end's less the first's.
    pub skew: R,
}

/// One over the mass and the moment of inertia of each body.
#[derive(Clone, Copy)]
pub struct InverseMass<R> {
    pub linear: [R; 2],
    pub angular: [R; 2],
}

impl<R: Real> InverseMass<R> {
    #[inline(always)]
    pub fn apply<const ROTATION: bool>(
        &self,
        mut motion: PairVelocity<R>,
        impulse: Impulse<R>,
    ) -> PairVelocity<R> {
        motion.linear[0] = motion.linear[0] - impulse.linear * self.linear[0];
        motion.linear[1] = motion.linear[1] + impulse.linear * self.linear[1];
        if ROTATION {
            motion.spin[0] = motion.spin[0] - impulse.moment[0] * self.angular[0];
            motion.spin[1] = motion.spin[1] + impulse.moment[1] * self.angular[1];
        }
        motion
    }

    /// The inverse effective mass `w` for these lever arms: the change of speed that a unit impulse makes.
    #[inline(always)]
    pub fn along<const ROTATION: bool>(&self, arms: [R; 2]) -> R {
        let linear = self.linear[0] + self.linear[1];
        let [a, b] = self.angular;
        if ROTATION { linear + a * arms[0] * arms[0] + b * arms[1] * arms[1] } else { linear }
    }
}

/// The directions and lever arms of a contact.
#[derive(Clone, Copy)]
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

    /// How fast the gap grows at each end.
    #[inline(always)]
    pub fn normal_speeds<const ROTATION: bool>(&self, motion: &PairVelocity<R>) -> [R; 2] {
        let middle = speed_along::<R, ROTATION>(motion, self.normal, self.normal_arms);
        let tilting = (motion.spin[1] - motion.spin[0]) * self.span;
        if ROTATION { [middle + tilting, middle - tilting] } else { [middle; 2] }
    }

    #[inline(always)]
    pub fn tangent_speed<const ROTATION: bool>(&self, motion: &PairVelocity<R>) -> R {
        speed_along::<R, ROTATION>(motion, self.normal.perp(), self.tangent_arms)
    }

    #[inline(always)]
    pub fn impulse(&self, normal_impulse: NormalImpulse<R>, friction: R) -> Impulse<R> {
        let Self { normal, normal_arms, tangent_arms, span } = *self;
        let (total, couple) = (normal_impulse.total, normal_impulse.skew * span);
        Impulse {
            linear: vector(normal.x * total - normal.y * friction, normal.y * total + normal.x * friction),
            moment: [
                normal_arms[0] * total + tangent_arms[0] * friction - couple,
                normal_arms[1] * total + tangent_arms[1] * friction - couple,
            ],
        }
    }

    /// The least impulses, none of them pulling, that make the ends open faster by `wanted`. A soft
    /// contact falls short of that by `compliance` for each unit of impulse.
    ///
    /// Both points are solved at once (a block solver): one after the other would tip a brick that lands flat.
    #[inline(always)]
    pub fn solve_normal<const ROTATION: bool>(
        &self,
        inverse_mass: &InverseMass<R>,
        wanted: [R; 2],
        compliance: R,
    ) -> NormalImpulse<R> {
        let w_total = inverse_mass.along::<ROTATION>(self.normal_arms) + compliance;
        if !ROTATION {
            return NormalImpulse { total: wanted[0].positive_part() / w_total, skew: compliance.splat(0.0) };
        }
        let [a, b] = inverse_mass.angular;
        let w_cross = -(a * self.normal_arms[0] + b * self.normal_arms[1]) * self.span;
        // The last term keeps a contact of no length from dividing by zero.
        let w_skew = (a + b) * self.span * self.span + compliance + w_total * 1e-9;

        let (mean, difference) = ((wanted[0] + wanted[1]) * 0.5, (wanted[1] - wanted[0]) * 0.5);
        let inverse = compliance.splat(1.0) / (w_total * w_skew - w_cross * w_cross);
        let total = (w_skew * mean - w_cross * difference) * inverse;
        let skew = (w_total * difference - w_cross * mean) * inverse;
        let both_push = skew.abs().below(total);

        // Otherwise one end pushes alone: the one that does more work.
        let first = wanted[0].positive_part() / (w_total + w_skew - w_cross * 2.0);
        let second = wanted[1].positive_part() / (w_total + w_skew + w_cross * 2.0);
        let alone = R::select((first * wanted[0]).below(second * wanted[1]), second, -first);
        NormalImpulse {
            total: R::select(both_push, total, alone.abs()),
            skew: R::select(both_push, skew, alone),
        }
    }

    /// Coulomb's law: the friction impulse that stops the sliding, up to `grip` if that is enough or it has
    /// hardly begun, and otherwise up to `drag`. `motion` already includes the friction impulse `so_far`.
    #[inline(always)]
    pub fn solve_friction<const ROTATION: bool>(
        &self,
        inverse_mass: &InverseMass<R>,
        motion: &PairVelocity<R>,
        so_far: R,
        [grip, drag]: [R; 2],
    ) -> R {
        /// In m/s. The sweeps leave about this much while they catch up with a sudden load.
        const STUCK: f32 = 0.002;
        let slip = self.tangent_speed::<ROTATION>(motion);
        let stop = so_far - slip / inverse_mass.along::<ROTATION>(self.tangent_arms);
        let limit = R::select(slip.abs().below(slip.splat(STUCK)) | stop.abs().below(grip), grip, drag);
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

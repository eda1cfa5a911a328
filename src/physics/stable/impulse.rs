//! The impulses of one contact, for impacts and for sweeps alike.
//!
//! `TURN` says whether bodies can turn. Without it every angular term is left out at compile time.

use super::manifold::Manifold;
use super::real::{Real, Vector, vector};

/// The motion of a pair.
#[derive(Clone, Copy)]
pub struct Velocities<R> {
    pub linear: [Vector<R>; 2],
    pub spin: [R; 2],
}

impl Velocities<f32> {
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
pub struct Pressure<R> {
    pub total: R,
    /// The second end's less the first's.
    pub skew: R,
}

/// How readily the two bodies give way.
#[derive(Clone, Copy)]
pub struct Mobility<R> {
    pub inverse_mass: [R; 2],
    pub inverse_inertia: [R; 2],
}

impl<R: Real> Mobility<R> {
    #[inline(always)]
    pub fn apply<const TURN: bool>(&self, mut motion: Velocities<R>, impulse: Impulse<R>) -> Velocities<R> {
        motion.linear[0] = motion.linear[0] - impulse.linear * self.inverse_mass[0];
        motion.linear[1] = motion.linear[1] + impulse.linear * self.inverse_mass[1];
        if TURN {
            motion.spin[0] = motion.spin[0] - impulse.moment[0] * self.inverse_inertia[0];
            motion.spin[1] = motion.spin[1] + impulse.moment[1] * self.inverse_inertia[1];
        }
        motion
    }

    /// The `w` of an impulse with these lever arms: the change of speed that a unit of it makes.
    #[inline(always)]
    pub fn along<const TURN: bool>(&self, arms: [R; 2]) -> R {
        let linear = self.inverse_mass[0] + self.inverse_mass[1];
        let [a, b] = self.inverse_inertia;
        if TURN { linear + a * arms[0] * arms[0] + b * arms[1] * arms[1] } else { linear }
    }
}

/// The directions and lever arms of a contact.
#[derive(Clone, Copy)]
pub struct Levers<R> {
    pub normal: Vector<R>,
    /// `r × n` at the middle of the contact, for each body.
    pub normal_arms: [R; 2],
    /// `r × t`.
    pub tangent_arms: [R; 2],
    pub span: R,
}

impl<R: Real> Levers<R> {
    #[inline(always)]
    pub fn of(manifold: &Manifold<R>) -> Self {
        let Manifold { normal, arms: [a, b], span, .. } = *manifold;
        Self {
            normal,
            normal_arms: [a.cross(normal), b.cross(normal)],
            tangent_arms: [a.dot(normal), b.dot(normal)],
            span,
        }
    }

    /// How fast the gap grows at each end.
    #[inline(always)]
    pub fn opening<const TURN: bool>(&self, motion: &Velocities<R>) -> [R; 2] {
        let middle = speed_along::<R, TURN>(motion, self.normal, self.normal_arms);
        let tilting = (motion.spin[1] - motion.spin[0]) * self.span;
        if TURN { [middle + tilting, middle - tilting] } else { [middle; 2] }
    }

    #[inline(always)]
    pub fn sliding<const TURN: bool>(&self, motion: &Velocities<R>) -> R {
        speed_along::<R, TURN>(motion, self.normal.perp(), self.tangent_arms)
    }

    #[inline(always)]
    pub fn impulse(&self, pressure: Pressure<R>, friction: R) -> Impulse<R> {
        let Self { normal, normal_arms, tangent_arms, span } = *self;
        let (total, couple) = (pressure.total, pressure.skew * span);
        Impulse {
            linear: vector(normal.x * total - normal.y * friction, normal.y * total + normal.x * friction),
            moment: [
                normal_arms[0] * total + tangent_arms[0] * friction - couple,
                normal_arms[1] * total + tangent_arms[1] * friction - couple,
            ],
        }
    }

    /// The least impulses, none of them pulling, that make the ends open faster by `wanted`. A soft
    /// contact falls short of that by `give` for each unit of impulse.
    ///
    /// Both ends are solved at once: one after the other would tip a brick that lands flat.
    #[inline(always)]
    pub fn press<const TURN: bool>(&self, mobility: &Mobility<R>, wanted: [R; 2], give: R) -> Pressure<R> {
        let w_total = mobility.along::<TURN>(self.normal_arms) + give;
        if !TURN {
            return Pressure { total: wanted[0].positive_part() / w_total, skew: give.filled(0.0) };
        }
        let [a, b] = mobility.inverse_inertia;
        let w_cross = -(a * self.normal_arms[0] + b * self.normal_arms[1]) * self.span;
        // The last term keeps a contact of no length from dividing by zero.
        let w_skew = (a + b) * self.span * self.span + give + w_total * 1e-9;

        let (mean, difference) = ((wanted[0] + wanted[1]) * 0.5, (wanted[1] - wanted[0]) * 0.5);
        let inverse = give.filled(1.0) / (w_total * w_skew - w_cross * w_cross);
        let total = (w_skew * mean - w_cross * difference) * inverse;
        let skew = (w_total * difference - w_cross * mean) * inverse;
        let both_push = skew.magnitude().below(total);

        // Otherwise one end pushes alone: the one that does more work.
        let first = wanted[0].positive_part() / (w_total + w_skew - w_cross * 2.0);
        let second = wanted[1].positive_part() / (w_total + w_skew + w_cross * 2.0);
        let alone = R::pick((first * wanted[0]).below(second * wanted[1]), second, -first);
        Pressure {
            total: R::pick(both_push, total, alone.magnitude()),
            skew: R::pick(both_push, skew, alone),
        }
    }

    /// Coulomb's law: the friction impulse that stops the sliding, up to `limit`. `motion` already
    /// includes the friction impulse `so_far`.
    #[inline(always)]
    pub fn rub<const TURN: bool>(
        &self,
        mobility: &Mobility<R>,
        motion: &Velocities<R>,
        so_far: R,
        limit: R,
    ) -> R {
        (so_far - self.sliding::<TURN>(motion) / mobility.along::<TURN>(self.tangent_arms))
            .within(-limit, limit)
    }
}

#[inline(always)]
fn speed_along<R: Real, const TURN: bool>(motion: &Velocities<R>, direction: Vector<R>, arms: [R; 2]) -> R {
    let linear = (motion.linear[1] - motion.linear[0]).dot(direction);
    if TURN { linear + (motion.spin[1] * arms[1] - motion.spin[0] * arms[0]) } else { linear }
}

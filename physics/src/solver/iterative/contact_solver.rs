//! The contact solver: two Gauss-Seidel sweeps over a set of pairs, solve and relax, a batch at a time.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    contact_batch::{AngularLanes, WideBatch},
    jacobian::{AlongNormal, Impulse, PairVelocity},
    pair_set::PairSet,
    pair_state::{PairMotion, gather_both},
    state::AxesRow,
    sub_step::SubStep,
};
use crate::{
    collision::box_manifold::TOUCH,
    simd::{LANES, LaneMask, LaneSum, Lanes, Real, Wide, WideMask, mask_of, set_lanes},
    trace::Report,
};

/// The share of an overlap that one sub-step sets out to remove.
const BAUMGARTE: f32 = 0.05;
/// In m/s, however deep the overlap.
const MAX_PUSH_OUT: f32 = 3.0;
/// The share of its own effect by which a contact's impulse falls short. It makes the contact a spring.
/// Below about half of [`BAUMGARTE`] the spring feeds its own vibration, and a pile never settles.
const SOFTNESS: f32 = 0.05;
/// How fast bodies that were born overlapping are eased apart, in m/s.
const EASING_SPEED: f32 = 0.1;
/// A fast contact whose time of impact was missed, as it can when bricks spin, may get this deep without being
/// stopped, so that it bounces in the next sub-step.
const LATE_BOUNCE_DEPTH: f32 = 0.001;
/// Stopping it would lose the share e² of its energy that a bounce keeps. So it may also go that share of its way in a
/// sub-step, up to this.
const DEEPEST_LATE_BOUNCE: f32 = 0.02;

/// A contact that closes slower than this, in m/s, is the solver's own trembling and not a knock.
const SLOWEST_KNOCK: f32 = 0.005;

/// Sums over the sweeps of a step.
#[derive(Default)]
pub struct SweepTotals {
    pub new_contacts: u32,
    pub overlaps: Lanes,
    /// At the sliding speed that each kick ends with.
    pub friction_work: LaneSum,
    /// How much more friction took if nothing else changed the sliding during those kicks.
    pub braking: LaneSum,
    pub contact_work: LaneSum,
    /// A bound on what knocks took: impacts that are too slow to bounce, and so are left to the sweeps.
    pub knock_loss: LaneSum,
}

impl SweepTotals {
    pub fn deepest<'a>(all: impl Iterator<Item = &'a Self>) -> f64 {
        all.flat_map(|it| it.overlaps.0).fold(0.0, f32::max).into()
    }

    pub fn report<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> Report {
        let sum = |part: fn(&Self) -> &LaneSum| all.clone().map(|it| part(it).sum()).sum::<f64>();
        let friction_work = sum(|it| &it.friction_work);
        // Energy that the sweeps add is an error, and must not pass for a smaller loss.
        let unexplained = (friction_work - sum(|it| &it.contact_work)).max(0.0);
        let braking = sum(|it| &it.braking).min(unexplained);
        Report {
            contacts: all.clone().map(|it| it.new_contacts).sum(),
            max_penetration: Self::deepest(all.clone()),
            friction_loss: braking - friction_work,
            // The rest is the solver's own error.
            impact_loss: sum(|it| &it.knock_loss).min(unexplained - braking),
            ..Report::default()
        }
    }
}

/// The first sweep of a sub-step: soft contacts that keep bodies from ending the drift in each other. It also lists
/// the pairs that may bounce in the next sub-step.
#[inline(always)]
pub fn solve<S: Simd, const ROTATION: bool>(
    simd: S,
    pairs: &mut PairSet,
    bodies: &mut SolverBodies,
    sub_step: &SubStep,
    iteration: u32,
    totals: &mut SweepTotals,
) {
    // A copy, which the compiler can see that no store changes.
    let sub_step = &{ *sub_step };
    let (zero, mut unused) = (Lanes::default().load(simd), AngularLanes::default());
    let (mut new_contacts, [mut deepest, mut knock_loss], mut friction) =
        (0, [zero; 2], FrictionSums([zero; 2]));
    for (index, batch) in pairs.batches.iter_mut().enumerate().filter(|(_, batch)| batch.used != 0) {
        let angular = if ROTATION { &mut pairs.angular[index] } else { &mut unused };
        let mut wide = WideBatch::<S, ROTATION> { simd, batch, angular };
        let mut pair_motion = PairMotion::gather(simd, bodies, &wide.batch.slots);
        let mut end_gap = wide.gap_after(bodies, &mut pair_motion, sub_step, iteration);
        let (jacobian, motion) = (wide.jacobian(), pair_motion.velocities());
        let (mut speed, nearest) = (jacobian.normal_speed::<ROTATION>(&motion), end_gap.least::<ROTATION>());

        let touching = nearest.below(zero.splat(TOUCH)).bits() & wide.batch.faces_overlap;
        if touching | wide.batch.loaded | wide.batch.born_overlapping != 0 {
            let (mut gap, is_touching) = (end_gap.minus(speed.times(sub_step.h)), mask_of(simd, touching));
            let overlap = (-gap.least::<ROTATION>().max(nearest)).only(is_touching);
            deepest = deepest.max(overlap);
            if wide.batch.born_overlapping != 0 {
                // Only as much of it counts as pushes out at the easing speed.
                let excess = overlap + -EASING_SPEED * sub_step.h / BAUMGARTE;
                let initial_overlap = excess.clamp(zero, wide.batch.initial_overlap.load(simd));
                wide.batch.initial_overlap.store(initial_overlap);
                wide.batch.born_overlapping = initial_overlap.positive().bits();
                gap.middle += initial_overlap;
            }
            let closing = -speed.least::<ROTATION>();
            let mut allowed = wide.batch.faces_overlap;
            let knocked = zero.splat(SLOWEST_KNOCK).below(closing) & is_touching;
            knock_loss += (closing * closing / wide.linear_inverse_mass()).only(knocked);
            let is_fast = zero.splat(sub_step.bounce_speed).below(closing);
            if is_fast.bits() & !wide.batch.loaded != 0 {
                let restitution = wide.material().restitution;
                let depth = (closing * restitution * restitution * sub_step.h + TOUCH)
                    .clamp(zero.splat(LATE_BOUNCE_DEPTH), zero.splat(DEEPEST_LATE_BOUNCE));
                let bounces_late = is_fast & (-depth).below(nearest);
                allowed &= !bounces_late.bits() | wide.batch.loaded;
            }

            let [first, second] = gap.ends::<ROTATION>();
            let least = [least_normal_speed(first, sub_step), least_normal_speed(second, sub_step)];
            let lacking = AlongNormal::of_ends::<ROTATION>(least).minus(speed);
            let solved = wide.solve(motion, lacking, Some(SOFTNESS), mask_of(simd, allowed), &mut friction);
            new_contacts += wide.batch.touch(touching | wide.batch.loaded);
            pair_motion.scatter(simd, bodies, &wide.batch.slots, &solved);
            speed = jacobian.normal_speed::<ROTATION>(&solved);
            end_gap = gap.plus(speed.times(sub_step.h));
            // What is left of a gap may still close.
            let [first, second] = end_gap.times(-sub_step.inverse_h).ends::<ROTATION>();
            wide.set_least_speed(AlongNormal::of_ends::<ROTATION>([first.min(zero), second.min(zero)]));
        }
        for lane in set_lanes(wide.may_bounce(end_gap, speed, sub_step)) {
            pairs.candidates.push((index * LANES + lane) as u32);
        }
    }
    totals.new_contacts += new_contacts;
    totals.overlaps.store(deepest);
    totals.knock_loss.add(knock_loss);
    friction.add_to(totals);
}

/// The second sweep: rigid contacts, only where the first found load. It takes back the speed that
/// pushed overlaps out, so that they do not throw bodies apart.
#[inline(always)]
pub fn relax<S: Simd, const ROTATION: bool>(
    simd: S,
    pairs: &mut PairSet,
    bodies: &mut SolverBodies,
    totals: &mut SweepTotals,
) {
    let (mut friction, mut unused) =
        (FrictionSums([Lanes::default().load(simd); 2]), AngularLanes::default());
    for (index, batch) in pairs.batches.iter_mut().enumerate().filter(|(_, batch)| batch.loaded != 0) {
        let angular = if ROTATION { &mut pairs.angular[index] } else { &mut unused };
        let mut wide = WideBatch::<S, ROTATION> { simd, batch, angular };
        let pair_motion = PairMotion::gather(simd, bodies, &wide.batch.slots);
        let motion = pair_motion.velocities();
        let lacking = wide.least_speed().minus(wide.jacobian().normal_speed::<ROTATION>(&motion));
        let solved =
            wide.solve(motion, lacking, None, wide.impulse().normal.middle.positive(), &mut friction);
        pair_motion.scatter(simd, bodies, &wide.batch.slots, &solved);
    }
    friction.add_to(totals);
}

/// Multiplies the stored impulses by `factor`, and adds them to the bodies' warm start.
#[inline(always)]
pub fn add_to_warm_start<S: Simd, const ROTATION: bool>(
    simd: S,
    pairs: &mut PairSet,
    bodies: &mut SolverBodies,
    factor: f32,
) {
    let mut unused = AngularLanes::default();
    for (index, batch) in pairs.batches.iter_mut().enumerate().filter(|(_, batch)| batch.loaded != 0) {
        let angular = if ROTATION { &mut pairs.angular[index] } else { &mut unused };
        let mut wide = WideBatch::<S, ROTATION> { simd, batch, angular };
        let (old, [a, b]) = (wide.impulse(), gather_both(simd, &bodies.warm_start, &wide.batch.slots));
        let impulse = Impulse { normal: old.normal.times(factor), friction: old.friction * factor };
        wide.set_impulse(impulse);
        let sums = PairVelocity { linear: [a.linear, b.linear], spin: [a.angular, b.angular] };
        let PairVelocity { linear, spin } =
            wide.jacobian().apply::<ROTATION>(&wide.inverse_mass(), sums, impulse);
        bodies.warm_start.scatter(
            simd,
            &wide.batch.slots[0],
            AxesRow { linear: linear[0], angular: spin[0], ..a },
        );
        bodies.warm_start.scatter(
            simd,
            &wide.batch.slots[1],
            AxesRow { linear: linear[1], angular: spin[1], ..b },
        );
    }
}

/// A gap may just close in a sub-step, and an overlap must shrink by a share.
#[inline(always)]
fn least_normal_speed<R: Real>(gap: R, sub_step: &SubStep) -> R {
    let closing = gap * -sub_step.inverse_h;
    closing.min(closing * BAUMGARTE).min(gap.splat(MAX_PUSH_OUT))
}

/// Friction's work, and twice its braking.
struct FrictionSums<S: Simd>([Wide<S>; 2]);

impl<S: Simd> FrictionSums<S> {
    #[inline(always)]
    fn add_to(self, totals: &mut SweepTotals) {
        totals.friction_work.add(self.0[0]);
        totals.braking.add(self.0[1] * 0.5);
    }
}

impl<S: Simd, const ROTATION: bool> WideBatch<'_, S, ROTATION> {
    /// Replaces the stored impulses, which `motion` already includes, with those that make each end open faster by
    /// at least `lacking`. Returns the new velocities.
    #[inline(always)]
    fn solve(
        &mut self,
        motion: PairVelocity<Wide<S>>,
        lacking: AlongNormal<Wide<S>>,
        softness: Option<f32>,
        allowed: WideMask<S>,
        sums: &mut FrictionSums<S>,
    ) -> PairVelocity<Wide<S>> {
        let (jacobian, inverse_mass, old) = (self.jacobian(), self.inverse_mass(), self.impulse());
        let w = jacobian.inverse_mass::<ROTATION>(&inverse_mass);
        let compliance = softness.is_some().then_some(w.linear * softness.unwrap_or(0.0));
        let normal = w.solve_normal::<ROTATION>(lacking.plus(w.opening::<ROTATION>(old.normal)), compliance);
        let normal = AlongNormal { middle: normal.middle.only(allowed), skew: normal.skew.only(allowed) };
        self.batch.loaded = normal.middle.positive().bits();

        let (pressed, material) = (normal.minus(old.normal), self.material());
        let slip = w.slip_after::<ROTATION>(jacobian.slip::<ROTATION>(&motion), pressed);
        let grip = if self.grips() { Some(material.static_friction * normal.middle) } else { None };
        let friction = w.solve_friction(slip, old.friction, grip, material.friction * normal.middle);
        self.set_impulse(Impulse { normal, friction });
        let change = Impulse { normal: pressed, friction: friction - old.friction };
        sums.0[0] += friction * (slip + w.tangent * change.friction);
        sums.0[1] += friction * friction * w.tangent;
        jacobian.apply::<ROTATION>(&inverse_mass, motion, change)
    }
}

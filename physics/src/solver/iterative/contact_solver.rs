//! The contact solver: two Gauss-Seidel sweeps over a tile's pairs, solve and relax, a batch at a time.

use fearless_simd::Simd;

use super::{
    bodies::SolverBodies,
    contact_batch::ContactBatch,
    graph::ConstraintGraph,
    jacobian::{ContactJacobian, NormalImpulse, PairVelocity},
    pair_state::PairMotion,
    sub_step::SubStep,
};
use crate::{
    collision::box_manifold::TOUCH,
    simd::{LaneMask, LaneSum, Lanes, Real, Wide},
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
    pub fn deepest(&self) -> f64 {
        self.overlaps.0.into_iter().fold(0.0, f32::max).into()
    }
}

/// The first sweep of a sub-step: soft contacts that keep bodies from ending the drift in each other.
#[inline(always)]
pub fn solve<S: Simd, const ROTATION: bool>(
    simd: S,
    graph: &mut ConstraintGraph,
    tile: usize,
    slots: &mut SolverBodies,
    sub_step: &SubStep,
    totals: &mut SweepTotals,
) {
    let zero = Lanes::default().load(simd);
    let (mut new_contacts, mut deepest) = (0, totals.overlaps.load(simd));
    let [mut friction_work, mut braking, mut knock_loss] = [zero; 3];
    for batches in graph.colours_mut(tile) {
        for batch in batches.iter_mut().filter(|batch| batch.used != 0) {
            let pair_motion = PairMotion::gather(simd, slots, &batch.slots);
            // Looking from the end of the drift finds only contacts that will really happen.
            let manifold = batch.collide::<S, ROTATION>(simd, slots, &pair_motion, sub_step.h);

            let touching = manifold.faces_overlap & manifold.gap().below(zero.splat(TOUCH));
            if !touching.any() && batch.loaded | batch.born_overlapping == 0 {
                continue;
            }
            let (jacobian, motion) = (ContactJacobian::of(&manifold), pair_motion.velocities());
            let normal_speeds = jacobian.normal_speeds::<ROTATION>(&motion);
            let mut gaps = [
                manifold.gaps[0] - normal_speeds[0] * sub_step.h,
                manifold.gaps[1] - normal_speeds[1] * sub_step.h,
            ];
            let overlap = (-gaps[0].min(gaps[1]).max(manifold.gap())).only(touching);
            deepest = deepest.max(overlap);
            if batch.born_overlapping != 0 {
                // Only as much of it counts as pushes out at the easing speed.
                let excess = overlap + -EASING_SPEED * sub_step.h / BAUMGARTE;
                let initial_overlap = excess.clamp(zero, batch.initial_overlap.load(simd));
                batch.initial_overlap.store(initial_overlap);
                batch.born_overlapping = initial_overlap.positive().bits();
                gaps = [gaps[0] + initial_overlap, gaps[1] + initial_overlap];
            }

            let bounces_late =
                normal_speeds[0].min(normal_speeds[1]).below(zero.splat(-sub_step.bounce_speed))
                    & zero.splat(-LATE_BOUNCE_DEPTH).below(manifold.gap())
                    & !batch.impulse(simd).linear.dot(jacobian.normal).positive();
            let allowed = manifold.faces_overlap & !bounces_late;
            let least = [least_normal_speed(gaps[0], sub_step), least_normal_speed(gaps[1], sub_step)];
            let result = solve_batch::<S, ROTATION>(simd, batch, &jacobian, motion, least, SOFTNESS, allowed);
            new_contacts += batch.touch(touching.bits() | batch.loaded);
            let Some(result) = result else { continue };
            friction_work += result.friction_work;
            braking += result.braking;
            pair_motion.scatter(simd, slots, &batch.slots, &result.motion);

            let closing = -normal_speeds[0].min(normal_speeds[1]);
            let knocked = zero.splat(SLOWEST_KNOCK).below(closing) & touching;
            if knocked.any() {
                let w = batch.inverse_mass(simd).along::<false>([zero; 2]);
                knock_loss += (closing * closing / w).only(knocked);
            }
            batch.set_jacobian::<S, ROTATION>(&jacobian);
            let normal_speeds = jacobian.normal_speeds::<ROTATION>(&result.motion);
            let spare = [
                gaps[0] * sub_step.inverse_h + normal_speeds[0],
                gaps[1] * sub_step.inverse_h + normal_speeds[1],
            ];
            batch.set_spare_speed::<S, ROTATION>([spare[0].positive_part(), spare[1].positive_part()]);
        }
    }
    totals.new_contacts += new_contacts;
    totals.overlaps.store(deepest);
    totals.knock_loss.add(knock_loss);
    totals.friction_work.add(friction_work);
    totals.braking.add(braking);
}

/// The second sweep: rigid contacts, only where the first found load. It takes back the speed that
/// pushed overlaps out, so that they do not throw bodies apart.
#[inline(always)]
pub fn relax<S: Simd, const ROTATION: bool>(
    simd: S,
    graph: &mut ConstraintGraph,
    tile: usize,
    slots: &mut SolverBodies,
    totals: &mut SweepTotals,
) {
    let [mut friction_work, mut braking] = [Lanes::default().load(simd); 2];
    for batches in graph.colours_mut(tile) {
        for batch in batches.iter_mut().filter(|batch| batch.loaded != 0) {
            let pair_motion = PairMotion::gather(simd, slots, &batch.slots);
            let jacobian = batch.jacobian(simd);
            let spare_speed = batch.spare_speed::<S, ROTATION>(simd);
            let least = [-spare_speed[0], -spare_speed[1]];
            let bears = batch.impulse(simd).linear.dot(jacobian.normal).positive();
            if let Some(result) = solve_batch::<S, ROTATION>(
                simd,
                batch,
                &jacobian,
                pair_motion.velocities(),
                least,
                0.0,
                bears,
            ) {
                friction_work += result.friction_work;
                braking += result.braking;
                pair_motion.scatter(simd, slots, &batch.slots, &result.motion);
            }
        }
    }
    totals.friction_work.add(friction_work);
    totals.braking.add(braking);
}

/// A gap may just close in a sub-step, and an overlap must shrink by a share.
#[inline(always)]
fn least_normal_speed<R: Real>(gap: R, sub_step: &SubStep) -> R {
    let closing = gap * -sub_step.inverse_h;
    closing.min(closing * BAUMGARTE).min(gap.splat(MAX_PUSH_OUT))
}

struct BatchResult<S: Simd> {
    motion: PairVelocity<Wide<S>>,
    friction_work: Wide<S>,
    braking: Wide<S>,
}

/// Replaces the batch's stored impulses, which `motion` already includes, with those that make each end
/// open at `least` or faster. `None` if there were none and are none.
#[inline(always)]
fn solve_batch<S: Simd, const ROTATION: bool>(
    simd: S,
    batch: &mut ContactBatch,
    jacobian: &ContactJacobian<Wide<S>>,
    motion: PairVelocity<Wide<S>>,
    least: [Wide<S>; 2],
    softness: f32,
    allowed: <Wide<S> as Real>::Mask,
) -> Option<BatchResult<S>> {
    let zero = least[0].splat(0.0);
    let (inverse_mass, old) = (batch.inverse_mass(simd), batch.impulse(simd));
    let old_friction = jacobian.normal.cross(old.linear);
    let only_friction = jacobian.impulse(NormalImpulse { total: zero, skew: zero }, old_friction);
    let normal_speeds =
        jacobian.normal_speeds::<ROTATION>(&inverse_mass.apply::<ROTATION>(motion, only_friction.minus(old)));
    let compliance = inverse_mass.along::<false>([zero; 2]) * softness;
    let normal_impulse = jacobian.solve_normal::<ROTATION>(
        &inverse_mass,
        [least[0] - normal_speeds[0], least[1] - normal_speeds[1]],
        compliance,
    );
    let normal_impulse =
        NormalImpulse { total: normal_impulse.total.only(allowed), skew: normal_impulse.skew.only(allowed) };

    let loaded = normal_impulse.total.positive().bits();
    debug_assert_eq!(loaded & !batch.used, 0, "an empty lane bears load");
    if std::mem::replace(&mut batch.loaded, loaded) | loaded == 0 {
        return None;
    }
    // Without turning, the normal impulse cannot change the sliding.
    let after_normal = match ROTATION {
        true => {
            inverse_mass.apply::<ROTATION>(motion, jacobian.impulse(normal_impulse, old_friction).minus(old))
        }
        false => motion,
    };
    let material = batch.material(simd);
    let limits = [material.static_friction * normal_impulse.total, material.friction * normal_impulse.total];
    let friction = jacobian.solve_friction::<ROTATION>(&inverse_mass, &after_normal, old_friction, limits);
    let impulse = jacobian.impulse(normal_impulse, friction);
    batch.set_impulse::<S, ROTATION>(impulse);
    let motion = inverse_mass.apply::<ROTATION>(motion, impulse.minus(old));
    let braking = friction * friction * inverse_mass.along::<ROTATION>(jacobian.tangent_arms) * 0.5;
    Some(BatchResult {
        motion,
        friction_work: friction * jacobian.tangent_speed::<ROTATION>(&motion),
        braking,
    })
}

//! The two sweeps over a tile's pairs, a batch at a time.

use fearless_simd::Simd;

use super::Pace;
use super::batch::Batch;
use super::ends::Ends;
use super::graph::Graph;
use super::impulse::{Levers, Pressure, Velocities};
use super::manifold::TOUCH;
use super::real::{Lanes, Mask, Real, Total, Wide};
use super::slots::Slots;

/// The share of an overlap that one sub-step sets out to remove.
const PUSH_OUT_SHARE: f32 = 0.05;
/// In m/s, however deep the overlap.
const TOP_PUSH_OUT: f32 = 3.0;
/// The share of its own effect by which a contact's impulse falls short. It makes the contact a spring.
/// Below about half of [`PUSH_OUT_SHARE`] the spring feeds its own vibration, and a pile never settles.
const SOFTNESS: f32 = 0.05;
/// How fast bodies that were born overlapping are eased apart, in m/s.
const EASING_SPEED: f32 = 0.1;
/// A fast contact that the forecast missed, as it can when bricks spin, may get this deep without being
/// stopped, so that it bounces in the next sub-step.
const LATE_BOUNCE_DEPTH: f32 = 0.001;

/// What the sweeps have found.
#[derive(Default)]
pub struct Tally {
    pub new_contacts: u32,
    pub overlaps: Lanes,
    /// At the sliding speed that each kick ends with.
    pub friction_work: Total,
    /// How much more friction took if nothing else changed the sliding during those kicks.
    pub braking: Total,
    pub contact_work: Total,
}

impl Tally {
    pub fn deepest(&self) -> f64 {
        self.overlaps.0.into_iter().fold(0.0, f32::max).into()
    }
}

/// The first sweep of a sub-step: soft contacts that keep bodies from ending the drift in each other.
#[inline(always)]
pub fn solve<S: Simd, const TURN: bool>(
    simd: S,
    graph: &mut Graph,
    tile: usize,
    slots: &mut Slots,
    pace: &Pace,
    tally: &mut Tally,
) {
    let zero = Lanes::default().load(simd);
    let (mut new_contacts, mut deepest) = (0, tally.overlaps.load(simd));
    let [mut friction_work, mut braking] = [zero; 2];
    for batches in graph.colours_mut(tile) {
        for batch in batches.iter_mut().filter(|batch| batch.used != 0) {
            let ends = Ends::gather(simd, slots, &batch.slots);
            // Looking from the end of the drift finds only contacts that will really happen.
            let manifold = batch.meet::<S, TURN>(simd, slots, &ends, pace.h);

            let touching = manifold.faces_meet & manifold.gap().below(zero.filled(TOUCH));
            if !touching.any() && batch.loaded | batch.forgiven == 0 {
                continue;
            }
            let (levers, motion) = (Levers::of(&manifold), ends.velocities());
            let opening = levers.opening::<TURN>(&motion);
            let mut gaps = [manifold.gaps[0] - opening[0] * pace.h, manifold.gaps[1] - opening[1] * pace.h];
            let overlap = (-gaps[0].lesser(gaps[1]).greater(manifold.gap())).only(touching);
            deepest = deepest.greater(overlap);
            if batch.forgiven != 0 {
                // All is allowed but the overlap that pushes out at the easing speed.
                let excess = overlap + -EASING_SPEED * pace.h / PUSH_OUT_SHARE;
                let allowance = excess.within(zero, batch.allowance.load(simd));
                batch.allowance.store(allowance);
                batch.forgiven = allowance.positive().bits();
                gaps = [gaps[0] + allowance, gaps[1] + allowance];
            }

            let bounces_late = opening[0].lesser(opening[1]).below(zero.filled(-pace.bounce_speed))
                & zero.filled(-LATE_BOUNCE_DEPTH).below(manifold.gap())
                & !batch.impulse(simd).linear.dot(levers.normal).positive();
            let allowed = manifold.faces_meet & !bounces_late;
            let least = [least_opening(gaps[0], pace), least_opening(gaps[1], pace)];
            let outcome = respond::<S, TURN>(simd, batch, &levers, motion, least, SOFTNESS, allowed);
            new_contacts += batch.touch(touching.bits() | batch.loaded);
            let Some(outcome) = outcome else { continue };
            friction_work += outcome.friction_work;
            braking += outcome.braking;
            ends.scatter(simd, slots, &batch.slots, &outcome.motion);

            batch.set_levers::<S, TURN>(&levers);
            let opening = levers.opening::<TURN>(&outcome.motion);
            let spare = [gaps[0] * pace.rate + opening[0], gaps[1] * pace.rate + opening[1]];
            batch.set_leeway::<S, TURN>([spare[0].positive_part(), spare[1].positive_part()]);
        }
    }
    tally.new_contacts += new_contacts;
    tally.overlaps.store(deepest);
    tally.friction_work.add(friction_work);
    tally.braking.add(braking);
}

/// The second sweep: rigid contacts, only where the first found load. It takes back the speed that
/// pushed overlaps out, so that they do not throw bodies apart.
#[inline(always)]
pub fn relax<S: Simd, const TURN: bool>(
    simd: S,
    graph: &mut Graph,
    tile: usize,
    slots: &mut Slots,
    tally: &mut Tally,
) {
    let [mut friction_work, mut braking] = [Lanes::default().load(simd); 2];
    for batches in graph.colours_mut(tile) {
        for batch in batches.iter_mut().filter(|batch| batch.loaded != 0) {
            let ends = Ends::gather(simd, slots, &batch.slots);
            let levers = batch.levers(simd);
            let leeway = batch.leeway::<S, TURN>(simd);
            let least = [-leeway[0], -leeway[1]];
            let bears = batch.impulse(simd).linear.dot(levers.normal).positive();
            if let Some(outcome) =
                respond::<S, TURN>(simd, batch, &levers, ends.velocities(), least, 0.0, bears)
            {
                friction_work += outcome.friction_work;
                braking += outcome.braking;
                ends.scatter(simd, slots, &batch.slots, &outcome.motion);
            }
        }
    }
    tally.friction_work.add(friction_work);
    tally.braking.add(braking);
}

/// A gap may just close in a sub-step, and an overlap must shrink by a share.
#[inline(always)]
fn least_opening<R: Real>(gap: R, pace: &Pace) -> R {
    let closing = gap * -pace.rate;
    closing.lesser(closing * PUSH_OUT_SHARE).lesser(gap.filled(TOP_PUSH_OUT))
}

struct Outcome<S: Simd> {
    motion: Velocities<Wide<S>>,
    friction_work: Wide<S>,
    braking: Wide<S>,
}

/// Replaces the batch's stored impulses, which `motion` already includes, with those that make each end
/// open at `least` or faster. `None` if there were none and are none.
#[inline(always)]
fn respond<S: Simd, const TURN: bool>(
    simd: S,
    batch: &mut Batch,
    levers: &Levers<Wide<S>>,
    motion: Velocities<Wide<S>>,
    least: [Wide<S>; 2],
    softness: f32,
    allowed: <Wide<S> as Real>::Mask,
) -> Option<Outcome<S>> {
    let zero = least[0].filled(0.0);
    let (mobility, old) = (batch.mobility(simd), batch.impulse(simd));
    let old_friction = levers.normal.cross(old.linear);
    let only_friction = levers.impulse(Pressure { total: zero, skew: zero }, old_friction);
    let opening = levers.opening::<TURN>(&mobility.apply::<TURN>(motion, only_friction.minus(old)));
    let give = mobility.along::<false>([zero; 2]) * softness;
    let pressure = levers.press::<TURN>(&mobility, [least[0] - opening[0], least[1] - opening[1]], give);
    let pressure = Pressure { total: pressure.total.only(allowed), skew: pressure.skew.only(allowed) };

    let loaded = pressure.total.positive().bits();
    debug_assert_eq!(loaded & !batch.used, 0, "an empty lane bears load");
    if std::mem::replace(&mut batch.loaded, loaded) | loaded == 0 {
        return None;
    }
    // Without turning, the normal impulse cannot change the sliding.
    let pressed = match TURN {
        true => mobility.apply::<TURN>(motion, levers.impulse(pressure, old_friction).minus(old)),
        false => motion,
    };
    let friction =
        levers.rub::<TURN>(&mobility, &pressed, old_friction, batch.material(simd).friction * pressure.total);
    let impulse = levers.impulse(pressure, friction);
    batch.set_impulse::<S, TURN>(impulse);
    let motion = mobility.apply::<TURN>(motion, impulse.minus(old));
    let braking = friction * friction * mobility.along::<TURN>(levers.tangent_arms) * 0.5;
    Some(Outcome { motion, friction_work: friction * levers.sliding::<TURN>(&motion), braking })
}

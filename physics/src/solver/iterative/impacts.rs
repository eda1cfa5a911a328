//! Bounces, one at a time, each at the moment when it happens.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};
use glam::DVec2;

use super::{
    bodies::SolverBodies,
    contact_batch::LaneMaterial,
    graph::ConstraintGraph,
    jacobian::{ContactJacobian, InverseMass, NormalImpulse, PairVelocity},
    pair_state::PairTrajectory,
    recorder::{TraceRecorder, parties},
    sub_step::SubStep,
    time_of_impact::ImpactFinder,
};
use crate::{
    BodyType, StepSettings,
    collision::box_manifold::TOUCH,
    trace::{Impact, Movement, Report},
};

/// After this many bounces in a sub-step a body is left to the sweeps. A light body caught between a
/// wall and a heavy one takes hundreds to turn the heavy one round, and a jammed one would never finish.
const MOST_BOUNCES: u32 = 2000;
/// A kinematic body never gives way, so a bounce off one counts as this many.
const KINEMATIC_BOUNCE_COST: u32 = MOST_BOUNCES / 2;
/// All the bounces of a sub-step stop at [`MOST_BOUNCES`] twice over and this many more a body.
const BOUNCES_A_BODY: usize = 8;

/// Something that will happen unless one of its bodies is struck first.
#[derive(Clone, Copy)]
struct ImpactEvent {
    /// The pair that bounces. Without one, a body leaves its fat AABB.
    pair: Option<u32>,
    slots: [u32; 2],
    /// How often each body had bounced when this was queued.
    bounces: [u32; 2],
}

/// Working space, empty between sub-steps.
#[derive(Default)]
pub struct ImpactQueue {
    events: Vec<ImpactEvent>,
    /// The bits of each event's time, which sort as it does, above its index. Of simultaneous events the
    /// oldest comes first, so an impact passes down a row of touching bodies before any pair is struck twice.
    order: BinaryHeap<Reverse<u64>>,
    /// By slot.
    bounces: Vec<u32>,
    struck: Vec<u32>,
    found: Vec<u32>,
}

impl ImpactQueue {
    fn push(&mut self, time: f32, pair: Option<u32>, slots: [u32; 2]) {
        let bounces = self.bounces_of(slots);
        if pair.is_none() || bounces[0].max(bounces[1]) < MOST_BOUNCES {
            self.order.push(Reverse(u64::from(time.to_bits()) << 32 | self.events.len() as u64));
            self.events.push(ImpactEvent { pair, slots, bounces });
        }
    }

    fn pop(&mut self) -> Option<(f32, ImpactEvent)> {
        loop {
            let Reverse(key) = self.order.pop()?;
            let event = self.events[key as u32 as usize];
            if event.bounces == self.bounces_of(event.slots) {
                return Some((f32::from_bits((key >> 32) as u32), event));
            }
        }
    }

    fn bounces_of(&self, slots: [u32; 2]) -> [u32; 2] {
        slots.map(|slot| self.bounces[slot as usize])
    }

    fn clear(&mut self) {
        self.events.clear();
        self.order.clear();
        for slot in self.struck.drain(..) {
            self.bounces[slot as usize] = 0;
        }
    }
}

/// The impacts of one sub-step.
pub struct ImpactSolver<'a, 'b, const ROTATION: bool> {
    pub level: Level,
    pub graph: &'a mut ConstraintGraph,
    pub slots: &'a mut SolverBodies,
    pub settings: &'a StepSettings,
    pub sub_step: &'a SubStep,
    pub queue: &'a mut ImpactQueue,
    pub report: &'a mut Report,
    pub recorder: Option<&'a mut TraceRecorder<'b>>,
    /// When the sub-step begins.
    pub start: f64,
}

impl<const ROTATION: bool> ImpactSolver<'_, '_, ROTATION> {
    /// Bounces the candidates that do meet, and whatever they then run into. It empties the list.
    pub fn resolve(&mut self, candidates: &mut Vec<u32>) {
        self.queue.bounces.resize(self.slots.info.len(), 0);
        self.queue_impacts(candidates, 0.0);
        let mut budget = 2 * MOST_BOUNCES as usize + BOUNCES_A_BODY * self.slots.defs.len();
        while let Some((time, ImpactEvent { pair, slots, .. })) = self.queue.pop() {
            match pair {
                None => {
                    self.graph.refit(
                        slots[0],
                        time,
                        self.slots,
                        self.settings,
                        self.sub_step,
                        &mut self.queue.found,
                    );
                    candidates.extend(self.graph.pairs_of(slots[0]));
                }
                Some(pair) if budget > 0 && slots == self.graph.slots_of(pair) => {
                    budget -= 1;
                    self.bounce(pair, time);
                    self.follow_up(slots, time, candidates);
                }
                Some(_) => continue,
            }
            self.queue_impacts(candidates, time);
        }
        self.queue.clear();
    }

    /// Counts a bounce against its bodies, and lists the pairs whose future it has changed.
    fn follow_up(&mut self, pair: [u32; 2], time: f32, candidates: &mut Vec<u32>) {
        let is_kinematic = |slot| {
            !self.slots.is_dynamic(slot)
                && self.slots.def(slot).is_some_and(|body| body.body_type == BodyType::Kinematic)
        };
        let cost = if pair.into_iter().any(is_kinematic) { KINEMATIC_BOUNCE_COST } else { 1 };
        for slot in pair.into_iter().filter(|&slot| self.slots.is_dynamic(slot)) {
            self.queue.bounces[slot as usize] += cost;
            self.queue.struck.push(slot);
            // Most struck bodies hit something else first, so a new fat AABB waits until it is needed.
            let escape = self.slots.time_of_escape(slot, time, self.sub_step);
            if escape < self.sub_step.h {
                self.queue.push(escape, None, [slot; 2]);
            }
            candidates.extend(self.graph.pairs_of(slot));
        }
    }

    fn queue_impacts(&mut self, candidates: &mut Vec<u32>, from: f32) {
        let (graph, queue) = (&*self.graph, &mut *self.queue);
        let finder =
            ImpactFinder { graph, slots: self.slots, arena: &self.settings.arena, sub_step: self.sub_step };
        let found = |pair, time| {
            queue.push(time, Some(pair), graph.slots_of(pair));
            if finder.slots.exceeds_cache() {
                for slot in graph.slots_of(pair) {
                    graph.prefetch_pairs(slot);
                    finder.slots.prefetch_fat_aabb(slot);
                }
            }
        };
        dispatch!(self.level, simd => finder.find::<_, ROTATION>(simd, candidates, from, found));
        candidates.clear();
    }

    fn bounce(&mut self, pair: u32, time: f32) {
        let slots = self.graph.slots_of(pair);
        let trajectory = PairTrajectory::of(self.slots, &slots, &self.settings.arena);
        let (manifold, before) = trajectory.at(time, ROTATION || self.slots.tilted);
        let inverse_mass = self.slots.inverse_mass(slots);
        let (batch, lane) = self.graph.lane_mut(pair);
        let LaneMaterial { restitution, friction, static_friction } = batch.material_of(lane);
        self.report.contacts += batch.touch(1 << lane);
        batch.bounced |= 1 << lane;

        let mut jacobian = ContactJacobian::of(&manifold);
        let touching = manifold.gaps.map(|gap| gap <= 2.0 * TOUCH);
        let limits = |normal: f32| [static_friction * normal, friction * normal];
        let flat = (ROTATION && touching == [true; 2])
            .then(|| flat_impact(&jacobian, &inverse_mass, before, restitution, limits));
        // An impact on a whole face acts as one impulse at its centre of pressure.
        let shift = match (touching, flat.flatten()) {
            (_, Some((normal, _))) => jacobian.span * normal.skew / normal.total,
            ([true, false], _) => -jacobian.span,
            ([false, true], _) => jacobian.span,
            _ => {
                let closing = jacobian.normal_speeds::<ROTATION>(&before).map(|speed| -speed);
                let stop = jacobian.solve_normal::<ROTATION>(&inverse_mass, closing, 0.0);
                if stop.total > 0.0 { jacobian.span * stop.skew / stop.total } else { 0.0 }
            }
        };
        (jacobian.normal_arms, jacobian.span) = (jacobian.normal_arms.map(|arm| arm - shift), 0.0);

        let closing = (-jacobian.normal_speeds::<ROTATION>(&before)[0]).max(0.0);
        let w = inverse_mass.along::<ROTATION>(jacobian.normal_arms);
        let total = flat.flatten().map_or((1.0 + restitution) * closing / w, |(normal, _)| normal.total);
        let normal_impulse = NormalImpulse { total, skew: 0.0 };
        let friction_impulse = flat.flatten().map_or_else(
            || {
                let after_normal =
                    inverse_mass.apply::<ROTATION>(before, jacobian.impulse(normal_impulse, 0.0));
                jacobian.solve_friction::<ROTATION>(&inverse_mass, &after_normal, 0.0, limits(total))
            },
            |(_, friction)| friction,
        );
        let impulse = jacobian.impulse(normal_impulse, friction_impulse);
        let after = inverse_mass.apply::<ROTATION>(before, impulse);

        let after_normal = inverse_mass.apply::<ROTATION>(before, jacobian.impulse(normal_impulse, 0.0));
        // In a flat impact the two impulses act together, and otherwise friction comes second.
        let (normal_end, friction_start) =
            if flat.flatten().is_some() { (after, before) } else { (after_normal, after_normal) };
        let mean_sliding = 0.5
            * (jacobian.tangent_speed::<ROTATION>(&friction_start)
                + jacobian.tangent_speed::<ROTATION>(&after));
        self.report.impacts += 1;
        self.report.impact_loss +=
            f64::from(0.5 * (closing - jacobian.normal_speeds::<ROTATION>(&normal_end)[0]) * total);
        self.report.friction_loss -= f64::from(friction_impulse * mean_sliding);

        if let Some(recorder) = &mut self.recorder {
            let arm = trajectory.at(time, true).0.arms[1] + jacobian.normal.perp() * shift;
            let travel = (self.slots.velocity(slots[1]) + before.linear[1]) * (0.5 * time);
            let movements = |motion: PairVelocity<f32>| {
                [0, 1].map(|end| Movement {
                    velocity: motion.linear[end].into(),
                    spin: motion.spin[end].into(),
                })
            };
            let (a, b) = parties(self.slots, slots);
            let impact = Impact {
                a,
                b,
                time: self.start + f64::from(time),
                point: self.slots.position(slots[1]) + DVec2::from(travel + arm),
                normal: jacobian.normal.into(),
                closing_speed: closing.into(),
                restitution: restitution.into(),
                friction: friction.into(),
                inverse_mass: w.into(),
                normal_impulse: normal_impulse.total.into(),
                friction_impulse: friction_impulse.into(),
                is_isolated: true,
                before: movements(before),
                after: movements(after),
            };
            recorder.record_impact(pair, slots, impact);
        }
        let change = inverse_mass.apply::<ROTATION>(PairVelocity::REST, impulse);
        for (end, slot) in slots.into_iter().enumerate() {
            self.slots.apply_impact(slot, time, change.linear[end], change.spin[end]);
        }
    }
}

/// The normal and friction impulses of a face that lands flat, solved together, since friction alone would tip it.
/// `None` if it is a point, or if it does tip.
fn flat_impact(
    jacobian: &ContactJacobian<f32>,
    inverse_mass: &InverseMass<f32>,
    before: PairVelocity<f32>,
    restitution: f32,
    limits: impl Fn(f32) -> [f32; 2],
) -> Option<(NormalImpulse<f32>, f32)> {
    const MAX_PASSES: u32 = 24;
    let speeds = jacobian.normal_speeds::<true>(&before);
    if jacobian.span == 0.0 || speeds.iter().any(|&speed| speed >= 0.0) {
        return None;
    }
    let after = |normal, friction| inverse_mass.apply::<true>(before, jacobian.impulse(normal, friction));
    let (none, mut friction) = (NormalImpulse { total: 0.0, skew: 0.0 }, 0.0);
    for _ in 0..MAX_PASSES {
        let now = jacobian.normal_speeds::<true>(&after(none, friction));
        let normal = jacobian.solve_normal::<true>(
            inverse_mass,
            [0, 1].map(|end| -restitution * speeds[end] - now[end]),
            0.0,
        );
        let next = jacobian.solve_friction::<true>(
            inverse_mass,
            &after(normal, friction),
            friction,
            limits(normal.total),
        );
        if (next - friction).abs() <= 1e-4 * normal.total {
            return (normal.skew.abs() < normal.total).then_some((normal, friction));
        }
        friction = next;
    }
    None
}

//! Bounces, one at a time, each at the moment when it happens.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};
use glam::DVec2;

use super::{
    bodies::SolverBodies,
    bounce::Bounce,
    graph::{ConstraintGraph, PairId},
    jacobian::{ContactJacobian, PairVelocity},
    pair_state::PairTrajectory,
    recorder::{TraceRecorder, parties},
    sub_step::SubStep,
    time_of_impact::{ImpactFinder, is_fast},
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
    pair: Option<PairId>,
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
    /// The pairs whose time of impact is to be found.
    pub candidates: Vec<PairId>,
}

impl ImpactQueue {
    fn push(&mut self, time: f32, pair: Option<PairId>, slots: [u32; 2]) {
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
    pub bodies: SolverBodies<'a>,
    pub settings: &'a StepSettings,
    pub sub_step: &'a SubStep,
    pub queue: &'a mut ImpactQueue,
    pub report: &'a mut Report,
    pub recorder: Option<&'a mut TraceRecorder<'b>>,
    /// When the sub-step begins.
    pub start: f64,
}

impl<const ROTATION: bool> ImpactSolver<'_, '_, ROTATION> {
    /// Bounces the queue's candidates that do meet, and whatever they then run into.
    pub fn resolve(&mut self) {
        self.queue.bounces.resize(self.bodies.table.capacity(), 0);
        self.queue_impacts(0.0);
        let mut budget = 2 * MOST_BOUNCES as usize + BOUNCES_A_BODY * self.bodies.table.slot_of_body.len();
        while let Some((time, ImpactEvent { pair, slots, .. })) = self.queue.pop() {
            match pair {
                None => {
                    self.graph.refit(slots[0], time, &mut self.bodies, self.settings, self.sub_step);
                    self.graph.take_candidates(&mut self.queue.candidates);
                }
                Some(pair) if budget > 0 && slots == self.graph.slots_of(pair) => {
                    budget -= 1;
                    self.bounce(pair, time);
                    self.follow_up(pair, time);
                }
                Some(_) => continue,
            }
            self.queue_impacts(time);
        }
        self.queue.clear();
    }

    /// Counts a bounce against its bodies, and lists the pairs whose future it has changed.
    fn follow_up(&mut self, bounced: PairId, time: f32) {
        let Self { graph, bodies, sub_step, queue, .. } = self;
        let (table, slots) = (bodies.table, graph.slots_of(bounced));
        let is_kinematic = |slot| table.def(slot).is_some_and(|body| body.body_type == BodyType::Kinematic);
        let cost = if slots.into_iter().any(is_kinematic) { KINEMATIC_BOUNCE_COST } else { 1 };
        queue.candidates.push(bounced);
        for slot in slots.into_iter().filter(|&slot| table.is_dynamic(slot)) {
            queue.bounces[slot as usize] += cost;
            queue.struck.push(slot);
            // Most struck bodies hit something else first, so a new fat AABB waits until it is needed.
            if let Some(escape) = bodies.time_of_escape(slot, time, sub_step) {
                queue.push(escape, None, [slot; 2]);
            }
            let others = graph.pairs_of(slot).filter(|&pair| pair != bounced);
            others.filter(|&pair| is_fast(graph.slots_of(pair), bodies, sub_step)).for_each(|pair| queue.candidates.push(pair));
        }
    }

    fn queue_impacts(&mut self, from: f32) {
        let (graph, mut candidates) = (&*self.graph, std::mem::take(&mut self.queue.candidates));
        let finder = ImpactFinder { graph, bodies: &self.bodies, sub_step: self.sub_step };
        let found = |pair, time| self.queue.push(time, Some(pair), graph.slots_of(pair));
        dispatch!(self.level, simd => finder.find::<_, ROTATION>(simd, &candidates, from, found));
        candidates.clear();
        self.queue.candidates = candidates;
    }

    fn bounce(&mut self, pair: PairId, time: f32) {
        let (slots, table) = (self.graph.slots_of(pair), self.bodies.table);
        let trajectory = PairTrajectory::of(&self.bodies, &slots, self.sub_step);
        let (manifold, before) = trajectory.at(time, ROTATION || table.tilted);
        let inverse_mass = table.inverse_mass(slots);
        let (batch, lane) = self.graph.lane_mut(pair);
        let material = batch.material_of(lane);
        self.report.contacts += batch.touch(1 << lane);
        batch.bounced |= 1 << lane;

        let touching = manifold.gaps.map(|gap| gap <= 2.0 * TOUCH);
        let bounce = Bounce::of::<ROTATION>(ContactJacobian::of(&manifold), touching, &inverse_mass, before, material);
        let Bounce { jacobian, impulse, .. } = bounce;
        self.report.impacts += 1;
        self.report.impact_loss += f64::from(bounce.impact_loss);
        self.report.friction_loss += f64::from(bounce.friction_loss);

        if let Some(recorder) = self.recorder.as_mut().filter(|recorder| recorder.wants(slots)) {
            let arm = trajectory.at(time, true).0.arms[1] + jacobian.normal.perp() * bounce.shift;
            let travel = (self.bodies.motion.get(slots[1]).velocity + before.linear[1]) * (0.5 * time);
            let movements = |motion: PairVelocity<f32>| {
                [0, 1].map(|end| Movement { velocity: motion.linear[end].into(), spin: motion.spin[end].into() })
            };
            let (a, b) = parties(table, slots);
            let impact = Impact {
                a,
                b,
                time: self.start + f64::from(time),
                point: self.bodies.position(slots[1]) + DVec2::from(travel + arm),
                normal: jacobian.normal.into(),
                closing_speed: bounce.closing_speed.into(),
                restitution: material.restitution.into(),
                friction: material.friction.into(),
                inverse_mass: jacobian.inverse_mass::<ROTATION>(&inverse_mass).normal.into(),
                normal_impulse: impulse.normal.middle.into(),
                friction_impulse: impulse.friction.into(),
                is_isolated: true,
                before: movements(before),
                after: movements(jacobian.apply::<ROTATION>(&inverse_mass, before, impulse)),
            };
            recorder.record_impact(pair, slots, impact);
        }
        let change = jacobian.apply::<ROTATION>(&inverse_mass, PairVelocity::REST, impulse);
        for (end, slot) in slots.into_iter().enumerate() {
            self.bodies.apply_impact(slot, time, change.linear[end], change.spin[end]);
        }
    }
}

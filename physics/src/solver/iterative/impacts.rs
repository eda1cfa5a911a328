//! Bounces, one at a time, each at the moment when it happens.
//!
//! In a scene of several tiles, each first takes the impacts that stay within it, and leaves those at its seams for
//! later. So within a sub-step, an impact at a seam may be taken after a later one beside it.

use fearless_simd::dispatch;
use glam::DVec2;

use super::{
    bodies::SolverBodies,
    bounce::Bounce,
    graph::ConstraintGraph,
    impact_queue::{ImpactEvent, ImpactQueue},
    jacobian::{ContactJacobian, PairVelocity},
    pair_set::PairSet,
    pair_sets::{PairId, PairSets},
    pair_state::PairTrajectory,
    recorder::{ContactLog, parties},
    schedule::Kernels,
    tiles::{TILE, is_body},
    time_of_impact::{ImpactFinder, is_fast},
};
use crate::{
    BodyType,
    collision::box_manifold::TOUCH,
    trace::{Impact, Movement, Report},
};

/// Of a tile, or of the whole scene.
#[derive(Default)]
pub struct ImpactOutput {
    queue: ImpactQueue,
    pub report: Report,
    /// The events that a tile has left, with their times.
    pub deferred: Vec<(f32, ImpactEvent)>,
}

pub struct ImpactSolver<'a, 'b, const ROTATION: bool> {
    pub kernels: Kernels<'a, ROTATION>,
    pub sets: PairSets<'a>,
    /// Beside the sets, if the step is traced.
    pub logs: &'a mut [ContactLog],
    pub bodies: &'a mut SolverBodies<'b>,
    pub output: &'a mut ImpactOutput,
    /// When the sub-step begins.
    pub start: f64,
}

/// Bounces the candidates and the tiles' deferred events, and whatever they then run into.
pub fn resolve_all<const ROTATION: bool>(
    kernels: Kernels<ROTATION>,
    graph: &mut ConstraintGraph,
    logs: &mut [ContactLog],
    bodies: &mut SolverBodies,
    output: &mut ImpactOutput,
    start: f64,
) {
    output.queue.reset(bodies.table.capacity());
    output.deferred.drain(..).for_each(|(time, event)| output.queue.push(time, event.pair, event.slots));
    let mut from = 0.0;
    loop {
        let mut solver =
            ImpactSolver { kernels, sets: PairSets(&mut graph.sets), logs, bodies, output, start };
        let Some((time, escape)) = solver.bounce_until(from, |_| false) else { return };
        graph.refit(escape.slots[0], time, bodies, kernels.settings, kernels.sub_step);
        from = time;
    }
}

impl<const ROTATION: bool> ImpactSolver<'_, '_, ROTATION> {
    /// For one tile, which has this index.
    pub fn resolve_within(&mut self, tile: u32, seams: &PairSet) {
        self.output.queue.reset(TILE);
        let is_on_seam = |slot| is_body(slot) && !seams.pairs_of(slot).is_empty();
        while let Some((time, mut event)) = self.bounce_until(0.0, |slots| slots.into_iter().any(is_on_seam))
        {
            event.pair = event.pair.map(|pair| PairId { set: tile, ..pair });
            self.output.deferred.push((time, event));
        }
        let ImpactOutput { queue, deferred, .. } = self.output;
        deferred.retain(|(_, event)| queue.is_current(event));
    }

    /// Queues the sets' candidates as of the time `from`. Then bounces pairs until a body leaves its fat AABB or
    /// `is_left` holds for a pair, and returns that event.
    fn bounce_until(&mut self, from: f32, is_left: impl Fn([u32; 2]) -> bool) -> Option<(f32, ImpactEvent)> {
        self.sets.take_candidates(&mut self.output.queue.candidates);
        self.queue_impacts(from);
        loop {
            let (time, event) = self.output.queue.pop()?;
            let Some(pair) = event.pair.filter(|_| !is_left(event.slots)) else { return Some((time, event)) };
            if event.slots == self.sets.slots_of(pair) && self.output.queue.spend() {
                self.bounce(pair, time);
                self.follow_up(pair, time);
                self.queue_impacts(time);
            }
        }
    }

    /// Counts a bounce against its bodies, and lists the pairs whose future it has changed.
    fn follow_up(&mut self, bounced: PairId, time: f32) {
        let (bodies, sub_step, queue) = (&*self.bodies, self.kernels.sub_step, &mut self.output.queue);
        let (table, slots) = (bodies.table, self.sets.slots_of(bounced));
        let is_kinematic = |slot| table.def(slot).is_some_and(|body| body.body_type == BodyType::Kinematic);
        queue.candidates.push(bounced);
        for slot in slots.into_iter().filter(|&slot| table.is_dynamic(slot)) {
            queue.count_bounce(slot, slots.into_iter().any(is_kinematic));
            // Most struck bodies hit something else first, so a new fat AABB waits until it is needed.
            if let Some(escape) = bodies.time_of_escape(slot, time, sub_step) {
                queue.push(escape, None, [slot; 2]);
            }
            self.sets.for_each_pair_of(slot, |pair, slots| {
                if pair != bounced && is_fast(slots, bodies, sub_step) {
                    queue.candidates.push(pair);
                }
            });
        }
    }

    fn queue_impacts(&mut self, from: f32) {
        let (sets, queue) = (&self.sets, &mut self.output.queue);
        let mut candidates = std::mem::take(&mut queue.candidates);
        let finder = ImpactFinder { sets, bodies: self.bodies, sub_step: self.kernels.sub_step };
        let found = |pair, time| queue.push(time, Some(pair), sets.slots_of(pair));
        dispatch!(self.kernels.level, simd => finder.find::<_, ROTATION>(simd, &candidates, from, found));
        candidates.clear();
        queue.candidates = candidates;
    }

    fn bounce(&mut self, pair: PairId, time: f32) {
        let (slots, table, sub_step) = (self.sets.slots_of(pair), self.bodies.table, self.kernels.sub_step);
        let trajectory = PairTrajectory::of(self.bodies, &slots, sub_step);
        let (manifold, before) = trajectory.at(time, ROTATION || table.tilted);
        let inverse_mass = table.inverse_mass(slots);
        let (batch, lane) = self.sets.lane_mut(pair);
        let material = batch.material_of(lane);
        self.output.report.contacts += batch.touch(1 << lane);
        batch.bounced |= 1 << lane;

        let touching = manifold.gaps.map(|gap| gap <= 2.0 * TOUCH);
        let bounce =
            Bounce::of::<ROTATION>(ContactJacobian::of(&manifold), touching, &inverse_mass, before, material);
        let Bounce { jacobian, impulse, .. } = bounce;
        self.output.report.impacts += 1;
        self.output.report.impact_loss += f64::from(bounce.impact_loss);
        self.output.report.friction_loss += f64::from(bounce.friction_loss);

        if let Some(log) = self.logs.get_mut(pair.set as usize).filter(|log| log.wants(slots)) {
            let arm = trajectory.at(time, true).0.arms[1] + jacobian.normal.perp() * bounce.shift;
            let travel = (self.bodies.motion.get(slots[1]).velocity + before.linear[1]) * (0.5 * time);
            let movements = |motion: PairVelocity<f32>| {
                [0, 1].map(|end| Movement {
                    velocity: motion.linear[end].into(),
                    spin: motion.spin[end].into(),
                })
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
            log.record_impact(pair.number, slots, impact);
        }
        let change = jacobian.apply::<ROTATION>(&inverse_mass, PairVelocity::REST, impulse);
        for (end, slot) in slots.into_iter().enumerate() {
            self.bodies.apply_impact(slot, time, change.linear[end], change.spin[end]);
        }
    }
}

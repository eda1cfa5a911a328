//! Bounces, one at a time, each at the moment when it happens.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};
use glam::DVec2;

use super::batch::Material;
use super::ends::Flight;
use super::forecast::Forecaster;
use super::graph::Graph;
use super::impulse::{Levers, Pressure, Velocities};
use super::manifold::TOUCH;
use super::recorder::{Recorder, parties};
use super::slots::Slots;
use super::{Pace, Settings};
use crate::physics::Motion;
use crate::physics::trace::{Impact, Movement, Report};

/// After this many bounces in a sub-step a body is left to the sweeps. A light body caught between a
/// wall and a heavy one takes hundreds to turn the heavy one round, and a jammed one would never finish.
const MOST_BOUNCES: u32 = 2000;
/// A hand never turns round, so a bounce off a held body counts as this many.
const HELD_BOUNCE_COST: u32 = MOST_BOUNCES / 2;
/// All the bounces of a sub-step stop at [`MOST_BOUNCES`] twice over and this many more a body.
const BOUNCES_A_BODY: usize = 8;

/// Something that will happen unless one of its bodies is struck first.
#[derive(Clone, Copy)]
struct Event {
    /// The pair that bounces. Without one, a body leaves its bounds.
    pair: Option<u32>,
    slots: [u32; 2],
    /// How often each body had bounced when this was foreseen.
    bounces: [u32; 2],
}

/// Working space, empty between sub-steps.
#[derive(Default)]
pub struct Queue {
    events: Vec<Event>,
    /// The bits of each event's time, which sort as it does, above its index. Of simultaneous events the
    /// oldest comes first, so a blow passes down a row of touching bodies before any pair is struck twice.
    order: BinaryHeap<Reverse<u64>>,
    /// By slot.
    bounces: Vec<u32>,
    struck: Vec<u32>,
    found: Vec<u32>,
}

impl Queue {
    fn push(&mut self, time: f32, pair: Option<u32>, slots: [u32; 2]) {
        let bounces = self.bounces_of(slots);
        if pair.is_none() || bounces[0].max(bounces[1]) < MOST_BOUNCES {
            self.order.push(Reverse(u64::from(time.to_bits()) << 32 | self.events.len() as u64));
            self.events.push(Event { pair, slots, bounces });
        }
    }

    fn pop(&mut self) -> Option<(f32, Event)> {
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
pub struct Impacts<'a, 'b, const TURN: bool> {
    pub level: Level,
    pub graph: &'a mut Graph,
    pub slots: &'a mut Slots,
    pub settings: &'a Settings,
    pub pace: &'a Pace,
    pub queue: &'a mut Queue,
    pub report: &'a mut Report,
    pub recorder: Option<&'a mut Recorder<'b>>,
    /// When the sub-step begins.
    pub start: f64,
}

impl<const TURN: bool> Impacts<'_, '_, TURN> {
    /// Bounces the suspects that do meet, and whatever they then run into. It empties the list.
    pub fn resolve(&mut self, suspects: &mut Vec<u32>) {
        self.queue.bounces.resize(self.slots.solids.len(), 0);
        self.foresee(suspects, 0.0);
        let mut budget = 2 * MOST_BOUNCES as usize + BOUNCES_A_BODY * self.slots.natures.len();
        while let Some((time, Event { pair, slots, .. })) = self.queue.pop() {
            match pair {
                None => {
                    self.graph.refit(
                        slots[0],
                        time,
                        self.slots,
                        self.settings,
                        self.pace,
                        &mut self.queue.found,
                    );
                    suspects.extend(self.graph.pairs_of(slots[0]));
                }
                Some(pair) if budget > 0 && slots == self.graph.slots_of(pair) => {
                    budget -= 1;
                    self.bounce(pair, time);
                    self.follow_up(slots, time, suspects);
                }
                Some(_) => continue,
            }
            self.foresee(suspects, time);
        }
        self.queue.clear();
    }

    /// Counts a bounce against its bodies, and lists the pairs whose future it has changed.
    fn follow_up(&mut self, pair: [u32; 2], time: f32, suspects: &mut Vec<u32>) {
        let is_held = |slot| {
            !self.slots.is_free(slot)
                && self.slots.nature(slot).is_some_and(|body| body.motion == Motion::Held)
        };
        let cost = if pair.into_iter().any(is_held) { HELD_BOUNCE_COST } else { 1 };
        for slot in pair.into_iter().filter(|&slot| self.slots.is_free(slot)) {
            self.queue.bounces[slot as usize] += cost;
            self.queue.struck.push(slot);
            // Most struck bodies hit something else first, so new bounds wait until they are needed.
            let escape = self.slots.time_of_escape(slot, time, self.pace);
            if escape < self.pace.h {
                self.queue.push(escape, None, [slot; 2]);
            }
            suspects.extend(self.graph.pairs_of(slot));
        }
    }

    fn foresee(&mut self, suspects: &mut Vec<u32>, from: f32) {
        let (graph, queue) = (&*self.graph, &mut *self.queue);
        let forecaster =
            Forecaster { graph, slots: self.slots, arena: &self.settings.arena, pace: self.pace };
        let found = |pair, time| {
            queue.push(time, Some(pair), graph.slots_of(pair));
            if forecaster.slots.outgrow_cache() {
                for slot in graph.slots_of(pair) {
                    graph.prefetch_pairs(slot);
                    forecaster.slots.prefetch_room(slot);
                }
            }
        };
        dispatch!(self.level, simd => forecaster.find::<_, TURN>(simd, suspects, from, found));
        suspects.clear();
    }

    fn bounce(&mut self, pair: u32, time: f32) {
        let slots = self.graph.slots_of(pair);
        let flight = Flight::of(self.slots, slots, &self.settings.arena);
        let (manifold, before) = flight.at(time, TURN || self.slots.tilted);
        let mobility = self.slots.mobility(slots);
        let (batch, lane) = self.graph.lane_mut(pair);
        let Material { restitution, friction } = batch.material_of(lane);
        self.report.contacts += batch.touch(1 << lane);
        batch.bounced |= 1 << lane;

        // A blow on a whole face acts as one impulse at its centre of pressure.
        let mut levers = Levers::of(&manifold);
        let shift = match manifold.gaps.map(|gap| gap <= 2.0 * TOUCH) {
            [true, false] => -levers.span,
            [false, true] => levers.span,
            _ => {
                let closing = levers.opening::<TURN>(&before).map(|speed| -speed);
                let stop = levers.press::<TURN>(&mobility, closing, 0.0);
                if stop.total > 0.0 { levers.span * stop.skew / stop.total } else { 0.0 }
            }
        };
        (levers.normal_arms, levers.span) = (levers.normal_arms.map(|arm| arm - shift), 0.0);

        let closing = (-levers.opening::<TURN>(&before)[0]).max(0.0);
        let w = mobility.along::<TURN>(levers.normal_arms);
        let pressure = Pressure { total: (1.0 + restitution) * closing / w, skew: 0.0 };
        let pressed = mobility.apply::<TURN>(before, levers.impulse(pressure, 0.0));
        let rubbing = levers.rub::<TURN>(&mobility, &pressed, 0.0, friction * pressure.total);
        let impulse = levers.impulse(pressure, rubbing);
        let after = mobility.apply::<TURN>(before, impulse);

        let mean_sliding = 0.5 * (levers.sliding::<TURN>(&pressed) + levers.sliding::<TURN>(&after));
        self.report.impacts += 1;
        self.report.impact_loss += f64::from(0.5 * (1.0 - restitution) * closing * pressure.total);
        self.report.friction_loss -= f64::from(rubbing * mean_sliding);

        if let Some(recorder) = &mut self.recorder {
            let arm = flight.at(time, true).0.arms[1] + levers.normal.perp() * shift;
            let travel = (self.slots.velocity(slots[1]) + before.linear[1]) * (0.5 * time);
            let movements = |motion: Velocities<f32>| {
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
                normal: levers.normal.into(),
                closing_speed: closing.into(),
                restitution: restitution.into(),
                friction: friction.into(),
                inverse_mass: w.into(),
                normal_impulse: pressure.total.into(),
                friction_impulse: rubbing.into(),
                before: movements(before),
                after: movements(after),
            };
            recorder.note_impact(pair, slots, impact);
        }
        let change = mobility.apply::<TURN>(Velocities::REST, impulse);
        for (end, slot) in slots.into_iter().enumerate() {
            self.slots.strike(slot, time, change.linear[end], change.spin[end]);
        }
    }
}

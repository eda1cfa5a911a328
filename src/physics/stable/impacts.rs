//! Bounces, one at a time, each at the moment when it happens.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::graph::Graph;
use super::impulse::{Levers, Pressure, Velocities};
use super::manifold::{Manifold, SEAM, TOUCH};
use super::real::{Real, Vector};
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
/// Newton's method needs two tries for a face, and more for a ball that barely grazes another.
const MOST_TRIES: u32 = 24;

/// A bounce that will happen unless either body is struck first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Forecast {
    /// The bits of a time that is not negative, which sort as it does.
    time: u32,
    /// So that a blow passes down a row of touching bodies before any pair is struck twice.
    order: u32,
    pair: u32,
    slots: [u32; 2],
    bounces: [u32; 2],
}

/// Working space, empty between sub-steps.
#[derive(Default)]
pub struct Queue {
    forecasts: BinaryHeap<Reverse<Forecast>>,
    made: u32,
    /// By slot.
    bounces: Vec<u32>,
    struck: Vec<u32>,
    found: Vec<u32>,
}

/// The impacts of one sub-step.
pub struct Impacts<'a, 'b, const TURN: bool> {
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

/// A pair at some moment of the sub-step.
struct Moment {
    manifold: Manifold<f32>,
    motion: Velocities<f32>,
    offset: Vector<f32>,
}

impl<const TURN: bool> Impacts<'_, '_, TURN> {
    /// Bounces the suspects that do meet, and whatever they then run into.
    pub fn resolve(&mut self, suspects: &[u32]) {
        self.queue.bounces.resize(self.slots.solids.len(), 0);
        for &pair in suspects {
            self.forecast(pair, 0.0);
        }
        let mut budget = 2 * MOST_BOUNCES as usize + BOUNCES_A_BODY * self.slots.natures.len();
        let mut neighbours = Vec::new();
        while budget > 0
            && let Some(Reverse(next)) = self.queue.forecasts.pop()
        {
            if next.bounces != self.bounces(next.slots) || next.slots != self.graph.slots_of(next.pair) {
                continue;
            }
            budget -= 1;
            let time = f32::from_bits(next.time);
            self.bounce(next.pair, time);

            let held = |slot| self.slots.nature(slot).is_some_and(|body| body.motion == Motion::Held);
            let cost = if next.slots.into_iter().any(held) { HELD_BOUNCE_COST } else { 1 };
            let free = next.slots.map(|slot| self.slots.is_free(slot).then_some(slot));
            for slot in free.into_iter().flatten() {
                self.queue.bounces[slot as usize] += cost;
                self.queue.struck.push(slot);
                if self.slots.escapes(slot, time, self.pace) {
                    self.graph.refit(slot, time, self.slots, self.settings, self.pace, &mut self.queue.found);
                }
            }
            neighbours.clear();
            neighbours.extend(free.into_iter().flatten().flat_map(|slot| self.graph.pairs_of(slot)));
            for &pair in &neighbours {
                self.forecast(pair, time);
            }
        }
        self.queue.forecasts.clear();
        self.queue.made = 0;
        for slot in self.queue.struck.drain(..) {
            self.queue.bounces[slot as usize] = 0;
        }
    }

    fn bounces(&self, pair: [u32; 2]) -> [u32; 2] {
        pair.map(|slot| self.queue.bounces[slot as usize])
    }

    fn forecast(&mut self, pair: u32, from: f32) {
        let slots = self.graph.slots_of(pair);
        let bounces = self.bounces(slots);
        if bounces[0].max(bounces[1]) < MOST_BOUNCES
            && let Some(time) = self.time_of_impact(pair, from)
        {
            self.queue.made += 1;
            let order = self.queue.made;
            self.queue.forecasts.push(Reverse(Forecast {
                time: time.to_bits(),
                order,
                pair,
                slots,
                bounces,
            }));
        }
    }

    /// Newton's method on the gap. Between convex bodies that do not turn, the gap is a convex function
    /// of time, so the method cannot step past the first touch.
    fn time_of_impact(&self, pair: u32, from: f32) -> Option<f32> {
        let (slots, h) = (self.graph.slots_of(pair), self.pace.h);
        let gain = self.pace.gravity * h;
        let mut time = from;
        for _ in 0..MOST_TRIES {
            let Moment { manifold, motion, .. } = self.moment(slots, time);
            let opening = Levers::of(&manifold).opening::<TURN>(&motion);
            let mut wait = f32::INFINITY;
            for (gap, closing) in manifold.gaps.into_iter().zip(opening.map(|speed| -speed)) {
                if closing + gain <= self.pace.bounce_speed || gap > (closing + gain) * (h - time) + TOUCH {
                    continue;
                }
                if gap > TOUCH {
                    wait = wait.min(gap / closing.max(gain));
                } else if !manifold.faces_meet {
                    // Corner to corner: look again when they may have slid onto a face.
                    let relative = motion.linear[1] - motion.linear[0];
                    wait = wait.min(SEAM / relative.dot(relative).sqrt());
                } else if closing > self.bounce_speed(pair) {
                    return Some(time);
                }
            }
            if wait == f32::INFINITY || time >= h {
                return None;
            }
            time = (time + wait).min(h);
        }
        None
    }

    fn bounce_speed(&self, pair: u32) -> f32 {
        let (batch, lane) = self.graph.lane(pair);
        let loaded = Pace::loaded_bounce_speed(batch.restitution.0[lane]).only(batch.is_loaded(lane));
        loaded.max(self.pace.bounce_speed)
    }

    /// Follows both bodies along their parabolas.
    #[inline]
    fn moment(&self, pair @ [a, b]: [u32; 2], time: f32) -> Moment {
        let (outline, between) = self.slots.outline(pair, &self.settings.arena);
        let mut motion = self.slots.velocities(pair);
        let gained = pair.map(|slot| self.slots.acceleration(slot, self.pace) * time);
        let mean_velocity = motion.linear[1] - motion.linear[0] + (gained[1] - gained[0]) * 0.5;
        let offset = between + (self.slots.offset(b) - self.slots.offset(a) + mean_velocity * time);
        motion.linear = [motion.linear[0] + gained[0], motion.linear[1] + gained[1]];
        if !TURN && pair.iter().all(|&slot| self.slots.solids[slot as usize].upright) {
            return Moment { manifold: outline.meet_upright(offset), motion, offset };
        }
        Moment { manifold: self.slots.meet(pair, &outline, offset, time), motion, offset }
    }

    fn bounce(&mut self, pair: u32, time: f32) {
        let slots = self.graph.slots_of(pair);
        let Moment { manifold, motion: before, offset } = self.moment(slots, time);
        let mobility = self.slots.mobility(slots);
        let (batch, lane) = self.graph.lane_mut(pair);
        let (restitution, friction) = (batch.restitution.0[lane], batch.friction.0[lane]);
        self.report.contacts += batch.touch(1 << lane);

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
            let (outline, _) = self.slots.outline(slots, &self.settings.arena);
            let arm = self.slots.meet(slots, &outline, offset, time).arms[1] + levers.normal.perp() * shift;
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

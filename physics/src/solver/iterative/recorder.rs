//! Fills a [`Trace`] as a step runs. It changes nothing.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{
    bodies::SolverBodies, contact_batch::ContactBatch, graph::ConstraintGraph, pair_state::PairTrajectory,
    tiles::tile_of,
};
use crate::{
    Body, BodyId, StepSettings,
    simd::set_lanes,
    trace::{Contact, Impact, Iteration, Party, Trace},
};

pub struct TraceRecorder<'a> {
    trace: &'a mut Trace,
    /// The slots of the only bodies that are asked about.
    only: Option<BTreeSet<u32>>,
    /// By pair, its place in the trace's contacts. A pair's number can pass to another within a step.
    places: Vec<Option<u32>>,
    /// Beside each of the trace's contacts.
    sums: Vec<ContactSum>,
}

struct ContactSum {
    slots: [u32; 2],
    /// The sweeps' impulse on `b`, and its moment about the centre of `b`.
    impulse: DVec2,
    moment: f64,
    /// Whether an impact has given the contact its place, which is then better than where the step ends.
    placed: bool,
}

pub fn parties(slots: &SolverBodies, [a, b]: [u32; 2]) -> (Party, BodyId) {
    (slots.party(a), slots.def(b).expect("a side comes first in its pair").id)
}

impl<'a> TraceRecorder<'a> {
    pub fn new(trace: &'a mut Trace, slots: &SolverBodies) -> Self {
        trace.clear();
        let only = trace.only.as_ref().map(|ids| ids.iter().filter_map(|&id| slots.slot_of(id)).collect());
        Self { trace, only, places: Vec::new(), sums: Vec::new() }
    }

    fn entry(
        &mut self,
        pair: u32,
        slots: [u32; 2],
        (a, b): (Party, BodyId),
    ) -> (&mut Contact, &mut ContactSum) {
        if self.places.len() <= pair as usize {
            self.places.resize(pair as usize + 1, None);
        }
        let known = self.places[pair as usize].filter(|&place| self.sums[place as usize].slots == slots);
        let place = known.unwrap_or_else(|| {
            let (point, normal) = Default::default();
            let contact =
                Contact { a, b, point, normal, depth: 0.0, normal_impulse: 0.0, friction_impulse: 0.0 };
            self.trace.contacts.push(contact);
            self.sums.push(ContactSum { slots, impulse: DVec2::ZERO, moment: 0.0, placed: false });
            self.sums.len() as u32 - 1
        });
        self.places[pair as usize] = Some(place);
        (&mut self.trace.contacts[place as usize], &mut self.sums[place as usize])
    }

    pub fn record_impact(&mut self, pair: u32, slots: [u32; 2], impact: Impact) {
        if self.only.as_ref().is_some_and(|only| !slots.iter().any(|slot| only.contains(slot))) {
            return;
        }
        let (contact, sum) = self.entry(pair, slots, (impact.a, impact.b));
        (contact.point, contact.normal, sum.placed) = (impact.point, impact.normal, true);
        contact.normal_impulse += impact.normal_impulse;
        contact.friction_impulse += impact.friction_impulse;
        self.trace.impacts.push(impact);
    }

    pub fn record_sweep(&mut self, graph: &ConstraintGraph, tile: usize, slots: &SolverBodies) {
        let Some(only) = &self.only else {
            for batch in graph.colours(tile).flatten() {
                set_lanes(batch.touched).for_each(|lane| self.record_lane(batch, lane, slots));
            }
            return;
        };
        let pairs = only.iter().flat_map(|&slot| graph.pairs_of(slot).iter().copied());
        let in_tile = |&pair: &u32| graph.slots_of(pair).map(tile_of).into_iter().max() == Some(tile);
        for pair in pairs.filter(in_tile).collect::<BTreeSet<_>>() {
            let (batch, lane) = graph.lane(pair);
            if batch.touched >> lane & 1 == 1 {
                self.record_lane(batch, lane, slots);
            }
        }
    }

    fn record_lane(&mut self, batch: &ContactBatch, lane: usize, slots: &SolverBodies) {
        let pair = batch.slots_of(lane);
        let (contact, sum) = self.entry(batch.first_pair + lane as u32, pair, parties(slots, pair));
        let (impulse, normal) = (batch.impulse_of(lane), batch.normal.get(lane));
        contact.normal_impulse += f64::from(normal.dot(impulse.linear));
        contact.friction_impulse += f64::from(normal.cross(impulse.linear));
        sum.impulse += DVec2::from(impulse.linear);
        sum.moment += f64::from(impulse.moment[1]);
    }

    /// `bodies` are as the step found them.
    pub fn record_iteration(
        &mut self,
        slots: &SolverBodies,
        bodies: &[Body],
        settings: &StepSettings,
        error: f64,
    ) {
        if self.trace.keep_iterations {
            let mut bodies = bodies.to_vec();
            slots.write(&mut bodies, settings);
            self.trace.iterations.push(Iteration { bodies, error });
        }
    }

    /// Places the contacts where the step leaves them.
    pub fn finish(self, slots: &SolverBodies, settings: &StepSettings) {
        for (contact, sum) in self.trace.contacts.iter_mut().zip(&self.sums) {
            let (manifold, _) = PairTrajectory::of(slots, &sum.slots, &settings.arena).at(0.0, true);
            contact.depth = f64::from(-manifold.gap()).max(0.0);
            if sum.placed {
                continue;
            }
            let (normal, arm) = (DVec2::from(manifold.normal), DVec2::from(manifold.arms[1]));
            let (load, span) = (normal.dot(sum.impulse), f64::from(manifold.span));
            // The centre of pressure is where the impulse would have the moment that it had.
            let shift = match settings.rotation && load > 0.0 {
                true => ((arm.perp_dot(sum.impulse) - sum.moment) / load).min(span).max(-span),
                false => 0.0,
            };
            (contact.point, contact.normal) =
                (slots.position(sum.slots[1]) + arm + normal.perp() * shift, normal);
        }
    }
}

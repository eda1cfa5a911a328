//! Fills a [`Trace`] as a step runs. It changes nothing.

use glam::DVec2;

use super::{
    bodies::SolverBodies, body_table::BodyTable, pair_set::PairSet, pair_state::PairTrajectory,
    sub_step::SubStep, tiles::tile_of,
};
use crate::{
    Body, BodyId, StepSettings,
    simd::{LANES, set_lanes},
    trace::{Contact, Impact, Iteration, Party, Trace},
};

pub struct TraceRecorder<'a> {
    trace: &'a mut Trace,
    /// One for each set of pairs.
    pub logs: Vec<ContactLog>,
}

#[derive(Default)]
pub struct ContactLog {
    /// The slots of the only bodies that are asked about, in order.
    only: Option<Vec<u32>>,
    /// By pair, its place in `sums`. A pair's number can pass to another within a step.
    places: Vec<Option<u32>>,
    sums: Vec<ContactSum>,
    impacts: Vec<Impact>,
}

#[derive(Default)]
struct ContactSum {
    slots: [u32; 2],
    normal_impulse: f64,
    friction_impulse: f64,
    /// The sweeps' impulse on `b`, and its moment about the centre of `b`.
    impulse: DVec2,
    moment: f64,
    /// The point and normal of an impact, which are better than those where the step ends.
    place: Option<(DVec2, DVec2)>,
}

pub fn parties(table: &BodyTable, [a, b]: [u32; 2]) -> (Party, BodyId) {
    (table.party(a), table.id(b).expect("a side comes first in its pair"))
}

impl ContactLog {
    fn entry(&mut self, pair: u32, slots: [u32; 2]) -> &mut ContactSum {
        if self.places.len() <= pair as usize {
            self.places.resize(pair as usize + 1, None);
        }
        let known = self.places[pair as usize].filter(|&place| self.sums[place as usize].slots == slots);
        let place = known.unwrap_or_else(|| {
            self.sums.push(ContactSum { slots, ..ContactSum::default() });
            self.sums.len() as u32 - 1
        });
        self.places[pair as usize] = Some(place);
        &mut self.sums[place as usize]
    }

    pub fn wants(&self, slots: [u32; 2]) -> bool {
        self.only.as_ref().is_none_or(|only| slots.iter().any(|slot| only.binary_search(slot).is_ok()))
    }

    pub fn record_impact(&mut self, pair: u32, slots: [u32; 2], impact: Impact) {
        let sum = self.entry(pair, slots);
        sum.place = Some((impact.point, impact.normal));
        sum.normal_impulse += impact.normal_impulse;
        sum.friction_impulse += impact.friction_impulse;
        self.impacts.push(impact);
    }

    pub fn record_sweep(&mut self, set: &PairSet) {
        let Some(only) = &self.only else {
            for (first, batch) in (0..).step_by(LANES).zip(&set.batches) {
                set_lanes(batch.touched).for_each(|lane| self.record_pair(set, first + lane as u32));
            }
            return;
        };
        let mut pairs: Vec<_> = only.iter().flat_map(|&slot| set.pairs_of(slot)).copied().collect();
        pairs.retain(|&pair| set.batches[pair as usize / LANES].touched >> (pair as usize % LANES) & 1 == 1);
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().for_each(|pair| self.record_pair(set, pair));
    }

    fn record_pair(&mut self, set: &PairSet, pair: u32) {
        let sum = self.entry(pair, set.slots_of(pair));
        if let Some((jacobian, impulse)) = set.cache_of(pair).load {
            sum.normal_impulse += f64::from(impulse.normal.middle);
            sum.friction_impulse += f64::from(impulse.friction);
            sum.impulse += DVec2::from(jacobian.linear_part(impulse));
            sum.moment += f64::from(jacobian.moments(impulse)[1]);
        }
    }
}

impl<'a> TraceRecorder<'a> {
    pub fn new(trace: &'a mut Trace, table: &BodyTable) -> Self {
        trace.clear();
        let (tiles, ids) = (table.filled.len(), trace.only.as_ref());
        let mut only: Option<Vec<_>> =
            ids.map(|ids| ids.iter().filter_map(|&id| table.slot_of(id)).collect());
        only.iter_mut().for_each(|only| only.sort_unstable());
        let log = |set: usize| {
            let within = |only: &Vec<u32>| {
                only.iter().copied().filter(|&slot| set == tiles || set == tile_of(slot)).collect()
            };
            ContactLog { only: only.as_ref().map(within), ..ContactLog::default() }
        };
        Self { logs: (0..=tiles).map(log).collect(), trace }
    }

    /// `start` are the bodies as the step found them.
    pub fn record_iteration(
        &mut self,
        bodies: &SolverBodies,
        start: &[Body],
        settings: &StepSettings,
        error: f64,
    ) {
        if self.trace.keep_iterations {
            let mut now = start.to_vec();
            bodies.write(&bodies.table.slot_of_body, &mut now, settings);
            self.trace.iterations.push(Iteration { bodies: now, error });
        }
    }

    /// Places the contacts where the step leaves them.
    pub fn finish(self, bodies: &SolverBodies, settings: &StepSettings) {
        let sub_step = SubStep::new(settings);
        self.trace.impacts.extend(self.logs.iter().flat_map(|log| &log.impacts));
        self.trace.impacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        for sum in self.logs.iter().flat_map(|log| &log.sums) {
            let (manifold, _) = PairTrajectory::of(bodies, &sum.slots, &sub_step).at(0.0, true);
            let (point, normal) = sum.place.unwrap_or_else(|| {
                let (normal, arm) = (DVec2::from(manifold.normal), DVec2::from(manifold.arms[1]));
                let (load, span) = (normal.dot(sum.impulse), f64::from(manifold.span));
                // The centre of pressure is where the impulse would have the moment that it had.
                let shift = match settings.rotation && load > 0.0 {
                    true => ((arm.perp_dot(sum.impulse) - sum.moment) / load).min(span).max(-span),
                    false => 0.0,
                };
                (bodies.position(sum.slots[1]) + arm + normal.perp() * shift, normal)
            });
            let ((a, b), depth) = (parties(bodies.table, sum.slots), f64::from(-manifold.gap()).max(0.0));
            let ContactSum { normal_impulse, friction_impulse, .. } = *sum;
            self.trace.contacts.push(Contact {
                a,
                b,
                point,
                normal,
                depth,
                normal_impulse,
                friction_impulse,
            });
        }
    }
}

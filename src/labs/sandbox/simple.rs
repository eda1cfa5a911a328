//! The `simple` solver: the short algorithm that a student can follow by hand, flaws included.
//!
//! Every body moves. Then each sweep goes over all contacts from the bottom up, measures the overlap afresh,
//! pushes the pair apart and applies an impulse. Nothing is remembered from step to step, so support has to
//! climb a stack anew each time, and a tall one sinks.

use glam::DVec2;

use super::{constants::SandboxConstants, formulas, selection::ContactFilter, state::resisting_mass};
use crate::{
    formula::Probe,
    geometry::{Circle, Overlap, Rect, contact},
    physics::{
        Body, BodyType, PairMaterial, Shape, Side,
        collision::{Aabb, overlapping_pairs},
        trace::{Contact, Impact, Iteration, Movement, Party, Report, Trace},
    },
    schema::DT,
};

/// Pairs are tested if they are this close, plus the furthest that a body has just moved, since a push can be as
/// long as that. They are looked for again once a sweep has used up half of the room.
const LEAST_MARGIN: f64 = 0.03;
/// Bodies overlap more than this many others each only in a heap that was born in one place, or that has no room.
const MOST_OVERLAPS: usize = 16;

/// The followed contacts as they were just before they were resolved, so that the same lines can be run again
/// for the probe, outside the hot loop.
#[derive(Default)]
pub struct ContactReplay {
    /// The pair that got the hardest impulse, and that impulse.
    pub pair: Option<(f64, [Body; 2])>,
    pub side: Option<(Side, Body)>,
}

/// One step's work.
struct SimpleStep<'a> {
    k: &'a SandboxConstants,
    bodies: &'a mut [Body],
    /// Every pair that has been near during the step, in the order of a sweep.
    pairs: Vec<SweptPair>,
    margin: f64,
    /// Where each body was when `pairs` was found.
    anchors: Vec<DVec2>,
    /// For each body, its impulses from each side that it has touched.
    sides: Vec<[Option<DVec2>; 4]>,
    report: Report,
    filter: ContactFilter,
    replay: ContactReplay,
    /// The bounces, if a trace is wanted.
    impacts: Option<Vec<Impact>>,
}

#[derive(Clone, Copy)]
struct SweptPair {
    indices: [usize; 2],
    /// The last overlap, and the sum of the impulses as (normal, friction).
    touched: Option<(Overlap, DVec2)>,
}

pub fn step(
    k: &SandboxConstants,
    bodies: &mut [Body],
    filter: ContactFilter,
    mut trace: Option<&mut Trace>,
) -> (Report, ContactReplay) {
    bodies.iter_mut().for_each(|body| travel(Probe::OFF, k, body));
    let margin = LEAST_MARGIN
        + DT * bodies.iter().map(|body| body.velocity.abs().max_element()).fold(0.0, f64::max) / 2.0;
    let sides = vec![[None; 4]; bodies.len()];
    let mut step = SimpleStep {
        k,
        bodies,
        pairs: Vec::new(),
        margin,
        anchors: Vec::new(),
        sides,
        report: Report::default(),
        filter,
        impacts: trace.is_some().then(Vec::new),
        replay: ContactReplay::default(),
    };
    let mut bottom_first: Vec<usize> = (0..step.bodies.len()).collect();
    bottom_first.sort_by(|&a, &b| step.bodies[a].bottom().total_cmp(&step.bodies[b].bottom()));
    let mut ranks = vec![0; bottom_first.len()];
    bottom_first.iter().enumerate().for_each(|(rank, &index)| ranks[index] = rank);

    step.keep_inside();
    for _ in 0..k.solver_iterations {
        step.refresh_pairs(&ranks);
        step.sweep();
        step.keep_inside();
        if let Some(trace) = trace.as_mut().filter(|trace| trace.keep_iterations) {
            trace.iterations.push(Iteration { bodies: step.bodies.to_vec(), error: step.deepest_overlap() });
        }
    }
    step.finish(trace)
}

/// Gravity, the speed limit and the move.
pub fn travel(probe: Probe, k: &SandboxConstants, body: &mut Body) {
    if body.body_type == BodyType::Dynamic {
        body.velocity.y = formulas::fall(probe, k, body.velocity);
        if k.gravity == 0.0 {
            body.velocity = formulas::damped(probe, k, body.velocity);
        }
    }
    body.velocity = formulas::capped(probe, k, body.velocity);
    body.position = formulas::next_position(probe, body.position, body.velocity);
}

pub fn replay_pair(probe: Probe, k: &SandboxConstants, [mut a, mut b]: [Body; 2]) -> Option<Impact> {
    resolve(probe, k, &mut a, &mut b, &mut Report::default()).map(|(_, impact)| impact)
}

pub fn replay_side(probe: Probe, k: &SandboxConstants, side: Side, mut body: Body) {
    meet_side(probe, k, side, &mut body, &mut Report::default());
    if side == Side::Floor {
        formulas::floor_drag(probe, k, body.velocity);
    }
}

impl SimpleStep<'_> {
    fn refresh_pairs(&mut self, ranks: &[usize]) {
        let strayed = |(body, anchor): (&Body, &DVec2)| {
            (body.position - *anchor).abs().max_element() > self.margin / 2.0
        };
        if !self.anchors.is_empty() && !self.bodies.iter().zip(&self.anchors).any(strayed) {
            return;
        }
        self.anchors = self.bodies.iter().map(|body| body.position).collect();
        self.pairs.retain(|pair| pair.touched.is_some());
        let is_ball = |index: usize| matches!(self.bodies[index].shape, Shape::Ball { .. });
        let aabbs: Vec<_> = self
            .bodies
            .iter()
            .map(|it| Aabb::around(it.position, it.shape.half_size() + self.margin))
            .collect();
        let mut near = overlapping_pairs(&aabbs);
        if let Some(sample) = self.heap_sample(&near) {
            // Each sweep takes another sample, and together they would be as long a list again.
            self.pairs.clear();
            near = sample;
        }
        for pair in near {
            let mut indices = pair.map(|index| index as usize);
            // The box is a, and otherwise the lower body.
            indices.sort_by_key(|&index| (is_ball(index), ranks[index]));
            self.pairs.push(SweptPair { indices, touched: None });
        }
        // Stable, so that of a pair that is listed twice the one with a history stays.
        self.pairs.sort_by_key(|&SweptPair { indices: [a, b], .. }| {
            (ranks[a].min(ranks[b]), ranks[a].max(ranks[b]))
        });
        self.pairs.dedup_by_key(|pair| pair.indices);
    }

    /// An even share of the pairs that overlap, if there are too many to sweep them all.
    fn heap_sample(&self, near: &[[u32; 2]]) -> Option<Vec<[u32; 2]>> {
        let most = MOST_OVERLAPS * self.bodies.len() / 2;
        if near.len() <= most {
            return None;
        }
        let aabbs: Vec<_> =
            self.bodies.iter().map(|it| Aabb::around(it.position, it.shape.half_size())).collect();
        let mut overlapping = near.to_vec();
        overlapping.retain(|&[a, b]| aabbs[a as usize].overlaps(&aabbs[b as usize]));
        let stride = overlapping.len().div_ceil(most);
        (stride > 1).then(|| overlapping.into_iter().step_by(stride).collect())
    }

    fn sweep(&mut self) {
        for pair in &mut self.pairs {
            let [a, b] = self.bodies.get_disjoint_mut(pair.indices).expect("a pair is two bodies");
            let before = self.filter.accepts(Party::Body(a.id), b.id).then(|| [a.clone(), b.clone()]);
            let Some((overlap, impact)) = resolve(Probe::OFF, self.k, a, b, &mut self.report) else {
                continue;
            };
            let impulse = DVec2::new(impact.normal_impulse, impact.friction_impulse);
            pair.touched = Some((overlap, pair.touched.map_or(impulse, |(_, sum)| sum + impulse)));
            if impact.closing_speed > self.k.bounce_threshold {
                self.report.impacts += 1;
                self.impacts.iter_mut().for_each(|impacts| impacts.push(impact));
            }
            let is_hardest = self.replay.pair.as_ref().is_none_or(|(hardest, _)| impulse.x > *hardest);
            if let Some(before) = before.filter(|_| is_hardest) {
                self.replay.pair = Some((impulse.x, before));
            }
        }
    }

    fn keep_inside(&mut self) {
        let (k, arena) = (self.k, self.k.arena());
        for (body, sides) in self.bodies.iter_mut().zip(&mut self.sides) {
            for &side in arena.sides() {
                if body.body_type == BodyType::Static || side_depth(k, side, body) < 0.0 {
                    continue;
                }
                let is_hardest =
                    |(other, kept): &(Side, Body)| approach(k, *other, kept) < approach(k, side, body);
                if self.filter.accepts(Party::Side(side), body.id)
                    && self.replay.side.as_ref().is_none_or(is_hardest)
                {
                    self.replay.side = Some((side, body.clone()));
                }
                let impact = meet_side(Probe::OFF, k, side, body, &mut self.report);
                sides[side as usize].get_or_insert_default().x += impact.map_or(0.0, |it| it.normal_impulse);
                if let Some(impact) = impact.filter(|impact| impact.closing_speed > k.floor_threshold) {
                    self.report.impacts += 1;
                    self.impacts.iter_mut().for_each(|impacts| impacts.push(impact));
                }
            }
        }
    }

    fn deepest_overlap(&self) -> f64 {
        let movable = self.pairs.iter().map(|pair| pair.indices.map(|index| &self.bodies[index]));
        let movable = movable.filter(|[a, b]| a.inverse_mass() + b.inverse_mass() > 0.0);
        movable
            .filter_map(|[a, b]| overlap(Probe::OFF, a, b))
            .fold(0.0, |deepest, overlap| overlap.depth.max(deepest))
    }

    fn finish(mut self, mut trace: Option<&mut Trace>) -> (Report, ContactReplay) {
        self.report.max_penetration = self.deepest_overlap();
        let mut touch =
            |a: Party, b: &Body, Overlap { normal, depth }: Overlap, point: DVec2, impulse: DVec2| {
                self.report.contacts += 1;
                let contact = Contact {
                    a,
                    b: b.id,
                    point,
                    normal,
                    depth,
                    normal_impulse: impulse.x,
                    friction_impulse: impulse.y,
                };
                trace.iter_mut().for_each(|trace| trace.contacts.push(contact));
            };
        let mut dragged = 0.0;
        for (body, sides) in self.bodies.iter_mut().zip(&mut self.sides) {
            if let Some(impulse) =
                sides[Side::Floor as usize].as_mut().filter(|_| body.body_type == BodyType::Dynamic)
            {
                let slowed = formulas::floor_drag(Probe::OFF, self.k, body.velocity);
                dragged += 0.5 * body.mass * (body.velocity.x.powi(2) - slowed.powi(2));
                impulse.y = body.mass * (body.velocity.x - slowed);
                body.velocity.x = slowed;
            }
            for &side in self.k.arena().sides() {
                let Some(impulse) = sides[side as usize] else { continue };
                let (normal, _) = self.k.arena().plane(side);
                touch(
                    Party::Side(side),
                    body,
                    Overlap { normal, depth: 0.0 },
                    body.position - normal * body.half_extents(),
                    impulse,
                );
            }
        }
        for pair in &self.pairs {
            let (Some((overlap, impulse)), [a, b]) =
                (pair.touched, pair.indices.map(|index| &self.bodies[index]))
            else {
                continue;
            };
            touch(Party::Body(a.id), b, overlap, meeting_point(a, b, overlap.normal), impulse);
        }
        self.report.friction_loss += dragged;
        if let Some((trace, impacts)) = trace.zip(self.impacts) {
            trace.impacts = impacts;
        }
        (self.report, self.replay)
    }
}

#[inline]
fn overlap(probe: Probe, a: &Body, b: &Body) -> Option<Overlap> {
    let rect = |body: &Body| Rect { centre: body.position, half_size: body.shape.half_size() };
    let circle = |body: &Body| Circle { centre: body.position, radius: body.shape.half_size().x };
    match (a.shape, b.shape) {
        (Shape::Ball { .. }, Shape::Ball { .. }) => contact::circle_circle(probe, circle(a), circle(b)),
        (_, Shape::Ball { .. }) => contact::rect_circle(probe, rect(a), circle(b)),
        _ => contact::rect_rect(probe, rect(a), rect(b)),
    }
}

fn meeting_point(a: &Body, b: &Body, normal: DVec2) -> DVec2 {
    let (reach_a, reach_b) = (a.shape.half_size(), b.shape.half_size());
    match b.shape {
        Shape::Ball { radius, .. } => b.position - normal * radius,
        _ => {
            ((a.position - reach_a).max(b.position - reach_b)
                + (a.position + reach_a).min(b.position + reach_b))
                / 2.0
        }
    }
}

/// Push, bounce and friction for one pair.
#[inline]
fn resolve(
    probe: Probe,
    k: &SandboxConstants,
    a: &mut Body,
    b: &mut Body,
    report: &mut Report,
) -> Option<(Overlap, Impact)> {
    let overlap = overlap(probe, a, b)?;
    let [mass_a, mass_b] = [&*a, &*b].map(resisting_mass);
    let w = formulas::inverse_mass(probe, mass_a, mass_b);
    if w == 0.0 {
        return None;
    }
    let normal = overlap.normal;
    let push = formulas::push(probe, k, overlap.depth, w);
    a.position -= normal * (push / mass_a);
    b.position += normal * (push / mass_b);

    let normal_speed = formulas::normal_speed(probe, a.velocity, b.velocity, normal);
    let mut impact = before_impulse(Party::Body(a.id), a.velocity, b, meeting_point(a, b, normal), normal, w);
    if normal_speed > 0.0 {
        return Some((overlap, impact));
    }
    let PairMaterial { restitution, friction, .. } =
        PairMaterial::mixed([a.material, b.material], &k.settings());
    let bounce = formulas::bounce(probe, k, restitution, normal_speed);
    let impulse = formulas::impulse(probe, bounce, normal_speed, w);
    a.velocity = formulas::velocity_after(Probe::OFF, a.velocity, -impulse, mass_a, normal);
    b.velocity = formulas::velocity_after(probe, b.velocity, impulse, mass_b, normal);

    let tangent = normal.perp();
    let sliding_speed = (b.velocity - a.velocity).dot(tangent);

    let grip = formulas::friction_impulse(probe, sliding_speed, w, friction, impulse);
    a.velocity = formulas::velocity_after(Probe::OFF, a.velocity, -grip, mass_a, tangent);
    b.velocity = formulas::velocity_after(Probe::OFF, b.velocity, grip, mass_b, tangent);

    // An impulse takes its size times the mean of the speeds before and after.
    report.impact_loss -= impulse * (normal_speed + impulse * w / 2.0);
    report.friction_loss -= grip * (sliding_speed + grip * w / 2.0);
    (impact.after[0].velocity, impact.after[1].velocity) = (a.velocity, b.velocity);
    Some((
        overlap,
        Impact { restitution: bounce, friction, normal_impulse: impulse, friction_impulse: grip, ..impact },
    ))
}

/// A contact before any impulse.
fn before_impulse(
    a: Party,
    velocity_a: DVec2,
    b: &Body,
    point: DVec2,
    normal: DVec2,
    inverse_mass: f64,
) -> Impact {
    let before = [velocity_a, b.velocity].map(|velocity| Movement { velocity, spin: 0.0 });
    let closing_speed = (velocity_a - b.velocity).dot(normal);
    let [restitution, friction, normal_impulse, friction_impulse] = [0.0; 4];
    Impact {
        a,
        b: b.id,
        time: 0.0,
        point,
        normal,
        closing_speed,
        restitution,
        friction,
        inverse_mass,
        normal_impulse,
        friction_impulse,
        is_isolated: true,
        before,
        after: before,
    }
}

fn side_depth(k: &SandboxConstants, side: Side, body: &Body) -> f64 {
    let (normal, offset) = k.arena().plane(side);
    offset + body.shape.half_size().dot(normal.abs()) - normal.dot(body.position)
}

fn approach(k: &SandboxConstants, side: Side, body: &Body) -> f64 {
    -body.velocity.dot(k.arena().plane(side).0)
}

/// Puts a body that touches a side back on it, and bounces or stops it.
fn meet_side(
    probe: Probe,
    k: &SandboxConstants,
    side: Side,
    body: &mut Body,
    report: &mut Report,
) -> Option<Impact> {
    let (normal, _) = k.arena().plane(side);
    body.position += normal * side_depth(k, side, body);
    let approach = approach(k, side, body);
    if approach <= 0.0 || body.body_type == BodyType::Kinematic {
        return None;
    }
    let point = body.position - normal * body.half_extents();
    let mut impact = before_impulse(Party::Side(side), DVec2::ZERO, body, point, normal, body.inverse_mass());
    let bounce =
        if matches!(body.shape, Shape::Ball { .. }) { k.floor_bounce_ball } else { k.floor_bounce_brick };
    let rebound = formulas::rebound(probe, k, approach, bounce);
    body.velocity += normal * (approach + rebound);
    report.impact_loss += 0.5 * body.mass * (approach.powi(2) - rebound.powi(2));
    impact.after[1].velocity = body.velocity;
    Some(Impact {
        restitution: rebound / approach,
        normal_impulse: body.mass * (approach + rebound),
        ..impact
    })
}

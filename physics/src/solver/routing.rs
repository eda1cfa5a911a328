//! Decides which islands the rigid solver takes, by counted work and never by the clock.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3};

use super::{
    direct::Budget,
    island::{Island, find_islands},
    rigid::{self, IslandResult},
};
use crate::{Body, BodyId, BodyType, Joint, Pose, StepSettings, World, collision::Aabb, trace::Trace};

/// In a scene of more bodies than this, only those with joints can be rigid, so that a pile pays nothing.
const SMALL_SCENE: usize = 300;
/// An island with more pairs than this is a pile.
const MAX_PAIRS: usize = 64;
/// For all of a step's islands together, at the default 10 iterations: a few milliseconds.
const STEP_BUDGET: usize = 300_000;
/// Bodies that went to the iterative solver are tried again after this many steps.
const REVIEW_STEPS: u32 = 60;

/// Which bodies were rigid in the last step.
#[derive(Clone, Default)]
pub struct Router {
    rigid: Vec<BodyId>,
    dynamic_count: usize,
    steps_to_review: u32,
}

fn is_dynamic(body: &Body) -> bool {
    body.body_type == BodyType::Dynamic
}

/// The bodies that may be rigid at all, by ascending id.
fn eligible(world: &World) -> Vec<BodyId> {
    if world.bodies.len() <= SMALL_SCENE {
        return world.bodies.iter().filter(|body| is_dynamic(body)).map(|body| body.id).collect();
    }
    let jointed: BTreeSet<_> = world.joints.iter().flat_map(Joint::bodies).flatten().collect();
    let dynamic = jointed.into_iter().filter(|&id| world.body(id).is_some_and(is_dynamic));
    Some(dynamic.collect::<Vec<_>>()).filter(|ids| ids.len() <= SMALL_SCENE).unwrap_or_default()
}

/// The islands of the bodies in `reaches`, each of which stays within so many metres of where it is. Any other
/// body that is not static stays within `others`.
fn islands_of(
    world: &World,
    settings: &StepSettings,
    reaches: &BTreeMap<BodyId, f64>,
    others: f64,
) -> Vec<Island> {
    let own = reaches.iter().filter_map(|(&id, &reach)| Some(world.body(id)?.aabb().grown(reach)));
    let own: Vec<_> = own.collect();
    let Some(all) = own.iter().copied().reduce(Aabb::union) else { return Vec::new() };
    let mut listed = reaches.keys().zip(&own).peekable();
    let (mut members, mut aabbs) = (Vec::new(), Vec::new());
    for (index, body) in world.bodies.iter().enumerate() {
        let aabb = listed.next_if(|&(&id, _)| id == body.id).map(|(_, &aabb)| aabb).or_else(|| {
            let reach = if body.body_type == BodyType::Static { 0.0 } else { others };
            // Most bodies of a pile are far away however they are turned, which needs no trigonometry to see.
            let loose =
                Aabb::around(body.position, DVec2::splat(body.shape.half_size().element_sum() + reach));
            let aabb = loose.overlaps(&all).then(|| body.aabb().grown(reach))?;
            own.iter().any(|it| it.overlaps(&aabb)).then_some(aabb)
        });
        members.extend(aabb.map(|_| index));
        aabbs.extend(aabb);
    }
    find_islands(world, settings, &members, &aabbs)
}

fn outline_speed(body: &Body) -> f64 {
    body.velocity.abs().element_sum() + body.spin.abs() * body.shape.turning_radius()
}

impl Router {
    /// Solves the islands that are small enough and fit their share of the budget.
    pub fn solve(
        &mut self,
        world: &World,
        settings: &StepSettings,
        request: Option<&Trace>,
    ) -> Vec<IslandResult> {
        if !settings.rigid || world.bodies.len() > SMALL_SCENE && world.joints.is_empty() {
            *self = Self::default();
            return Vec::new();
        }
        let dynamic_count = world.bodies.iter().filter(|body| is_dynamic(body)).count();
        if self.steps_to_review == 0 || dynamic_count != self.dynamic_count {
            *self = Self { rigid: eligible(world), dynamic_count, steps_to_review: REVIEW_STEPS };
        }
        self.steps_to_review -= 1;
        let results =
            if self.rigid.is_empty() { Vec::new() } else { self.solve_islands(world, settings, request) };
        self.rigid = results.iter().flat_map(|it| &it.bodies).map(|&(id, ..)| id).collect();
        self.rigid.sort_unstable();
        results
    }

    /// After [`Self::solve`].
    pub fn is_rigid(&self, id: BodyId) -> bool {
        self.rigid.binary_search(&id).is_ok()
    }

    /// How far a body will go is only a guess, since it may be hit. Where one goes further, the islands are found
    /// again, and those that have changed are solved again.
    fn solve_islands(
        &self,
        world: &World,
        settings: &StepSettings,
        request: Option<&Trace>,
    ) -> Vec<IslandResult> {
        let reach = |speed: f64| (1.2 * speed + (settings.gravity + 10.0) * settings.dt) * settings.dt;
        let candidates = self.rigid.iter().filter_map(|&id| world.body(id)).filter(|body| is_dynamic(body));
        let mut reaches: BTreeMap<_, _> =
            candidates.map(|body| (body.id, reach(outline_speed(body)))).collect();
        let budget = STEP_BUDGET * settings.iterations.max(10) as usize / 10 / reaches.len().max(1);
        let mut solved = BTreeMap::<BodyId, (Island, IslandResult)>::new();
        loop {
            // An impact can send a body off at twice the speed of the fastest.
            let others = world.bodies.iter().filter(|body| !reaches.contains_key(&body.id));
            let others = reach(2.0 * others.map(outline_speed).fold(0.0, f64::max));
            let (mut earlier, mut is_settled) = (std::mem::take(&mut solved), true);
            for island in islands_of(world, settings, &reaches, others) {
                let is_candidate = island.pairs.len() <= MAX_PAIRS
                    && island.bodies.iter().all(|id| reaches.contains_key(id))
                    && (settings.attraction == 0.0 || island.bodies.len() == self.dynamic_count);
                let known = earlier.remove(&island.bodies[0]).filter(|(known, _)| *known == island);
                let share = Budget(budget * island.bodies.len());
                let solve = || rigid::step_island(world, &island, settings, share, request).ok();
                let Some(result) =
                    is_candidate.then(|| known.map(|(_, result)| result).or_else(solve)).flatten()
                else {
                    island.bodies.iter().for_each(|id| is_settled &= reaches.remove(id).is_none());
                    continue;
                };
                for (&(id, ..), &travel) in result.bodies.iter().zip(&result.travel) {
                    if travel > reaches[&id] {
                        reaches.insert(id, 1.2 * travel);
                        is_settled = false;
                    }
                }
                solved.insert(island.bodies[0], (island, result));
            }
            if is_settled {
                return solved.into_values().map(|(_, result)| result).collect();
            }
        }
    }
}

/// Before the first step: moves bodies onto their joints and, for the rigid solver, out of each other, so that the
/// run does not have to. Where there is no room, they stay as they are.
pub fn settle(world: &mut World, settings: &StepSettings) {
    const MAX_PASSES: usize = 200;
    /// Far enough to be quick, and near enough that contacts are still found.
    const STRIDE: f64 = 0.02;
    let ids = eligible(world);
    for _ in 0..MAX_PASSES {
        let stride = world.joints.iter().map(|joint| 0.25 * world.joint_error(joint)).fold(STRIDE, f64::max);
        let (reaches, mut moved) = (ids.iter().map(|&id| (id, STRIDE)).collect(), Vec::new());
        for mut island in islands_of(world, settings, &reaches, 0.0) {
            if !settings.rigid || island.pairs.len() > MAX_PAIRS {
                island.pairs.clear();
            }
            moved.extend(
                rigid::separate(world, &island, settings, Budget(STEP_BUDGET), stride).into_iter().flatten(),
            );
        }
        if moved.is_empty() {
            return;
        }
        place(world, &moved);
        world.follow_joints();
    }
}

/// Gives bodies these poses and velocities.
pub fn place(world: &mut World, states: &[(BodyId, Pose, DVec3)]) {
    for &(id, pose, velocity) in states {
        let index = world.index(id).expect("an island's bodies exist");
        let body = &mut world.bodies[index];
        (body.position, body.angle, body.velocity, body.spin) =
            (pose.position, pose.angle, velocity.truncate(), velocity.z);
    }
}

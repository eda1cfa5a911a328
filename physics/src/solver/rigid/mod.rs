//! The `rigid` solver: one small island, solved to convergence in double precision.
//!
//! A sub-step of length h is the leapfrog with constraints, which is known as RATTLE:
//!
//! ```text
//! kick    v += (F(x) / m) h/2 + impulses     such that the drift ends with no gap violated
//! drift   x += v h
//! kick    v += (F(x) / m) h/2 + impulses     such that no closed gap is closing
//! ```
//!
//! It is symplectic, so the energy of a pendulum or an orbit does not drift. A sub-step is cut short at an impact,
//! which is then solved at that instant with every contact and joint that it involves.
//!
//! Nothing is kept from step to step, so the result depends on the bodies alone.

mod contacts;
mod events;
mod forces;
mod impacts;
mod overlap;
mod rattle;
mod state;

use glam::{DVec2, DVec3};

use self::state::RigidIsland;
pub use self::{overlap::separate, state::IslandResult};
use super::{
    direct::{Budget, Unsolved},
    island::Island,
    multibody::MAX_SUB_STEPS,
};
use crate::{StepSettings, World, trace::Trace};

/// How fast overlapping bodies are eased apart, in m/s. They keep none of that speed.
const EASING_SPEED: f64 = 0.1;
/// The most radians that a body with corners turns in a sub-step, near something that it could hit.
const MAX_TURN: f64 = 0.2;
/// A spring gets the sub-steps that make its period exact, up to this many times the usual number.
const MAX_REFINEMENT: f64 = 16.0;

/// Solves an island over one step. `request` is a trace that says what to record.
pub fn step_island(
    world: &World,
    island: &Island,
    settings: &StepSettings,
    budget: Budget,
    request: Option<&Trace>,
) -> Result<IslandResult, Unsolved> {
    let is_forced = world.forces.iter().any(|force| force.on.is_none_or(|id| id == island.bodies[0]));
    if island.bodies.len() == 1
        && island.links(world).next().is_none()
        && !is_forced
        && settings.attraction == 0.0
    {
        return Ok(free_flight(world, island, settings, request));
    }
    let mut island = RigidIsland::new(world, island, settings, budget, request);
    island.push_out_overlaps(EASING_SPEED * settings.dt)?;
    island.solve_forces();
    let is_at_rest = island.is_at_rest();
    let at_start = is_at_rest || request.is_some_and(|request| request.forces_at_start);
    if at_start {
        island.record_forces();
    }
    if is_at_rest {
        island.system.velocities.fill(DVec3::ZERO);
    } else if island.is_a_joint_jerked() {
        island.resolve_impacts()?;
    }
    let nominal = settings.dt / f64::from(settings.iterations);
    for iteration in 1..=settings.iterations {
        let end = f64::from(iteration) * nominal;
        while !is_at_rest && end - island.time > 1e-9 * nominal {
            let (left, longest) = (end - island.time, longest_sub_step(&island, nominal)?);
            island.sub_step(left / (left / longest).ceil().max(1.0))?;
        }
        if request.is_some_and(|request| request.keep_iterations) {
            island.result.iterations.push(island.states());
        }
    }
    // The iterative solver will come upon it too, and say so.
    if island.system.undefined.is_some() {
        return Err(Unsolved);
    }
    island.count_contacts();
    if !at_start && request.is_some() {
        // Looking must change neither the report nor what fits in the budget.
        island.system.constraints.budget = Budget(usize::MAX);
        island.solve_forces();
        island.record_forces();
    }
    Ok(island.finish())
}

fn longest_sub_step(island: &RigidIsland, nominal: f64) -> Result<f64, Unsolved> {
    let system = &island.system;
    let scale = system.time_scale();
    let cornered =
        system.bodies.iter().zip(&system.velocities).filter(|(body, _)| body.shape.turning_radius() > 0.0);
    let spin = cornered.map(|(_, velocity)| velocity.z.abs()).fold(0.0, f64::max);
    let longest = scale.stable.min(MAX_TURN / spin).min(scale.accurate.max(nominal / MAX_REFINEMENT));
    if longest >= system.settings.dt / f64::from(MAX_SUB_STEPS) || longest >= nominal / MAX_REFINEMENT {
        Ok(longest)
    } else {
        Err(Unsolved)
    }
}

/// A body that nothing but gravity acts on follows its parabola.
fn free_flight(
    world: &World,
    island: &Island,
    settings: &StepSettings,
    request: Option<&Trace>,
) -> IslandResult {
    let body = world.body(island.bodies[0]).expect("an island's bodies exist");
    let (start, fall) = (body.starting_velocity(settings), DVec3::NEG_Y * settings.gravity);
    let at = |time: f64| {
        vec![(body.id, body.pose().moved((start + fall * (time / 2.0)) * time), start + fall * time)]
    };
    let mut result = IslandResult { bodies: at(settings.dt), ..IslandResult::default() };
    if let Some(request) = request {
        let times =
            (1..=settings.iterations).map(|it| settings.dt * f64::from(it) / f64::from(settings.iterations));
        result.iterations.extend(times.filter(|_| request.keep_iterations).map(at));
        result.trace.accelerations.push((body.id, DVec2::NEG_Y * settings.gravity));
    }
    result
}

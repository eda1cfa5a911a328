//! Advances a world by one step: its small islands by the rigid solver, and the rest by the iterative one.

mod constraints;
mod direct;
mod halt;
mod island;
mod iterative;
mod multibody;
mod rigid;
mod routing;
mod threads;

use fearless_simd::Level;

pub use self::{halt::Halt, routing::settle};
use self::{
    iterative::IterativeSolver,
    rigid::IslandResult,
    routing::{Router, place},
};
use super::{
    BodyType, StepSettings, World,
    forces::attraction,
    trace::{Iteration, Report, Trace},
};

/// What a step runs on. Every choice gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Processor {
    /// The instruction set.
    pub level: Level,
    /// The most that a large scene uses. `None` is as many as rayon's global pool has.
    pub threads: Option<usize>,
}

impl Default for Processor {
    fn default() -> Self {
        Self { level: Level::new(), threads: None }
    }
}

/// What is remembered between steps. The world is the truth: any change to it or to the settings is noticed.
/// A clone continues bit for bit the same.
#[derive(Clone, Default)]
pub struct Solver {
    router: Router,
    iterative: IterativeSolver,
}

impl Solver {
    /// Advances by `settings.dt`. After an error the world is as it was.
    pub fn step(
        &mut self,
        world: &mut World,
        settings: &StepSettings,
        trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        self.step_with(Processor::default(), world, settings, trace)
    }

    /// As [`Self::step`], on a chosen processor.
    pub fn step_with(
        &mut self,
        processor: Processor,
        world: &mut World,
        settings: &StepSettings,
        mut trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        if settings.attraction != 0.0 && world.bodies.len() > attraction::MAX_BODIES {
            return Err(Halt::TooManyAttracting { limit: attraction::MAX_BODIES });
        }
        trace.as_deref_mut().map(Trace::clear);
        let islands = self.router.solve(world, settings, trace.as_deref());
        let mut report = if islands.is_empty() {
            self.iterative.step(processor, world, settings, trace.as_deref_mut())?
        } else {
            self.step_the_rest(processor, world, settings, trace.as_deref_mut())?
        };
        for island in &islands {
            place(world, &island.bodies);
            report.add(&Report { rigid_bodies: island.bodies.len() as u32, ..island.report });
        }
        world.follow_joints();
        if let Some(trace) = trace.filter(|_| !islands.is_empty()) {
            add_to_trace(trace, world, settings, islands);
        }
        Ok(report)
    }

    /// The rough size of a clone on the heap.
    pub fn bytes(&self) -> usize {
        self.iterative.bytes()
    }

    /// Gives the iterative solver a world without the rigid bodies.
    fn step_the_rest(
        &mut self,
        processor: Processor,
        world: &mut World,
        settings: &StepSettings,
        trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        let others = || world.bodies.iter().filter(|body| !self.router.is_rigid(body.id));
        if others().all(|body| body.body_type == BodyType::Static) {
            self.iterative = IterativeSolver::default();
            return Ok(Report::default());
        }
        let mut rest = World {
            bodies: others().cloned().collect(),
            joints: world.joints.clone(),
            forces: world.forces.clone(),
        };
        let report = self.iterative.step(processor, &mut rest, settings, trace)?;
        let others = world.bodies.iter_mut().filter(|body| !self.router.is_rigid(body.id));
        others.zip(rest.bodies).for_each(|(body, stepped)| *body = stepped);
        Ok(report)
    }
}

/// `world` is as the step left it.
fn add_to_trace(trace: &mut Trace, world: &World, settings: &StepSettings, islands: Vec<IslandResult>) {
    if trace.keep_iterations {
        let mut swept = std::mem::take(&mut trace.iterations).into_iter();
        for iteration in 0..settings.iterations as usize {
            let (mut stage, Iteration { bodies, error }) = (world.clone(), swept.next().unwrap_or_default());
            let swept: Vec<_> =
                bodies.iter().map(|it| (it.id, it.pose(), it.velocity.extend(it.spin))).collect();
            place(&mut stage, &swept);
            islands.iter().for_each(|island| place(&mut stage, &island.iterations[iteration]));
            trace.iterations.push(Iteration { bodies: stage.bodies, error });
        }
    }
    for island in islands {
        trace.add(island.trace);
    }
    trace.impacts.sort_by(|a, b| a.time.total_cmp(&b.time));
}

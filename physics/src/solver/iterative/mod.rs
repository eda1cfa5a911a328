//! The `stable` solver: exact bounces, and soft contacts for whatever rests or slides.
//!
//! A step is `iterations` sub-steps of length h. Each is a leapfrog, which follows a parabola exactly:
//!
//! ```text
//! impacts   every bounce within h, in order of time
//! kick      v += g h/2 + contact impulses        solve: the first sweep
//! drift     x += v h
//! kick      v += g h/2 + contact impulses        relax: the second sweep
//! ```
//!
//! **Impacts.** An impulse j along the normal changes the opening speed vₙ by w j, where the inverse
//! effective mass w is Σ 1/m + (r × n)²/I over both bodies.
//! Newton's law of restitution, vₙ' = −e vₙ, then gives
//! j = −(1 + e) vₙ / w. Friction is the impulse that stops the sliding, up to μ j. A body struck at time t
//! has its start moved by −Δv t, so that the one drift takes it to where the bent path ends.
//!
//! **The first sweep** visits each contact once, and gives it the impulse λ ≥ 0 for which
//!
//! ```text
//! vₙ + w λ + γ λ ≥ −gap / h       if there is a gap: it may just close (a speculative contact)
//!                ≥ β · depth / h   if there is an overlap: a share β of it must go (Baumgarte)
//! ```
//!
//! Here vₙ includes every other contact's latest impulse, which is the method of Gauss and Seidel, and a
//! kick starts from the last kick's impulses (a warm start), so that a pile need not find its loads again. The
//! term γ λ, with γ a small share of Σ 1/m, makes the contact a damped spring. At rest vₙ + w λ = 0 and λ = F h/2,
//! so a force F presses it in by γ F h² / 2β: twice the iterations make a stack four times as stiff.
//!
//! **The second sweep** is the same with γ = β = 0, so that pushing an overlap out leaves no speed behind.
//!
//! `leapfrog` lists the stages, and `schedule` shares them out, tile by tile, between the threads.

mod bodies;
mod body_forces;
mod body_table;
mod bounce;
mod contact_batch;
mod contact_solver;
mod fat_aabb;
mod forces;
mod graph;
mod impact_queue;
mod impacts;
mod integrate;
mod jacobian;
mod joints;
mod leapfrog;
mod narrow_phase;
mod other_shapes;
mod pair_set;
mod pair_sets;
mod pair_state;
mod recorder;
mod schedule;
mod state;
mod sub_step;
mod sync;
mod tiles;
mod time_of_impact;

use fearless_simd::Level;

use self::{
    bodies::BodyStore,
    body_forces::BodyForces,
    forces::KickForces,
    graph::ConstraintGraph,
    joints::JointSolver,
    recorder::TraceRecorder,
    schedule::{Kernels, Schedule, SetOutput},
    sub_step::SubStep,
    tiles::tile_count,
};
use crate::{
    StepSettings, World,
    solver::{Halt, Processor, multibody::MAX_SUB_STEPS, threads::Threads},
    trace::{Report, Trace},
};

/// The warm start is updated by differences, so its rounding errors are cleared every so many steps.
const STEPS_BETWEEN_REBUILDS: u32 = 16;
/// Fat AABBs that have become far too large are looked for this often.
const STEPS_BETWEEN_TIGHTENINGS: u32 = 4;
/// If an edit leaves the stored impulses accelerating a body by more than this (m/s²), they are dropped.
const MAX_INHERITED_ACCELERATION: f32 = 2000.0;

/// What is remembered between steps. The bodies are the truth: any change to them or to the settings is
/// noticed. A clone continues bit for bit the same.
#[derive(Clone, Default)]
pub struct IterativeSolver {
    store: BodyStore,
    graph: ConstraintGraph,
    joints: JointSolver,
    body_forces: BodyForces,
    last_settings: Option<StepSettings>,
    steps_since_rebuild: u32,
    /// For the joints and forces, as the last step left them.
    sub_steps_needed: u32,
}

impl IterativeSolver {
    pub fn step(
        &mut self,
        processor: Processor,
        world: &mut World,
        settings: &StepSettings,
        trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        Threads::stand_by(processor.threads, tile_count(world.bodies.len()), |threads| {
            self.step_on(processor.level, threads, world, settings, trace)
        })
    }

    /// Takes more sub-steps than `settings` asks for where a spring or a taut chain needs them.
    fn step_on(
        &mut self,
        level: Level,
        threads: Threads,
        world: &mut World,
        settings: &StepSettings,
        mut trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        let asked = settings.iterations.max(1);
        let mut settings = StepSettings { iterations: asked, ..*settings };
        while settings.iterations < self.sub_steps_needed {
            settings.iterations *= 2;
        }
        let report = loop {
            let attempt = match settings.rotation {
                true => self.sub_steps::<true>(level, threads, world, &settings, trace.as_deref_mut()),
                false => self.sub_steps::<false>(level, threads, world, &settings, trace.as_deref_mut()),
            };
            match attempt {
                Err(Halt::TooStiff { .. }) if settings.iterations < MAX_SUB_STEPS => settings.iterations *= 2,
                result => break result?,
            }
        };
        self.write(&mut world.bodies, &settings, threads);
        if let Some(trace) = trace.filter(|_| settings.iterations > asked) {
            let stride = (settings.iterations / asked) as usize;
            trace.iterations = trace.iterations.drain(..).skip(stride - 1).step_by(stride).collect();
        }
        Ok(report)
    }

    /// The rough size of a clone on the heap.
    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.graph.bytes() + self.joints.bytes() + self.body_forces.bytes()
    }

    fn sub_steps<const ROTATION: bool>(
        &mut self,
        level: Level,
        threads: Threads,
        world: &World,
        settings: &StepSettings,
        mut trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        // It is put back only after a success, since what a failed attempt leaves cannot be trusted.
        let last = self.last_settings.take();
        let is_edited = self.sync(world, settings, last, threads)?;
        let Self { store, graph, joints, .. } = self;
        let sub_step = &SubStep::new(settings);
        let (all, h) = (&mut store.all(), f64::from(sub_step.h));
        let applied = self.body_forces.evaluate(world, all, settings.dt, h)?;
        let mut forces = KickForces::new(world, settings, all.table, &applied);
        joints.begin_step(world, all, h);
        let time_scale = |forces: &Option<KickForces>, joints: &JointSolver| {
            let both = forces.as_ref().map(KickForces::time_scale).into_iter().chain(joints.time_scale);
            both.min_by(|a, b| a.stable.total_cmp(&b.stable))
        };
        // Twice the usual limit is still stable, and lets a jerk on a rope pass.
        if let Some(scale) = time_scale(&forces, joints).filter(|scale| 2.0 * scale.stable < h) {
            return Err(Halt::TooStiff { body: scale.stiffest });
        }

        let mut schedule = Schedule::<ROTATION> {
            kernels: Kernels { level, settings, sub_step },
            threads,
            outputs: graph.sets.iter().map(|_| SetOutput::default()).collect(),
            recorder: trace.as_deref_mut().map(|trace| TraceRecorder::new(trace, &store.table)),
            store,
            graph,
            seam_bodies: Vec::new(),
        };
        // A resting load's impulse is in proportion to gravity and to the length of a sub-step.
        let factor = last.map(|last| SubStep::new(&last)).map_or(1.0, |last| {
            let weight = if last.gravity > sub_step.gravity { sub_step.gravity / last.gravity } else { 1.0 };
            weight * (sub_step.h / last.h)
        });
        self.steps_since_rebuild += 1;
        if is_edited || factor != 1.0 || self.steps_since_rebuild == STEPS_BETWEEN_REBUILDS {
            self.steps_since_rebuild = 0;
            schedule.rebuild_warm_start(factor);
        }
        if is_edited
            && schedule.store.all().largest_warm_start() * 2.0 * sub_step.inverse_h
                > MAX_INHERITED_ACCELERATION
        {
            schedule.rebuild_warm_start(0.0);
        }
        let mut report = schedule.run(
            world,
            joints,
            forces.as_mut(),
            self.steps_since_rebuild.is_multiple_of(STEPS_BETWEEN_TIGHTENINGS),
        )?;

        let all = schedule.store.all();
        if let Some(recorder) = schedule.recorder {
            recorder.finish(&all, settings);
        }
        report.applied_work = self.body_forces.work(&world.bodies, &all);
        joints.end_step(&world.joints, settings.dt);
        forces.iter().for_each(|forces| report.add(&forces.report));
        let needed = time_scale(&forces, joints).map_or(0.0, |scale| (settings.dt / scale.stable).ceil());
        (self.sub_steps_needed, self.last_settings) = ((needed as u32).min(MAX_SUB_STEPS), Some(*settings));
        if let Some(trace) = trace {
            trace.joints =
                joints.loads(&world.joints).chain(forces.iter().flat_map(KickForces::loads)).collect();
            trace.joints.sort_by_key(|load| load.joint);
        }
        Ok(report)
    }
}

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
//! Only the impacts need the whole scene at once. The other stages go tile by tile, in `schedule`'s order.

mod bodies;
mod body_forces;
mod contact_batch;
mod contact_solver;
mod fat_aabb;
mod graph;
mod impacts;
mod integrate;
mod jacobian;
mod joints;
mod other_shapes;
mod pair_state;
mod recorder;
mod scan;
mod schedule;
mod state;
mod sub_step;
mod tiles;
mod time_of_impact;

use fearless_simd::Level;

use self::{
    bodies::SolverBodies,
    body_forces::BodyForces,
    contact_solver::SweepTotals,
    graph::ConstraintGraph,
    impacts::{ImpactQueue, ImpactSolver},
    joints::Mechanism,
    recorder::TraceRecorder,
    scan::Scan,
    schedule::Schedule,
    sub_step::SubStep,
};
use crate::{
    Body, Joint, Shape, StepSettings, World,
    solver::{Halt, multibody::MAX_SUB_STEPS},
    trace::{Report, Trace},
};

/// The warm start is updated by differences, so its rounding errors are cleared every so many steps.
const STEPS_BETWEEN_REBUILDS: u32 = 16;
/// If an edit leaves the stored impulses accelerating a body by more than this (m/s²), they are dropped.
const MAX_INHERITED_ACCELERATION: f32 = 2000.0;
/// In m/s and rad/s. Past these, single precision and the search for impacts cannot follow a body.
const MAX_SPEED: f64 = 2000.0;
const MAX_SPIN: f64 = 2000.0;
const MAX_BALL_SPIN: f64 = 200_000.0;

/// The settings that are built into the pairs.
fn pair_settings(settings: &StepSettings) -> impl PartialEq {
    (settings.restitution, settings.friction, settings.static_friction, settings.rotation, settings.arena)
}

/// What is remembered between steps. The bodies are the truth: any change to them or to the settings is
/// noticed. A clone continues bit for bit the same.
#[derive(Clone, Default)]
pub struct IterativeSolver {
    slots: SolverBodies,
    graph: ConstraintGraph,
    body_forces: BodyForces,
    last_settings: Option<StepSettings>,
    steps_since_rebuild: u32,
    /// The joints' warm start.
    joint_forces: Vec<f64>,
    /// For the joints and forces, as the last step left them.
    sub_steps_needed: u32,
}

impl IterativeSolver {
    /// Takes more sub-steps than `settings` asks for where a spring or a taut chain needs them.
    pub fn step(
        &mut self,
        level: Level,
        world: &mut World,
        settings: &StepSettings,
        mut trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        world.bodies.iter().try_for_each(check_speed)?;
        let asked = settings.iterations.max(1);

        let mut settings = StepSettings { iterations: asked, ..*settings };
        while settings.iterations < self.sub_steps_needed {
            settings.iterations *= 2;
        }
        loop {
            let attempt = match settings.rotation {
                true => self.sub_steps::<true>(level, world, &settings, trace.as_deref_mut()),
                false => self.sub_steps::<false>(level, world, &settings, trace.as_deref_mut()),
            };
            match attempt {
                Ok(report) => {
                    self.slots.write(&mut world.bodies, &settings);
                    if let Some(trace) = trace.filter(|_| settings.iterations > asked) {
                        let stride = (settings.iterations / asked) as usize;
                        trace.iterations =
                            trace.iterations.drain(..).skip(stride - 1).step_by(stride).collect();
                    }
                    return Ok(report);
                }
                Err(halt)
                    if settings.iterations >= MAX_SUB_STEPS || !matches!(halt, Halt::TooStiff { .. }) =>
                {
                    self.last_settings = None;
                    return Err(halt);
                }
                // What the failed attempt left in the caches cannot be trusted.
                Err(_) => (settings.iterations, self.last_settings) = (2 * settings.iterations, None),
            }
        }
    }

    /// The rough size of a clone on the heap.
    pub fn bytes(&self) -> usize {
        self.slots.bytes() + self.graph.bytes() + self.body_forces.bytes()
    }

    /// Brings the caches into line with whatever was changed since the last step.
    fn sync(&mut self, world: &World, settings: &StepSettings, sub_step: &SubStep) {
        let (bodies, mut pinned) =
            (&world.bodies, world.joints.iter().filter_map(Joint::non_colliding).collect::<Vec<_>>());
        pinned.sort_unstable();
        let last = self.last_settings.replace(*settings);
        let edited = last.is_none_or(|last| pair_settings(&last) != pair_settings(settings))
            || pinned != self.slots.pinned
            || !self.slots.read(bodies, settings);
        if edited {
            let mut slots = SolverBodies::new(bodies, pinned, settings);
            let mut graph = ConstraintGraph::new(&mut slots, settings, sub_step);
            if last.is_some_and(|last| last.rotation == settings.rotation) {
                graph.inherit(&slots, &self.graph, &self.slots);
            }
            (self.slots, self.graph, self.body_forces) = (slots, graph, BodyForces::default());
        }

        // A resting load's impulse is in proportion to gravity and to the length of a sub-step.
        let factor = last.map(|last| SubStep::new(&last)).map_or(1.0, |last| {
            let weight = if last.gravity > sub_step.gravity { sub_step.gravity / last.gravity } else { 1.0 };
            weight * (sub_step.h / last.h)
        });
        self.steps_since_rebuild += 1;
        if edited || factor != 1.0 || self.steps_since_rebuild == STEPS_BETWEEN_REBUILDS {
            self.steps_since_rebuild = 0;
            self.graph.rebuild_warm_start(&mut self.slots, factor);
        }
        if edited && self.slots.largest_warm_start() * 2.0 * sub_step.inverse_h > MAX_INHERITED_ACCELERATION {
            self.graph.rebuild_warm_start(&mut self.slots, 0.0);
        }
        self.graph.begin_step(&self.slots, settings);
    }

    fn sub_steps<const ROTATION: bool>(
        &mut self,
        level: Level,
        world: &World,
        settings: &StepSettings,
        mut trace: Option<&mut Trace>,
    ) -> Result<Report, Halt> {
        let (bodies, sub_step) = (&world.bodies, &SubStep::new(settings));
        self.sync(world, settings, sub_step);
        let Self { slots, graph, .. } = self;
        let applied = self.body_forces.evaluate(world, slots, settings.dt)?;
        let mut mechanism = Mechanism::new(world, settings, slots, &self.joint_forces, &applied);
        let mut recorder = trace.as_deref_mut().map(|trace| TraceRecorder::new(trace, slots));
        let mut report = Report::default();
        let (mut scan, mut queue, mut totals) =
            (Scan::default(), ImpactQueue::default(), SweepTotals::default());
        // Fat AABBs that will not last the step are renewed now, together, so that neighbours share their reads.
        for tile in 0..graph.tiles() {
            scan.tile::<ROTATION>(level, graph, tile, slots, sub_step, settings.dt as f32);
        }
        let iterations = settings.iterations;
        // The shorter the sub-step, the smaller a kick is beside the rounding of the velocity that it is added to.
        let rebuild_every =
            if iterations > 10 { (1600 / (iterations * iterations)).max(1) } else { u32::MAX };
        for iteration in 0..iterations {
            scan.update_pairs(level, graph, slots, settings, sub_step);
            if !scan.candidates.is_empty() {
                let (queue, report, recorder) = (&mut queue, &mut report, recorder.as_mut());
                let start = f64::from(iteration) * f64::from(sub_step.h);
                ImpactSolver::<ROTATION> {
                    level,
                    graph,
                    slots,
                    settings,
                    sub_step,
                    queue,
                    report,
                    recorder,
                    start,
                }
                .resolve(&mut scan.candidates);
            }
            if graph.warm_start_is_stale || (iteration + 1).is_multiple_of(rebuild_every) {
                graph.rebuild_warm_start(slots, 1.0);
            }

            totals.overlaps = Default::default();
            let scan = (iteration + 1 < iterations).then_some(&mut scan);
            let mut schedule = Schedule::<ROTATION> {
                level,
                graph,
                slots,
                sub_step,
                recorder: recorder.as_mut(),
                totals: &mut totals,
            };
            match &mut mechanism {
                Some(mechanism) => {
                    let too_stiff =
                        |mechanism: &Mechanism| Halt::TooStiff { body: mechanism.time_scale().stiffest };
                    // Twice the usual limit is still stable, and lets a jerk on a rope pass.
                    if iteration == 0 && 2.0 * mechanism.time_scale().stable < sub_step.h.into() {
                        return Err(too_stiff(mechanism));
                    }
                    schedule.run_with_joints(mechanism, scan).map_err(|_| too_stiff(mechanism))?;
                    mechanism.undefined_force().map_or(Ok(()), Err)?;
                }
                None => schedule.run(scan),
            }
            if let Some(recorder) = &mut recorder {
                recorder.record_iteration(slots, bodies, settings, totals.deepest());
            }
        }
        if let Some(recorder) = recorder {
            recorder.finish(slots, settings);
        }
        report.applied_work = self.body_forces.work(bodies, slots);
        (self.joint_forces, self.sub_steps_needed) = Default::default();
        if let Some(mut mechanism) = mechanism {
            report.add(&mechanism.report);
            self.joint_forces = mechanism.mean_forces();
            self.sub_steps_needed =
                ((settings.dt / mechanism.time_scale().stable).ceil() as u32).min(MAX_SUB_STEPS);
            if let Some(trace) = trace {
                trace.joints = mechanism.loads();
            }
        }
        report.contacts += totals.new_contacts;
        report.max_penetration = totals.deepest();
        // Energy that the sweeps add is an error, and must not pass for a smaller loss.
        let unexplained = (totals.friction_work.sum() - totals.contact_work.sum()).max(0.0);
        let braking = totals.braking.sum().min(unexplained);
        report.friction_loss += braking - totals.friction_work.sum();
        // The rest is the solver's own error.
        report.impact_loss += totals.knock_loss.sum().min(unexplained - braking);
        Ok(report)
    }
}

#[inline]
fn check_speed(body: &Body) -> Result<(), Halt> {
    let limit = if matches!(body.shape, Shape::Ball { .. }) { MAX_BALL_SPIN } else { MAX_SPIN };
    if body.velocity.length_squared() > MAX_SPEED * MAX_SPEED {
        Err(Halt::TooFast { body: body.id, limit: MAX_SPEED })
    } else if body.spin.abs() > limit {
        Err(Halt::SpinsTooFast { body: body.id, limit })
    } else {
        Ok(())
    }
}

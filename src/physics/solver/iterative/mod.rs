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
mod contact_batch;
mod contact_solver;
mod fat_aabb;
mod graph;
mod impacts;
mod integrate;
mod jacobian;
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
    contact_solver::SweepTotals,
    graph::ConstraintGraph,
    impacts::{ImpactQueue, ImpactSolver},
    recorder::TraceRecorder,
    scan::Scan,
    schedule::Schedule,
    sub_step::SubStep,
};
use crate::physics::{
    Body, StepSettings,
    trace::{Report, Trace},
};

/// The warm start is updated by differences, so its rounding errors are cleared every so many steps.
const STEPS_BETWEEN_REBUILDS: u32 = 16;
/// If an edit leaves the stored impulses accelerating a body by more than this (m/s²), they are dropped.
const MAX_INHERITED_ACCELERATION: f32 = 2000.0;

/// The settings that are built into the pairs.
fn pair_settings(settings: &StepSettings) -> impl PartialEq {
    (settings.restitution, settings.friction, settings.rotation, settings.arena)
}

/// What is remembered between steps. The bodies are the truth: any change to them or to the settings is
/// noticed. A clone continues bit for bit the same.
#[derive(Clone, Default)]
pub struct IterativeSolver {
    slots: SolverBodies,
    graph: ConstraintGraph,
    last_settings: Option<StepSettings>,
    steps_since_rebuild: u32,
}

impl IterativeSolver {
    /// Advances the bodies, whose ids must ascend, by `settings.dt`.
    pub fn step(
        &mut self,
        bodies: &mut [Body],
        settings: &StepSettings,
        trace: Option<&mut Trace>,
    ) -> Report {
        self.step_with(Level::new(), bodies, settings, trace)
    }

    /// As [`Self::step`], with a chosen instruction set. All give the same result.
    pub fn step_with(
        &mut self,
        level: Level,
        bodies: &mut [Body],
        settings: &StepSettings,
        trace: Option<&mut Trace>,
    ) -> Report {
        let sub_step = SubStep::new(settings);
        self.sync(bodies, settings, &sub_step);
        let mut recorder = trace.map(|trace| TraceRecorder::new(trace, &self.slots));
        let report = match settings.rotation {
            true => self.sub_steps::<true>(level, bodies, settings, &sub_step, &mut recorder),
            false => self.sub_steps::<false>(level, bodies, settings, &sub_step, &mut recorder),
        };
        if let Some(recorder) = recorder {
            recorder.finish(&self.slots, settings);
        }
        self.slots.write(bodies, settings);
        report
    }

    /// The rough size of a clone on the heap.
    pub fn bytes(&self) -> usize {
        self.slots.bytes() + self.graph.bytes()
    }

    /// Brings the caches into line with whatever was changed since the last step.
    fn sync(&mut self, bodies: &[Body], settings: &StepSettings, sub_step: &SubStep) {
        let last = self.last_settings.replace(*settings);
        let edited = last.is_none_or(|last| pair_settings(&last) != pair_settings(settings))
            || !self.slots.read(bodies, settings);
        if edited {
            let mut slots = SolverBodies::new(bodies, settings);
            let mut graph = ConstraintGraph::new(&mut slots, settings, sub_step);
            if last.is_some_and(|last| last.rotation == settings.rotation) {
                graph.inherit(&slots, &self.graph, &self.slots);
            }
            (self.slots, self.graph) = (slots, graph);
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
        bodies: &[Body],
        settings: &StepSettings,
        sub_step: &SubStep,
        recorder: &mut Option<TraceRecorder>,
    ) -> Report {
        let Self { slots, graph, .. } = self;
        let mut report = Report::default();
        let (mut scan, mut queue, mut totals) =
            (Scan::default(), ImpactQueue::default(), SweepTotals::default());
        // Fat AABBs that will not last the step are renewed now, together, so that neighbours share their reads.
        for tile in 0..graph.tiles() {
            scan.tile::<ROTATION>(level, graph, tile, slots, sub_step, settings.dt as f32);
        }
        let iterations = settings.iterations.max(1);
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
            if graph.warm_start_is_stale {
                graph.rebuild_warm_start(slots, 1.0);
            }

            totals.overlaps = Default::default();
            let scan = (iteration + 1 < iterations).then_some(&mut scan);
            Schedule::<ROTATION> {
                level,
                graph,
                slots,
                sub_step,
                recorder: recorder.as_mut(),
                totals: &mut totals,
            }
            .run(scan);
            if let Some(recorder) = recorder {
                recorder.record_iteration(slots, bodies, settings, totals.deepest());
            }
        }
        report.contacts += totals.new_contacts;
        report.max_penetration = totals.deepest();
        // Energy that the sweeps add is an error, and must not pass for a smaller loss.
        let unexplained = (totals.friction_work.sum() - totals.contact_work.sum()).max(0.0);
        let braking = totals.braking.sum().min(unexplained);
        report.friction_loss += braking - totals.friction_work.sum();
        report.impact_loss += unexplained - braking;
        report
    }
}

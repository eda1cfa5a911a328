//! The `stable` solver: exact bounces, and soft contacts for whatever rests or slides.
//!
//! A step is `iterations` sub-steps of length h. Each is a leapfrog, which follows a parabola exactly:
//!
//! ```text
//! impacts   every bounce within h, in order of time
//! kick      v += g h/2 + contact impulses        the first sweep
//! drift     x += v h
//! kick      v += g h/2 + contact impulses        the second sweep
//! ```
//!
//! **Impacts.** An impulse j along the normal changes the opening speed vₙ by w j, where
//! w = Σ 1/m + (r × n)²/I over both bodies. Newton's law of restitution, vₙ' = −e vₙ, then gives
//! j = −(1 + e) vₙ / w. Friction is the impulse that stops the sliding, up to μ j. A body struck at time t
//! has its start moved by −Δv t, so that the one drift takes it to where the bent path ends.
//!
//! **The first sweep** visits each contact once, and gives it the impulse λ ≥ 0 for which
//!
//! ```text
//! vₙ + w λ + γ λ ≥ −gap / h       if there is a gap: it may just close
//!                ≥ β · depth / h   if there is an overlap: a share β of it must go
//! ```
//!
//! Here vₙ includes every other contact's latest impulse, which is the method of Gauss and Seidel, and a
//! kick starts from the last kick's impulses, so that a pile need not find its loads again. The term γ λ,
//! with γ a small share of Σ 1/m, makes the contact a damped spring. At rest vₙ + w λ = 0 and λ = F h/2,
//! so a force F presses it in by γ F h² / 2β: twice the iterations make a stack four times as stiff.
//!
//! **The second sweep** is the same with γ = β = 0, so that pushing an overlap out leaves no speed behind.
//!
//! Only the impacts need the whole scene at once. The rest goes over it tile by tile, as `wave` explains.

mod batch;
mod ends;
mod forecast;
mod graph;
mod impacts;
mod impulse;
mod kicks;
mod lookout;
mod manifold;
mod real;
mod recorder;
mod room;
mod rows;
mod slots;
mod sweeps;
mod tiles;
mod wave;

use fearless_simd::Level;

use self::graph::Graph;
use self::impacts::{Impacts, Queue};
use self::lookout::Lookout;
use self::recorder::Recorder;
use self::slots::Slots;
use self::sweeps::Tally;
use self::wave::Wave;
use super::trace::{Report, Trace};
use super::{Arena, Body};

/// Even without gravity, bodies that close slower than this (m/s) come to rest: rounding must not rattle.
const SLOWEST_BOUNCE: f64 = 1e-3;
/// Pushes are carried along by differences, so their rounding errors are cleared every so many steps.
const STEPS_BETWEEN_RECOUNTS: u32 = 16;
/// If an edit leaves the stored impulses accelerating a body by more than this (m/s²), they are dropped.
const WILDEST_INHERITED_PUSH: f32 = 2000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub dt: f64,
    /// Downward, and not negative.
    pub gravity: f64,
    pub restitution: f64,
    pub friction: f64,
    pub iterations: u32,
    /// Without it a body keeps its angle, and a free body's spin is set to zero.
    pub rotation: bool,
    pub arena: Arena,
}

impl Settings {
    /// The part that is built into the pairs.
    fn of_pairs(&self) -> impl PartialEq {
        (self.restitution, self.friction, self.rotation, self.arena)
    }
}

/// The figures of a sub-step.
struct Pace {
    h: f32,
    /// 1 / h.
    rate: f32,
    gravity: f32,
    /// How far a body falls from rest in a sub-step.
    drop: f32,
    /// What gravity adds in two steps. Slower impacts do not bounce.
    bounce_speed: f32,
}

impl Pace {
    fn new(settings: &Settings) -> Self {
        let h = settings.dt / f64::from(settings.iterations.max(1));
        Self {
            h: h as f32,
            rate: h.recip() as f32,
            gravity: settings.gravity as f32,
            drop: (0.5 * settings.gravity * h * h) as f32,
            bounce_speed: (2.0 * settings.gravity * settings.dt).max(SLOWEST_BOUNCE) as f32,
        }
    }
}

/// What is remembered between steps. The bodies are the truth: any change to them or to the settings is
/// noticed. A clone continues bit for bit the same.
#[derive(Clone, Default)]
pub struct Solver {
    slots: Slots,
    graph: Graph,
    last_settings: Option<Settings>,
    steps_since_recount: u32,
}

impl Solver {
    /// Advances the bodies, whose ids must ascend, by `settings.dt`.
    pub fn step(&mut self, bodies: &mut [Body], settings: &Settings, trace: Option<&mut Trace>) -> Report {
        self.step_with(Level::new(), bodies, settings, trace)
    }

    /// As [`Self::step`], with a chosen instruction set. All give the same result.
    pub fn step_with(
        &mut self,
        level: Level,
        bodies: &mut [Body],
        settings: &Settings,
        trace: Option<&mut Trace>,
    ) -> Report {
        let pace = Pace::new(settings);
        self.catch_up(bodies, settings, &pace);
        let mut recorder = trace.map(|trace| Recorder::new(trace, &self.slots));
        let report = match settings.rotation {
            true => self.sub_steps::<true>(level, bodies, settings, &pace, &mut recorder),
            false => self.sub_steps::<false>(level, bodies, settings, &pace, &mut recorder),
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
    fn catch_up(&mut self, bodies: &[Body], settings: &Settings, pace: &Pace) {
        let last = self.last_settings.replace(*settings);
        let edited = last.is_none_or(|last| last.of_pairs() != settings.of_pairs())
            || !self.slots.read(bodies, settings);
        if edited {
            let mut slots = Slots::new(bodies, settings);
            let mut graph = Graph::new(&mut slots, settings, pace);
            if last.is_some_and(|last| last.rotation == settings.rotation) {
                graph.inherit(&slots, &self.graph, &self.slots);
            }
            (self.slots, self.graph) = (slots, graph);
        }

        // A resting load's impulse is in proportion to gravity and to the length of a sub-step.
        let factor = last.map(|last| Pace::new(&last)).map_or(1.0, |last| {
            let weight = if last.gravity > pace.gravity { pace.gravity / last.gravity } else { 1.0 };
            weight * (pace.h / last.h)
        });
        self.steps_since_recount += 1;
        if edited || factor != 1.0 || self.steps_since_recount == STEPS_BETWEEN_RECOUNTS {
            self.steps_since_recount = 0;
            self.graph.recount_pushes(&mut self.slots, factor);
        }
        if edited && self.slots.strongest_push() * 2.0 * pace.rate > WILDEST_INHERITED_PUSH {
            self.graph.recount_pushes(&mut self.slots, 0.0);
        }
        self.graph.begin_step(&self.slots, settings);
    }

    fn sub_steps<const TURN: bool>(
        &mut self,
        level: Level,
        bodies: &[Body],
        settings: &Settings,
        pace: &Pace,
        recorder: &mut Option<Recorder>,
    ) -> Report {
        let Self { slots, graph, .. } = self;
        let mut report = Report::default();
        let (mut lookout, mut queue, mut tally) = (Lookout::default(), Queue::default(), Tally::default());
        // Bounds that will not last the step are renewed now, together, so that neighbours share their reads.
        for tile in 0..graph.tiles() {
            lookout.scan::<TURN>(level, graph, tile, slots, pace, settings.dt as f32);
        }
        let iterations = settings.iterations.max(1);
        for iteration in 0..iterations {
            lookout.finish(level, graph, slots, settings, pace);
            if !lookout.suspects.is_empty() {
                let (queue, report, recorder) = (&mut queue, &mut report, recorder.as_mut());
                let start = f64::from(iteration) * f64::from(pace.h);
                Impacts::<TURN> { level, graph, slots, settings, pace, queue, report, recorder, start }
                    .resolve(&mut lookout.suspects);
            }
            if graph.lost_load {
                graph.recount_pushes(slots, 1.0);
            }

            tally.overlaps = Default::default();
            let lookout = (iteration + 1 < iterations).then_some(&mut lookout);
            Wave::<TURN> { level, graph, slots, pace, recorder: recorder.as_mut(), tally: &mut tally }
                .pass(lookout);
            if let Some(recorder) = recorder {
                recorder.note_iteration(slots, bodies, settings, tally.deepest());
            }
        }
        report.contacts += tally.new_contacts;
        report.max_penetration = tally.deepest();
        // Energy that the sweeps add is an error, and must not pass for a smaller loss.
        let unexplained = (tally.friction_work.sum() - tally.contact_work.sum()).max(0.0);
        let braking = tally.braking.sum().min(unexplained);
        report.friction_loss += braking - tally.friction_work.sum();
        report.impact_loss += unexplained - braking;
        report
    }
}

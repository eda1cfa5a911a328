//! The state of a run, and the scene that it starts from.

use super::{
    constants::RunnerConstants,
    course::{Course, Obstacle},
    formulas::{self, FRAMES_PER_SECOND, FRAMES_PER_STEP},
    planner,
    player::{CollisionResult, Player, RunnerInput},
};
use crate::{
    formula::Probe,
    lab::{Buttons, Origin, Random, resume, saved_enum},
    schema::{field, number, record, seconds},
};

record!(
    pub struct RunnerScene {
        /// How long the run has already lasted, which sets its speed.
        time_run: f64 = 0.0, number("Time run", "", "s", 0.0..=1e7);
        /// How far it has already come, which sets its score.
        distance_run: f64 = 0.0, number("Distance run", "", "px", 0.0..=1e12);
        /// The first obstacles. Those after them come from the seed.
        obstacles: Vec<Obstacle> = Vec::new(), field("Obstacles");
    }
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunPhase {
    Waiting,
    Running,
    /// Since this step.
    Crashed(u64),
}

saved_enum!(RunPhase { Waiting = "waiting", Running = "running", Crashed(step) = "crashed" });

#[derive(Clone)]
pub struct Runner {
    pub(super) origin: Origin<Self>,
    pub(super) phase: RunPhase,
    pub(super) player: Player,
    pub(super) previous_height: f64,
    pub(super) course: Course,
    pub(super) collision: CollisionResult,
    pub(super) frames_run: f64,
    pub(super) distance: f64,
    /// What the pointer holds down.
    pub(super) pointer: Buttons,
    /// The time and the score of the last flash.
    pub(super) flash: Option<(f64, f64)>,
    /// When the last night fell, and how many there were before it.
    pub(super) night: Option<(f64, u64)>,
    pub(super) random: Random,
    pub(super) steps: u64,
}

resume!(Runner {
    origin, phase, player, previous_height, course, collision, frames_run in 0..=1e12, distance in 0..=1e15,
    pointer, flash, night, random, steps,
});

impl Runner {
    pub(super) fn pace(&self, probe: Probe, k: &RunnerConstants) -> f64 {
        formulas::pace(probe, k, formulas::narrowing(probe, k), self.frames_run)
    }

    /// Of the ground, which stands still before the start and after a crash.
    pub(super) fn speed(&self, probe: Probe, k: &RunnerConstants) -> f64 {
        let pace = self.pace(probe, k);
        if self.phase == RunPhase::Running { formulas::speed(probe, pace) } else { 0.0 }
    }

    pub(super) fn score(&self, probe: Probe, k: &RunnerConstants) -> f64 {
        formulas::score(probe, k, self.distance)
    }

    pub(super) fn has_crashed(&self) -> bool {
        matches!(self.phase, RunPhase::Crashed(_))
    }

    pub(super) fn may_restart(&self, k: &RunnerConstants) -> bool {
        matches!(self.phase, RunPhase::Crashed(step) if 1000.0 * seconds(self.steps.saturating_sub(step)) >= k.restart_delay)
    }

    pub(super) fn run(&mut self, probe: Probe, k: &RunnerConstants, keys: RunnerInput, pace: f64) {
        let controls = if k.autoplay { planner::autoplay(k, &self.course, &self.player, pace) } else { keys };
        self.player.advance(probe, k, controls);
        self.course.advance(probe, k, pace, self.frames_run / FRAMES_PER_SECOND, &mut self.random);
        let before = self.score(Probe::OFF, k);
        self.frames_run += FRAMES_PER_STEP;
        self.distance += pace * FRAMES_PER_STEP;
        let (now, score) = (seconds(self.steps), self.score(Probe::OFF, k));
        let passed = |every: u32| {
            let [before, after] = [before, score].map(|score| score as u64 / u64::from(every));
            (after > before).then_some(after)
        };
        self.flash =
            passed(k.flash_every).map(|count| (now, count as f64 * f64::from(k.flash_every))).or(self.flash);
        self.night = passed(k.night_every).map(|count| (now, count - 1)).or(self.night);

        self.collision = CollisionResult::Apart;
        for (place, obstacle) in self.course.ahead().enumerate() {
            match self.player.collide(probe.only_if(place == 0), obstacle.collider()) {
                CollisionResult::Apart => {}
                CollisionResult::OuterOnly => self.collision = CollisionResult::OuterOnly,
                CollisionResult::Crash(..) => {
                    self.collision = self.player.collide(probe, obstacle.collider());
                    self.phase = RunPhase::Crashed(self.steps);
                    break;
                }
            }
        }
    }
}

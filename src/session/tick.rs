//! Playing, pausing and seeking, within each frame's share of time.

use std::time::Duration;

use super::{Session, playback::FrameStats};
use crate::{
    formula::ProbeLog,
    lab::{Game, Phase, meters},
    platform::clock::Stopwatch,
    schema::{DT, Row, STEPS_PER_SECOND, step_at},
    simulation::Input,
};

/// What a frame may spend on steps. A scene that needs more runs slowly, and the window stays responsive.
pub(super) const STEP_BUDGET: Duration = Duration::from_millis(30);
/// Rates are averaged over this many seconds.
const AVERAGED_OVER: f64 = 0.5;

/// A game that is over runs on for this many steps, and then stops, so that its end stays in the plots.
const STEPS_AFTER_GAME_OVER: u64 = 3 * STEPS_PER_SECOND;

impl Session {
    pub fn is_playing(&self) -> bool {
        self.playback.playing
    }

    pub fn is_game_over(&self) -> bool {
        matches!(self.simulation.state().run.game(), Some(Game { phase: Phase::Over(_), .. }))
    }

    /// Whether the window must go on drawing by itself.
    pub fn is_busy(&self) -> bool {
        let ghost_lags = self
            .ghost
            .as_ref()
            .map(|ghost| &ghost.simulation)
            .is_some_and(|ghost| ghost.now() != self.simulation.now() && ghost.state().check().is_ok());
        let answers_lag = self.answers.as_ref().is_some_and(|runs| runs.is_busy);
        self.is_playing() || self.simulation.is_seeking() || ghost_lags || answers_lag
    }

    pub fn play(&mut self) {
        self.keep_predictions();
        (self.playback.playing, self.playback.inspecting) = (true, false);
    }

    pub fn pause(&mut self) {
        (self.playback.playing, self.playback.stops_at_breakpoint) = (false, false);
    }

    /// Plays until the step before the next one in which the lab's `Info::breakpoint` happens.
    pub fn run_to_breakpoint(&mut self) {
        self.keep_predictions();
        (self.playback.playing, self.playback.stops_at_breakpoint) = (true, true);
        self.playback.inspecting = true;
        self.simulation.step();
    }

    /// Pauses and starts a seek, which `tick` carries out over as many frames as it needs.
    pub fn seek(&mut self, step: u64) {
        self.pause();
        self.playback.inspecting = true;
        self.simulation.start_seek(step);
    }

    /// Input from playing. It resumes a paused game.
    pub fn play_input(&mut self, input: Input) {
        if !matches!(input, Input::Release(_)) && self.simulation.state().run.game().is_some() {
            self.play();
        }
        self.input(input);
    }

    /// The last evaluations while playing; while paused, the step that is about to run as well.
    pub fn probe_log(&self) -> &ProbeLog {
        if self.is_playing() || self.simulation.is_seeking() {
            self.simulation.probe_log()
        } else {
            self.simulation.preview()
        }
    }

    /// Does a frame's work, `elapsed` seconds after the last one.
    pub fn tick(&mut self, elapsed: f64) {
        let began = Stopwatch::start();
        self.simulation.set_selection(self.view.selection);
        while self.simulation.is_seeking() && began.elapsed() < STEP_BUDGET {
            self.simulation.step();
        }
        let is_playing = self.is_playing() && !self.simulation.is_seeking();
        if std::mem::replace(&mut self.playback.was_playing, is_playing) && is_playing {
            self.step_for_frame(elapsed, began);
        }
        if let Some(ghost) = &mut self.ghost {
            let began = Stopwatch::start();
            ghost.simulation.set_selection(self.view.selection);
            ghost.simulation.start_seek(self.simulation.now());
            while ghost.simulation.is_seeking() && began.elapsed() < 2 * STEP_BUDGET {
                ghost.simulation.step();
            }
        }
        // An editing tool works on the starting scene, so it is deselected once the run has left that.
        let (tools, has_left_the_start) =
            (self.visible_tools(), self.is_editing() && self.simulation.now() > 0);
        if has_left_the_start {
            // What was built last, such as a ramp, is seldom what the formulas should follow.
            self.view.selection = self.preset().view(self.simulation.state()).selection;
            self.chose_pointing = None;
        }
        if has_left_the_start || tools.iter().all(|tool| tool.key != self.view.tool) {
            self.view.tool = tools.first().map_or("", |tool| tool.key);
        }
        if !self.is_playing() && !self.simulation.is_seeking() {
            self.simulation.rebuild_probe_log();
        }
        self.work_out_answers();
        self.refresh_inspector();
        self.view.paused = !self.is_playing() && !self.simulation.is_seeking();
        self.view.blend = if self.is_playing() { self.playback.clock.blend() } else { 1.0 };
    }

    fn step_for_frame(&mut self, elapsed: f64, began: Stopwatch) {
        self.simulation.meters.set(meters::FRAME_TIME, 1e3 * elapsed);
        let (due, stop) = (
            self.playback.clock.tick(elapsed, self.playback.speed),
            self.presentation().pause_at.map(step_at),
        );
        let mut taken = 0;
        while taken < due && self.is_playing() && (taken == 0 || began.elapsed() < STEP_BUDGET) {
            if self.playback.stops_at_breakpoint && self.breakpoint_is_next() {
                self.pause();
                self.simulation.reset_highlight();
                break;
            }
            let step_began = Stopwatch::start();
            self.simulation.step();
            self.simulation.meters.set(meters::STEP_TIME, 1e3 * step_began.elapsed().as_secs_f64());
            taken += 1;
            self.playback.steps_since_game_over =
                if self.is_game_over() { self.playback.steps_since_game_over + 1 } else { 0 };
            if stop == Some(self.simulation.now())
                || self.simulation.state().check().is_err()
                || self.playback.steps_since_game_over == STEPS_AFTER_GAME_OVER
            {
                self.pause();
            }
        }

        let stats = &mut self.playback.stats;
        stats.seconds += elapsed;
        stats.frames += 1;
        stats.steps += taken;
        stats.steps_wanted += elapsed * self.playback.speed / DT;
        if stats.seconds >= AVERAGED_OVER {
            let FrameStats { seconds, frames, steps, steps_wanted } = std::mem::take(stats);
            self.simulation.meters.set(meters::FRAME_RATE, f64::from(frames) / seconds);
            // One step may always be owed.
            self.playback.achieved_speed = (f64::from(steps + 1) / steps_wanted).min(1.0);
        }
    }

    fn breakpoint_is_next(&self) -> bool {
        let Some(breakpoint) = self.info().breakpoint else { return false };
        let column = self.simulation.columns().iter().position(|series| series.key() == breakpoint.series);
        let mut row = Row::default();
        self.simulation.peek().sample(&mut row);
        column.is_some_and(|column| row.values[column] > 0.0)
    }
}

//! Playing, pausing and seeking, within each frame's share of time.

use std::time::{Duration, Instant};

use super::Session;
use crate::{
    formula::ProbeLog,
    lab::{Game, Phase, meters},
    schema::{DT, Row, STEPS_PER_SECOND, step_at},
    simulation::{Clock, Input},
};

/// What a frame may spend on steps. A scene that needs more runs slowly, and the window stays responsive.
const STEP_BUDGET: Duration = Duration::from_millis(30);
/// Rates are averaged over this many seconds.
const AVERAGED_OVER: f64 = 0.5;

/// A game that is over runs on for this many steps, and then stops, so that its end stays in the plots.
const AFTERMATH: u64 = 3 * STEPS_PER_SECOND;

pub struct Playback {
    playing: bool,
    pub speed: f64,
    /// Playing until just before the lab's next notable moment.
    pub(super) hunting: bool,
    /// Paused by stepping or seeking, to look at the run and not to rest from it.
    pub studying: bool,
    clock: Clock,
    /// Whether the last frame was played too, so that the time since then is a frame's.
    flowing: bool,
    /// How many steps have been played since the game ended.
    steps_over: u64,
    tally: Tally,
    /// The share of the chosen speed that the run has lately kept.
    pub pace: f64,
}

#[derive(Default)]
struct Tally {
    seconds: f64,
    frames: u32,
    steps: u32,
    steps_wanted: f64,
}

impl Playback {
    pub const SPEEDS: [f64; 7] = [0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

    pub(super) fn new(playing: bool) -> Self {
        Self {
            playing,
            speed: 1.0,
            hunting: false,
            studying: false,
            clock: Clock::default(),
            flowing: false,
            steps_over: 0,
            tally: Tally::default(),
            pace: 1.0,
        }
    }
}

impl Session {
    pub fn is_playing(&self) -> bool {
        self.playback.playing
    }

    pub fn is_game_over(&self) -> bool {
        matches!(self.simulation.state().run.game(), Some(Game { phase: Phase::Over(_), .. }))
    }

    /// Whether the window must go on drawing by itself.
    pub fn is_busy(&self) -> bool {
        let ghost_lags =
            self.ghost.as_ref().is_some_and(|ghost| ghost.simulation.now() != self.simulation.now());
        self.is_playing() || self.simulation.is_seeking() || ghost_lags
    }

    pub fn play(&mut self) {
        (self.playback.playing, self.playback.studying) = (true, false);
    }

    pub fn pause(&mut self) {
        (self.playback.playing, self.playback.hunting) = (false, false);
    }

    /// Plays until the step before the next one in which the lab's `Info::moment` happens.
    pub fn hunt(&mut self) {
        (self.playback.playing, self.playback.hunting) = (true, true);
        self.playback.studying = true;
        self.simulation.step();
    }

    /// Pauses and makes for a step. `tick` gets there.
    pub fn seek(&mut self, step: u64) {
        self.pause();
        self.playback.studying = true;
        self.simulation.aim(step);
    }

    /// Input from playing. A paused game takes it as the word to go on.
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
        let began = Instant::now();
        self.simulation.follow(self.view.selection);
        while self.simulation.is_seeking() && began.elapsed() < STEP_BUDGET {
            self.simulation.step();
        }
        let flows = self.is_playing() && !self.simulation.is_seeking();
        if std::mem::replace(&mut self.playback.flowing, flows) && flows {
            self.run_for(elapsed, began);
        }
        if let Some(ghost) = &mut self.ghost {
            let began = Instant::now();
            ghost.simulation.aim(self.simulation.now());
            while ghost.simulation.is_seeking() && began.elapsed() < 2 * STEP_BUDGET {
                ghost.simulation.step();
            }
        }
        // An editing tool works on the starting scene, so it is put down once the run has left that.
        let (tools, has_left_the_start) =
            (self.tools_in_force(), self.is_editing() && self.simulation.now() > 0);
        if has_left_the_start {
            // What was built last, such as a ramp, is seldom what the formulas should follow.
            self.view.selection = self.preset().view(self.simulation.state()).selection;
        }
        if has_left_the_start || tools.iter().all(|tool| tool.key != self.view.tool) {
            self.view.tool = tools.first().map_or("", |tool| tool.key);
        }
        if !self.is_playing() && !self.simulation.is_seeking() {
            self.simulation.recollect();
        }
        self.refresh_opened();
        self.view.paused = !self.is_playing() && !self.simulation.is_seeking();
        self.view.blend = if self.is_playing() { self.playback.clock.blend() } else { 1.0 };
        self.preset_mut().setup.constants = self.simulation.constants_by(self.simulation.now());
    }

    fn run_for(&mut self, elapsed: f64, began: Instant) {
        self.simulation.meters.set(meters::FRAME_TIME, 1e3 * elapsed);
        let (due, stop) = (
            self.playback.clock.tick(elapsed, self.playback.speed),
            self.presentation().pause_at.map(step_at),
        );
        let mut taken = 0;
        while taken < due && self.is_playing() && (taken == 0 || began.elapsed() < STEP_BUDGET) {
            if self.playback.hunting && self.moment_is_next() {
                self.pause();
                self.simulation.attend_to_the_present();
                break;
            }
            let step_began = Instant::now();
            self.simulation.step();
            self.simulation.meters.set(meters::STEP_TIME, 1e3 * step_began.elapsed().as_secs_f64());
            taken += 1;
            self.playback.steps_over = if self.is_game_over() { self.playback.steps_over + 1 } else { 0 };
            if stop == Some(self.simulation.now()) || self.playback.steps_over == AFTERMATH {
                self.pause();
            }
        }

        let tally = &mut self.playback.tally;
        tally.seconds += elapsed;
        tally.frames += 1;
        tally.steps += taken;
        tally.steps_wanted += elapsed * self.playback.speed / DT;
        if tally.seconds >= AVERAGED_OVER {
            let Tally { seconds, frames, steps, steps_wanted } = std::mem::take(tally);
            self.simulation.meters.set(meters::FRAME_RATE, f64::from(frames) / seconds);
            // One step may always be owed.
            self.playback.pace = (f64::from(steps + 1) / steps_wanted).min(1.0);
        }
    }

    fn moment_is_next(&self) -> bool {
        let Some(moment) = self.info().breakpoint else { return false };
        let column = self.simulation.columns().iter().position(|series| series.key() == moment.series);
        let mut row = Row::default();
        self.simulation.peek().sample(&mut row);
        column.is_some_and(|column| row.values[column] > 0.0)
    }
}

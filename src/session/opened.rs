//! A paused step, opened up into its iterations.

use super::Session;
use crate::lab::Run;

pub struct Opened {
    /// The state after each iteration, with the error that is left. Never empty.
    iterations: Vec<(Box<dyn Run>, f64)>,
    pub shown: usize,
    /// The step and the constants that it was worked out for.
    source: (u64, Vec<f64>),
}

impl Opened {
    pub fn errors(&self) -> Vec<f64> {
        self.iterations.iter().map(|&(_, error)| error).collect()
    }
}

impl Session {
    pub fn opened(&self) -> Option<&Opened> {
        self.opened.as_ref()
    }

    /// What the viewport shows: the present state, or an iteration of the next step.
    pub fn shown(&self) -> &dyn Run {
        self.opened
            .as_ref()
            .map_or(&*self.simulation.state().run, |opened| &*opened.iterations[opened.shown].0)
    }

    /// Pauses, and opens the next step. Returns false if the scene is too large for that.
    pub fn open_step(&mut self) -> bool {
        self.pause();
        let iterations = self.simulation.state().run.iterations();
        let shown =
            self.opened.take().map_or(0, |opened| opened.shown).min(iterations.len().saturating_sub(1));
        self.opened = (!iterations.is_empty()).then(|| Opened {
            iterations,
            shown,
            source: (self.simulation.now(), self.constants()),
        });
        self.opened.is_some()
    }

    pub fn close_step(&mut self) {
        self.opened = None;
    }

    pub fn show_iteration(&mut self, index: usize) {
        self.opened.iter_mut().for_each(|opened| opened.shown = index.min(opened.iterations.len() - 1));
    }

    /// An open step follows the timeline and the sliders, and closes when the run plays.
    pub(super) fn refresh_opened(&mut self) {
        if self.is_playing() {
            self.close_step();
        } else if self
            .opened
            .as_ref()
            .is_some_and(|opened| opened.source != (self.simulation.now(), self.constants()))
            && !self.simulation.is_seeking()
        {
            self.open_step();
        }
    }
}

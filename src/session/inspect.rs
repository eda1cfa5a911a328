//! Opening, walking and closing the step inspector.

use super::{Session, step_inspector::StepInspector};
use crate::lab::Run;

impl Session {
    pub fn step_inspector(&self) -> Option<&StepInspector> {
        self.inspector.as_ref()
    }

    /// What the viewport shows: the present state, or an iteration of the next step.
    pub fn displayed_run(&self) -> &dyn Run {
        self.inspector
            .as_ref()
            .map_or(&*self.simulation.state().run, |inspector| &*inspector.iterations[inspector.shown].0)
    }

    /// Pauses, and inspects the next step. Returns false if the scene is too large for that.
    pub fn inspect_step(&mut self) -> bool {
        self.pause();
        let iterations = self.simulation.state().run.iterations();
        let shown = self
            .inspector
            .take()
            .map_or(0, |inspector| inspector.shown)
            .min(iterations.len().saturating_sub(1));
        self.inspector = (!iterations.is_empty()).then(|| StepInspector {
            iterations,
            shown,
            source: (self.simulation.now(), self.constants()),
        });
        self.inspector.is_some()
    }

    pub fn close_inspector(&mut self) {
        self.inspector = None;
    }

    pub fn show_iteration(&mut self, index: usize) {
        self.inspector
            .iter_mut()
            .for_each(|inspector| inspector.shown = index.min(inspector.iterations.len() - 1));
    }

    /// The inspector follows the timeline and the sliders, and closes when the run plays.
    pub(super) fn refresh_inspector(&mut self) {
        if self.is_playing() {
            self.close_inspector();
        } else if self
            .inspector
            .as_ref()
            .is_some_and(|inspector| inspector.source != (self.simulation.now(), self.constants()))
            && !self.simulation.is_seeking()
        {
            self.inspect_step();
        }
    }
}

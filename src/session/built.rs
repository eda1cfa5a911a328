//! What is built during a run, as with the sandbox's hand. It lies in the run's events, and not yet in the document.

use super::{Session, undo_stack::ChangeScope};
use crate::{
    preset::Preset,
    simulation::{Input, InputEvent},
};

impl Session {
    pub(super) fn is_building(&self, input: &Input) -> bool {
        let builds = |index: usize| self.info().building_actions.contains(&self.lab().actions()[index].key);
        matches!(input, Input::Act(action) if builds(action.index))
    }

    fn last_built(&self) -> Option<&InputEvent> {
        self.simulation.events().iter().rfind(|event| event.by_person && self.is_building(&event.input))
    }

    pub fn has_built(&self) -> bool {
        self.last_built().is_some()
    }

    /// Whether the run is rewound to before something was built.
    pub(super) fn has_built_later(&self) -> bool {
        self.last_built().is_some_and(|event| event.step > self.simulation.now())
    }

    /// A preset that starts from the scene as it now stands.
    pub fn snapshot(&self) -> Preset {
        self.preset_as_seen().resumed(self.simulation.snapshot(), self.simulation.now())
    }

    /// A preset that replays everything done in this run.
    pub fn recording(&self) -> Preset {
        Preset { setup: self.simulation.recording(), ..self.preset_as_seen() }
    }

    /// Makes the scene as it now stands the starting scene.
    pub(super) fn keep_built(&mut self) {
        self.push_undo("keep", ChangeScope::Slides);
        *self.preset_mut() = self.snapshot();
        self.redraft_slide();
        self.dismiss_ghost();
        self.restart();
        // The bodies are numbered afresh.
        self.view.selection = self.preset().view(self.simulation.state()).selection;
    }

    pub(super) fn discard_built(&mut self) {
        self.push_undo_with_run();
        self.restart();
    }
}

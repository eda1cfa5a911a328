//! Keeping another run as the ghost, to compare this one with.

use super::{Question, Session, ghost::Ghost};
use crate::simulation::{Parameter, Simulation};

impl Session {
    pub(super) fn set_ghost(&mut self, simulation: Simulation) {
        if !self.ghost.as_ref().is_some_and(|ghost| ghost.pinned) {
            self.ghost = Some(Ghost { simulation, pinned: false, label: "earlier run".to_owned() });
        }
    }

    /// Keeps the run as it is now, to compare later ones with.
    pub fn pin(&mut self) {
        self.ghost =
            Some(Ghost { simulation: self.simulation.clone(), pinned: true, label: "pinned run".to_owned() });
    }

    /// What a choice is compared with: its last option, or else the one before that.
    pub fn rival(&self, parameter: &Parameter) -> f64 {
        let setup = &self.preset().setup;
        let present = parameter.get(&setup.constants, &*setup.scene).unwrap_or(0.0);
        let last = parameter.field.options().map_or(1, |options| options.len() - 1) as f64;
        if present == last { last - 1.0 } else { last }
    }

    /// Starts again, with a ghost that has the rival option of a choice.
    pub fn compare(&mut self, parameter: &Parameter) -> Result<(), String> {
        if self.has_built() {
            let key = parameter.series.key();
            self.ask(Question::Built, move |session| session.compare(&session.preset().parameter(&key)?));
            return Ok(());
        }
        let (mut other, rival) = (self.preset().setup.clone(), self.rival(parameter));
        parameter.set(&mut other, rival);
        if let Some(fault) = other.faults().first() {
            return Err(fault.to_string());
        }
        let label =
            format!("{} {}", parameter.field.spell(rival), parameter.field.quantity.label.to_lowercase());
        self.ghost = Some(Ghost { simulation: Simulation::new(other), pinned: true, label });
        self.restart();
        self.play();
        Ok(())
    }

    /// Drops the ghost, once the run has become too different to compare with. A pinned one stays.
    pub(super) fn dismiss_ghost(&mut self) {
        self.ghost.take_if(|ghost| !ghost.pinned);
    }
}

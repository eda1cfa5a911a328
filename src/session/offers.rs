//! Which constants, tools and buttons are on offer, given the lab's conditions and what the preset allows.

use super::Session;
use crate::{
    lab::{Button, ControlId, Tool},
    schema::Condition,
    simulation::Knob,
};

impl Session {
    /// Whether something with this condition, or with none, applies under the present constants.
    pub fn applies(&self, condition: Option<Condition>) -> bool {
        condition.is_none_or(|condition| condition.holds(self.lab().constants(), &self.constants()))
    }

    pub fn knobs_in_force(&self) -> Vec<Knob> {
        let applies = |knob: &&Knob| knob.constant().is_none() || self.applies(knob.field.condition);
        self.knobs.iter().filter(applies).cloned().collect()
    }

    /// Whether one of the lab's controls applies under the present constants.
    pub fn offers(&self, offer: ControlId) -> bool {
        let (constants, fields) = (self.constants(), self.lab().constants());
        !self.info().visibility.iter().any(|rule| rule.hides(offer, fields, &constants))
    }

    pub fn tools_in_force(&self) -> Vec<&'static Tool> {
        self.info().tools.iter().filter(|tool| self.offers(ControlId::Tool(tool.key))).collect()
    }

    /// Each with its place among all the lab's buttons.
    pub fn buttons_in_force(&self) -> Vec<(usize, &'static Button)> {
        let buttons = self.info().buttons.iter().enumerate();
        buttons.filter(|(_, button)| self.offers(ControlId::Button(button.key))).collect()
    }

    /// Whether the preset lets a student change this.
    pub fn may_change(&self, key: &str) -> bool {
        self.presentation()
            .controls
            .as_ref()
            .is_none_or(|controls| controls.iter().any(|control| control == key))
    }

    pub fn is_editing(&self) -> bool {
        self.info().editing_tools.contains(&self.view.tool)
    }

    /// A tool that edits the starting scene goes back to it.
    pub fn take_tool(&mut self, tool: &'static str) {
        self.view.tool = tool;
        if self.is_editing() {
            self.pause();
            self.dismiss_ghost();
            self.restart();
        }
    }
}

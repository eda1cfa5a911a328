//! Which constants, tools and buttons are shown, given the lab's conditions and what the preset allows.

use super::{Question, Session};
use crate::{
    lab::{Button, ControlId, Tool},
    schema::{Condition, Series},
    simulation::Parameter,
};

impl Session {
    /// Whether something with this condition, or with none, applies under the present constants.
    pub fn applies(&self, condition: Option<Condition>) -> bool {
        condition.is_none_or(|condition| condition.holds(self.lab().constants(), &self.constants()))
    }

    pub fn visible_parameters(&self) -> Vec<Parameter> {
        let applies = |parameter: &&Parameter| {
            parameter.constant().is_none() || self.applies(parameter.field.condition)
        };
        self.parameters.iter().filter(applies).cloned().collect()
    }

    /// Whether one of the lab's controls applies under the present constants.
    pub fn is_visible(&self, control: ControlId) -> bool {
        let (constants, fields) = (self.constants(), self.lab().constants());
        !self.info().visibility.iter().any(|rule| rule.hides(control, fields, &constants))
    }

    pub fn visible_tools(&self) -> Vec<&'static Tool> {
        self.info().tools.iter().filter(|tool| self.is_visible(ControlId::Tool(tool.key))).collect()
    }

    /// Each with its place among all the lab's buttons.
    pub fn visible_buttons(&self) -> Vec<(usize, &'static Button)> {
        let buttons = self.info().buttons.iter().enumerate();
        buttons.filter(|(_, button)| self.is_visible(ControlId::Button(button.key))).collect()
    }

    /// Whether the preset lets a student change this.
    pub fn may_change(&self, key: &str) -> bool {
        self.presentation()
            .controls
            .as_ref()
            .is_none_or(|controls| controls.iter().any(|control| control == key))
    }

    /// Of the series with these keys, or of all if there are no keys, those that may be exported now.
    pub fn unhidden_series(&self, keys: &[String]) -> Result<Vec<String>, &'static str> {
        let all = self.simulation.state().series();
        let mut keys = if keys.is_empty() { all.iter().map(Series::key).collect() } else { keys.to_vec() };
        keys.retain(|key| all.iter().all(|series| series.key() != *key || !self.view.hidden.covers(series)));
        if keys.is_empty() { Err("these series are all hidden; reveal them first") } else { Ok(keys) }
    }

    pub fn is_editing(&self) -> bool {
        self.info().editing_tools.contains(&self.view.tool)
    }

    /// A tool that edits the starting scene goes back to it.
    pub fn select_tool(&mut self, tool: &'static str) {
        if self.info().editing_tools.contains(&tool) && self.has_built() {
            return self.ask_then(Question::Built, move |session| session.select_tool(tool));
        }
        (self.view.tool, self.chose_pointing) = (tool, Some(false));
        if self.is_editing() {
            self.pause();
            self.dismiss_ghost();
            self.restart();
        }
    }
}

//! Which of a lab's controls apply under its present constants.

use crate::schema::{Condition, Field};

/// A control that the workbench shows on a lab's behalf, known by its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlId {
    Button(&'static str),
    Action(&'static str),
    Tool(&'static str),
    Overlay(&'static str),
}

/// Controls that are shown only while a condition holds. A file's events may name them at any time.
pub struct VisibleWhen {
    pub condition: Condition,
    pub controls: &'static [ControlId],
}

impl VisibleWhen {
    pub const fn new(
        key: &'static str,
        values: &'static [&'static str],
        controls: &'static [ControlId],
    ) -> Self {
        Self { condition: Condition { key, values }, controls }
    }

    /// Whether this rule hides `control`. It never does while the condition's own constant is hidden.
    pub fn hides(&self, control: ControlId, fields: &[Field], constants: &[f64]) -> bool {
        let holds = |condition: Condition| condition.holds(fields, constants);
        let decides = |field: &Field| field.key() == self.condition.key && field.condition.is_none_or(holds);
        self.controls.contains(&control) && fields.iter().any(decides) && !holds(self.condition)
    }
}

//! Small tables of quantities for the math panel: a worked calculation, or a log of measurements.

use super::Value;
use crate::schema::{Hidden, Quantity, numbers};

/// A table that a lab fills through `Probe::table`. It folds like a formula, under the same kind of key.
#[derive(Clone, Copy, Debug)]
pub struct TableSpec {
    pub key: &'static str,
    pub title: &'static str,
    /// One sentence on what it shows.
    pub meaning: &'static str,
    /// The headings over the values.
    pub columns: &'static [&'static str],
}

#[derive(Clone, Debug)]
pub struct Line {
    pub label: String,
    /// Gives its unit and colour, and decides whether it is hidden.
    pub quantity: Quantity,
    /// One for each column, or a single one.
    pub values: Vec<Value>,
    /// The step that a click on it goes to.
    pub step: Option<u64>,
}

impl Line {
    pub fn new<V: Into<Value>>(
        label: impl Into<String>,
        quantity: Quantity,
        values: impl IntoIterator<Item = V>,
    ) -> Self {
        Self {
            label: label.into(),
            quantity,
            values: values.into_iter().map(Into::into).collect(),
            step: None,
        }
    }
}

/// A table as it was last filled.
#[derive(Clone, Debug)]
pub struct Table {
    pub key: &'static str,
    pub lines: Vec<Line>,
    pub subjects: Vec<String>,
    pub step: u64,
    /// In seconds. It lies within that step.
    pub time: f64,
}

impl Table {
    /// A line's values as they are shown: rounded, or as "?" while they are hidden.
    pub fn cells(&self, line: &Line, hidden: &Hidden) -> Vec<String> {
        let is_hidden =
            hidden.covers_for(&line.quantity, &self.subjects) || hidden.0.iter().any(|key| key == self.key);
        line.values
            .iter()
            .map(|value| if is_hidden { "?".to_owned() } else { value.text(numbers::DIGITS) })
            .collect()
    }
}

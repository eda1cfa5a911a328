//! The names that a typed formula may use.

use super::Operation;
use crate::schema::{Constants, Quantity, Series};

/// A variable is known by its place here. Where two have the same name, the first counts.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    variables: Vec<Series>,
    keys: Vec<String>,
    /// Whether `rate`, `integral`, `highest` and `lowest` may be used.
    has_past: bool,
}

impl Scope {
    pub fn new(variables: impl IntoIterator<Item = Series>) -> Self {
        let variables: Vec<Series> = variables.into_iter().collect();
        Self { keys: variables.iter().map(Series::key).collect(), variables, has_past: false }
    }

    /// For a lab's own formula: its `own` names, and then those of `Constants::values`.
    pub fn of_lab<K: Constants>(own: &[Quantity], k: &K) -> Self {
        let constants = K::FIELDS.iter().chain(&*k.sliders().fields).map(|field| field.quantity);
        Self::new(own.iter().copied().chain(constants).map(Series::from))
    }

    /// For formulas that are worked out at every step, by `Expression::value_over_time`.
    pub fn with_past(self) -> Self {
        Self { has_past: true, ..self }
    }

    pub fn allows(&self, operation: Operation) -> bool {
        self.has_past || !operation.needs_past()
    }

    pub fn variables(&self) -> &[Series] {
        &self.variables
    }

    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// A word is found in any letter case, but a symbol is not: `T` is not `t`.
    pub fn find(&self, name: &str) -> Option<usize> {
        const SHORTEST_WORD: usize = 4;
        let in_any_case =
            || self.keys.iter().position(|key| key.len() >= SHORTEST_WORD && key.eq_ignore_ascii_case(name));
        self.keys.iter().position(|key| key == name).or_else(in_any_case)
    }
}

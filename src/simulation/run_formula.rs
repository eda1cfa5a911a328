//! A formula that watches a run from outside, such as the condition that ends it.

use super::{
    Parameter, Setup, State,
    variables::{BoundFormula, StepValues, Variables},
};
use crate::{
    formula::{Accumulator, Expression, FormulaError, holds},
    schema::Row,
};

pub struct RunFormula {
    formula: BoundFormula,
    calls: Vec<Accumulator>,
    row: Row,
}

impl RunFormula {
    /// It may name all that a quantity may. `start` is the first state of `setup`.
    pub fn new(setup: &Setup, start: &State, text: &str) -> Result<Self, FormulaError> {
        Self::with_unit(setup, start, text, "")
    }

    /// `unit` decides whether an angle comes out in degrees or in radians.
    pub fn with_unit(setup: &Setup, start: &State, text: &str, unit: &str) -> Result<Self, FormulaError> {
        let parameters = Parameter::all(setup);
        let formula = Variables::new(&parameters, &*setup.scene, &*start.run, start.quantities.series())
            .bind(text, unit)?;
        Ok(Self { formula, calls: Vec::new(), row: Row::default() })
    }

    pub fn condition(setup: &Setup, start: &State, text: &str) -> Result<Self, FormulaError> {
        let condition = Self::new(setup, start, text)?;
        if condition.expression().is_condition() {
            return Ok(condition);
        }
        Err(FormulaError::new(0..text.len(), "this is a number, and a condition is needed, such as `t > 2`"))
    }

    pub fn expression(&self) -> &Expression {
        &self.formula.expression
    }

    /// `rate` and the like need it to be asked once at every step.
    pub fn value(&mut self, state: &State) -> f64 {
        state.sample(&mut self.row);
        let values =
            StepValues { step: state.step, constants: &state.run.constants(), row: &self.row.values };
        let (value, calls) =
            self.expression().value_over_time(|index| self.formula.variable(index, values), &self.calls);
        self.calls = calls;
        value
    }

    pub fn holds(&mut self, state: &State) -> bool {
        holds(self.value(state))
    }
}

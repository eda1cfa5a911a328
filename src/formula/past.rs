//! `rate`, `integral`, `highest` and `lowest`: what each keeps from one step to the next.

use super::Operation;
use crate::schema::DT;

/// One such call, as it stands after a step.
#[derive(Clone, Copy, Debug)]
pub struct Accumulator {
    pub argument: f64,
    pub value: f64,
}

impl Accumulator {
    /// `before` is absent at the start of a run. All but `rate` pass over an argument that does not exist.
    pub fn next(operation: Operation, before: Option<Self>, argument: f64) -> Self {
        let argument = if argument.is_finite() { argument } else { f64::NAN };
        let value = match (operation, before) {
            (Operation::Rate, None) => f64::NAN,
            (Operation::Integral, None) => 0.0,
            (_, None) => argument,
            (Operation::Rate, Some(before)) => (argument - before.argument) / DT,
            (_, Some(before)) if argument.is_nan() => before.value,
            (Operation::Integral, Some(before)) if before.argument.is_nan() => before.value + argument * DT,
            // The trapezium rule.
            (Operation::Integral, Some(before)) => before.value + (before.argument + argument) / 2.0 * DT,
            (Operation::Highest, Some(before)) => before.value.max(argument),
            (_, Some(before)) => before.value.min(argument),
        };
        Self { argument, value }
    }
}

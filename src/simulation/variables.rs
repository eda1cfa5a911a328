//! What the names in a quantity or a condition stand for.

use std::{cell::LazyCell, collections::BTreeMap};

use crate::{
    formula::{Expression, FormulaError, Scope},
    lab::Run,
    schema::{Quantity, Record, Row, Series, seconds},
};

use super::Parameter;

const TIME: Quantity = Quantity::new("t", "Time", "t", "s");

#[derive(Clone, Copy, Debug)]
enum VariableSource {
    Time,
    /// In a row of the lab's series and then the quantities.
    Column(usize),
    Constant(usize),
    /// A named thing's value that no series follows, such as a mass.
    Fixed(f64),
}

/// The time, the series, and then the parameters: `A.vx` is how fast A goes now, and not how it started.
pub struct Variables<'a> {
    pub scope: Scope,
    parameters: &'a [Parameter],
    scene: &'a dyn Record,
    start: &'a dyn Run,
}

impl<'a> Variables<'a> {
    pub fn new(
        parameters: &'a [Parameter],
        scene: &'a dyn Record,
        start: &'a dyn Run,
        quantities: &[Series],
    ) -> Self {
        let series = Row::names(|row| start.series(row)).into_iter().chain(quantities.iter().cloned());
        let all =
            [TIME.into()].into_iter().chain(series).chain(parameters.iter().map(|it| it.series.clone()));
        Self { scope: Scope::new(all).with_past(), parameters, scene, start }
    }

    pub fn column_count(&self) -> usize {
        self.scope.keys().len() - 1 - self.parameters.len()
    }

    pub fn bind(&self, text: &str, unit: &str) -> Result<BoundFormula, FormulaError> {
        let expression = Expression::parse(text, &self.scope, unit)?;
        // It spells out what the scene leaves to the lab.
        let resolved = LazyCell::new(|| self.start.snapshot());
        let source = |index: usize| {
            let Some(parameter) = index.checked_sub(1 + self.column_count()).map(|at| &self.parameters[at])
            else {
                return index.checked_sub(1).map_or(VariableSource::Time, VariableSource::Column);
            };
            // A body that has no friction of its own has the lab's.
            let global = || {
                let is_global = |other: &&Parameter| other.field.key() == parameter.field.key();
                self.parameters
                    .iter()
                    .filter(is_global)
                    .find_map(Parameter::constant)
                    .map(VariableSource::Constant)
            };
            let own = || {
                parameter
                    .get(&[], self.scene)
                    .or_else(|| parameter.get(&[], &**resolved))
                    .map(VariableSource::Fixed)
            };
            parameter
                .constant()
                .map(VariableSource::Constant)
                .or_else(own)
                .or_else(global)
                .unwrap_or(VariableSource::Fixed(f64::NAN))
        };
        let sources = expression.variables().keys().map(|&index| (index, source(index))).collect();
        Ok(BoundFormula { expression, sources })
    }
}

/// The numbers of one step.
#[derive(Clone, Copy)]
pub struct StepValues<'a> {
    pub step: u64,
    pub constants: &'a [f64],
    pub row: &'a [f64],
}

#[derive(Clone, Debug)]
pub struct BoundFormula {
    pub expression: Expression,
    sources: BTreeMap<usize, VariableSource>,
}

impl BoundFormula {
    pub fn variable(&self, index: usize, values: StepValues) -> f64 {
        match self.sources[&index] {
            VariableSource::Time => seconds(values.step),
            VariableSource::Column(column) => values.row[column],
            VariableSource::Constant(constant) => values.constants[constant],
            VariableSource::Fixed(value) => value,
        }
    }

    pub fn reads_time(&self) -> bool {
        self.sources.values().any(|source| matches!(source, VariableSource::Time))
    }

    /// Those of the row that it reads.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.sources.values().filter_map(|source| {
            if let VariableSource::Column(column) = source { Some(*column) } else { None }
        })
    }
}

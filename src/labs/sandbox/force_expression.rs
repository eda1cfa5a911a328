//! A typed expression as the physics engine calls it.

use std::any::Any;

use crate::{
    formula::{Column, Expression, Tree},
    physics::ForceFormula,
};

pub fn as_expression(formula: &dyn ForceFormula) -> Option<&Expression> {
    (formula as &dyn Any).downcast_ref()
}

impl ForceFormula for Expression {
    fn value(&self, variable: &dyn Fn(usize) -> f64) -> f64 {
        self.value(variable)
    }

    fn values(&self, columns: &[Vec<f64>], shared: &dyn Fn(usize) -> f64, results: &mut [f64]) {
        let column = |index| {
            columns.get(index).map_or_else(|| Column::Same(shared(index)), |it: &Vec<_>| Column::Each(it))
        };
        self.values(column, results);
    }

    fn uses(&self, variable: usize) -> bool {
        self.variables().contains_key(&variable)
    }

    fn is_zero(&self) -> bool {
        *self.tree() == Tree::Literal(0.0)
    }

    fn equals(&self, other: &dyn ForceFormula) -> bool {
        as_expression(other).is_some_and(|other| self.tree() == other.tree())
    }
}

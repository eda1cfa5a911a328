//! Evaluates a formula's tree, as a student would check the printed numbers on a calculator.

use glam::{DVec3, DVec4};

use super::{Operation, Term, Tree, Value, holds};
use crate::schema::DT;

/// Works the tree out from the values that `term` gives.
pub fn evaluate(tree: &Tree, term: &impl Fn(Term) -> Value) -> Value {
    match tree {
        Tree::Literal(number) => (*number).into(),
        Tree::Pi => std::f64::consts::PI.into(),
        Tree::Step => DT.into(),
        Tree::Term(name) => term(*name),
        Tree::Part(name, part) => term(*name).parts()[*part].into(),
        Tree::Apply(operation, operands) => {
            apply(*operation, &operands.iter().map(|operand| evaluate(operand, term)).collect::<Vec<_>>())
        }
    }
}

fn apply(operation: Operation, operands: &[Value]) -> Value {
    // Part by part; a plain number stands for every part.
    let each = || {
        let width = operands.iter().map(|operand| operand.parts().len()).max().unwrap_or(0);
        let number = |operand: usize, part: usize| {
            operands.get(operand).map_or(0.0, |operand| operand.parts()[part % operand.parts().len()])
        };
        let part = |part| operation.with_function([0, 1, 2].map(|operand| number(operand, part)));
        Value::Numbers((0..width).map(part).collect())
    };
    let dot = |a: &Value, b: &Value| a.parts().iter().zip(b.parts()).map(|(a, b)| a * b).sum::<f64>();
    let matrix = || operands[0].matrix().expect("only a matrix has this method");
    match operation {
        Operation::Multiply => match (operands[0].matrix(), operands[1].matrix(), operands[1].parts()) {
            (Some(left), Some(right), _) => (left * right).into(),
            (Some(left), _, &[x, y, z, w]) => (left * DVec4::new(x, y, z, w)).into(),
            _ => each(),
        },
        Operation::If if !operands[0].number().is_nan() => {
            operands[if holds(operands[0].number()) { 1 } else { 2 }].clone()
        }
        Operation::Balance => operands[1].clone(),
        Operation::Vector => Value::Numbers(operands.iter().map(Value::number).collect()),
        Operation::Rows => Value::Numbers(operands.iter().flat_map(Value::parts).copied().collect()),
        Operation::Inverse => matrix().inverse().into(),
        Operation::Transpose => matrix().transpose().into(),
        Operation::Dot => dot(&operands[0], &operands[1]).into(),
        Operation::Cross => match (operands[0].parts(), operands[1].parts()) {
            (a @ [_, _], b) => (a[0] * b[1] - a[1] * b[0]).into(),
            (a, b) => DVec3::from_slice(a).cross(DVec3::from_slice(b)).into(),
        },
        Operation::Length => dot(&operands[0], &operands[0]).sqrt().into(),
        Operation::Normalize => DVec3::from_slice(operands[0].parts()).normalize_or_zero().into(),
        Operation::LengthSquared => dot(&operands[0], &operands[0]).into(),
        _ => match each() {
            truth if operation.is_condition() && !truth.number().is_nan() => holds(truth.number()).into(),
            value => value,
        },
    }
}

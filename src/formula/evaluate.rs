//! Evaluates a formula's tree, as a student would check the printed numbers on a calculator.

use glam::DVec4;

use super::{Term, Tree, Value, math, tree::Operation};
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
    let each = |function: fn(&[f64]) -> f64| {
        let width = operands.iter().map(|operand| operand.parts().len()).max().unwrap_or(0);
        let column =
            |part: usize| operands.iter().map(move |operand| operand.parts()[part % operand.parts().len()]);
        Value::Numbers((0..width).map(|part| function(&column(part).collect::<Vec<_>>())).collect())
    };
    let test = |holds: fn(f64, f64) -> bool| Value::Flag(holds(operands[0].number(), operands[1].number()));
    let dot = |a: &Value, b: &Value| a.parts().iter().zip(b.parts()).map(|(a, b)| a * b).sum::<f64>();
    let matrix = || operands[0].matrix().expect("only a matrix has this method");
    match operation {
        Operation::Add => each(|x| x[0] + x[1]),
        Operation::Subtract => each(|x| x[0] - x[1]),
        Operation::Multiply => match (operands[0].matrix(), operands[1].matrix(), operands[1].parts()) {
            (Some(left), Some(right), _) => (left * right).into(),
            (Some(left), _, &[x, y, z, w]) => (left * DVec4::new(x, y, z, w)).into(),
            _ => each(|x| x[0] * x[1]),
        },
        Operation::Divide => each(|x| x[0] / x[1]),
        Operation::Negate => each(|x| -x[0]),
        Operation::Less => test(|a, b| a < b),
        Operation::AtMost => test(|a, b| a <= b),
        Operation::Greater => test(|a, b| a > b),
        Operation::AtLeast => test(|a, b| a >= b),
        Operation::And => test(|a, b| a != 0.0 && b != 0.0),
        Operation::Or => test(|a, b| a != 0.0 || b != 0.0),
        Operation::If => operands[if operands[0].number() != 0.0 { 1 } else { 2 }].clone(),
        Operation::Abs => each(|x| x[0].abs()),
        Operation::Sqrt => each(|x| x[0].sqrt()),
        Operation::Floor => each(|x| x[0].floor()),
        Operation::Power => each(|x| math::pow(x[0], x[1])),
        Operation::Exp => each(|x| math::exp(x[0])),
        Operation::Sin => each(|x| math::sin(x[0])),
        Operation::Cos => each(|x| math::cos(x[0])),
        Operation::Tan => each(|x| math::tan(x[0])),
        Operation::Degrees => each(|x| x[0].to_radians()),
        Operation::Min => each(|x| x[0].min(x[1])),
        Operation::Max => each(|x| x[0].max(x[1])),
        Operation::Clamp => each(|x| math::clamp(x[0], x[1], x[2])),
        Operation::Mix => each(|x| math::mix(x[0], x[1], x[2])),
        Operation::Smoothstep => each(|x| math::smoothstep(x[0], x[1], x[2])),
        Operation::Vector => Value::Numbers(operands.iter().map(Value::number).collect()),
        Operation::Rows => Value::Numbers(operands.iter().flat_map(Value::parts).copied().collect()),
        Operation::Inverse => matrix().inverse().into(),
        Operation::Transpose => matrix().transpose().into(),
        Operation::Dot => dot(&operands[0], &operands[1]).into(),
        Operation::Cross => {
            let (a, b) = (operands[0].parts(), operands[1].parts());
            (a[0] * b[1] - a[1] * b[0]).into()
        }
        Operation::Length => dot(&operands[0], &operands[0]).sqrt().into(),
        Operation::LengthSquared => dot(&operands[0], &operands[0]).into(),
    }
}

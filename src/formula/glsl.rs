//! A tree as GLSL.

use super::{Operation, Term, Tree};

/// What `Expression::glsl` calls where GLSL's own function differs from the language's.
pub const GLSL_FUNCTIONS: &str = include_str!("../../shaders/formula.glsl");

/// Each operand is written once, so the source grows no faster than the tree.
pub fn glsl(tree: &Tree, variable: &dyn Fn(usize) -> String) -> String {
    let (operation, operands) = match tree {
        Tree::Literal(number) => return format!("{:?}", (*number as f32).min(f32::MAX)),
        Tree::Pi => return format!("{:?}", std::f32::consts::PI),
        Tree::Term(Term::Argument(index)) => return variable(*index),
        Tree::Apply(operation, operands) => (*operation, operands),
        _ => unreachable!("{tree:?} cannot be typed"),
    };
    let parts: Vec<String> = operands.iter().map(|operand| glsl(operand, variable)).collect();
    let (a, b) = (&parts[0], &parts[parts.len().min(2) - 1]);
    let call = |name: &str| format!("{name}({})", parts.join(", "));
    match operation {
        Operation::Add => format!("({a} + {b})"),
        Operation::Subtract => format!("({a} - {b})"),
        Operation::Multiply => format!("({a} * {b})"),
        Operation::Divide => format!("({a} / {b})"),
        Operation::Negate => format!("(-{a})"),
        Operation::Less => format!("float({a} < {b})"),
        Operation::AtMost => format!("float({a} <= {b})"),
        Operation::Greater => format!("float({a} > {b})"),
        Operation::AtLeast => format!("float({a} >= {b})"),
        Operation::Equal => format!("float({a} == {b})"),
        Operation::And => format!("float({a} != 0.0 && {b} != 0.0)"),
        Operation::Or => format!("float({a} != 0.0 || {b} != 0.0)"),
        Operation::Not => format!("float({a} == 0.0)"),
        Operation::If => format!("({a} != 0.0 ? {b} : {})", parts[2]),
        Operation::InDegrees | Operation::InRadians => a.clone(),
        Operation::Power if operands[1] == Tree::Literal(2.0) => format!("formula_square({a})"),
        Operation::Power => call("formula_power"),
        Operation::Log => call("formula_log"),
        Operation::Round => call("formula_round"),
        Operation::Clamp => call("formula_clamp"),
        Operation::Atan2 => call("formula_atan2"),
        Operation::Ln => call("log"),
        Operation::Degrees => call("radians"),
        function => call(function.name()),
    }
}

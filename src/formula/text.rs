//! A tree as plain text that parses back to it.

use super::{Operation, Term, Tree, tex::Precedence};

pub fn text(tree: &Tree, name: &dyn Fn(usize) -> String) -> String {
    print(tree, name).0
}

fn print(tree: &Tree, name: &dyn Fn(usize) -> String) -> (String, Precedence) {
    let (operation, operands) = match tree {
        Tree::Literal(number) => {
            return (format!("{number:?}").trim_end_matches(".0").to_owned(), Precedence::Atom);
        }
        Tree::Pi => return ("pi".to_owned(), Precedence::Atom),
        Tree::Term(Term::Argument(index)) => return (name(*index), Precedence::Atom),
        Tree::Apply(operation, operands) => (*operation, operands),
        _ => unreachable!("{tree:?} cannot be typed"),
    };
    let operand = |index: usize, least: Precedence| match print(&operands[index], name) {
        (text, precedence) if precedence >= least => text,
        (text, _) => format!("({text})"),
    };
    let infix =
        |left, sign: &str, right, whole| (format!("{}{sign}{}", operand(0, left), operand(1, right)), whole);
    let comparison = |sign| infix(Precedence::Sum, sign, Precedence::Sum, Precedence::Comparison);
    let sum = |sign| infix(Precedence::Sum, sign, Precedence::Product, Precedence::Sum);
    let product = |sign| infix(Precedence::Product, sign, Precedence::Stacked, Precedence::Product);
    match operation {
        Operation::Or => infix(Precedence::Or, " or ", Precedence::And, Precedence::Or),
        Operation::And => infix(Precedence::And, " and ", Precedence::Not, Precedence::And),
        Operation::Not => (format!("not {}", operand(0, Precedence::Not)), Precedence::Not),
        Operation::Less => comparison(" < "),
        Operation::AtMost => comparison(" <= "),
        Operation::Greater => comparison(" > "),
        Operation::AtLeast => comparison(" >= "),
        Operation::Equal => comparison(" = "),
        Operation::Add => sum(" + "),
        Operation::Subtract => sum(" - "),
        Operation::Multiply => product(" * "),
        Operation::Divide => product(" / "),
        Operation::Negate => (format!("-{}", operand(0, Precedence::Stacked)), Precedence::Stacked),
        Operation::Power => infix(Precedence::Atom, "^", Precedence::Stacked, Precedence::Stacked),
        Operation::InDegrees => (format!("{}°", operand(0, Precedence::Atom)), Precedence::Stacked),
        Operation::InRadians => (format!("{} rad", operand(0, Precedence::Atom)), Precedence::Stacked),
        // The parser puts this conversion back.
        Operation::Degrees => print(&operands[0], name),
        function => {
            let list: Vec<String> = operands.iter().map(|operand| text(operand, name)).collect();
            (format!("{}({})", function.name(), list.join(", ")), Precedence::Atom)
        }
    }
}

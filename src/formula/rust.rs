//! Parses the Rust body of a `formula!` into a tree.

use syn::{BinOp, Expr, Lit, Member, Stmt, UnOp};

use super::{Formula, Term, Tree, tree::Operation};
use crate::schema::Field;

impl Operation {
    /// A function or a method.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "abs" => Self::Abs,
            "sqrt" => Self::Sqrt,
            "floor" => Self::Floor,
            "rem_euclid" => Self::Mod,
            "pow" | "powi" | "powf" => Self::Power,
            "exp" => Self::Exp,
            "sin" => Self::Sin,
            "cos" => Self::Cos,
            "tan" => Self::Tan,
            "to_radians" => Self::Degrees,
            "min" => Self::Min,
            "max" => Self::Max,
            "clamp" => Self::Clamp,
            "mix" => Self::Mix,
            "smoothstep" => Self::Smoothstep,
            "dvec2" | "dvec3" | "dvec4" => Self::Vector,
            "balance" => Self::Balance,
            "rows" => Self::Rows,
            "inverse" => Self::Inverse,
            "transpose" => Self::Transpose,
            "dot" => Self::Dot,
            "perp_dot" | "cross" => Self::Cross,
            "length" => Self::Length,
            "length_squared" => Self::LengthSquared,
            "normalize" | "normalize_or_zero" => Self::Normalize,
            _ => return None,
        })
    }

    fn infix(operator: &BinOp) -> Option<Self> {
        Some(match operator {
            BinOp::Add(_) => Self::Add,
            BinOp::Sub(_) => Self::Subtract,
            BinOp::Mul(_) => Self::Multiply,
            BinOp::Div(_) => Self::Divide,
            BinOp::Lt(_) => Self::Less,
            BinOp::Le(_) => Self::AtMost,
            BinOp::Gt(_) => Self::Greater,
            BinOp::Ge(_) => Self::AtLeast,
            BinOp::And(_) => Self::And,
            BinOp::Or(_) => Self::Or,
            _ => return None,
        })
    }
}

/// Panics on a body that cannot be typeset; the tests parse every lab's formulas.
pub fn parse_rust(source: &str, formula: &Formula) -> Tree {
    let tree = syn::parse_str(source).ok().and_then(|body| to_tree(&body, formula));
    tree.unwrap_or_else(|| panic!("the formula `{}` cannot be typeset: {source}", formula.key()))
}

fn to_tree(expression: &Expr, formula: &Formula) -> Option<Tree> {
    let read = |expression: &Expr| to_tree(expression, formula);
    let apply = |operation, operands: Vec<&Expr>| {
        Some(Tree::Apply(operation, operands.into_iter().map(read).collect::<Option<_>>()?))
    };
    match expression {
        Expr::Paren(inner) => read(&inner.expr),
        Expr::Block(inner) => read(only_expression(&inner.block)?),
        Expr::Lit(literal) => match &literal.lit {
            Lit::Float(number) => number.base10_parse().ok().map(Tree::Literal),
            Lit::Int(number) => number.base10_parse().ok().map(Tree::Literal),
            _ => None,
        },
        Expr::Path(_) => match name(expression)?.as_str() {
            "PI" => Some(Tree::Pi),
            "DT" => Some(Tree::Step),
            key => Some(Tree::Term(Term::Argument(formula.arguments.iter().position(|it| it.key == key)?))),
        },
        Expr::Field(access) => {
            let Member::Named(member) = &access.member else { return None };
            if name(&access.base)? == "k" {
                return Some(Tree::Term(Term::Constant(Field::find(
                    formula.constants,
                    &member.to_string(),
                )?)));
            }
            let Tree::Term(vector) = read(&access.base)? else { return None };
            Some(Tree::Part(vector, ["x", "y", "z", "w"].iter().position(|part| member == part)?))
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => apply(Operation::Negate, vec![&unary.expr]),
        Expr::Binary(binary) => apply(Operation::infix(&binary.op)?, vec![&binary.left, &binary.right]),
        Expr::If(choice) => {
            let (then, otherwise) = (only_expression(&choice.then_branch)?, &choice.else_branch.as_ref()?.1);
            apply(Operation::If, vec![&choice.cond, then, otherwise])
        }
        Expr::Call(call) => match name(&call.func)?.as_str() {
            // `f64::from` a count changes nothing that a reader can see.
            "from" => read(call.args.first()?),
            function => apply(Operation::named(function)?, call.args.iter().collect()),
        },
        Expr::MethodCall(call) => {
            let operands = std::iter::once(&*call.receiver).chain(&call.args).collect();
            apply(Operation::named(&call.method.to_string())?, operands)
        }
        _ => None,
    }
}

fn name(expression: &Expr) -> Option<String> {
    let Expr::Path(path) = expression else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}

fn only_expression(block: &syn::Block) -> Option<&Expr> {
    if let [Stmt::Expr(expression, None)] = block.stmts.as_slice() { Some(expression) } else { None }
}

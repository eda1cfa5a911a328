//! A tree as TeX, with only the brackets that it needs.

use super::{Term, Tree, tree::Operation};
use crate::schema::{STEPS_PER_SECOND, numbers};

/// A line may break inside brackets that hold more named values than this.
const MOST_UNBROKEN: usize = 7;

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Cases,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    /// It starts with a minus sign.
    Signed,
    /// A dot or cross product: (u · v) w is not u · (v w).
    VectorProduct,
    Product,
    /// A fraction or a power: it needs brackets only under another power.
    Stacked,
    Atom,
}

pub struct TexExpr {
    pub tex: String,
    pub precedence: Precedence,
}

impl TexExpr {
    pub fn new(tex: impl Into<String>, precedence: Precedence) -> Self {
        Self { tex: tex.into(), precedence }
    }

    pub fn number(value: f64, digits: usize) -> Self {
        let rounded = numbers::round(value, digits);
        let mantissa = rounded.mantissa.replace('∞', r"\infty").replace("undefined", r"\text{undefined}");
        let (tex, precedence) = match rounded.exponent {
            Some(exponent) => (format!(r"{mantissa}{{\times}}10^{{{exponent}}}"), Precedence::Product),
            None => (mantissa, Precedence::Atom),
        };
        Self::new(tex, if value < 0.0 { Precedence::Signed } else { precedence })
    }

    pub fn column(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::table(parts, 1)
    }

    /// Entries row by row.
    pub fn table(entries: impl IntoIterator<Item = Self>, columns: usize) -> Self {
        let entries: Vec<_> = entries.into_iter().map(|entry| entry.tex).collect();
        let rows: Vec<_> = entries.chunks(columns).map(|row| row.join("&")).collect();
        // Full-size fractions would run into the rows above and below.
        let body = rows.join(r"\\ ").replace(r"\dfrac", r"\tfrac");
        Self::new(format!(r"\begin{{pmatrix}}{body}\end{{pmatrix}}"), Precedence::Atom)
    }

    fn bracketed_below(&self, precedence: Precedence) -> String {
        if self.precedence >= precedence { self.tex.clone() } else { self.bracketed() }
    }

    fn bracketed(&self) -> String {
        format!(r"\left({}\right)", self.tex)
    }
}

/// An operator that stands between its operands.
struct Infix {
    sign: &'static str,
    precedence: Precedence,
    /// How tight its right operand must be to go without brackets.
    right: Precedence,
}

impl Infix {
    /// Without brackets. A product may begin with a minus sign: −2 · 3 is the same whichever is done first.
    fn accepts_left(&self, left: Precedence) -> bool {
        match self.precedence {
            Precedence::Comparison => left > Precedence::Comparison,
            Precedence::Product => left >= Precedence::Product || left == Precedence::Signed,
            own => left >= own,
        }
    }
}

pub struct Printer<'a> {
    /// Prints a named value, or one part of it.
    pub term: &'a dyn Fn(Term, Option<usize>) -> TexExpr,
    /// Whether the terms are numbers, which need a dot between them to multiply.
    pub numeric: bool,
}

impl Printer<'_> {
    /// The tree in chunks; a line may break before any of them.
    pub fn chunks(&self, tree: &Tree) -> Vec<String> {
        self.chain(tree, "{}").0
    }

    /// A run of infix operators, with `gap` before each: a sign that begins a chunk needs it for its spacing.
    fn chain(&self, tree: &Tree, gap: &str) -> (Vec<String>, Precedence) {
        let (infix, operands) = match tree {
            Tree::Apply(operation, operands) if let Some(infix) = self.infix(*operation) => (infix, operands),
            _ => {
                let TexExpr { tex, precedence } = self.print(tree);
                return (vec![tex], precedence);
            }
        };
        let (mut chunks, left) = self.chain(&operands[0], gap);
        if !infix.accepts_left(left) {
            chunks = vec![TexExpr::new(chunks.concat(), left).bracketed()];
        }
        let (mut right, precedence) = self.chain(&operands[1], "");
        if gap.is_empty() || right.len() == 1 || operands[1].terms().len() <= MOST_UNBROKEN {
            right = vec![TexExpr::new(right.concat(), precedence).bracketed_below(infix.right)];
        } else {
            right[1..].iter_mut().for_each(|chunk| chunk.insert_str(0, gap));
            if precedence < infix.right {
                // These need no partner in their own chunk.
                right[0].insert_str(0, r"\Bigl(");
                right.last_mut().expect("there are several").push_str(r"\Bigr)");
            }
        }
        right[0] = format!("{gap}{} {}", Self::visible(infix.sign, &operands[1]), right[0]);
        chunks.append(&mut right);
        let is_signed = infix.precedence == Precedence::Product && left == Precedence::Signed;
        (chunks, if is_signed { Precedence::Signed } else { infix.precedence })
    }

    fn infix(&self, operation: Operation) -> Option<Infix> {
        let comparison = |sign| (sign, Precedence::Comparison, Precedence::Sum);
        let (sign, precedence, right) = match operation {
            Operation::Add => ("+", Precedence::Sum, Precedence::VectorProduct),
            Operation::Subtract => ("-", Precedence::Sum, Precedence::VectorProduct),
            Operation::Multiply => {
                (if self.numeric { r"\cdot" } else { r"\," }, Precedence::Product, Precedence::Product)
            }
            Operation::Dot => (r"\cdot", Precedence::VectorProduct, Precedence::Stacked),
            Operation::Cross => (r"\times", Precedence::VectorProduct, Precedence::Stacked),
            Operation::Less => comparison("<"),
            Operation::AtMost => comparison(r"\le"),
            Operation::Greater => comparison(">"),
            Operation::AtLeast => comparison(r"\ge"),
            Operation::Equal | Operation::Balance => comparison("="),
            Operation::And => (r"\ \text{and}\ ", Precedence::And, Precedence::Not),
            Operation::Or => (r"\ \text{or}\ ", Precedence::Or, Precedence::Not),
            _ => return None,
        };
        Some(Infix { sign, precedence, right })
    }

    /// Symbols multiply by standing side by side, but a digit after one would read as part of it.
    fn visible<'s>(sign: &'s str, right: &Tree) -> &'s str {
        if sign == r"\," && begins_with_digit(right) { r"\cdot" } else { sign }
    }

    fn print(&self, tree: &Tree) -> TexExpr {
        match tree {
            Tree::Literal(0.5) => TexExpr::new(r"\tfrac{1}{2}", Precedence::Stacked),
            // Rounding would take a number this small for zero.
            Tree::Literal(number) if *number > 0.0 && *number < 1e-12 => {
                TexExpr::new(format!("{number:e}}}").replace('e', r"{\times}10^{"), Precedence::Product)
            }
            Tree::Literal(number) => TexExpr::number(*number, 12),
            Tree::Pi => TexExpr::new(r"\pi ", Precedence::Atom),
            Tree::Step if self.numeric => {
                TexExpr::new(format!(r"\tfrac{{1}}{{{STEPS_PER_SECOND}}}"), Precedence::Stacked)
            }
            Tree::Step => TexExpr::new(r"\Delta t", Precedence::Stacked),
            Tree::Term(term) => (self.term)(*term, None),
            Tree::Part(term, part) => (self.term)(*term, Some(*part)),
            Tree::Apply(operation, _) if self.infix(*operation).is_some() => {
                let (chunks, precedence) = self.chain(tree, "");
                TexExpr::new(chunks.concat(), precedence)
            }
            Tree::Apply(operation, operands) => self.apply(*operation, operands),
        }
    }

    fn apply(&self, operation: Operation, operands: &[Tree]) -> TexExpr {
        let expressions: Vec<TexExpr> = operands.iter().map(|operand| self.print(operand)).collect();
        let tex = |index: usize| &expressions[index].tex;
        let fenced = |open: &str, close: &str| format!(r"\left{open} {}\right{close} ", tex(0));
        match operation {
            Operation::Divide => {
                TexExpr::new(format!(r"\dfrac{{{}}}{{{}}}", tex(0), tex(1)), Precedence::Stacked)
            }
            Operation::Negate => TexExpr::new(
                format!("{{-}}{}", expressions[0].bracketed_below(Precedence::Product)),
                Precedence::Signed,
            ),
            Operation::Power => TexExpr::new(
                format!("{{{}}}^{{{}}}", expressions[0].bracketed_below(Precedence::Atom), tex(1)),
                Precedence::Stacked,
            ),
            Operation::Not => TexExpr::new(
                format!(r"\text{{not}}\ {}", expressions[0].bracketed_below(Precedence::Sum)),
                Precedence::Not,
            ),
            Operation::InDegrees => TexExpr::new(
                format!(r"{{{}}}^\circ ", expressions[0].bracketed_below(Precedence::Atom)),
                Precedence::Stacked,
            ),
            Operation::InRadians => TexExpr::new(
                format!(r"{}\,\mathrm{{rad}}", expressions[0].bracketed_below(Precedence::Atom)),
                Precedence::Product,
            ),
            Operation::Rate => TexExpr::new(
                format!(r"\dfrac{{d}}{{dt}}{}", expressions[0].bracketed_below(Precedence::Atom)),
                Precedence::VectorProduct,
            ),
            Operation::Integral => TexExpr::new(
                format!(r"\int_0^t {}\,dt", expressions[0].bracketed_below(Precedence::Product)),
                Precedence::Product,
            ),
            Operation::Degrees if self.numeric && !operands[0].uses(&|it| it == Operation::InDegrees) => {
                TexExpr::new(
                    format!(r"{{{}}}^\circ ", expressions[0].bracketed_below(Precedence::Signed)),
                    expressions[0].precedence.min(Precedence::Stacked),
                )
            }
            Operation::Degrees => TexExpr::new(tex(0), expressions[0].precedence),
            Operation::Abs | Operation::Length => TexExpr::new(fenced("|", "|"), Precedence::Atom),
            Operation::LengthSquared => TexExpr::new(format!("{}^2", fenced("|", "|")), Precedence::Stacked),
            Operation::Floor => TexExpr::new(fenced(r"\lfloor", r"\rfloor"), Precedence::Atom),
            Operation::Sqrt => TexExpr::new(format!(r"\sqrt{{{}}}", tex(0)), Precedence::Stacked),
            Operation::Vector => TexExpr::column(expressions),
            Operation::Rows => {
                let entries = operands.iter().flat_map(|row| match row {
                    Tree::Apply(Operation::Vector, entries) => entries.as_slice(),
                    _ => panic!("a matrix's rows are written out"),
                });
                TexExpr::table(entries.map(|entry| self.print(entry)), 4)
            }
            Operation::Inverse | Operation::Transpose => {
                let sign = if operation == Operation::Inverse { "-1" } else { r"\top" };
                TexExpr::new(
                    format!("{{{}}}^{{{sign}}}", expressions[0].bracketed_below(Precedence::Atom)),
                    Precedence::Stacked,
                )
            }
            Operation::If => {
                // A choice within "otherwise" is one more row.
                const OPEN: &str = r"\begin{cases}";
                let rest = match &operands[2] {
                    Tree::Apply(Operation::If, _) => tex(2)[OPEN.len()..].to_owned(),
                    _ => format!(r"{}&\text{{otherwise}}\end{{cases}}", tex(2)),
                };
                let cases = format!(r"{OPEN}{}&\text{{if }}{}\\ {rest}", tex(1), tex(0));
                TexExpr::new(cases.replace(r"\dfrac", r"\tfrac"), Precedence::Cases)
            }
            function => {
                let name = function.name();
                let list: Vec<&str> = expressions.iter().map(|expression| expression.tex.as_str()).collect();
                TexExpr::new(
                    format!(r"\mathrm{{{name}}}{{\left({}\right)}}", list.join(r",\,")),
                    Precedence::Atom,
                )
            }
        }
    }
}

fn begins_with_digit(tree: &Tree) -> bool {
    match tree {
        Tree::Apply(Operation::Divide, _) => tree.is_bare(),
        Tree::Apply(
            Operation::Power | Operation::Multiply | Operation::InDegrees | Operation::InRadians,
            operands,
        ) => begins_with_digit(&operands[0]),
        _ => matches!(tree, Tree::Literal(_)),
    }
}

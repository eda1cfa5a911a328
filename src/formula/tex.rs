//! A tree as TeX, with only the brackets that it needs.

use super::{Term, Tree, tree::Operation};
use crate::schema::{STEPS_PER_SECOND, numbers};

/// How tightly a piece holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Logic,
    Comparison,
    Sum,
    /// It starts with a minus sign.
    Signed,
    /// A dot or cross product: (u · v) w is not u · (v w).
    Vectorial,
    Product,
    /// A fraction or a power: it needs brackets only under another power.
    Stacked,
    Atom,
}

pub struct Piece {
    pub tex: String,
    pub binding: Binding,
}

impl Piece {
    pub fn new(tex: impl Into<String>, binding: Binding) -> Self {
        Self { tex: tex.into(), binding }
    }

    pub fn number(value: f64, digits: usize) -> Self {
        let rounded = numbers::round(value, digits);
        let mantissa = rounded.mantissa.replace('∞', r"\infty").replace("undefined", r"\text{undefined}");
        let (tex, binding) = match rounded.exponent {
            Some(exponent) => (format!(r"{mantissa}{{\times}}10^{{{exponent}}}"), Binding::Product),
            None => (mantissa, Binding::Atom),
        };
        Self::new(tex, if value < 0.0 { Binding::Signed } else { binding })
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
        Self::new(format!(r"\begin{{pmatrix}}{body}\end{{pmatrix}}"), Binding::Atom)
    }

    fn at_least(&self, binding: Binding) -> String {
        if self.binding >= binding { self.tex.clone() } else { self.bracketed() }
    }

    fn bracketed(&self) -> String {
        format!(r"\left({}\right)", self.tex)
    }
}

/// An operator that stands between its operands.
struct Infix {
    sign: &'static str,
    binding: Binding,
    /// How tight its right operand must be to go without brackets.
    right: Binding,
}

impl Infix {
    /// Without brackets. A product may begin with a minus sign: −2 · 3 is the same whichever is done first.
    fn takes_on_its_left(&self, operand: &Piece) -> bool {
        operand.binding >= self.binding
            || self.binding == Binding::Product && operand.binding == Binding::Signed
    }
}

pub struct Printer<'a> {
    /// Prints a named value, or one part of it.
    pub term: &'a dyn Fn(Term, Option<usize>) -> Piece,
    /// Whether the terms are numbers, which need a dot between them to multiply.
    pub numeric: bool,
}

impl Printer<'_> {
    /// The tree in chunks; a line may break before any of them.
    pub fn chunks(&self, tree: &Tree) -> Vec<String> {
        if let Tree::Apply(operation, operands) = tree
            && let Some(infix) = self.infix(*operation)
        {
            let (left, right) = (self.print(&operands[0]), self.print(&operands[1]));
            let mut chunks = if infix.takes_on_its_left(&left) {
                self.chunks(&operands[0])
            } else {
                vec![left.bracketed()]
            };
            chunks.push(format!(
                "{{}}{} {}",
                Self::visible(infix.sign, &operands[1]),
                right.at_least(infix.right)
            ));
            return chunks;
        }
        vec![self.print(tree).tex]
    }

    fn infix(&self, operation: Operation) -> Option<Infix> {
        let comparison = |sign| (sign, Binding::Comparison, Binding::Sum);
        let (sign, binding, right) = match operation {
            Operation::Add => ("+", Binding::Sum, Binding::Vectorial),
            Operation::Subtract => ("-", Binding::Sum, Binding::Vectorial),
            Operation::Multiply => {
                (if self.numeric { r"\cdot" } else { r"\," }, Binding::Product, Binding::Product)
            }
            Operation::Dot => (r"\cdot", Binding::Vectorial, Binding::Stacked),
            Operation::Cross => (r"\times", Binding::Vectorial, Binding::Stacked),
            Operation::Less => comparison("<"),
            Operation::AtMost => comparison(r"\le"),
            Operation::Greater => comparison(">"),
            Operation::AtLeast => comparison(r"\ge"),
            Operation::And => (r"\ \text{and}\ ", Binding::Logic, Binding::Comparison),
            Operation::Or => (r"\ \text{or}\ ", Binding::Logic, Binding::Comparison),
            _ => return None,
        };
        Some(Infix { sign, binding, right })
    }

    /// Symbols multiply by standing side by side, but a digit after one would read as part of it.
    fn visible<'s>(sign: &'s str, right: &Tree) -> &'s str {
        if sign == r"\," && matches!(right, Tree::Literal(_)) { r"\cdot" } else { sign }
    }

    fn print(&self, tree: &Tree) -> Piece {
        match tree {
            Tree::Literal(0.5) => Piece::new(r"\tfrac{1}{2}", Binding::Stacked),
            Tree::Literal(number) => Piece::number(*number, 12),
            Tree::Pi => Piece::new(r"\pi ", Binding::Atom),
            Tree::Step if self.numeric => {
                Piece::new(format!(r"\tfrac{{1}}{{{STEPS_PER_SECOND}}}"), Binding::Stacked)
            }
            Tree::Step => Piece::new(r"\Delta t", Binding::Stacked),
            Tree::Term(term) => (self.term)(*term, None),
            Tree::Part(term, part) => (self.term)(*term, Some(*part)),
            Tree::Apply(operation, operands) => self.apply(*operation, operands),
        }
    }

    fn apply(&self, operation: Operation, operands: &[Tree]) -> Piece {
        let pieces: Vec<Piece> = operands.iter().map(|operand| self.print(operand)).collect();
        let tex = |index: usize| &pieces[index].tex;
        if let Some(infix) = self.infix(operation) {
            let left =
                if infix.takes_on_its_left(&pieces[0]) { tex(0).clone() } else { pieces[0].bracketed() };
            let tex = format!(
                "{left}{} {}",
                Self::visible(infix.sign, &operands[1]),
                pieces[1].at_least(infix.right)
            );
            let is_signed = infix.binding == Binding::Product && pieces[0].binding == Binding::Signed;
            return Piece::new(tex, if is_signed { Binding::Signed } else { infix.binding });
        }
        let fenced = |open: &str, close: &str| format!(r"\left{open} {}\right{close} ", tex(0));
        match operation {
            Operation::Divide => Piece::new(format!(r"\dfrac{{{}}}{{{}}}", tex(0), tex(1)), Binding::Stacked),
            Operation::Negate => {
                Piece::new(format!("{{-}}{}", pieces[0].at_least(Binding::Product)), Binding::Signed)
            }
            Operation::Power => Piece::new(
                format!("{{{}}}^{{{}}}", pieces[0].at_least(Binding::Atom), tex(1)),
                Binding::Stacked,
            ),
            Operation::Degrees if self.numeric => Piece::new(
                format!(r"{{{}}}^\circ ", pieces[0].at_least(Binding::Signed)),
                pieces[0].binding.min(Binding::Stacked),
            ),
            Operation::Degrees => Piece::new(tex(0), pieces[0].binding),
            Operation::Abs | Operation::Length => Piece::new(fenced("|", "|"), Binding::Atom),
            Operation::LengthSquared => Piece::new(format!("{}^2", fenced("|", "|")), Binding::Stacked),
            Operation::Floor => Piece::new(fenced(r"\lfloor", r"\rfloor"), Binding::Atom),
            Operation::Sqrt => Piece::new(format!(r"\sqrt{{{}}}", tex(0)), Binding::Stacked),
            Operation::Vector => Piece::column(pieces),
            Operation::Rows => {
                let entries = operands.iter().flat_map(|row| match row {
                    Tree::Apply(Operation::Vector, entries) => entries.as_slice(),
                    _ => panic!("a matrix's rows are written out"),
                });
                Piece::table(entries.map(|entry| self.print(entry)), 4)
            }
            Operation::Inverse | Operation::Transpose => {
                let sign = if operation == Operation::Inverse { "-1" } else { r"\top" };
                Piece::new(format!("{{{}}}^{{{sign}}}", pieces[0].at_least(Binding::Atom)), Binding::Stacked)
            }
            Operation::If => Piece::new(
                format!(
                    r"\begin{{cases}}{}&\text{{if }}{}\\ {}&\text{{otherwise}}\end{{cases}}",
                    tex(1),
                    tex(0),
                    tex(2)
                ),
                Binding::Logic,
            ),
            function => {
                let name = format!("{function:?}").to_lowercase();
                let list: Vec<&str> = pieces.iter().map(|piece| piece.tex.as_str()).collect();
                Piece::new(format!(r"\mathrm{{{name}}}{{\left({}\right)}}", list.join(r",\,")), Binding::Atom)
            }
        }
    }
}

//! A formula as a teacher writes it: in symbols, with the numbers put in, and the result.

use super::{
    Accumulator, Evaluation, Expression, Formula, Operation, Term, Tree, Value, evaluate,
    symbol::{series_tex, unit_tex},
    tex::{Precedence, Printer, TexExpr},
};
use crate::schema::{
    Hidden, Series,
    numbers::{self, DIGITS},
};

/// Constants are typed, so they have few digits, and all are shown.
const CONSTANT_DIGITS: usize = 9;

/// Lines of TeX, each in chunks that it may be broken between.
#[derive(Clone, Debug, PartialEq)]
pub struct Worked {
    /// The result's symbol, which the lines continue.
    pub symbol: String,
    /// One line if the formula has not run; otherwise three.
    pub lines: Vec<Vec<String>>,
}

/// The numbers of a typed formula at one step.
pub struct TypedValues<'a> {
    pub variable: &'a dyn Fn(usize) -> f64,
    /// As `Expression::value_over_time` returned them.
    pub calls: &'a [Accumulator],
    pub result: f64,
}

impl Worked {
    /// `tag` may wrap each term, to colour it or to find it again.
    pub fn new(
        formula: &Formula,
        unit: &str,
        evaluation: Option<&Evaluation>,
        hidden: &Hidden,
        tag: &dyn Fn(Term, String) -> String,
    ) -> Self {
        if let Some(Evaluation { typed: Some(typed), arguments, result, .. }) = evaluation {
            let values = TypedValues {
                variable: &|index| arguments[index].number(),
                calls: &[],
                result: result.number(),
            };
            return Self::typed(typed, &formula.result.into(), Some(&values), hidden, tag);
        }
        let formula = evaluation.map_or(formula, |evaluation| &evaluation.formula);
        let symbol = |term: Term, part: Option<usize>| {
            let symbol = formula.quantity(term).symbol;
            let tex = part.map_or_else(|| symbol.to_owned(), |part| part_symbol(symbol, part));
            let precedence =
                if symbol.contains(r"\cdot") { Precedence::VectorProduct } else { Precedence::Atom };
            TexExpr::new(tag(term, format!("{{{tex}}}")), precedence)
        };
        let mut lines = vec![line("=", Printer { term: &symbol, numeric: false }.chunks((formula.tree)()))];
        if let Some(evaluation) = evaluation {
            let is_hidden = |term| evaluation.is_hidden(term, hidden);
            let value = |term| evaluation.value(term);
            lines.extend(PrintedValues::new((formula.tree)(), &value, &is_hidden).lines(unit, tag));
        }
        Self { symbol: symbol(Term::Result, None).tex, lines }
    }

    /// The same for a typed formula that gives `result`.
    pub fn typed(
        expression: &Expression,
        result: &Series,
        values: Option<&TypedValues>,
        hidden: &Hidden,
        tag: &dyn Fn(Term, String) -> String,
    ) -> Self {
        // A call of `rate` or the like has no series.
        let series = |term| match term {
            Term::Argument(index) => expression.variables().get(&index),
            _ => Some(result),
        };
        let symbol = |term, _| {
            let tex = series_tex(series(term).expect("every name is a variable"));
            TexExpr::new(tag(term, format!("{{{tex}}}")), Precedence::Atom)
        };
        let mut lines = vec![line("=", Printer { term: &symbol, numeric: false }.chunks(expression.tree()))];
        if let Some(values) = values {
            let uses_hidden = expression.variables().values().any(|variable| hidden.covers(variable));
            let is_hidden = |term| match series(term).filter(|_| term != Term::Result) {
                Some(variable) => hidden.covers(variable),
                None => uses_hidden || hidden.covers(result),
            };
            let value = |term| match term {
                Term::Argument(index) => expression.operand(index, values.variable, values.calls).into(),
                _ => values.result.into(),
            };
            let [numbers, answer] =
                PrintedValues::new(expression.present(), &value, &is_hidden).lines(result.quantity.unit, tag);
            // A lone value would only be written twice.
            let is_worked =
                matches!(expression.present(), Tree::Apply(..)) && !expression.variables().is_empty();
            lines.extend(is_worked.then_some(numbers).into_iter().chain([answer]));
        }
        Self { symbol: symbol(Term::Result, None).tex, lines }
    }

    /// Splits a chunk that continues a line into its operator, made visible, and its operand.
    pub fn split_operator(chunk: &str) -> (String, &str) {
        let end = chunk.match_indices(' ').map(|(at, _)| at).find(|&at| !chunk[..at].ends_with('\\'));
        let (operator, operand) = chunk.split_at(end.expect("a space follows the operator"));
        (operator.replace(r"\,", r"\cdot") + "{}", operand)
    }

    /// For pasting into a LaTeX document; it needs amsmath.
    pub fn latex(&self) -> String {
        let lines: Vec<String> = self.lines.iter().map(|chunks| format!("&{}", chunks.concat())).collect();
        format!("\\begin{{aligned}}\n{} {}\n\\end{{aligned}}", self.symbol, lines.join(" \\\\\n"))
    }
}

fn line(relation: &str, mut chunks: Vec<String>) -> Vec<String> {
    chunks[0] = format!("{{}}{relation} {}", chunks[0]);
    chunks
}

/// The x part of `\mathbf v_a` is `v_{a,x}`.
fn part_symbol(vector: &str, part: usize) -> String {
    let (plain, part) = (vector.replace(r"\mathbf", ""), ["x", "y", "z", "w"][part]);
    match plain.rsplit_once('_') {
        Some((letter, subscript)) => format!("{letter}_{{{subscript},{part}}}"),
        None => format!("{plain}_{part}"),
    }
}

/// An evaluation's numbers as they are printed.
struct PrintedValues<'a> {
    tree: &'a Tree,
    value: &'a dyn Fn(Term) -> Value,
    is_hidden: &'a dyn Fn(Term) -> bool,
    /// Of the arguments.
    digits: usize,
}

impl<'a> PrintedValues<'a> {
    /// Takes as many digits as a calculator needs to come within 1% of the result: more than usual where
    /// nearly equal numbers are subtracted or compared.
    fn new(tree: &'a Tree, value: &'a dyn Fn(Term) -> Value, is_hidden: &'a dyn Fn(Term) -> bool) -> Self {
        let (mut shown, result) = (Self { tree, value, is_hidden, digits: DIGITS + 1 }, value(Term::Result));
        let size = result.parts().iter().fold(0.0, |size: f64, part| size.max(part.abs()));
        while shown.digits < 7
            && !shown.calculated().matches(&result, |a, b| b.is_nan() || (a - b).abs() <= 0.01 * size)
        {
            shown.digits += 1;
        }
        shown
    }

    fn recorded(&self, term: Term) -> (Value, usize) {
        let digits = match term {
            Term::Result => DIGITS,
            Term::Argument(_) => self.digits,
            Term::Constant(_) => CONSTANT_DIGITS,
        };
        ((self.value)(term).without_noise(), digits)
    }

    fn printed(&self, term: Term) -> Value {
        let (value, digits) = self.recorded(term);
        value.map(|part| numbers::round(part, digits).value)
    }

    fn calculated(&self) -> Value {
        evaluate(self.tree, &|term| self.printed(term))
    }

    fn expression(&self, term: Term, part: Option<usize>) -> TexExpr {
        if (self.is_hidden)(term) {
            return TexExpr::new("{?}", Precedence::Atom);
        }
        let (value, digits) = self.recorded(term);
        match (&value, part) {
            (Value::Flag(flag), _) => TexExpr::new(format!(r"\text{{{flag}}}"), Precedence::Atom),
            (_, Some(part)) => TexExpr::number(value.parts()[part], digits),
            (Value::Numbers(parts), None) if parts.len() == 1 => TexExpr::number(parts[0], digits),
            (Value::Numbers(parts), None) if value.matrix().is_some() => {
                TexExpr::table(parts.iter().map(|&part| TexExpr::number(part, digits)), 4)
            }
            (Value::Numbers(parts), None) if term == Term::Result => {
                let parts: Vec<String> =
                    parts.iter().map(|&part| TexExpr::number(part, digits).tex).collect();
                TexExpr::new(format!("({})", parts.join(r",\ ")), Precedence::Atom)
            }
            (Value::Numbers(parts), None) => {
                TexExpr::column(parts.iter().map(|&part| TexExpr::number(part, digits)))
            }
        }
    }

    fn lines(&self, unit: &str, tag: &dyn Fn(Term, String) -> String) -> [Vec<String>; 2] {
        let tree = self.tree;
        let tagged = |term, part| {
            let expression = self.expression(term, part);
            TexExpr::new(tag(term, expression.tex), expression.precedence)
        };
        let relation = |exact| if exact { "=" } else { r"\approx" };
        let inputs_exact = tree
            .terms()
            .into_iter()
            .all(|term| self.printed(term).matches(&self.recorded(term).0, numbers::same));
        let result_exact = [self.calculated(), (self.value)(Term::Result)]
            .iter()
            .all(|value| value.matches(&self.printed(Term::Result), numbers::same));
        let result = tag(Term::Result, self.expression(Term::Result, None).tex + &unit_tex(unit));
        let mut numbers = Printer { term: &tagged, numeric: true }.chunks(tree);
        if matches!(tree, Tree::Apply(Operation::Balance, _)) {
            numbers.iter_mut().for_each(|chunk| *chunk = chunk.replace('=', relation(inputs_exact)));
        }
        [line(relation(inputs_exact), numbers), line(relation(result_exact), vec![result])]
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::{
        formula::{ProbeLog, formula},
        schema::quantities,
    };

    quantities! {
        a: "A", "a", "m";
        b: "B", "b", "m";
        u: "U", "u", "";
        shadow: "Shadow", r"u\cdot n", "";
    }
    formula!(
        /// A difference.
        #[is("Gap", "d", "m")]
        fn gap(a: f64, b: f64) -> f64 {
            a - b
        }

        /// Signs in every place where they need care.
        #[is("Signs", "s", "")]
        fn signs(a: f64, b: f64) -> f64 {
            -a * b - (a - b) + a.powi(2)
        }

        /// Dot products as factors and as a summand.
        #[is("Dots", "s", "")]
        fn dots(a: f64, u: DVec2, shadow: f64) -> f64 {
            u.dot(u) * a * u.dot(u) + u.dot(u) - a * shadow
        }
    );

    fn printed(formula: Formula, run: impl Fn(crate::formula::Probe) -> f64, hidden: &[&str]) -> Vec<String> {
        let probe_log = ProbeLog::default();
        run(probe_log.probe(0, None));
        let hidden = Hidden(hidden.iter().map(|&key| key.to_owned()).collect());
        let worked = Worked::new(
            &formula,
            formula.result.unit,
            probe_log.get(formula.key()).as_ref(),
            &hidden,
            &|_, tex| tex,
        );
        let plain =
            |tex: String| tex.replace(r"\left", "").replace(r"\right", "").replace(['{', '}', ' '], "");
        worked.lines.iter().map(|chunks| plain(chunks.concat())).collect()
    }

    #[test]
    fn exact_numbers_are_equal_and_rounded_ones_approximate() {
        assert_eq!(
            printed(gap::FORMULA, |probe| gap(probe, 0.3, 0.1), &[]),
            ["=a-b", "=0.3-0.1", r"=0.2\;\mathrmm"]
        );
        let rounded = printed(gap::FORMULA, |probe| gap(probe, 1.0 / 3.0, 0.1), &[]);
        assert_eq!(rounded[1..], [r"\approx0.3333-0.1", r"\approx0.233\;\mathrmm"]);
    }

    #[test]
    fn close_numbers_get_the_digits_that_their_difference_needs() {
        assert_eq!(printed(gap::FORMULA, |probe| gap(probe, 1.000123456, 1.0), &[])[1], r"\approx1.000123-1");
    }

    #[test]
    fn negative_numbers_are_bracketed_where_they_could_be_misread() {
        let lines = printed(signs::FORMULA, |probe| signs(probe, -2.0, -3.0), &[]);
        assert_eq!(lines, [r"=-a\,b-(a-b)+a^2", r"=-(-2)\cdot(-3)-(-2-(-3))+(-2)^2", "=-3"]);
    }

    #[test]
    fn a_dot_product_is_bracketed_as_a_factor_and_only_then() {
        let lines = printed(dots::FORMULA, |probe| dots(probe, 2.0, DVec2::X, 1.0), &[]);
        assert_eq!(lines[0], r"=(u\cdotu)\,a\,(u\cdotu)+u\cdotu-a\,(u\cdotn)");
    }

    #[test]
    fn a_hidden_term_is_a_question_mark() {
        assert_eq!(
            printed(gap::FORMULA, |probe| gap(probe, 3.0, 1.0), &["gap", "b"])[1..],
            ["=3-?", r"=?\;\mathrmm"]
        );
    }
}

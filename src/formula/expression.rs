//! A formula that a person has typed, parsed and compiled.

use std::collections::BTreeMap;

use super::{
    Accumulator, Bytecode, Column, FormulaError, Interval, Operation, Scope, Term, Tree,
    angles::convert_angles,
    glsl::glsl,
    parse::parse,
    text::text,
    token::{Token, tokens},
};
use crate::schema::Series;

/// Its variables are known by their places in the scope that it was parsed in.
#[derive(Clone, Debug)]
pub struct Expression {
    /// As it was understood.
    tree: Tree,
    variables: BTreeMap<usize, Series>,
    /// Its calls of `rate` and the like, the innermost first, each with its argument.
    calls: Vec<(Operation, Bytecode)>,
    /// The tree with a further variable for each of those calls, from `first_call` on.
    present: Tree,
    first_call: usize,
    bytecode: Bytecode,
}

impl Expression {
    /// `unit` is that of the result. It decides only whether angles come out in degrees or in radians.
    pub fn parse(text: &str, scope: &Scope, unit: &str) -> Result<Self, FormulaError> {
        let tree = convert_angles(parse(text, scope)?, scope, unit);
        let variable = |term| match term {
            Term::Argument(index) => (index, scope.variables()[index].clone()),
            _ => unreachable!("a typed name is an argument"),
        };
        let (first_call, mut calls) = (scope.variables().len(), Vec::new());
        let present = lift_calls(&tree, first_call, &mut calls);
        let variables = tree.terms().into_iter().map(variable).collect();
        Ok(Self { bytecode: Bytecode::new(&present), tree, variables, calls, present, first_call })
    }

    /// `text` with a variable, or the thing that owns several, under a new name.
    pub fn renamed(text: &str, scope: &Scope, old: &str, new: &str) -> String {
        let mut renamed = text.to_owned();
        let names = tokens(text, scope).into_iter().flatten().filter(|(token, _)| *token == Token::Name);
        for (_, span) in names.rev() {
            let Some(index) = scope.find(&text[span.clone()]) else { continue };
            let Series { owner, quantity } = &scope.variables()[index];
            match owner {
                Some(owner) if owner == old => renamed.replace_range(span, &quantity.of(new).key()),
                None if quantity.key == old => renamed.replace_range(span, new),
                _ => {}
            }
        }
        renamed
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Those that it uses.
    pub fn variables(&self) -> &BTreeMap<usize, Series> {
        &self.variables
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.tree, Tree::Apply(operation, _) if operation.is_condition())
    }

    pub fn needs_past(&self) -> bool {
        !self.calls.is_empty()
    }

    /// It is not finite where no value exists.
    pub fn value(&self, variable: impl Fn(usize) -> f64) -> f64 {
        self.bytecode.value(variable)
    }

    /// Many values at once, with the same bits as `value` gives. Only the variables that it uses are asked for.
    pub fn values<'a>(&self, variable: impl Fn(usize) -> Column<'a>, results: &mut [f64]) {
        self.bytecode.values(variable, results);
    }

    /// Its values lie within these while each variable lies within its own. `None` if it may have no value.
    pub fn bounds(&self, variable: impl Fn(usize) -> Interval) -> Option<Interval> {
        self.bytecode.bounds(variable)
    }

    /// The value at one step of a run. `before` is what the step before returned, and is empty at the first.
    pub fn value_over_time(
        &self,
        variable: impl Fn(usize) -> f64,
        before: &[Accumulator],
    ) -> (f64, Vec<Accumulator>) {
        let mut after = Vec::with_capacity(self.calls.len());
        for (index, (operation, argument)) in self.calls.iter().enumerate() {
            let argument = argument.value(|index| self.operand(index, &variable, &after));
            after.push(Accumulator::next(*operation, before.get(index).copied(), argument));
        }
        (self.bytecode.value(|index| self.operand(index, &variable, &after)), after)
    }

    /// The value of a variable of `present`.
    pub(super) fn operand(
        &self,
        index: usize,
        variable: impl Fn(usize) -> f64,
        calls: &[Accumulator],
    ) -> f64 {
        index.checked_sub(self.first_call).map_or_else(|| variable(index), |call| calls[call].value)
    }

    pub(super) fn present(&self) -> &Tree {
        &self.present
    }

    /// A `float` expression, which needs `GLSL_FUNCTIONS` before it. `variable` spells each variable in GLSL, so
    /// nothing that was typed is in it.
    pub fn glsl(&self, variable: &dyn Fn(usize) -> String) -> String {
        glsl(&self.present, variable)
    }

    /// As it was understood, in a form that could be typed.
    pub fn text(&self) -> String {
        text(&self.tree, &|index| self.variables[&index].key())
    }
}

fn lift_calls(tree: &Tree, first_call: usize, calls: &mut Vec<(Operation, Bytecode)>) -> Tree {
    let Tree::Apply(operation, operands) = tree else { return tree.clone() };
    let operands: Vec<Tree> = operands.iter().map(|operand| lift_calls(operand, first_call, calls)).collect();
    if !operation.needs_past() {
        return Tree::Apply(*operation, operands);
    }
    calls.push((*operation, Bytecode::new(&operands[0])));
    Tree::Term(Term::Argument(first_call + calls.len() - 1))
}

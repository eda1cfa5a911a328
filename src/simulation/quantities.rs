//! The user's quantities in a run: compiled once, put in order, and worked out at any step.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde_json::json;

use super::{
    Parameter, QuantitySpec, UserMath,
    variables::{BoundFormula, StepValues, Variables},
};
use crate::{
    formula::{Accumulator, Expression, Term, TypedValues, Worked, is_free_name},
    lab::{Fault, Run, meters, saving::SavedValue},
    schema::{Hidden, Interner, Record, Row, Series, ValueRef, intern},
};

#[derive(Debug, Default)]
struct CompiledQuantities {
    series: Vec<Series>,
    formulas: Vec<BoundFormula>,
    /// Each comes after those that it uses.
    order: Vec<usize>,
}

/// One quantity at one step.
#[derive(Clone, Debug, Default)]
pub struct QuantityValues {
    /// Of its expression's variables.
    pub variables: BTreeMap<usize, f64>,
    pub calls: Vec<Accumulator>,
    /// NaN where none exists.
    pub result: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Quantities {
    compiled: Arc<CompiledQuantities>,
    /// Each formula's calls of `rate` and the like, after the last step and after this one. The present values
    /// are worked out from the first, so that they answer a slider at once.
    before: Vec<Vec<Accumulator>>,
    after: Vec<Vec<Accumulator>>,
    /// The steps before the snapshot that this run goes on from. They count towards `t`.
    earlier_steps: u64,
}

impl Quantities {
    /// `progress` is from the snapshot that the run goes on from, or null.
    pub(super) fn start(
        math: &UserMath,
        parameters: &[Parameter],
        scene: &dyn Record,
        run: &dyn Run,
        progress: &SavedValue,
    ) -> Result<Self, Fault> {
        let declare = |(index, spec): (usize, &QuantitySpec)| {
            UserMath::declare(UserMath::QUANTITIES, index, &spec.name, &spec.unit).map(Series::from)
        };
        let mut series = math.quantities.iter().enumerate().map(declare).collect::<Result<Vec<_>, _>>()?;
        let variables = Variables::new(parameters, scene, run, &series);
        check_names(math, variables.scope.keys())?;
        let (formulas, first) = (bind_all(math, &variables)?, variables.column_count() - series.len());
        let uses = |index: usize| {
            Vec::from_iter(formulas[index].columns().filter_map(|column| column.checked_sub(first)))
        };
        let order = in_order(&series, &uses)?;
        for &index in &order {
            let inputs = formulas[index].expression.variables().values();
            series[index].quantity.reveals =
                revealed(inputs.chain(uses(index).into_iter().map(|used| &series[used])));
        }
        // Again, since a formula keeps its variables, and what those reveal is known only now.
        let formulas = bind_all(math, &Variables::new(parameters, scene, run, &series))?;
        let stored = |formula: &BoundFormula| {
            let calls = progress[formula.expression.text()].as_array().into_iter().flatten();
            let number = |call: &SavedValue, at: usize| call[at].as_f64().unwrap_or(f64::NAN);
            calls.map(|call| Accumulator { argument: number(call, 0), value: number(call, 1) }).collect()
        };
        let before: Vec<_> = formulas.iter().map(stored).collect();
        let mut quantities = Self {
            compiled: Arc::new(CompiledQuantities { series, formulas, order }),
            after: before.clone(),
            before,
            earlier_steps: progress["steps"].as_u64().unwrap_or(0),
        };
        quantities.advance(0, run);
        Ok(quantities)
    }

    /// What a snapshot at `step` needs for them to go on, if anything. Calls are stored under their formula, so
    /// that one which is changed starts afresh.
    pub(super) fn progress(&self, step: u64) -> Option<SavedValue> {
        let formulas = &self.compiled.formulas;
        let steps = self.earlier_steps.saturating_add(step);
        let time = (steps > 0 && formulas.iter().any(BoundFormula::reads_time))
            .then(|| ("steps".to_owned(), json!(steps)));
        let calls = formulas.iter().zip(&self.before).filter(|(_, calls)| !calls.is_empty()).map(
            |(formula, calls)| {
                (
                    formula.expression.text(),
                    calls.iter().map(|call| json!([call.argument, call.value])).collect(),
                )
            },
        );
        let table: serde_json::Map<_, _> = time.into_iter().chain(calls).collect();
        (!table.is_empty()).then(|| table.into())
    }

    pub fn series(&self) -> &[Series] {
        &self.compiled.series
    }

    pub fn expression(&self, index: usize) -> &Expression {
        &self.compiled.formulas[index].expression
    }

    pub fn worked(
        &self,
        index: usize,
        values: &QuantityValues,
        hidden: &Hidden,
        tag: &dyn Fn(Term, String) -> String,
    ) -> Worked {
        let QuantityValues { variables, calls, result } = values;
        let numbers = TypedValues { variable: &|at| variables[&at], calls, result: *result };
        Worked::typed(self.expression(index), &self.series()[index], Some(&numbers), hidden, tag)
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.after.iter().map(|calls| size_of_val(calls) + size_of_val(calls.as_slice())).sum::<usize>()
    }

    /// Call once `run` has reached `step`.
    pub(super) fn advance(&mut self, step: u64, run: &dyn Run) {
        if self.compiled.formulas.iter().any(|formula| formula.expression.needs_past()) {
            let mut row = Row::default();
            std::mem::swap(&mut self.before, &mut self.after);
            self.after = self.sample(step, run, &mut row);
        }
    }

    /// Replaces `row` with the lab's series and then the quantities. Returns each formula's calls.
    pub(super) fn sample(&self, step: u64, run: &dyn Run, row: &mut Row) -> Vec<Vec<Accumulator>> {
        row.values.clear();
        run.series(row);
        let CompiledQuantities { formulas, order, .. } = &*self.compiled;
        let (first, mut after) = (row.values.len(), vec![Vec::new(); formulas.len()]);
        let constants = if formulas.is_empty() { Vec::new() } else { run.constants() };
        row.values.resize(first + formulas.len(), f64::NAN);
        let step = self.earlier_steps.saturating_add(step);
        for &index in order {
            let (formula, values) =
                (&formulas[index], StepValues { step, constants: &constants, row: &row.values });
            let (value, calls) =
                formula.expression.value_over_time(|at| formula.variable(at, values), &self.before[index]);
            // Adding zero turns −0 into 0.
            row.values[first + index] = if value.is_finite() { value + 0.0 } else { f64::NAN };
            after[index] = calls;
        }
        after
    }

    /// Every number of every quantity, for the math panel.
    pub fn values(&self, step: u64, run: &dyn Run) -> Vec<QuantityValues> {
        let (mut row, constants) = (Row::default(), run.constants());
        let calls = self.sample(step, run, &mut row);
        let values = StepValues {
            step: self.earlier_steps.saturating_add(step),
            constants: &constants,
            row: &row.values,
        };
        let results = &row.values[row.values.len() - calls.len()..];
        let all = self.compiled.formulas.iter().zip(calls).zip(results);
        all.map(|((formula, calls), &result)| {
            let variables =
                formula.expression.variables().keys().map(|&at| (at, formula.variable(at, values)));
            QuantityValues { variables: variables.collect(), calls, result }
        })
        .collect()
    }
}

/// `keys` are all that a formula can name, the user's among them.
fn check_names(math: &UserMath, keys: &[String]) -> Result<(), Fault> {
    let quantities =
        math.quantities.iter().enumerate().map(|(at, it)| (UserMath::QUANTITIES, at, it.name.as_str()));
    let sliders = math.sliders.iter().enumerate().map(|(at, it)| (UserMath::SLIDERS, at, it.key()));
    let is_taken = |name: &str| {
        let columns = meters::ALL.iter().map(|meter| meter.key).chain(["time"]);
        keys.iter().map(String::as_str).chain(columns).filter(|&key| key == name).count() > 1
    };
    match sliders.chain(quantities).rfind(|(.., name)| is_taken(name)) {
        Some((list, index, name)) => {
            Err(Fault::at(list, index, format!("the name `{name}` is taken; choose another")))
        }
        None => Ok(()),
    }
}

fn bind_all(math: &UserMath, variables: &Variables) -> Result<Vec<BoundFormula>, Fault> {
    let bind = |(index, QuantitySpec { name, formula, unit }): (usize, &QuantitySpec)| {
        variables.bind(formula, unit).map_err(|error| {
            let message = match error.unknown.as_deref().filter(|unknown| is_free_name(unknown)) {
                Some(unknown) => format!("`{name}`: {error} (or add `{unknown}` to [[sliders]])"),
                None => format!("`{name}`: {error}"),
            };
            Fault::at(UserMath::QUANTITIES, index, message)
        })
    };
    math.quantities.iter().enumerate().map(bind).collect()
}

/// A topological sort, which names the cycle if there is one.
fn in_order(series: &[Series], uses: &dyn Fn(usize) -> Vec<usize>) -> Result<Vec<usize>, Fault> {
    let mut order = Vec::new();
    for first in 0..series.len() {
        let mut path = vec![first];
        while let Some(&last) = path.last().filter(|last| !order.contains(*last)) {
            let Some(next) = uses(last).into_iter().find(|used| !order.contains(used)) else {
                order.extend(path.pop());
                continue;
            };
            if let Some(start) = path.iter().position(|&on_path| on_path == next) {
                let cycle: Vec<String> =
                    path[start..].iter().chain([&next]).map(|&at| series[at].key()).collect();
                let message = format!("`{}` depends on itself, in the cycle {}", cycle[0], cycle.join(" → "));
                return Err(Fault::at(UserMath::QUANTITIES, next, message));
            }
            path.push(next);
        }
    }
    Ok(order)
}

/// What a value gives away that is worked out from `inputs`: each of them, and all that they give away.
fn revealed<'a>(inputs: impl Iterator<Item = &'a Series>) -> &'static [ValueRef] {
    static LISTS: Interner<[ValueRef]> = Interner::empty();
    let mut revealed = BTreeSet::new();
    for Series { owner, quantity } in inputs {
        let itself =
            if owner.is_some() { ValueRef::Own(quantity.key) } else { ValueRef::Computed(quantity.key) };
        for &value in [itself].iter().chain(quantity.reveals) {
            revealed.extend(match value {
                ValueRef::Own(key) => owner.as_deref().map(|owner| ValueRef::Named(intern(owner), key)),
                value => Some(value),
            });
        }
    }
    LISTS.intern(&Vec::from_iter(revealed))
}

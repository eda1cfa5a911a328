//! A typed formula as a function that both renderers can call.

use std::sync::Arc;

use super::{Expression, Formula, Interval, Probe};
use crate::schema::{Quantity, intern};

/// Its first variables are its arguments, and the rest are the same for a whole picture.
#[derive(Clone, Debug)]
pub struct TypedFunction {
    /// In GLSL. The same in capitals is defined, for `#ifdef`.
    pub name: &'static str,
    /// The key of the lab's formula that it stands in for.
    pub replaces: &'static str,
    pub expression: Arc<Expression>,
    pub arguments: &'static [Quantity],
    pub constants: Vec<f64>,
}

impl PartialEq for TypedFunction {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.expression.tree() == other.expression.tree()
            && self.constants == other.constants
    }
}

impl TypedFunction {
    /// NaN where there is none.
    pub fn value(&self, arguments: &[f64]) -> f64 {
        let variable = |index: usize| arguments.get(index).copied().unwrap_or_else(|| self.constant(index));
        Some(self.expression.value(variable)).filter(|value| value.is_finite()).unwrap_or(f64::NAN)
    }

    /// The same, recorded in the place of the lab's own `formula`.
    pub fn value_for(&self, probe: Probe, formula: Formula, arguments: &[f64]) -> f64 {
        let value = self.value(arguments);
        if probe.is_on() {
            probe.record_typed(
                formula,
                self.expression.clone(),
                &[arguments, &self.constants].concat(),
                value,
            );
        }
        value
    }

    /// Its values lie within these, unless it may have none.
    pub fn bounds(&self, arguments: &[Interval]) -> Option<Interval> {
        self.expression
            .bounds(|index| arguments.get(index).copied().unwrap_or_else(|| [self.constant(index); 2]))
    }

    fn constant(&self, variable: usize) -> f64 {
        self.constants[variable - self.arguments.len()]
    }

    /// The constants that it uses, so that a slider changes the picture with no new shader.
    pub fn uniforms(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let used = self.expression.variables().keys().filter(|&&index| index >= self.arguments.len());
        used.map(|&index| (intern(&self.variable_glsl(index)), self.constant(index)))
    }

    /// Its declaration, which needs `GLSL_FUNCTIONS` before it.
    pub fn glsl(&self) -> String {
        let uniforms: String = self.uniforms().map(|(name, _)| format!("uniform float {name};\n")).collect();
        let arguments: Vec<_> = self.arguments.iter().map(|it| format!("float {}", it.key)).collect();
        let (name, body) = (self.name, self.expression.glsl(&|index| self.variable_glsl(index)));
        format!(
            "#define {}\n{uniforms}\n// [{}]\nfloat {name}({}) {{\n    return {body};\n}}\n\n",
            name.to_uppercase(),
            self.replaces,
            arguments.join(", ")
        )
    }

    /// A uniform begins with a letter of its function's, since two functions may give one name different values.
    fn variable_glsl(&self, index: usize) -> String {
        const LONGEST: usize = 40;
        if let Some(argument) = self.arguments.get(index) {
            return argument.key.to_owned();
        }
        let (initial, key) = (&self.replaces[..1], self.expression.variables()[&index].key());
        // A slider's name may hold what GLSL cannot spell.
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_alphanumeric());
        if key.len() <= LONGEST && key.split('_').all(is_word) {
            format!("u{initial}_{key}")
        } else {
            format!("u{initial}{index}")
        }
    }
}

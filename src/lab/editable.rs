//! A lab's formula that the user may type anew.

use super::Fault;
use crate::{
    formula::{Expression, Scope},
    schema::{Constants, Quantity},
};

pub struct EditableFormula {
    /// An optional text in the lab's scene. Files and `--set` have it among the constants.
    pub key: &'static str,
    /// The result of the lab's own formula, whose card it is typed in.
    pub result: Quantity,
    /// What that formula says, as the text to start from.
    pub usual: &'static str,
    /// What it may name beside the constants and the sliders.
    pub own: &'static [Quantity],
}

impl EditableFormula {
    pub fn parse(&self, text: Option<&str>, k: &impl Constants) -> Result<Option<Expression>, Fault> {
        let parse = |text| Expression::parse(text, &Scope::of_lab(self.own, k), self.result.unit);
        text.map(parse).transpose().map_err(|error| Fault::new(self.key, format!("`{}`: {error}", self.key)))
    }
}

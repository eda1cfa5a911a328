//! The declaration of one value that a person can set: a constant, or part of a scene.

use std::ops::RangeInclusive;

use super::{Ink, Quantity, numbers};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Number,
    Whole,
    Flag,
    Choice(&'static [&'static str]),
    Pair,
    Pairs,
    Text,
    /// A number, or a formula as text.
    Formula,
    Colour,
    /// A list of short texts.
    Words,
    /// A list of records with these fields.
    List(&'static [Field]),
}

/// What changing a constant does to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It is an event in the run.
    Live,
    /// It restarts the run.
    Setup,
    /// It changes the picture and no series.
    Display,
}

/// Holds while the constant `key` has one of `values`, written as in a file.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    pub key: &'static str,
    pub values: &'static [&'static str],
}

impl Condition {
    pub fn holds(&self, fields: &[Field], values: &[f64]) -> bool {
        let mut constants = fields.iter().zip(values);
        constants.any(|(field, &value)| {
            field.key() == self.key && self.values.contains(&field.spell(value).as_str())
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub quantity: Quantity,
    pub kind: Kind,
    help: &'static str,
    /// The heading that it is folded away under; empty if it is always in view.
    pub group: &'static str,
    pub min: f64,
    pub max: f64,
    /// The part of the range that its slider covers.
    pub usual: (f64, f64),
    pub effect: Effect,
    /// Named values, one click each.
    pub chips: &'static [(&'static str, f64)],
    /// It is shown only while this holds.
    pub condition: Option<Condition>,
    /// For a range that spans orders of magnitude.
    pub logarithmic: bool,
    pub required: bool,
    /// It names one of the lab's fixed objects, such as the point A, so the editor cannot change it or copy the record.
    pub identifies: bool,
    /// For a choice: one click runs the present option and the last one side by side.
    pub compared: bool,
    /// Changing it leaves so little of the scene that the camera and the selection start afresh.
    pub reframes: bool,
    /// A pair's two numbers by themselves, as in `A.vx`.
    pub parts: Option<&'static [Quantity; 2]>,
}

/// A field with no range: a flag, a choice, a text or a list.
pub const fn field(label: &'static str) -> Field {
    number(label, "", "", f64::MIN..=f64::MAX)
}

/// A number, or a pair of them. The symbol is in TeX.
pub const fn number(
    label: &'static str,
    symbol: &'static str,
    unit: &'static str,
    range: RangeInclusive<f64>,
) -> Field {
    Field {
        quantity: Quantity::new("", label, symbol, unit),
        kind: Kind::Number,
        help: "",
        group: "",
        min: *range.start(),
        max: *range.end(),
        usual: (*range.start(), *range.end()),
        effect: Effect::Live,
        chips: &[],
        condition: None,
        logarithmic: false,
        required: false,
        identifies: false,
        compared: false,
        reframes: false,
        parts: None,
    }
}

impl Field {
    pub const fn ink(self, ink: Ink) -> Self {
        Self { quantity: self.quantity.ink(ink), ..self }
    }

    pub const fn setup(self) -> Self {
        Self { effect: Effect::Setup, ..self }
    }

    pub const fn display(self) -> Self {
        Self { effect: Effect::Display, ..self }
    }

    pub const fn chips(self, chips: &'static [(&'static str, f64)]) -> Self {
        Self { chips, ..self }
    }

    pub const fn when(self, key: &'static str, values: &'static [&'static str]) -> Self {
        Self { condition: Some(Condition { key, values }), ..self }
    }

    pub const fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    pub const fn usually(self, low: f64, high: f64) -> Self {
        Self { usual: (low, high), ..self }
    }

    pub const fn compared(self) -> Self {
        Self { compared: true, ..self }
    }

    pub const fn reframes(self) -> Self {
        Self { reframes: true, ..self }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn identifies(self) -> Self {
        Self { identifies: true, required: true, ..self }
    }

    pub const fn parts(self, parts: &'static [Quantity; 2]) -> Self {
        Self { parts: Some(parts), ..self }
    }

    /// The field for one number of a pair; any other field stays as it is.
    pub fn as_part(self, quantity: Quantity) -> Self {
        Self {
            quantity,
            kind: if matches!(self.kind, Kind::Pair | Kind::Formula) { Kind::Number } else { self.kind },
            ..self
        }
    }

    /// Fills in what `record!` reads off the declaration.
    pub const fn declared(
        self,
        key: &'static str,
        kind: Kind,
        group: &'static str,
        help: &'static str,
    ) -> Self {
        Self { quantity: Quantity { key, ..self.quantity }, kind, group, help, ..self }
    }

    pub fn key(&self) -> &'static str {
        self.quantity.key
    }

    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// The position of `key`, in any letter case.
    pub fn find(fields: &[Self], key: &str) -> Option<usize> {
        fields.iter().position(|field| field.key().eq_ignore_ascii_case(key))
    }

    /// The words that a flag or a choice takes, in the order of their numbers.
    pub fn options(&self) -> Option<&'static [&'static str]> {
        match self.kind {
            Kind::Flag => Some(&["false", "true"]),
            Kind::Choice(options) => Some(options),
            _ => None,
        }
    }

    /// A value as it is typed.
    pub fn spell(&self, value: f64) -> String {
        self.options().map_or_else(|| value.to_string(), |options| options[value as usize].to_owned())
    }

    /// The values that it takes, in words.
    pub fn range_text(&self) -> String {
        match self.options() {
            Some(options) => options.join(", "),
            None => {
                let (min, max) = self.range_ends();
                format!("{min} to {max}")
            }
        }
    }

    /// The ends of the range as a message gives them, with the unit after the second.
    fn range_ends(&self) -> (f64, String) {
        (self.min, numbers::with_unit(&self.max.to_string(), self.quantity.unit))
    }

    /// Reads one of its `options`, however it is spelled.
    pub fn parse_option(&self, text: &str) -> Result<f64, String> {
        let (text, options) = (text.trim(), self.options().unwrap_or_default());
        let word = text.to_lowercase().replace([' ', '-'], "_");
        let word = match (self.kind, word.as_str()) {
            (Kind::Flag, "1" | "on" | "yes") => "true",
            (Kind::Flag, "0" | "off" | "no") => "false",
            (_, word) => word,
        };
        let index = options.iter().position(|&option| option == word);
        index
            .map(|index| index as f64)
            .ok_or_else(|| format!("`{text}` is not one of {}", options.join(", ")))
    }

    /// Refuses a number that is out of range, rather than clamp it.
    pub fn check(&self, value: f64) -> Result<f64, String> {
        if let Some(options) = self.options()
            && !(0.0..options.len() as f64).contains(&value)
        {
            Err(format!("use one of {}", options.join(", ")))
        } else if !value.is_finite() {
            let (min, max) = self.range_ends();
            Err(format!("a number from {min} to {max} is needed"))
        } else if !(self.min..=self.max).contains(&value) {
            let (min, max) = self.range_ends();
            Err(format!("{} is out of range; use {min} to {max}", numbers::show(value, 12)))
        } else if matches!(self.kind, Kind::Whole) && value.fract() != 0.0 {
            Err(format!("{value} is not a whole number"))
        } else {
            Ok(value + 0.0)
        }
    }
}

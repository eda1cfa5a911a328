//! Numbers leave a lab as quantities, never as text, so that one place rounds, colours and hides them.

use super::{Ink, numbers};

/// The unit of a quantity that several labs share; it is shown as each one's `Info::length_unit`.
pub const LENGTH: &str = "length";

/// What a number is: a constant, a series or a term in a formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// Its name in files and on the command line.
    pub key: &'static str,
    pub label: &'static str,
    /// In TeX.
    pub symbol: &'static str,
    pub unit: &'static str,
    pub ink: Ink,
    /// The values that could be worked out from this one. It is hidden whenever one of them is.
    pub reveals: &'static [ValueRef],
    /// The key of the constant that it takes its value from. Dragging its symbol in a formula changes that constant.
    pub stands_for: Option<&'static str>,
    /// Its owner's name is a key of the lab's, such as `per_frame`, which labels write as words.
    pub owner_is_key: bool,
}

/// Refers to a value that a preset can hide. A test of every lab fails on one that names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ValueRef {
    /// A constant of the lab.
    Constant(&'static str),
    /// A series of the whole lab, or a formula's result.
    Computed(&'static str),
    /// A value of whichever named things the quantity is worked out for: `Own("vx")` is `A.vx` for the body A.
    Own(&'static str),
    /// A value of any named thing, as a total over the scene gives away.
    Any(&'static str),
    /// A value of one named thing: `Named("A", "x")` is `A.x`.
    Named(&'static str, &'static str),
}

impl ValueRef {
    /// Whether `key`, as a preset spells it, names this value for a quantity of `owners`.
    pub fn matches(self, key: &str, owners: &[String]) -> bool {
        match (self, key.rsplit_once('.')) {
            (Self::Constant(name) | Self::Computed(name), _) => key == name,
            (Self::Own(name), Some((owner, field))) => field == name && owners.iter().any(|it| it == owner),
            (Self::Any(name), Some((_, field))) => field == name,
            (Self::Named(owner, name), Some(parts)) => parts == (owner, name),
            (Self::Own(_) | Self::Any(_) | Self::Named(..), None) => false,
        }
    }
}

impl Quantity {
    pub const fn new(
        key: &'static str,
        label: &'static str,
        symbol: &'static str,
        unit: &'static str,
    ) -> Self {
        Self {
            key,
            label,
            symbol,
            unit,
            ink: Ink::Plain,
            reveals: &[],
            stands_for: None,
            owner_is_key: false,
        }
    }

    pub const fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub const fn reveals(self, reveals: &'static [ValueRef]) -> Self {
        Self { reveals, ..self }
    }

    pub const fn stands_for(self, key: &'static str) -> Self {
        Self { stands_for: Some(key), ..self }
    }

    pub fn of(self, owner: &str) -> Series {
        Series { owner: Some(owner.to_owned()), quantity: self }
    }
}

/// Declares quantities as `name: label, symbol, unit`, with optional calls such as `ink(Ink::Blue)`.
/// Each becomes `name::QUANTITY`, and can be a formula's argument under that name.
macro_rules! quantities {
    ($($name:ident: $label:expr, $symbol:expr, $unit:expr $(, $with:ident($($argument:expr),*))*;)*) => {$(
        #[allow(non_camel_case_types)]
        pub enum $name {}

        impl $name {
            pub const QUANTITY: $crate::schema::Quantity =
                $crate::schema::Quantity::new(stringify!($name), $label, $symbol, $unit)$(.$with($($argument),*))*;
        }
    )*};
}
pub(crate) use quantities;

/// A quantity of the whole lab (`contacts`) or of one named thing in it (`A.vx`).
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub owner: Option<String>,
    pub quantity: Quantity,
}

impl From<Quantity> for Series {
    fn from(quantity: Quantity) -> Self {
        Self { owner: None, quantity }
    }
}

impl Series {
    pub fn key(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{owner}.{}", self.quantity.key),
            None => self.quantity.key.to_owned(),
        }
    }

    pub fn label(&self) -> String {
        match &self.owner {
            Some(key) if self.quantity.owner_is_key => {
                format!("{}{}: {}", key[..1].to_uppercase(), key[1..].replace('_', " "), self.quantity.label)
            }
            Some(owner) => format!("{owner}: {}", self.quantity.label),
            None => self.quantity.label.to_owned(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub series: Series,
    pub value: f64,
}

impl Reading {
    pub fn new(series: impl Into<Series>, value: f64) -> Self {
        Self { series: series.into(), value }
    }

    /// The value with its unit, or "?" while it is hidden.
    pub fn text(&self, hidden: &Hidden) -> String {
        let value =
            if hidden.covers(&self.series) { "?".into() } else { numbers::show(self.value, numbers::DIGITS) };
        numbers::with_unit(&value, self.series.quantity.unit)
    }
}

/// The keys that show as "?" for now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hidden(pub Vec<String>);

impl Hidden {
    pub fn covers(&self, series: &Series) -> bool {
        self.covers_for(&series.quantity, series.owner.as_slice())
    }

    /// Whether `quantity`, as worked out for `owners`, would give a hidden value away.
    pub fn covers_for(&self, quantity: &Quantity, owners: &[String]) -> bool {
        self.0.iter().any(|key| {
            key == quantity.key
                || ValueRef::Own(quantity.key).matches(key, owners)
                || quantity.reveals.iter().any(|value| value.matches(key, owners))
        })
    }
}

/// One step's values of a lab's series. A lab puts the same series in the same order at every step.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub values: Vec<f64>,
    names: Option<Vec<Series>>,
}

impl Row {
    /// The series that `fill` puts in a row.
    pub fn names(fill: impl FnOnce(&mut Self)) -> Vec<Series> {
        let mut row = Self { values: Vec::new(), names: Some(Vec::new()) };
        fill(&mut row);
        row.names.unwrap_or_default()
    }

    pub fn put(&mut self, quantity: Quantity, value: impl Into<f64>) {
        self.push(|| quantity.into(), value.into());
    }

    pub fn put_for(&mut self, owner: &str, quantity: Quantity, value: impl Into<f64>) {
        self.push(|| quantity.of(owner), value.into());
    }

    fn push(&mut self, name: impl FnOnce() -> Series, value: f64) {
        // Adding zero turns −0 into 0.
        self.values.push(value + 0.0);
        if let Some(names) = &mut self.names {
            names.push(name());
        }
    }
}

//! The sliders and quantities that a user adds to a lab.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use crate::{
    formula::{is_free_name, name_tex},
    lab::Fault,
    schema::{Field, Ink, Kind, Quantity, field, intern, number, record},
};

const LARGEST: f64 = 1e100;

record!(
    /// A slider as a file gives it. A setup keeps its value among the constants.
    pub struct SliderSpec {
        /// One word, by which formulas know it.
        name: String = String::new(), field("Name").required();
        /// At the start.
        value: f64 = 1.0, number("Value", "", "", -LARGEST..=LARGEST).required();
        /// The least and the most that it takes. If absent, from 0 to ten times its value.
        range: Option<DVec2> = None, number("Range", "", "", -LARGEST..=LARGEST);
        /// The user's own word.
        unit: String = String::new(), field("Unit");
    }
);

record!(
    pub struct QuantitySpec {
        /// One word, by which formulas, plots and columns know it.
        name: String = String::new(), field("Name").required();
        /// What is worked out at each step.
        formula: String = String::new(), field("Formula").required();
        /// The user's own word.
        unit: String = String::new(), field("Unit");
    }
);

#[derive(Clone, Debug, Default)]
pub struct UserMath {
    pub sliders: Arc<[Field]>,
    pub quantities: Vec<QuantitySpec>,
}

impl PartialEq for UserMath {
    fn eq(&self, other: &Self) -> bool {
        let declared = |field: &Field| (field.quantity, field.min, field.max);
        self.quantities == other.quantities
            && self.sliders.iter().map(declared).eq(other.sliders.iter().map(declared))
    }
}

impl UserMath {
    pub const SLIDERS: &str = "sliders";
    pub const QUANTITIES: &str = "quantities";
    /// Of sliders, and of quantities.
    pub const MAX_COUNT: usize = 100;
    /// In characters, of a name or a unit.
    pub const MAX_WORD: usize = 40;

    pub fn is_empty(&self) -> bool {
        self.sliders.is_empty() && self.quantities.is_empty()
    }

    /// The declaration of entry `index` of `list`.
    pub fn declare(list: &'static str, index: usize, name: &str, unit: &str) -> Result<Quantity, Fault> {
        let (most, longest) = (Self::MAX_COUNT, Self::MAX_WORD);
        let message = if index >= most {
            format!("`{list}` has more than the limit of {most} entries")
        } else if [name, unit].iter().any(|word| word.chars().nth(longest).is_some()) {
            format!("a name or a unit is longer than the limit of {longest} characters")
        } else if !is_free_name(name) {
            format!(
                "`{name}` cannot be a name; use one word that begins with a letter, and is no function or `pi`"
            )
        } else if unit.contains(char::is_control) {
            format!("the unit of `{name}` must be one line of text")
        } else {
            // Sliders take the colours from one end and quantities from the other, so that a formula's differ.
            let turn = index % Ink::DISTINCT.len();
            let ink =
                Ink::DISTINCT[if list == Self::SLIDERS { Ink::DISTINCT.len() - 1 - turn } else { turn }];
            // A word is its own label, and needs no symbol beside it.
            let symbol = Some(name_tex(name)).filter(|tex| !tex.starts_with(r"\text")).unwrap_or_default();
            return Ok(
                Quantity::new(intern(name), intern(name), intern(&symbol), intern(unit.trim())).ink(ink)
            );
        };
        Err(Fault::at(list, index, message))
    }
}

impl SliderSpec {
    pub(super) fn of(field: &Field, value: f64) -> Self {
        let (name, unit) = (field.key().to_owned(), field.quantity.unit.to_owned());
        Self { name, value, range: Some(dvec2(field.min, field.max)), unit }
    }

    /// What an absent `range` means.
    pub fn usual_range(&self) -> DVec2 {
        let reach = if self.value == 0.0 { 1.0 } else { (10.0 * self.value).clamp(-LARGEST, LARGEST) };
        dvec2(reach.min(0.0), reach.max(0.0))
    }

    pub(super) fn field(&self, index: usize) -> Result<Field, Fault> {
        let quantity = UserMath::declare(UserMath::SLIDERS, index, &self.name, &self.unit)?;
        let fault = |cause: &str| Fault::at(UserMath::SLIDERS, index, format!("`{}`: {cause}", self.name));
        let range = self.range.unwrap_or_else(|| self.usual_range());
        if range.x >= range.y {
            return Err(fault("its range must run from a smaller number to a larger one"));
        }
        let mut field =
            number("", "", "", range.x..=range.y).declared("", Kind::Number, "", "A slider of your own.");
        field.quantity = quantity;
        field.check(self.value).map_err(|cause| fault(&cause))?;
        Ok(field)
    }
}

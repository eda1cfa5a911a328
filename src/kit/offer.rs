//! Which of a lab's controls apply under its present constants.

use super::{Condition, Field};

/// Something that the workbench offers on a lab's behalf, known by its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Button(&'static str),
    Action(&'static str),
    Tool(&'static str),
    Overlay(&'static str),
}

/// Its offers are made only while its condition holds. A file's events may name them at any time.
pub struct Proviso {
    pub condition: Condition,
    pub offers: &'static [Offer],
}

impl Proviso {
    pub const fn only_when(
        key: &'static str,
        values: &'static [&'static str],
        offers: &'static [Offer],
    ) -> Self {
        Self { condition: Condition { key, values }, offers }
    }

    /// A constant that does not itself apply withholds nothing.
    pub fn withholds(&self, offer: Offer, fields: &[Field], constants: &[f64]) -> bool {
        let holds = |condition: Condition| condition.holds(fields, constants);
        let decides = |field: &Field| field.key() == self.condition.key && field.condition.is_none_or(holds);
        self.offers.contains(&offer) && fields.iter().any(decides) && !holds(self.condition)
    }
}

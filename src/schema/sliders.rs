//! The user's own constants. A lab finds them in its constants, as `k.sliders`.

use std::sync::Arc;

use super::{Declared, Field, Record};

#[derive(Clone, Debug, Default)]
pub struct Sliders {
    pub fields: Arc<[Field]>,
    pub values: Vec<f64>,
}

impl PartialEq for Sliders {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
            && self.fields.iter().map(Field::key).eq(other.fields.iter().map(Field::key))
    }
}

/// A struct made by `constants!`.
pub trait Constants: Declared {
    fn sliders(&self) -> &Sliders;
    fn sliders_mut(&mut self) -> &mut Sliders;

    /// The lab's constants, and then the sliders.
    fn values(&self) -> Vec<f64> {
        [self.numbers().as_slice(), &self.sliders().values].concat()
    }
}

//! Keeps the meaning of files in an older format.

use super::model::Preset;
use crate::{lab::AnyLab, schema::Field};

/// What a file of this format means if it names only the lab. A save writes every constant, so it needs no migration.
pub fn defaults(lab: &'static dyn AnyLab, format: i64) -> Preset {
    let mut preset = Preset::new(lab);
    if format == 1 {
        for (key, value) in lab.info().format_1_constants {
            let index = Field::find(lab.constants(), key).expect("a migration names a constant");
            preset.setup.constants[index] =
                lab.constants()[index].parse(value).expect("a migration gives a valid value");
        }
    }
    preset
}

//! Keeps the meaning of files in an older format.

use super::model::Preset;
use crate::lab::AnyLab;

/// What a file of this format means if it names only the lab. A save writes every constant, so it needs no migration.
pub fn defaults(lab: &'static dyn AnyLab, format: i64) -> Preset {
    Preset::with_constants(lab, if format == 1 { lab.info().format_1_constants } else { &[] })
}

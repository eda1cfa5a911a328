//! The file format: TOML, read leniently, checked strictly and written back with its comments.
//!
//! Reading goes from `list_spans` and `syntax` through `reader` to `read`. Saving goes from `write`, which makes a
//! fresh table, to `merge`, which applies only its differences to the author's text.

pub mod builtin;
mod document;
mod events;
mod file;
mod import;
mod limits;
mod list_merge;
mod list_spans;
mod list_text;
mod lookup;
mod measured;
mod measurements;
mod merge;
mod migrate;
mod misplaced;
mod model;
mod names;
mod placeholders;
mod presentation;
mod problem;
mod progress;
mod read;
mod reader;
mod syntax;
mod table_edit;
mod user_math;
mod write;

pub use document::{Document, Slide};
pub use file::{load, read_text};
pub use limits::{FORMAT, MAX_ENTRIES, MAX_FILE_BYTES, MAX_MEASURED_POINTS, MAX_SECONDS, MAX_SLIDES};
pub use lookup::{NameKind, lookup, unknown};
pub use measured::MeasuredSeries;
pub use measurements::{MeasuredColumn, Measurements};
pub use model::Preset;
pub use presentation::Presentation;
pub use problem::{Problem, Problems};

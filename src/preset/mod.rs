//! The file format: TOML, read leniently, checked strictly and written back with its comments.
//!
//! Reading goes from `list_spans` and `syntax` through `reader` to `read`. Saving goes from `write`, which makes a
//! fresh table, to `merge`, which applies only its differences to the author's text.

mod backslashes;
pub mod builtin;
mod document;
mod events;
mod file;
mod grading;
mod import;
mod limits;
pub mod link;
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
pub mod notes;
mod placeholders;
mod presentation;
mod problem;
mod progress;
mod questions;
mod read;
mod reader;
mod syntax;
mod table_edit;
mod trials;
mod user_math;
mod worksheet;
mod write;

pub use document::{Document, Slide};
pub use file::{load, read_text};
pub use grading::{AnswerRun, Solution, Verdict};
pub use import::{ImportFile, ImportStep, MapImport, Meaning};
pub use limits::{
    FORMAT, MAX_ENTRIES, MAX_FILE_BYTES, MAX_MEASURED_POINTS, MAX_QUESTIONS, MAX_SECONDS, MAX_SLIDES,
    MAX_TRIAL_COLUMNS, MAX_TRIALS,
};
pub use lookup::{NameKind, lookup, unknown};
pub use measured::MeasuredSeries;
pub use measurements::{MeasuredColumn, Measurements};
pub use model::Preset;
pub use presentation::Presentation;
pub use problem::{Problem, Problems};
pub use questions::QuestionSpec;
pub use trials::TrialColumn;
pub use worksheet::Worksheet;

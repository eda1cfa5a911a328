//! A formula is one Rust expression that is both what the simulation calls and what the panel typesets.

mod declare;
mod evaluate;
pub mod math;
mod parse;
mod probe;
mod table;
mod tex;
mod tree;
mod value;
mod worked;

pub use declare::Formula;
pub(crate) use declare::formula;
pub use evaluate::evaluate;
pub use parse::parse_rust;
pub use probe::{Evaluation, Listing, Probe, ProbeLog};
pub use table::{Line, Table, TableSpec};
pub use tree::{Term, Tree};
pub use value::Value;
pub use worked::Worked;

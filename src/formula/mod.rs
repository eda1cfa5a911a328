//! Formulas: one tree, from which come the value, the TeX and the GLSL.
//!
//! A lab's `formula!` is a Rust expression that the simulation calls, and `rust` reads its tree. Typed text goes
//! through `token`, `parse` and `angles` to an `Expression`, which runs as a `Bytecode`.

mod angles;
mod bytecode;
mod declare;
mod error;
mod evaluate;
mod expression;
mod function;
mod glsl;
mod interval;
pub mod math;
mod number;
mod parse;
mod past;
mod probe;
mod rust;
mod scalar;
mod scope;
mod shader;
mod symbol;
mod table;
mod tex;
mod text;
mod token;
mod tree;
mod value;
mod worked;

use bytecode::Bytecode;
pub use bytecode::Column;
pub use declare::Formula;
pub(crate) use declare::formula;
pub use error::FormulaError;
pub use evaluate::evaluate;
pub use expression::Expression;
pub use function::TypedFunction;
pub use glsl::GLSL_FUNCTIONS;
pub use interval::Interval;
pub use number::read_number;
pub use parse::{MAX_DEPTH, MAX_LENGTH};
pub use past::Accumulator;
pub use probe::{Evaluation, Listing, Probe, ProbeLog};
pub use rust::parse_rust;
pub use scalar::holds;
pub use scope::Scope;
pub use shader::ShaderSource;
pub use symbol::{name_tex, series_tex};
pub use table::{Line, Table, TableSpec};
pub use text::text;
pub use token::{is_free_name, is_name_part};
pub use tree::{FUNCTIONS, Operation, Term, Tree};
pub use value::Value;
pub use worked::{TypedValues, Worked};

//! Declarations of the values that people set and read: constants, records and quantities.

mod colour;
mod field;
mod grid;
mod intern;
pub mod numbers;
mod quantity;
mod record;
mod sliders;
mod time;

pub use colour::{Ink, Rgb, toy};
pub use field::{Condition, Effect, Field, Kind, field, number};
pub use grid::{Grid, cells_between};
pub use intern::{Interner, intern};
pub(crate) use quantity::quantities;
pub use quantity::{Hidden, LENGTH, Quantity, Reading, Row, Series, ValueRef};
pub use record::{Data, Declared, List, NumberOrFormula, Record, Slot, Stored};
pub(crate) use record::{choice, constants, declare, record};
pub use sliders::{Constants, Sliders};
pub use time::{DT, STEPS_PER_SECOND, seconds, step_at};

/// Names something that can be selected, in whatever way suits its lab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectId(pub u64);

//! 2D tests and grids, for physics and labs alike. The tests are formulas, so a lab can show the very
//! lines that it runs.

pub mod contact;
mod mask;
pub mod segment;
pub mod text_map;
pub mod vector;

pub use contact::{Circle, Overlap, Rect};
pub use mask::Mask;
pub use segment::{Intersection, Segment};
pub use text_map::{Legend, read_rows};

pub use crate::schema::{Grid, cells_between};

/// Further reading for any section that shows these tests.
pub const READING: &str = "Ericson, Real-Time Collision Detection (2004)";

//! 2D tests and grids, for physics and labs alike. The tests are formulas, so a lab can show the very
//! lines that it runs.

pub mod contact;
mod grid;

pub use contact::{Circle, Overlap, Rect};
pub use grid::Grid;

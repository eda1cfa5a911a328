//! SIMD that gives the same bits with every instruction set.

mod lanes;
mod real;
mod rows;
mod vector;

pub use lanes::{LaneSum, Lanes};
pub use real::{LANES, LaneBits, LaneMask, Real, Wide, WideMask, mask_of, set_lanes};
pub use rows::{ROWS_IN_LANES, RowLayout, Rows};
pub use vector::{Vector, vector};

//! SIMD that gives the same bits with every instruction set.

mod lanes;
mod prefetch;
mod real;
mod rows;
mod vector;

pub use lanes::{LaneSum, Lanes};
pub use prefetch::prefetch;
pub use real::{LANES, LaneMask, Real, Wide, set_lanes};
pub use rows::{RowLayout, Rows};
pub use vector::{Vector, vector};

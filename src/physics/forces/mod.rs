//! Forces that act without contact, beside uniform gravity.

mod applied;
pub mod attraction;

pub use applied::{Force, ForceLaw};

//! Forces that act without contact, beside uniform gravity.

mod applied;
pub mod attraction;
mod typed;

pub use applied::{Force, ForceLaw};
pub use typed::{ForceFormula, Kinematics, TypedForce};

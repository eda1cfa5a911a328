//! Rigid bodies in a plane, in SI units with y up.

mod arena;
mod body;
pub mod collision;
pub mod material;
mod settings;
mod shape;
mod simd;
mod solver;
pub mod trace;

pub use arena::{Arena, Side};
pub use body::{Body, BodyId, BodyType};
pub use settings::StepSettings;
pub use shape::Shape;
pub use solver::IterativeSolver;

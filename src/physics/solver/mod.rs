//! Advances bodies by one step.

mod iterative;

pub use iterative::IterativeSolver;

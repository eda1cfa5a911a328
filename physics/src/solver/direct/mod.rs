//! Solves a set of constraints all at once, to convergence, in double precision.

mod jacobian;
mod newton;
mod skyline;

pub use jacobian::Jacobian;
pub use newton::{Budget, ConstraintRow, DirectSolver, Law, Unsolved};

//! Least-squares fits: of a constant to measurements, and of a curve to points.

mod curve;
mod parameter;
mod search;

pub use curve::{Coefficient, CurveFit, CurveKind};
pub use parameter::{BestValue, ParameterFit};

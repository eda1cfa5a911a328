//! The solver's iterations within one paused step.

use crate::lab::Run;

pub struct StepInspector {
    /// The state after each iteration, with the error that is left. Never empty.
    pub(super) iterations: Vec<(Box<dyn Run>, f64)>,
    pub shown: usize,
    /// The step and the constants that it was worked out for.
    pub(super) source: (u64, Vec<f64>),
}

impl StepInspector {
    pub fn errors(&self) -> Vec<f64> {
        self.iterations.iter().map(|&(_, error)| error).collect()
    }
}

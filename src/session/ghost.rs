//! An earlier run, kept in step with the present one for comparison.

use crate::simulation::Simulation;

pub struct Ghost {
    pub simulation: Simulation,
    /// A pinned run is not replaced by the next fork.
    pub pinned: bool,
    pub label: String,
}

//! The fixed time step that all labs share.

pub const STEPS_PER_SECOND: u64 = 120;
/// The length of a step in seconds, in every lab.
pub const DT: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// The time after `steps` steps. Dividing gives 0.3 where multiplying by `DT` may give 0.30000000000000004.
pub fn seconds(steps: u64) -> f64 {
    steps as f64 / STEPS_PER_SECOND as f64
}

/// The step nearest to a time.
pub fn step_at(seconds: f64) -> u64 {
    (seconds * STEPS_PER_SECOND as f64).round() as u64
}

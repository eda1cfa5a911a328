//! The length of a sub-step, and what follows from it.

use crate::StepSettings;

/// Even without gravity, bodies that close slower than this (m/s) come to rest: rounding must not rattle.
const SLOWEST_BOUNCE: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct SubStep {
    /// In a step.
    pub count: u32,
    pub h: f32,
    /// 1 / h.
    pub inverse_h: f32,
    pub gravity: f32,
    /// How far a body falls from rest in a sub-step.
    pub free_fall: f32,
    /// What gravity adds in two steps. Slower impacts do not bounce.
    pub bounce_speed: f32,
}

impl SubStep {
    pub fn new(settings: &StepSettings) -> Self {
        let h = settings.dt / f64::from(settings.iterations.max(1));
        Self {
            count: settings.iterations.max(1),
            h: h as f32,
            inverse_h: h.recip() as f32,
            gravity: settings.gravity as f32,
            free_fall: (0.5 * settings.gravity * h * h) as f32,
            bounce_speed: (2.0 * settings.gravity * settings.dt).max(SLOWEST_BOUNCE) as f32,
        }
    }
}

//! Functions that formulas may call. They give the same bits on every machine, which std's do not promise.

use std::ops::{Add, Mul};

use glam::{DMat4, DVec4};
pub use libm::{atan2, cos, exp, pow, sin, tan};

/// Unlike `f64::clamp`, this never panics.
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    x.max(low).min(high)
}

/// `a` at `t` = 0 and `b` at `t` = 1.
pub fn mix<T: Add<Output = T> + Mul<f64, Output = T>>(a: T, b: T, t: f64) -> T {
    a * (1.0 - t) + b * t
}

/// Rises smoothly from 0 at `start` to 1 at `end`, like GLSL's.
pub fn smoothstep(start: f64, end: f64, x: f64) -> f64 {
    let t = clamp((x - start) / (end - start), 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Two sides that a law says are equal. Both are printed, and the value is the second.
pub fn balance(_before: f64, after: f64) -> f64 {
    after
}

/// A matrix as it is written on paper.
pub fn rows(first: DVec4, second: DVec4, third: DVec4, fourth: DVec4) -> DMat4 {
    DMat4::from_cols(first, second, third, fourth).transpose()
}

//! Which restitution and friction apply where two bodies meet. A side of the box has no value of its own.

/// One body's own value replaces the global one. Of two, the larger applies.
pub fn mixed_restitution(a: Option<f64>, b: Option<f64>, global: f64) -> f64 {
    mixed(a, b, global, f64::max)
}

/// One body's own value replaces the global one. Of two, the geometric mean applies.
pub fn mixed_friction(a: Option<f64>, b: Option<f64>, global: f64) -> f64 {
    mixed(a, b, global, |a, b| (a * b).sqrt())
}

fn mixed(a: Option<f64>, b: Option<f64>, global: f64, of_two: impl Fn(f64, f64) -> f64) -> f64 {
    match (a, b) {
        (Some(a), Some(b)) => of_two(a, b),
        _ => a.or(b).unwrap_or(global),
    }
}

//! What cannot be simulated truly.

use crate::BodyId;

/// Why a step was not taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// The limit is in m/s.
    TooFast {
        body: BodyId,
        limit: f64,
    },
    /// The limit is in rad/s.
    SpinsTooFast {
        body: BodyId,
        limit: f64,
    },
    /// A spring, an attraction or the tension in a joint shakes the body faster than the shortest sub-step.
    TooStiff {
        body: BodyId,
    },
    /// A formula of the force at this place in the world's list has no value for the body.
    UndefinedForce {
        force: usize,
        body: BodyId,
    },
    TooManyAttracting {
        limit: usize,
    },
}

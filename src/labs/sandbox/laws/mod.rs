//! The textbook's formulas. Each is worked out only while its assumptions hold for the followed body.
//!
//! Where the textbook has several cases of one result, each is a formula in a small module, and they share a key.

pub mod collisions;
pub mod newton;
pub mod orbits;
pub mod oscillations;
pub mod pulleys;
mod situation;
pub mod surfaces;

use self::situation::Situation;
pub use self::situation::denoised;
use super::{Sandbox, constants::SandboxConstants, selection::Selection};
use crate::{
    formula::Probe,
    physics::{BodyType, trace::Trace},
};

/// `trace` has the forces that act on the bodies as they stand in `sandbox`.
pub fn explain(sandbox: &Sandbox, k: &SandboxConstants, probe: Probe, followed: Selection, trace: &Trace) {
    let Some(body) = sandbox.body(followed.body()) else { return };
    let is_held = sandbox.hand.is_some_and(|(held, _)| held == body.id);
    if body.body_type != BodyType::Dynamic || is_held {
        return;
    }
    let situation = &Situation::new(sandbox, k, trace, body);
    newton::explain(situation, probe);
    surfaces::explain(situation, probe, followed);
    oscillations::explain(situation, probe);
    pulleys::explain(situation, probe);
    orbits::explain(situation, probe);
}

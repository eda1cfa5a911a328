//! Works out typed forces for the math panel.

use super::{
    Sandbox,
    constants::SandboxConstants,
    force_expression::as_expression,
    force_formulas::{force_law_x, force_law_y},
};
use crate::{
    formula::Probe,
    physics::{Body, ForceLaw},
};

/// Works out the first formula for each axis that acts on a body, as the step begins.
pub fn explain(sandbox: &Sandbox, k: &SandboxConstants, probe: Probe, body: &Body) {
    let own = (body.pose(), body.velocity.extend(body.spin));
    for force in sandbox.forces_now(k).iter().rev().filter(|force| force.on.is_none_or(|id| id == body.id)) {
        let ForceLaw::Typed(typed) = &force.law else { continue };
        for (part, card) in typed.parts.iter().zip([force_law_x::FORMULA, force_law_y::FORMULA]) {
            let Some(part) = as_expression(&**part) else { continue };
            let Some((&last, _)) = part.variables().last_key_value() else { continue };
            let values: Vec<_> =
                (0..=last).map(|index| typed.variable(index, body.mass, own, 0.0, |_| None)).collect();
            probe.record_typed(card, part.clone().into(), &values, part.value(|index| values[index]));
        }
    }
}

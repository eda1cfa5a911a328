//! The forces on a tracked body, from a step's trace.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::{
    physics::{BodyId, trace::Trace},
    schema::DT,
};

#[derive(Clone, Copy, Default)]
pub struct BodyLoads {
    pub acceleration: DVec2,
    /// Of the surface that presses hardest on it. Contacts that face the same way count as one surface.
    pub normal_force: f64,
    pub friction_force: f64,
}

/// For each body in a trace, the way that each surface pushes it, and the sum of (normal, friction) impulses.
pub struct Surfaces(BTreeMap<BodyId, Vec<(DVec2, DVec2)>>);

impl Surfaces {
    pub fn of(trace: &Trace, is_wanted: impl Fn(BodyId) -> bool) -> Self {
        let mut all = BTreeMap::<_, Vec<(DVec2, DVec2)>>::new();
        for contact in &trace.contacts {
            for (id, normal) in [(contact.a.body(), -contact.normal), (Some(contact.b), contact.normal)] {
                let Some(id) = id.filter(|&id| is_wanted(id)) else { continue };
                let (surfaces, impulse) = (
                    all.entry(id).or_default(),
                    DVec2::new(contact.normal_impulse, contact.friction_impulse),
                );
                match surfaces.iter_mut().find(|(known, _)| known.abs_diff_eq(normal, 1e-3)) {
                    Some((_, sum)) => *sum += impulse,
                    None => surfaces.push((normal, impulse)),
                }
            }
        }
        Self(all)
    }

    /// `change` is that of the body's velocity over the step.
    pub fn loads(&self, trace: &Trace, id: BodyId, change: DVec2) -> BodyLoads {
        let impulses = self.0.get(&id).into_iter().flatten().map(|&(_, impulse)| impulse);
        let hardest = impulses.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or_default() / DT;
        let exact =
            trace.accelerations.iter().find(|&&(body, _)| body == id).map(|&(_, acceleration)| acceleration);
        BodyLoads {
            acceleration: exact.unwrap_or(change / DT),
            normal_force: hardest.x,
            friction_force: hardest.y.abs(),
        }
    }
}

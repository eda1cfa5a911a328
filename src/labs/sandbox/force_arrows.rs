//! Every force on a body, each at the point where it acts.

use glam::DVec2;

use super::{Sandbox, constants::SandboxConstants, formulas, selection::Selection, series};
use crate::{
    formula::Probe,
    physics::{
        Body, JointKind,
        trace::{Party, Trace},
    },
    schema::{DT, Quantity, Series},
};

pub struct ActingForce {
    pub symbol: &'static str,
    /// What hides it.
    pub series: Series,
    pub at: DVec2,
    pub force: DVec2,
}

/// `body` is as it is drawn, which may be between two steps.
pub fn forces_on(sandbox: &Sandbox, k: &SandboxConstants, body: &Body, trace: &Trace) -> Vec<ActingForce> {
    let (world, pose, name) = (&sandbox.world, body.pose(), sandbox.name(Party::Body(body.id)));
    let mut forces = Vec::new();
    let mut add = |symbol, quantity: Quantity, owner: Option<&String>, at, force| {
        forces.push(ActingForce { symbol, series: quantity.of(owner.unwrap_or(&name)), at, force });
    };
    add(
        "W",
        formulas::weight::QUANTITY,
        None,
        body.position,
        DVec2::NEG_Y * formulas::weight(Probe::OFF, k, body.mass),
    );
    add(
        "Fg",
        series::pull::QUANTITY,
        None,
        body.position,
        world.attraction_on(k.settings().attraction, body).0,
    );
    let lag = world.body(body.id).map_or(DVec2::ZERO, |stepped| body.position - stepped.position);
    for contact in trace.contacts.iter().filter(|it| Selection::Body(body.id).covers(it.a, it.b)) {
        let (normal, at) =
            (if contact.b == body.id { contact.normal } else { -contact.normal }, contact.point + lag);
        add("Fₙ", formulas::normal_force::QUANTITY, None, at, normal * contact.normal_impulse / DT);
        add(
            "Fₜ",
            formulas::friction_force::QUANTITY,
            None,
            at,
            normal.perp() * contact.friction_impulse / DT,
        );
    }
    for load in &trace.joints {
        let (joint, owner) = (&world.joints[load.joint], sandbox.joint_specs[load.joint].name.as_ref());
        let symbol = if matches!(joint.kind, JointKind::Pin | JointKind::Spring { .. }) { "F" } else { "T" };
        for end in (0..2).filter(|&end| joint.ends[end].body == Some(body.id)) {
            add(symbol, series::force::QUANTITY, owner, pose.to_world(joint.ends[end].at), load.forces[end]);
        }
        if let JointKind::Pulley(pulley) = joint.kind
            && pulley.wheel == body.id
        {
            let poses = world.poses(joint);
            for (strand, tension) in pulley.strands(joint.points(&poses), &poses[2]).iter().zip(load.tension)
            {
                add(
                    symbol,
                    series::force::QUANTITY,
                    owner,
                    strand.tangent_point + lag,
                    strand.outward * tension,
                );
            }
        }
    }
    for (force, spec) in sandbox
        .forces_now(k)
        .iter()
        .zip(&*sandbox.force_specs)
        .filter(|(it, _)| it.on.is_none_or(|id| id == body.id))
    {
        let push = force.wrench(body, &pose, body.velocity.extend(body.spin)).truncate();
        add("F", series::applied_force::QUANTITY, spec.name.as_ref(), pose.to_world(force.at), push);
    }
    forces.retain(|it| it.force != DVec2::ZERO);
    forces
}

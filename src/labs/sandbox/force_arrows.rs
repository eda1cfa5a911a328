//! Every force on a body, each at the point where it acts.

use glam::DVec2;

use super::{
    Sandbox,
    constants::{SandboxConstants, SolverKind},
    formulas,
    selection::Selection,
    series,
};
use crate::{
    formula::Probe,
    physics::{
        Body, JointKind,
        trace::{Party, Trace},
    },
    schema::{DT, Quantity},
};

#[derive(Clone, Copy, PartialEq)]
pub enum ForceKind {
    Weight,
    Attraction,
    Normal,
    Friction,
    Rope,
    Rod,
    Spring,
    Pin,
    Applied,
    Hand,
    /// What the simple solver takes off the speed when there is no gravity.
    Damping,
}

impl ForceKind {
    /// Its name, its symbol, and what colours and hides it.
    pub fn notation(self) -> (&'static str, &'static str, Quantity) {
        match self {
            Self::Weight => ("Weight", "W", formulas::weight::QUANTITY),
            Self::Attraction => ("Attraction", "Fg", series::pull::QUANTITY),
            Self::Normal => ("Normal force", "Fₙ", formulas::normal_force::QUANTITY),
            Self::Friction => ("Friction", "Fₜ", formulas::friction_force::QUANTITY),
            Self::Rope => ("Tension", "T", series::force::QUANTITY),
            Self::Rod => ("Rod", "T", series::force::QUANTITY),
            Self::Spring => ("Spring", "Fₛ", series::force::QUANTITY),
            Self::Pin => ("Pin", "R", series::force::QUANTITY),
            Self::Applied => ("Applied force", "F", series::applied_force::QUANTITY),
            Self::Damping => ("Damping", "D", formulas::friction_force::QUANTITY),
            Self::Hand => ("Hand", "Fₕ", series::applied_force::QUANTITY),
        }
    }

    /// Whether the scene shows which way it points, so that drawing that gives nothing away.
    pub fn has_plain_direction(self) -> bool {
        matches!(self, Self::Weight | Self::Attraction | Self::Normal | Self::Rope)
    }
}

pub struct ActingForce {
    pub kind: ForceKind,
    /// The name of what exerts it, if that has one.
    pub source: Option<String>,
    pub at: DVec2,
    pub force: DVec2,
    /// A torque that comes with no force.
    pub couple: f64,
}

impl ActingForce {
    pub fn torque_about(&self, point: DVec2) -> f64 {
        (self.at - point).perp_dot(self.force) + self.couple
    }
}

/// `body` is as it is drawn, which may be between two steps.
pub fn forces_on(sandbox: &Sandbox, k: &SandboxConstants, body: &Body, trace: &Trace) -> Vec<ActingForce> {
    let (world, pose) = (&sandbox.world, body.pose());
    let acting = |kind, source: Option<&String>, at, force| ActingForce {
        kind,
        source: source.cloned(),
        at,
        force,
        couple: 0.0,
    };
    let mut forces = vec![
        acting(
            ForceKind::Weight,
            None,
            body.position,
            DVec2::NEG_Y * formulas::weight(Probe::OFF, k, body.mass),
        ),
        acting(
            ForceKind::Attraction,
            None,
            body.position,
            world.attraction_on(k.settings().attraction, body).0,
        ),
    ];
    let lag = world.body(body.id).map_or(DVec2::ZERO, |stepped| body.position - stepped.position);
    for contact in trace.contacts.iter().filter(|it| Selection::Body(body.id).covers(it.a, it.b)) {
        let (normal, other) = if contact.b == body.id {
            (contact.normal, contact.a)
        } else {
            (-contact.normal, Party::Body(contact.b))
        };
        let (at, other) = (contact.point + lag, sandbox.name(other));
        forces.push(acting(ForceKind::Normal, Some(&other), at, normal * contact.normal_impulse / DT));
        forces.push(acting(
            ForceKind::Friction,
            Some(&other),
            at,
            normal.perp() * contact.friction_impulse / DT,
        ));
    }
    for load in &trace.joints {
        let (joint, name) = (&world.joints[load.joint], sandbox.joint_specs[load.joint].name.as_ref());
        let kind = match joint.kind {
            JointKind::Rope { .. } | JointKind::Pulley(_) => ForceKind::Rope,
            JointKind::Rod { .. } => ForceKind::Rod,
            JointKind::Spring { .. } => ForceKind::Spring,
            JointKind::Pin => ForceKind::Pin,
        };
        for end in (0..2).filter(|&end| joint.ends[end].body == Some(body.id)) {
            forces.push(acting(kind, name, pose.to_world(joint.ends[end].at), load.forces[end]));
        }
        if let JointKind::Pulley(pulley) = joint.kind
            && pulley.wheel == body.id
        {
            let poses = world.poses(joint);
            for (strand, tension) in pulley.strands(joint.points(&poses), &poses[2]).iter().zip(load.tension)
            {
                forces.push(acting(kind, name, strand.tangent_point + lag, strand.outward * tension));
            }
        }
    }
    for (force, spec) in sandbox
        .forces_now(k)
        .iter()
        .zip(&*sandbox.force_specs)
        .filter(|(it, _)| it.on.is_none_or(|id| id == body.id))
    {
        let wrench = force.wrench(body, &pose, body.velocity.extend(body.spin));
        let push = acting(ForceKind::Applied, spec.name.as_ref(), pose.to_world(force.at), wrench.truncate());
        forces.push(ActingForce { couple: wrench.z - push.torque_about(body.position), ..push });
    }
    if k.solver == SolverKind::Simple && k.gravity == 0.0 {
        let change = formulas::damped(Probe::OFF, k, body.velocity) - body.velocity;
        forces.push(acting(ForceKind::Damping, None, body.position, body.mass * change / DT));
    }
    // The hand pulls only within a step, so its force is what the others leave unexplained.
    if sandbox.hand.is_some_and(|(held, _)| held == body.id)
        && let Some((_, acceleration)) = trace.accelerations.iter().find(|(id, _)| *id == body.id)
    {
        let others: DVec2 = forces.iter().map(|it| it.force).sum();
        forces.push(acting(ForceKind::Hand, None, body.position, body.mass * *acceleration - others));
    }
    let noise = noise(&forces);
    for it in &mut forces {
        it.couple = if it.couple.abs() > noise * body.shape.half_size().length() { it.couple } else { 0.0 };
    }
    forces.retain(|it| it.force.length() > noise || it.couple != 0.0);
    forces
}

/// Beside these forces, one of no more newtons than this is rounding.
pub fn noise(forces: &[ActingForce]) -> f64 {
    1e-5 * forces.iter().map(|it| it.force.length()).fold(0.0, f64::max)
}

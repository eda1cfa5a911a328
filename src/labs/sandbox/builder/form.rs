//! The fields that are worth showing for the selected part.

use glam::DVec2;

use super::part::Part;
use crate::{
    lab::EntryForm,
    labs::sandbox::{
        body_spec::{BodySpec, ShapeKind},
        constants::SandboxConstants,
        force_spec::force_scope,
        joint_spec::JointType,
        state::Sandbox,
    },
    physics::BodyId,
};

fn keys(groups: &[(bool, &[&'static str])]) -> Vec<&'static str> {
    groups.iter().filter(|(applies, _)| *applies).flat_map(|(_, keys)| keys.iter().copied()).collect()
}

/// `None` where all the fields are.
pub fn form(sandbox: &Sandbox, k: &SandboxConstants, part: Part) -> Option<EntryForm> {
    match part {
        Part::Body(index) => {
            let (spec, body) = (sandbox.scene.bodies.get(index)?, sandbox.body(BodyId(index as u32))?);
            let (kind, is_free, rests) = (spec.kind(), !spec.is_fixed(), spec.on.is_some());
            let has_velocity = spec.velocity != DVec2::ZERO;
            let main = keys(&[
                (true, &["name", "friction"]),
                (kind == ShapeKind::Brick, &["size"]),
                (kind == ShapeKind::Ball, &["radius"]),
                (kind == ShapeKind::Wedge, &["base", "slope"]),
                (kind == ShapeKind::Arc, &["radius", "from", "to"]),
                (kind != ShapeKind::Arc, &["fixed"]),
                (is_free || k.attraction != 0.0, &["mass"]),
                (rests, &["on", "along"]),
                (!rests, &["position"]),
                (is_free && has_velocity, &["velocity"]),
                (is_free && !has_velocity, &["speed", "direction"]),
            ]);
            let more = keys(&[
                (true, &["shape", "position", "colour", "restitution", "static_friction"]),
                (kind == ShapeKind::Brick, &["studs"]),
                (kind == ShapeKind::Ball && k.turns(), &["inertia"]),
                (kind != ShapeKind::Arc, &["on"]),
                (!rests, &["angle"]),
                (is_free, &["speed", "direction"]),
                (is_free && spec.speed.is_none(), &["velocity"]),
                (is_free && k.turns(), &["spin"]),
            ]);
            Some(EntryForm {
                title: match kind {
                    ShapeKind::Brick => "Brick",
                    ShapeKind::Ball => "Ball",
                    ShapeKind::Wedge => "Wedge",
                    ShapeKind::Arc => "Arc",
                },
                can_be_copied: true,
                main,
                more,
                resolved: Box::new(BodySpec::of(body, None, spec.paint(body.id))),
                scope: None,
            })
        }
        Part::Joint(index) => {
            let (spec, joint) = (sandbox.scene.joints.get(index)?, sandbox.world.joints.get(index)?);
            let main = keys(&[
                (true, &["name", "kind", "length", "stiffness", "damping", "at"]),
                (spec.b.is_none() && spec.kind != JointType::Pin, &["b_at"]),
            ]);
            let more =
                keys(&[(true, &["a", "a_at", "b", "b_at", "over"]), (spec.over.is_some(), &["clockwise"])]);
            // A second rod, rope or pin in the same place would share the load in no definite way.
            let can_be_copied = spec.kind == JointType::Spring;
            Some(EntryForm {
                title: "Joint",
                can_be_copied,
                main,
                more,
                resolved: Box::new(spec.as_now(joint, &sandbox.world)),
                scope: None,
            })
        }
        Part::Force(index) => Some(EntryForm {
            title: "Force",
            can_be_copied: true,
            main: keys(&[(true, &["name", "on", "fx", "fy"]), (k.turns(), &["torque", "at"])]),
            more: Vec::new(),
            resolved: Box::new(sandbox.scene.forces.get(index)?.clone()),
            scope: Some(force_scope(&sandbox.scene.bodies, k)),
        }),
        Part::Group(_) => None,
    }
}

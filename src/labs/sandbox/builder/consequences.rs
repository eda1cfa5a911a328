//! What else must change when one thing in the scene is edited.

use glam::DVec2;

use super::draft::{lift, placed, tidy};
use crate::{
    labs::sandbox::{
        body_spec::{BodySpec, ShapeKind},
        constants::SandboxConstants,
        joint_spec::JointType,
        names::{BodyNames, fresh_body_name, refers_to},
        placement::upper_face,
        scene::SandboxScene,
    },
    physics::{Body, BodyId},
};

/// `before` has no faults, and `scene` differs from it by one edit.
pub fn complete_edit(before: &SandboxScene, scene: &mut SandboxScene, k: &mut SandboxConstants) {
    let Some(bodies) = placed(before, k) else { return };
    let count = before.bodies.len();
    if scene.bodies.len() + 1 == count {
        let same = before.bodies.iter().zip(&scene.bodies).take_while(|(old, new)| old == new).count();
        forget(before, scene, &bodies, same);
    } else if scene.bodies.len() == count {
        for (index, old) in before.bodies.iter().enumerate() {
            if *old != scene.bodies[index] {
                keep_the_newer(old, &mut scene.bodies[index], &bodies[index]);
                rename(scene, old, index);
            }
        }
        keep_on_faces(before, scene, k);
        carry_pulleys(before, scene, &bodies, k);
        carry_pins(before, scene, &bodies, k);
    } else if scene.bodies.len() == count + 1 {
        set_copy_aside(scene, &bodies, k);
    }
    let has_pin = |scene: &SandboxScene| scene.joints.iter().any(|joint| joint.kind == JointType::Pin);
    k.rotation |= has_pin(scene) && !has_pin(before);
}

/// A deleted body takes its joints and forces with it. The others keep their places and colours.
fn forget(before: &SandboxScene, scene: &mut SandboxScene, bodies: &[Body], deleted: usize) {
    let is_it = |name: &String| refers_to(name, &before.bodies[deleted]);
    scene.joints.retain(|joint| {
        ![Some(&joint.a), joint.b.as_ref(), joint.over.as_ref()].into_iter().flatten().any(is_it)
    });
    scene.forces.retain(|force| !force.on.as_ref().is_some_and(is_it));
    for (index, spec) in scene.bodies.iter_mut().enumerate() {
        let old = &bodies[index + usize::from(index >= deleted)];
        if spec.on.as_ref().is_some_and(is_it) {
            lift(spec, old);
        }
        if spec.paint(old.id) != spec.paint(BodyId(index as u32)) {
            spec.colour = Some(spec.paint(old.id));
        }
    }
}

fn rename(scene: &mut SandboxScene, old: &BodySpec, index: usize) {
    let Some(new) = scene.bodies[index].name.clone().filter(|new| old.name.as_ref() != Some(new)) else {
        return;
    };
    let supports = scene.bodies.iter_mut().map(|body| body.on.as_mut());
    let joints = scene.joints.iter_mut().flat_map(|it| [Some(&mut it.a), it.b.as_mut(), it.over.as_mut()]);
    let forces = scene.forces.iter_mut().map(|force| force.on.as_mut());
    for name in supports.chain(joints).chain(forces).flatten().filter(|name| refers_to(name, old)) {
        name.clone_from(&new);
    }
}

/// Of two ways to say the same thing, the one that was just given holds.
fn keep_the_newer(old: &BodySpec, new: &mut BodySpec, body: &Body) {
    if new.size.is_some() && new.studs.is_some() {
        if old.size.is_none() { new.studs = None } else { new.size = None }
    }
    if old.on.is_none() && new.on.is_some() {
        (new.position, new.angle) = (None, 0.0);
    }
    let was_cleared = old.on.is_some() && new.on.is_none() && new.position.is_none();
    if was_cleared || new.on.is_some() && (new.position.is_some() || new.kind() == ShapeKind::Arc) {
        let typed = new.position;
        new.on.clone_from(&old.on);
        lift(new, body);
        new.position = typed.or(new.position);
    }
    if new.velocity != old.velocity && new.velocity != DVec2::ZERO
        || old.speed.is_some() && new.speed.is_none()
    {
        (new.speed, new.direction) = (None, None);
    } else if new.speed.is_some() || new.direction.is_some() {
        let velocity = std::mem::take(&mut new.velocity);
        new.speed = new.speed.or(Some(tidy(velocity.length())));
        new.direction =
            new.direction.or((velocity != DVec2::ZERO).then(|| tidy(velocity.to_angle().to_degrees())));
    }
}

/// A body stays on a face that has become shorter. One whose support has become round stays where it was.
fn keep_on_faces(before: &SandboxScene, scene: &mut SandboxScene, k: &SandboxConstants) {
    let names = BodyNames::of(&scene.bodies);
    let Some(bodies) = placed(before, k) else { return };
    for (index, old) in before.bodies.iter().enumerate() {
        let spec = &scene.bodies[index];
        let Some(support) = spec.on.as_ref().and_then(|name| names.find(name).ok()) else { continue };
        let face = upper_face(&scene.bodies[support].body(BodyId(0), k));
        let spec = &mut scene.bodies[index];
        match face {
            Ok([left, right]) if spec.along == old.along => {
                let length = left.distance(right);
                spec.along = spec.along.map(|along| {
                    if along > length { (100.0 * length).floor() / 100.0 } else { along.max(0.0) }
                });
            }
            Err(_) if spec.on == old.on => lift(spec, &bodies[index]),
            _ => {}
        }
    }
}

/// A wheel goes with the face that its rope runs along, and a body that hangs plumb from a wheel stays so.
fn carry_pulleys(before: &SandboxScene, scene: &mut SandboxScene, old: &[Body], k: &SandboxConstants) {
    let (Some(new), names) = (placed(scene, k), BodyNames::of(&before.bodies)) else { return };
    let find = |name: Option<&String>| names.find(name?).ok();
    for (rope, _) in before.joints.iter().zip(&scene.joints).filter(|(was, rope)| was == rope) {
        let Some(wheel) = find(rope.over.as_ref()) else { continue };
        let (centre, radius) = (old[wheel].position, old[wheel].shape.half_size().x);
        // Each end's body, and the way to it from the wheel.
        let ends = [(Some(&rope.a), rope.a_at), (rope.b.as_ref(), rope.b_at)].map(|(name, at)| {
            find(name).map(|index| (index, old[index].pose().to_world(at.unwrap_or_default()) - centre))
        });
        let carried = ends.into_iter().flatten().find_map(|(index, offset)| {
            let support = find(before.bodies[index].on.as_ref())?;
            let faces = [upper_face(&old[support]).ok()?, upper_face(&new[support]).ok()?];
            let [was, now] = faces.map(|[left, right]| (right - left).normalize());
            let edge = usize::from(was.dot(offset) < 0.0);
            let turn = now.rotate(was.with_y(-was.y));
            (faces[0] != faces[1] && (was.perp_dot(offset) - radius).abs() < 1e-6)
                .then(|| (faces[1][edge] + turn.rotate(centre - faces[0][edge])).map(tidy))
        });
        let position = &mut scene.bodies[wheel].position;
        *position = position.map(|written| carried.unwrap_or(written));
        let shift = position.map_or(0.0, |now| now.x - centre.x);
        for (index, offset) in ends.into_iter().flatten() {
            let is_plumb =
                (offset.x.abs() - radius).abs() < 1e-6 && scene.bodies[index] == before.bodies[index];
            if let Some(position) = scene.bodies[index].position.as_mut().filter(|_| is_plumb && shift != 0.0)
            {
                position.x = tidy(position.x + shift);
            }
        }
    }
}

/// A pin's place is written in the world, but it belongs to its first body.
fn carry_pins(before: &SandboxScene, scene: &mut SandboxScene, old: &[Body], k: &SandboxConstants) {
    let (Some(new), names) = (placed(scene, k), BodyNames::of(&scene.bodies)) else { return };
    for (pin, _) in scene.joints.iter_mut().zip(&before.joints).filter(|(pin, was)| pin == was) {
        let (Some(at), Ok(index)) = (&mut pin.at, names.find(&pin.a)) else { continue };
        if old[index].pose() != new[index].pose() && old[index].shape == new[index].shape {
            *at = new[index].pose().to_world(old[index].pose().to_local(*at)).map(tidy);
        }
    }
}

/// A copy goes beside its original, on whichever side has room, and has a name if that has one.
fn set_copy_aside(scene: &mut SandboxScene, bodies: &[Body], k: &SandboxConstants) {
    let Some((copy, others)) = scene.bodies.split_last() else { return };
    let Some(original) = others.iter().position(|it| BodySpec { name: None, ..it.clone() } == *copy) else {
        return;
    };
    let name = others[original].name.as_ref().map(|_| fresh_body_name(scene.taken_names(), copy));
    let (body, copy, last) = (&bodies[original], BodySpec { name, ..copy.clone() }, others.len());
    let stride = 2.0 * body.shape.half_size().x + 0.1;
    let beside = |by: f64| BodySpec {
        position: copy.position.map(|at| (at + DVec2::X * by).map(tidy)),
        along: copy.along.map(|along| tidy(along + by)),
        ..copy.clone()
    };
    for by in [stride, -stride, 0.0] {
        scene.bodies[last] = beside(by);
        if scene.world(k).is_ok() {
            return;
        }
    }
}

//! Puts each body that has `on` where it rests.

use glam::DVec2;

use super::{body_spec::BodySpec, constants::SandboxConstants, names::BodyNames};
use crate::{
    lab::Fault,
    physics::{Body, BodyId, Shape},
    schema::numbers,
};

/// The scene's own bodies, each where it starts.
pub fn place_bodies(specs: &[BodySpec], names: &BodyNames, k: &SandboxConstants) -> Result<Vec<Body>, Fault> {
    let mut bodies: Vec<_> = (0..).zip(specs).map(|(id, spec)| spec.body(BodyId(id), k)).collect();
    let mut is_placed: Vec<_> = specs.iter().map(|spec| spec.on.is_none()).collect();
    for first in 0..specs.len() {
        // From this body down to one that is already in place, and then back up.
        let (mut pile, mut next) = (Vec::<(usize, Option<usize>)>::new(), Some(first));
        while let Some(index) = next.filter(|&index| !is_placed[index]) {
            let (fault, on) =
                (|why| Fault::at("bodies", index, why), specs[index].on.as_deref().unwrap_or_default());
            if pile.iter().any(|&(above, _)| above == index) {
                return Err(fault(format!("this body rests on `{on}`, which in turn rests on it")));
            }
            next = match names.find(on) {
                Err(_) if on.trim().eq_ignore_ascii_case("floor") => None,
                found => Some(found.map_err(fault)?),
            };
            pile.push((index, next));
        }
        for (index, support) in pile.into_iter().rev() {
            let face = support.map_or_else(|| floor(k), |support| upper_face(&bodies[support]));
            let placed =
                face.and_then(|face| rest(&specs[index], &mut bodies[index], face, support.is_none()));
            placed.map_err(|why| Fault::at("bodies", index, why))?;
            is_placed[index] = true;
        }
    }
    Ok(bodies)
}

pub fn floor(k: &SandboxConstants) -> Result<[DVec2; 2], String> {
    k.floor
        .then_some([DVec2::ZERO, DVec2::X * k.width])
        .ok_or_else(|| "there is no floor to rest on, since `floor` is false".to_owned())
}

/// The left and right ends of the face that looks most nearly up.
pub fn upper_face(body: &Body) -> Result<[DVec2; 2], String> {
    let (corners, pose) = (body.shape.corners(), body.pose());
    let faces = (0..corners.len())
        .map(|face| [(face + 1) % corners.len(), face].map(|end| pose.to_world(corners[end])));
    let flatness = |[left, right]: &[DVec2; 2]| (*right - *left).normalize().x;
    faces
        .max_by(|a, b| flatness(a).total_cmp(&flatness(b)))
        .ok_or_else(|| "only a brick or a wedge has a flat face to rest on".to_owned())
}

/// From the centre to the middle of the underside.
pub fn underside(shape: Shape) -> DVec2 {
    match shape {
        Shape::Wedge { .. } => shape.corners()[0].midpoint(shape.corners()[1]),
        _ => DVec2::NEG_Y * shape.half_size().y,
    }
}

fn rest(spec: &BodySpec, body: &mut Body, [left, right]: [DVec2; 2], is_endless: bool) -> Result<(), String> {
    let (forward, length) = (right - left).normalize_and_length();
    let along = spec.along.unwrap_or(length / 2.0);
    if !is_endless && !(0.0..=length * (1.0 + 1e-9)).contains(&along) {
        return Err(format!(
            "`along` is {along} m, and the face that this body rests on is {} m long",
            numbers::show(length, 4)
        ));
    }
    body.position = left + forward * along - forward.rotate(underside(body.shape));
    (body.angle, body.velocity) = (forward.to_angle(), spec.starting_velocity(forward));
    Ok(())
}

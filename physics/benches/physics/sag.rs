//! How far bodies have sunk and joints have stretched, measured from the poses alone, the same for every engine.

use bricklab_physics::{Body, Joint, Shape, World, collision::overlapping_pairs};
use glam::DVec2;

/// In metres: the most height that any body has lost to the overlaps between it and the floor, and the most length
/// that any chain of joints has gained.
pub fn sag(world: &World) -> f64 {
    let is_linked = |a: &Joint, b: &Joint| b.ends[1].body.is_some() && a.ends[0].body == b.ends[1].body;
    let stretch = |chain: &[Joint]| chain.iter().map(|joint| world.joint_error(joint)).sum();
    sinking(world) + world.joints.chunk_by(is_linked).map(stretch).fold(0.0, f64::max)
}

fn sinking(World { bodies, joints, .. }: &World) -> f64 {
    let mut pinned: Vec<_> = joints.iter().filter_map(Joint::non_colliding).collect();
    pinned.sort_unstable();
    let height = |index: usize| bodies[index].position.y;
    let mut pairs: Vec<_> = overlapping_pairs(&bodies.iter().map(Body::aabb).collect::<Vec<_>>())
        .into_iter()
        .map(|pair| pair.map(|index| index as usize))
        .filter(|pair| pinned.binary_search(&pair.map(|index| bodies[index].id)).is_err())
        .map(|[a, b]| if height(a) < height(b) { [a, b] } else { [b, a] })
        .collect();
    pairs.sort_by(|first, second| height(first[0]).total_cmp(&height(second[0])));

    let mut sags: Vec<_> = bodies.iter().map(|body| (-body.bottom()).max(0.0)).collect();
    for [lower, upper] in pairs {
        let (depth, normal) = overlap(&bodies[lower], &bodies[upper]);
        if depth > 0.0 {
            sags[upper] = sags[upper].max(sags[lower] + depth * normal.y.abs());
        }
    }
    sags.into_iter().fold(0.0, f64::max)
}

/// The least overlap of the two bodies' shadows on any axis that could separate them, and that axis.
fn overlap(a: &Body, b: &Body) -> (f64, DVec2) {
    let offset = b.position - a.position;
    let faces = [a, b].map(|body| DVec2::from_angle(body.angle)).map(|axis| [axis, axis.perp()]);
    let from_nearest_point = [(a, b), (b, a)].map(|(body, other)| {
        let Shape::Brick { half_size } = body.shape else { return offset };
        let axis = DVec2::from_angle(body.angle);
        let local = DVec2::from_angle(-body.angle).rotate(other.position - body.position);
        axis.rotate(local - local.clamp(-half_size, half_size))
    });
    let shadow = |body: &Body, [along, across]: [DVec2; 2], axis: DVec2| match body.shape {
        Shape::Brick { half_size } => {
            half_size.x * along.dot(axis).abs() + half_size.y * across.dot(axis).abs()
        }
        round => round.half_size().x,
    };
    let axes =
        faces.into_iter().flatten().chain(from_nearest_point.into_iter().filter_map(DVec2::try_normalize));
    axes.map(|axis| (shadow(a, faces[0], axis) + shadow(b, faces[1], axis) - offset.dot(axis).abs(), axis))
        .min_by(|first, second| first.0.total_cmp(&second.0))
        .expect("there are four faces")
}

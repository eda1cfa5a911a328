//! Rods, ropes, springs and pins, drawn over the bodies.

use glam::DVec2;

use crate::{
    draw::{Drawing, View},
    physics::{Joint, JointKind, Pose},
    schema::{Ink, toy},
};

pub fn draw(drawing: &mut Drawing, view: &View, joint: &Joint, poses: &[Pose; 3]) {
    let points @ [a, b] = joint.points(poses);
    let (hemp, slack) =
        (toy::BROWN.towards(toy::YELLOW, 0.35), |length: f64| (length - joint.length(poses)).max(0.0));
    match joint.kind {
        JointKind::Pin => {}
        JointKind::Rod { .. } => _ = drawing.line(points).colour(toy::GREY).width(4.5).shown_in_ghost(),
        JointKind::Rope { length } => {
            _ = drawing.line(sagging(a, b, slack(length))).colour(hemp).width(2.5).shown_in_ghost()
        }
        JointKind::Pulley(pulley) => {
            let [first, last] = pulley.strands(points, &poses[2]).map(|strand| strand.tangent_point);
            let (wheel, wrap, slack) =
                (poses[2].position, pulley.wrap(points, &poses[2]), slack(pulley.length) / 2.0);
            let wound = shares(32).map(|share| wheel + DVec2::from_angle(wrap * share).rotate(first - wheel));
            let rope = sagging(a, first, slack).chain(wound).chain(sagging(last, b, slack));
            drawing.line(rope).colour(hemp).width(2.5).shown_in_ghost();
        }
        JointKind::Spring { .. } => {
            const TURNS: u32 = 18;
            let side = (b - a).normalize_or_zero().perp() * 8.0 / drawing.camera.points_per_unit(view);
            let coil = (0..=TURNS).zip(shares(TURNS)).map(|(turn, share)| {
                let swing = if turn % TURNS == 0 { 0.0 } else { [1.0, -1.0][turn as usize % 2] };
                a.lerp(b, 0.15 + 0.75 * share) + side * swing
            });
            drawing.line([a].into_iter().chain(coil).chain([b])).ink(Ink::Olive).width(2.0).shown_in_ghost();
        }
    }
    for (end, point) in joint.ends.iter().zip(points) {
        let radius = if end.body.is_none() || joint.kind == JointKind::Pin { 5.5 } else { 3.5 };
        drawing.dot(point).width(radius);
        drawing.dot(point).colour(view.theme.ground).width(radius - 1.8);
    }
}

/// From 0 to 1 in so many steps.
fn shares(steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| f64::from(step) / f64::from(steps))
}

/// A parabola that is about `slack` longer than the straight line.
fn sagging(from: DVec2, to: DVec2, slack: f64) -> impl Iterator<Item = DVec2> {
    let depth = (3.0 * from.distance(to) * slack / 8.0 + slack * slack / 4.0).sqrt();
    let across = (to - from).normalize_or(DVec2::X).perp();
    let down = if across.y > 0.0 { -across } else { across };
    shares(16).map(move |share| from.lerp(to, share) + down * (4.0 * depth * share * (1.0 - share)))
}

//! The topics about vectors: two of them, turning one and mirroring one.

use glam::DVec2;

use super::{
    GeometryConstants, GeometryScene,
    board::Board,
    constants::Construction,
    formulas::{dot_product, length, projection, sum, unit_vector},
    scene::tidy,
};
use crate::{
    draw::Anchor,
    formula::{Probe, math::atan2},
    geometry::{
        Segment,
        vector::{self, reflect, reflected, turned},
    },
    schema::{Ink, Reading, ValueRef::Computed, quantities},
};

quantities! {
    angle_between: "Angle between", "", "°", ink(Ink::Red);
    turned_x: "Turned x", "", "", ink(Ink::Purple), reveals(&[Computed("turned")]);
    turned_y: "Turned y", "", "", ink(Ink::Purple), reveals(&[Computed("turned")]);
    angle_in: "Angle in", "", "°", ink(Ink::Blue);
    angle_out: "Angle out", "", "°", ink(Ink::Purple), reveals(&[Computed("reflected")]);
}

const ORIGIN: DVec2 = DVec2::ZERO;

/// Anticlockwise from `from` to `to`, from −180° to 180°; 0 if either has no length.
fn degrees_between(from: DVec2, to: DVec2) -> f64 {
    atan2(from.perp_dot(to), from.dot(to) + 0.0).to_degrees()
}

pub fn vectors(scene: &GeometryScene, k: &GeometryConstants, probe: Probe, board: &mut Board) {
    let (u, v) = (scene.point("U"), scene.point("V"));
    let (sum, length, dot) = (sum(probe, u, v), length(probe, u), dot_product(probe, u, v));
    let unit = (length > 0.0).then(|| unit_vector(probe, u, length));
    let shadow = (v.length_squared() > 0.0).then(|| projection(probe, dot, v));
    let angle = degrees_between(v, u);
    match (k.construction, unit, shadow) {
        (Construction::Sum, ..) if !board.hides(sum::QUANTITY) => {
            board.drawing.polygon([ORIGIN, u, sum, v]).ink(Ink::Purple).width(0.0).fill(0.07);
            board.drawing.arrow(u, sum).ink(Ink::Blue).width(1.6).dashed();
            board.drawing.arrow(v, sum).ink(Ink::Orange).width(1.6).dashed();
            board.vector(ORIGIN, sum, "u + v", Ink::Purple);
            board.found(sum, sum, "S", sum::QUANTITY);
        }
        (Construction::Length, Some(_), _) => {
            let foot = u.with_y(0.0);
            board.drawing.polygon([ORIGIN, foot, u]).ink(Ink::Orange).width(1.5).fill(0.1).dashed();
            board.right_angle(foot, -foot, u - foot);
            board.drawing.circle(ORIGIN, 1.0).ink(Ink::Green).width(1.3);
            board.drawing.measure(
                0.45 * u + (u / 2.0 - foot).normalize_or_zero() * 26.0 * board.point,
                Anchor::Centre,
                "|u|",
                Reading::new(length::QUANTITY, length),
            );
        }
        (Construction::Projection, _, Some(shadow)) if !board.hides(projection::QUANTITY) => {
            board.whole_line(Segment::new(ORIGIN, v), Ink::Blue);
            board.guide(u, shadow, Ink::Purple);
            board.right_angle(shadow, -shadow, u - shadow);
            board.angle(ORIGIN, v, angle, angle_between::QUANTITY);
        }
        _ => {}
    }
    board.vector(ORIGIN, v, "v", Ink::Blue);
    board.vector(ORIGIN, u, "u", Ink::Orange);
    match (k.construction, unit, shadow) {
        (Construction::Length, Some(unit), _) => {
            board.drawing.arrow(ORIGIN, unit).ink(Ink::Green).width(3.4);
            board.found(unit, unit - 3.0 * u.with_y(0.0).normalize_or_zero(), "û", unit_vector::QUANTITY);
        }
        (Construction::Projection, _, Some(shadow)) if !board.hides(projection::QUANTITY) => {
            board.drawing.arrow(ORIGIN, shadow).ink(Ink::Purple).width(3.6);
            board.found(shadow, shadow - u, "p", projection::QUANTITY);
        }
        _ => {}
    }
    board.result(length::QUANTITY, length);
    board.result(dot_product::QUANTITY, dot);
    board.result(angle_between::QUANTITY.reveals(&[Computed("dot_product")]), angle.abs());
    board.remark(match dot {
        _ if unit.is_none() => "u has no length, so it has no direction and no unit vector",
        _ if shadow.is_none() => "v has no length, so there is no line to project on",
        _ if k.construction == Construction::Sum => "u then v, or v then u: both ways end at u + v",
        _ if k.construction == Construction::Length => {
            "The unit vector points the same way, and ends on the unit circle"
        }
        _ if board.hides(dot_product::QUANTITY) => return,
        ..-1e-12 => "u · v is negative: the angle is more than 90°",
        ..1e-12 => "u · v is zero: they are at right angles",
        _ => "u · v is positive: the angle is less than 90°",
    });
}

pub fn rotation(scene: &GeometryScene, k: &GeometryConstants, probe: Probe, board: &mut Board) {
    let (pivot, arm) = (scene.point("O"), scene.segment("O", "Z").vector());
    let image = turned(probe, arm, k.angle);
    board.drawing.circle(pivot, arm.length()).ink(Ink::Muted).width(1.2).dashed();
    // The point's two parts turn with it, which is all that the formula says.
    let foot = arm.with_y(0.0);
    board.drawing.polygon([pivot, pivot + foot, pivot + arm]).ink(Ink::Blue).width(1.2).fill(0.12);
    board.vector(pivot, pivot + arm, "p", Ink::Blue);
    if !board.hides(turned::QUANTITY) {
        let turned_foot = pivot + turned(Probe::OFF, foot, k.angle);
        board.drawing.polygon([pivot, turned_foot, pivot + image]).ink(Ink::Purple).width(1.2).fill(0.12);
        board.angle(pivot, arm, k.angle, vector::angle::QUANTITY);
        board.vector(pivot, pivot + image, "p′", Ink::Purple);
        board.found(pivot + image, image, "Z′", turned::QUANTITY);
    }
    board.result(turned_x::QUANTITY, tidy(pivot.x + image.x));
    board.result(turned_y::QUANTITY, tidy(pivot.y + image.y));
    board.remark(if arm == DVec2::ZERO {
        "Z is on the pivot, so turning leaves it where it is"
    } else {
        "Z turns about O, and keeps its distance from it"
    });
}

pub fn reflection(scene: &GeometryScene, probe: Probe, board: &mut Board) {
    let (incoming, tip) = (-scene.point("W"), scene.point("N"));
    let normal = tip.normalize_or(DVec2::Y);
    let outgoing = reflect(probe, incoming, normal);
    let (along, behind) = (normal.perp() * 6.0, -normal * 9.0 * board.point);
    board
        .drawing
        .polygon([along, -along, behind - along, behind + along])
        .ink(Ink::Muted)
        .width(0.0)
        .fill(0.3);
    board.segment(Segment::new(-along, along), Ink::Plain);
    board.guide(ORIGIN, tip, Ink::Green);
    board.vector(-incoming, ORIGIN, "v", Ink::Blue);
    let (angle_in, angle_out) = (degrees_between(normal, -incoming), degrees_between(normal, outgoing));
    board.angle(ORIGIN, normal, angle_in, angle_in::QUANTITY);
    if !board.hides(reflected::QUANTITY) {
        board.drawing.arrow(ORIGIN, incoming).ink(Ink::Blue).width(1.6).dashed().opacity(0.7);
        board.drawing.arrow(incoming, outgoing).ink(Ink::Green).width(1.6).dashed();
        board.drawing.label(incoming.lerp(outgoing, 0.7), Anchor::Right, "−2 (v · n) n").ink(Ink::Green);
        board.angle(ORIGIN, normal, angle_out, angle_out::QUANTITY);
        board.vector(ORIGIN, outgoing, "v′", Ink::Purple);
        board.found(outgoing, outgoing, "v′", reflected::QUANTITY);
    }
    board.drawing.arrow(ORIGIN, normal).ink(Ink::Green).width(2.8);
    board.result(angle_in::QUANTITY, angle_in.abs());
    board.result(angle_out::QUANTITY, angle_out.abs());
    board.remark(match incoming.dot(normal) {
        _ if tip == ORIGIN => "N gives no direction, so the normal is taken to point up",
        _ if incoming == DVec2::ZERO => "v has no length, and nor has its reflection",
        -1e-12..1e-12 => "v runs along the mirror, so nothing changes",
        0.0.. => "v comes from behind the mirror; the formula works from either side",
        _ => "The angle in equals the angle out",
    });
}

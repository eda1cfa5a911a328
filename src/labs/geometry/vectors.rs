//! The topics about vectors: two of them, turning one and mirroring one.

use glam::DVec2;

use super::{
    GeometryConstants,
    constants::Construction,
    diagram::Diagram,
    formulas::{dot_product, length, projection, sum, unit_vector},
    scene::{GeometryScene, round_off},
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

/// Anticlockwise from `from` to `to`, from −180° to 180°. A vector with no length makes no angle.
fn degrees_between(from: DVec2, to: DVec2) -> f64 {
    if from == DVec2::ZERO || to == DVec2::ZERO {
        return f64::NAN;
    }
    atan2(from.perp_dot(to), from.dot(to) + 0.0).to_degrees()
}

pub fn vectors(scene: &GeometryScene, k: &GeometryConstants, probe: Probe, diagram: &mut Diagram) {
    let (u, v) = (scene.point("U"), scene.point("V"));
    let (sum, length, dot) = (sum(probe, u, v), length(probe, u), dot_product(probe, u, v));
    let unit = (length > 0.0).then(|| unit_vector(probe, u, length));
    let shadow = (v.length_squared() > 0.0).then(|| projection(probe, dot, v));
    let angle = degrees_between(v, u);
    match (k.construction, unit, shadow) {
        (Construction::Sum, ..) if !diagram.hides(sum::QUANTITY) => {
            diagram.drawing.polygon([ORIGIN, u, sum, v]).ink(Ink::Purple).width(0.0).fill(0.07);
            diagram.drawing.arrow(u, sum).ink(Ink::Blue).width(1.6).dashed();
            diagram.drawing.arrow(v, sum).ink(Ink::Orange).width(1.6).dashed();
            diagram.vector(ORIGIN, sum, "u + v", Ink::Purple);
            diagram.derived_point(sum, sum, "S", sum::QUANTITY);
        }
        (Construction::Length, Some(_), _) => {
            let foot = u.with_y(0.0);
            diagram.drawing.polygon([ORIGIN, foot, u]).ink(Ink::Orange).width(1.5).fill(0.1).dashed();
            diagram.right_angle(foot, -foot, u - foot);
            diagram.drawing.circle(ORIGIN, 1.0).ink(Ink::Green).width(1.3);
            diagram.drawing.measure(
                0.45 * u + (u / 2.0 - foot).normalize_or_zero() * 26.0 * diagram.point,
                Anchor::Centre,
                "|u|",
                Reading::new(length::QUANTITY, length),
            );
        }
        (Construction::Projection, _, Some(shadow)) if !diagram.hides(projection::QUANTITY) => {
            diagram.whole_line(Segment::new(ORIGIN, v), Ink::Blue);
            diagram.guide(u, shadow, Ink::Purple);
            diagram.right_angle(shadow, -shadow, u - shadow);
            diagram.angle(ORIGIN, v, angle, angle_between::QUANTITY);
        }
        _ => {}
    }
    diagram.vector(ORIGIN, v, "v", Ink::Blue);
    diagram.vector(ORIGIN, u, "u", Ink::Orange);
    match (k.construction, unit, shadow) {
        (Construction::Length, Some(unit), _) => {
            diagram.drawing.arrow(ORIGIN, unit).ink(Ink::Green).width(3.4);
            diagram.derived_point(
                unit,
                unit - 3.0 * u.with_y(0.0).normalize_or_zero(),
                "û",
                unit_vector::QUANTITY,
            );
        }
        (Construction::Projection, _, Some(shadow)) if !diagram.hides(projection::QUANTITY) => {
            diagram.drawing.arrow(ORIGIN, shadow).ink(Ink::Purple).width(3.6);
            diagram.derived_point(shadow, shadow - u, "p", projection::QUANTITY);
        }
        _ => {}
    }
    diagram.result(length::QUANTITY, length);
    diagram.result(dot_product::QUANTITY, dot);
    diagram.result(angle_between::QUANTITY.reveals(&[Computed("dot_product")]), angle.abs());
    diagram.remark(match (unit, shadow) {
        (None, _) => "u has no length, so it has no direction and no unit vector",
        (_, None) => "v has no length, so there is no line to project on",
        _ if k.construction == Construction::Length && !diagram.hides(length::QUANTITY) => {
            "The unit vector points the same way, and ends on the unit circle"
        }
        _ => return,
    });
}

pub fn rotation(scene: &GeometryScene, k: &GeometryConstants, probe: Probe, diagram: &mut Diagram) {
    let (pivot, arm) = (scene.point("O"), scene.segment("O", "Z").vector());
    let image = turned(probe, arm, k.angle);
    diagram.drawing.circle(pivot, arm.length()).ink(Ink::Muted).width(1.2).dashed();
    // The point's two parts turn with it, which is all that the formula says.
    let foot = arm.with_y(0.0);
    diagram.drawing.polygon([pivot, pivot + foot, pivot + arm]).ink(Ink::Blue).width(1.2).fill(0.12);
    diagram.vector(pivot, pivot + arm, "p", Ink::Blue);
    if !diagram.hides(turned::QUANTITY) {
        let turned_foot = pivot + turned(Probe::OFF, foot, k.angle);
        diagram.drawing.polygon([pivot, turned_foot, pivot + image]).ink(Ink::Purple).width(1.2).fill(0.12);
        diagram.angle(pivot, arm, k.angle, vector::angle::QUANTITY);
        diagram.vector(pivot, pivot + image, "p′", Ink::Purple);
        diagram.derived_point(pivot + image, image, "Z′", turned::QUANTITY);
    }
    diagram.result(turned_x::QUANTITY, round_off(pivot.x + image.x));
    diagram.result(turned_y::QUANTITY, round_off(pivot.y + image.y));
    diagram.remark(if arm == DVec2::ZERO {
        "Z is on the pivot, so turning leaves it where it is"
    } else {
        "Z turns about O, and keeps its distance from it"
    });
}

pub fn reflection(scene: &GeometryScene, probe: Probe, diagram: &mut Diagram) {
    let (incoming, tip) = (-scene.point("W"), scene.point("N"));
    let normal = tip.normalize_or(DVec2::Y);
    let outgoing = reflect(probe, incoming, normal);
    let (along, behind) = (normal.perp() * 6.0, -normal * 9.0 * diagram.point);
    diagram
        .drawing
        .polygon([along, -along, behind - along, behind + along])
        .ink(Ink::Muted)
        .width(0.0)
        .fill(0.3);
    diagram.segment(Segment::new(-along, along), Ink::Plain);
    diagram.guide(ORIGIN, tip, Ink::Green);
    diagram.vector(-incoming, ORIGIN, "v", Ink::Blue);
    let (angle_in, angle_out) = (degrees_between(normal, -incoming), degrees_between(normal, outgoing));
    diagram.angle(ORIGIN, normal, angle_in, angle_in::QUANTITY);
    if !diagram.hides(reflected::QUANTITY) {
        diagram.drawing.arrow(ORIGIN, incoming).ink(Ink::Blue).width(1.6).dashed().opacity(0.7);
        diagram.drawing.arrow(incoming, outgoing).ink(Ink::Green).width(1.6).dashed();
        diagram.drawing.label(incoming.lerp(outgoing, 0.7), Anchor::Right, "−2 (v · n) n").ink(Ink::Green);
        diagram.angle(ORIGIN, normal, angle_out, angle_out::QUANTITY);
        diagram.vector(ORIGIN, outgoing, "v′", Ink::Purple);
        diagram.derived_point(outgoing, outgoing, "v′", reflected::QUANTITY);
    }
    diagram.drawing.arrow(ORIGIN, normal).ink(Ink::Green).width(2.8);
    diagram.result(angle_in::QUANTITY, angle_in.abs());
    diagram.result(angle_out::QUANTITY, angle_out.abs());
    diagram.remark(match incoming.dot(normal) {
        _ if tip == ORIGIN => "N gives no direction, so the normal is taken to point up",
        _ if incoming == DVec2::ZERO => "v has no length, and nor has its reflection",
        -1e-12..1e-12 => "v runs along the mirror, so nothing changes",
        0.0.. => "v comes from behind the mirror; the formula works from either side",
        _ => "The angle in equals the angle out",
    });
}

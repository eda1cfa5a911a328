//! The topics that ask whether two things touch.

use glam::{DVec2, dvec2};

use super::{
    GeometryConstants,
    diagram::{Diagram, touching},
    formulas::{on_segment, point_along},
    scene::GeometryScene,
};
use crate::{
    draw::Anchor,
    formula::Probe,
    geometry::{
        Circle, Intersection, Overlap, Rect, Segment,
        contact::{self, circle_depth, circles_depth, closest_point, overlap_x, overlap_y},
        segment::{distance, meeting_point, nearest_point},
    },
    schema::{Ink, Quantity, Reading},
};

const NO_LENGTH: &str = "A and B coincide, so the segment is that one point";

/// A quantity that several labs share, in this lab, whose lengths have no unit.
const fn unitless(quantity: Quantity) -> Quantity {
    Quantity { unit: "", ..quantity }
}

/// Draws the shortest way from P to the segment, and returns its length.
fn draw_distance(segment: Segment, point: DVec2, probe: Probe, diagram: &mut Diagram) -> (DVec2, f64) {
    let (nearest, gap) = segment.nearest(probe, point);
    diagram.whole_line(segment, Ink::Blue);
    diagram.segment(segment, Ink::Blue);
    diagram.guide(point, nearest, Ink::Red).width(2.2);
    let reading = Reading::new(unitless(distance::QUANTITY), gap);
    diagram.drawing.measure(point.lerp(nearest, 0.5), Anchor::Right, "d", reading);
    diagram.result(unitless(distance::QUANTITY), gap);
    (nearest, gap)
}

pub fn point_on_segment(scene: &GeometryScene, k: &GeometryConstants, probe: Probe, diagram: &mut Diagram) {
    let (segment, point) = (scene.segment("A", "B"), scene.point("P"));
    let aside = segment.vector().normalize_or(DVec2::X).perp() * k.tolerance;
    let half_round = |centre: DVec2, arm: DVec2| {
        (0..=16)
            .map(move |n| centre + DVec2::from_angle(std::f64::consts::PI * f64::from(n) / 16.0).rotate(arm))
    };
    let near_enough = half_round(segment.start, aside).chain(half_round(segment.end, -aside));
    diagram.drawing.polygon(near_enough).ink(Ink::Blue).width(0.0).fill(0.18);
    let (_, gap) = draw_distance(segment, point, probe, diagram);
    let along = point_along(probe, k, segment.start, segment.end);
    diagram.drawing.arrow(segment.start, along).ink(Ink::Green).width(3.2);
    diagram.derived_point(along, segment.vector().perp(), "Q", point_along::QUANTITY);
    let is_on = on_segment(probe, k, gap);
    diagram.verdict(
        is_on,
        match is_on {
            _ if segment.is_point() => NO_LENGTH,
            true => "P is on the segment",
            false => "P is not on the segment",
        },
    );
}

pub fn distance_to_segment(scene: &GeometryScene, probe: Probe, diagram: &mut Diagram) {
    let (segment, point) = (scene.segment("A", "B"), scene.point("P"));
    // Between these two lines the nearest point is not an end.
    for end in [segment.start, segment.end] {
        diagram.whole_line(Segment::new(end, end + segment.vector().perp()), Ink::Muted);
    }
    let (nearest, gap) = draw_distance(segment, point, probe, diagram);
    diagram.drawing.circle(point, gap).ink(Ink::Red).width(1.0).opacity(0.45);
    let is_end = [segment.start, segment.end].iter().any(|end| end.distance(nearest) < 1e-9);
    if !is_end {
        diagram.right_angle(nearest, segment.vector(), point - nearest);
        diagram.derived_point(nearest, nearest - point, "Q", nearest_point::QUANTITY);
    }
    diagram.remark(match is_end {
        _ if segment.is_point() => NO_LENGTH,
        true => "The nearest point is an end: t is clamped",
        false => "The shortest way meets the segment at a right angle",
    });
}

pub fn crossing(scene: &GeometryScene, probe: Probe, diagram: &mut Diagram) {
    let (first, second) = (scene.segment("A", "B"), scene.segment("C", "D"));
    for (segment, ink) in [(first, Ink::Blue), (second, Ink::Orange)] {
        diagram.whole_line(segment, ink);
        diagram.segment(segment, ink);
    }
    let intersection = first.intersect(probe, second);
    if let Intersection::Lines { point, .. } = intersection {
        diagram.derived_point(point, dvec2(0.8, -1.0), "X", meeting_point::QUANTITY);
    }
    diagram.verdict(
        intersection.touch(),
        match intersection {
            Intersection::Lines { touch: true, .. } => "The segments cross",
            Intersection::Lines { .. } => "The lines meet, but beyond the end of a segment",
            Intersection::Parallel => "Parallel: the cross product is 0, and they never meet",
            Intersection::Collinear { touch: true } => "On one line, and they overlap",
            Intersection::Collinear { .. } => "On one line, with a gap between them",
            Intersection::NoLine { touch: true } => "One segment is a single point, and it lies on the other",
            Intersection::NoLine { .. } => "One segment is a single point, away from the other",
        },
    );
}

/// The shortest push that parts two shapes, drawn from the second one's centre.
fn draw_separation(from: DVec2, overlap: Option<Overlap>, diagram: &mut Diagram) {
    if let Some(Overlap { normal, depth }) = overlap.filter(|_| !diagram.hides(touching::QUANTITY)) {
        diagram.drawing.arrow(from, from + normal * depth).ink(Ink::Red).width(3.0);
    }
}

pub fn rectangles(scene: &GeometryScene, probe: Probe, diagram: &mut Diagram) {
    let (a, b) = (scene.rect("E", "F"), scene.rect("G", "H"));
    let (overlap, offset) = (contact::rect_rect(probe, a, b), b.centre - a.centre);
    let (min, max) = (a.min().max(b.min()), a.max().min(b.max()));
    let outside = a.min().min(b.min()) - 22.0 * diagram.point;
    let across = (overlap_x::QUANTITY, overlap_x(Probe::OFF, a.half_size, b.half_size, offset));
    let upwards = (overlap_y::QUANTITY, overlap_y(Probe::OFF, a.half_size, b.half_size, offset));
    // Each overlap is that of the two shadows on an axis.
    for (axis, (quantity, value)) in [across, upwards].into_iter().enumerate() {
        let shadow = |point: DVec2| if axis == 0 { point.with_y(outside.y) } else { point.with_x(outside.x) };
        diagram.guide(shadow(min), min, quantity.ink).opacity(0.6);
        diagram.guide(shadow(max), max, quantity.ink).opacity(0.6);
        diagram.drawing.line([shadow(min), shadow(max)]).ink(quantity.ink).width(if value > 0.0 {
            5.0
        } else {
            1.5
        });
        let anchor = if axis == 0 { Anchor::Below } else { Anchor::Left };
        diagram.drawing.measure(
            shadow((min + max) / 2.0),
            anchor,
            "",
            Reading::new(unitless(quantity), value),
        );
        diagram.result(unitless(quantity), value);
    }
    diagram.rect(a, Ink::Blue);
    diagram.rect(b, Ink::Orange);
    if overlap.is_some() {
        diagram.rect(Rect::from_corners(min, max), Ink::Red).fill(0.3).width(0.0);
    }
    draw_separation(b.centre, overlap, diagram);
    diagram.verdict(
        overlap.is_some(),
        match overlap {
            Some(_) if offset == DVec2::ZERO => {
                "The centres coincide: they overlap, and part up or to the right"
            }
            Some(_) => "Both overlaps are positive: a hit. The arrow is the shortest way out",
            None if across.1.min(upwards.1) == 0.0 => "Their edges only meet, which is not yet a hit",
            None => "There is a gap along one axis: no hit",
        },
    );
}

pub fn circles(scene: &GeometryScene, probe: Probe, diagram: &mut Diagram) {
    let (a, b) = (scene.circle("K", "L"), scene.circle("M", "R"));
    let (overlap, offset) = (contact::circle_circle(probe, a, b), b.centre - a.centre);
    let (depth, normal) =
        (circles_depth(Probe::OFF, a.radius, b.radius, offset), offset.normalize_or(DVec2::Y));
    diagram.circle(a, Ink::Blue);
    diagram.circle(b, Ink::Orange);
    diagram.guide(a.centre, b.centre, Ink::Plain);
    let rims = [a.centre + normal * a.radius, b.centre - normal * b.radius];
    diagram.drawing.line([a.centre, rims[0]]).ink(Ink::Blue);
    diagram.drawing.line([b.centre, rims[1]]).ink(Ink::Orange);
    depth_between(rims, circles_depth::QUANTITY, depth, diagram);
    draw_separation(b.centre, overlap, diagram);
    diagram.verdict(
        overlap.is_some(),
        match overlap {
            Some(_) if offset == DVec2::ZERO => "Concentric: no way out is shortest, so they part upwards",
            Some(_) => "The radii add up to more than the distance: a hit",
            None if depth == 0.0 => "They only touch, which is not yet a hit",
            None => "The radii add up to less than the distance: no hit",
        },
    );
}

pub fn circle_and_rectangle(scene: &GeometryScene, probe: Probe, diagram: &mut Diagram) {
    let (rect, circle @ Circle { centre, radius }) = (scene.rect("E", "F"), scene.circle("M", "R"));
    let overlap = contact::rect_circle(probe, rect, circle);
    let closest = closest_point(Probe::OFF, centre, rect.min(), rect.max());
    let depth = overlap.map_or_else(|| circle_depth(Probe::OFF, radius, centre, closest), |it| it.depth);
    diagram.rect(rect, Ink::Blue);
    diagram.circle(circle, Ink::Orange);
    // The clamp moves the centre across, and then up or down.
    diagram.guide(centre, centre.with_x(closest.x), Ink::Purple);
    diagram.guide(centre.with_x(closest.x), closest, Ink::Purple);
    let rim = centre + overlap.map_or((closest - centre).normalize_or_zero(), |it| -it.normal) * radius;
    diagram.drawing.line([centre, rim]).ink(Ink::Orange);
    depth_between(
        [overlap.map_or(closest, |it| rim + it.normal * it.depth), rim],
        circle_depth::QUANTITY,
        depth,
        diagram,
    );
    draw_separation(centre, overlap, diagram);
    if closest != centre {
        diagram.derived_point(closest, dvec2(1.0, -1.0), "Q", closest_point::QUANTITY);
    }
    diagram.verdict(
        overlap.is_some(),
        match overlap {
            _ if closest == centre => "The centre is inside: a hit, and it leaves by the nearest side",
            Some(_) => "The closest point is inside the circle: a hit",
            None => "The closest point is not inside the circle: no hit",
        },
    );
}

/// How deep two shapes are in each other, or how far apart.
fn depth_between(ends: [DVec2; 2], quantity: Quantity, depth: f64, diagram: &mut Diagram) {
    let quantity = unitless(quantity).ink(if depth > 0.0 { Ink::Red } else { Ink::Green });
    diagram.drawing.line(ends).ink(quantity.ink).width(5.0);
    let aside = dvec2(-10.0, 6.0) * diagram.point;
    diagram.drawing.measure(
        ends[0].lerp(ends[1], 0.5) + aside,
        Anchor::Left,
        "d",
        Reading::new(quantity, depth),
    );
    diagram.result(quantity.ink(Ink::Plain), depth);
}

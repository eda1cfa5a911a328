//! Do two shapes overlap, and which way is out?

use glam::{DVec2, dvec2};

use crate::{
    formula::{Probe, formula},
    lab::saved,
    schema::{Ink, LENGTH, ValueRef::Own, quantities},
};

/// Upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub centre: DVec2,
    pub half_size: DVec2,
}

saved!(Rect { centre, half_size in 0..=1e6 });

impl Rect {
    pub fn from_corners(min: DVec2, max: DVec2) -> Self {
        Self { centre: (min + max) / 2.0, half_size: (max - min) / 2.0 }
    }

    pub fn min(self) -> DVec2 {
        self.centre - self.half_size
    }

    pub fn max(self) -> DVec2 {
        self.centre + self.half_size
    }

    /// Anticlockwise from the bottom left.
    pub fn corners(self) -> [DVec2; 4] {
        let (min, max) = (self.min(), self.max());
        [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
    }

    pub fn contains(self, point: DVec2) -> bool {
        (point - self.centre).abs().cmple(self.half_size).all()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub centre: DVec2,
    pub radius: f64,
}

saved!(Circle { centre, radius in 0..=1e6 });

/// Moving the second shape by `normal * depth` parts the two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    pub normal: DVec2,
    pub depth: f64,
}

quantities! {
    half_a: "Half the size of a", r"\mathbf h_a", LENGTH;
    half_b: "Half the size of b", r"\mathbf h_b", LENGTH;
    offset: "From the centre of a to that of b", r"\Delta\mathbf c", LENGTH, reveals(&[Own("x"), Own("y")]);
    centre: "Centre of the circle", r"\mathbf c", LENGTH, reveals(&[Own("x"), Own("y")]);
    box_min: "Bottom left of the box", r"\mathbf b_{\min}", LENGTH, reveals(&[Own("x"), Own("y")]);
    box_max: "Top right of the box", r"\mathbf b_{\max}", LENGTH, reveals(&[Own("x"), Own("y")]);
    radius: "Radius of the circle", "r", LENGTH;
    radius_a: "Radius of a", "r_a", LENGTH;
    radius_b: "Radius of b", "r_b", LENGTH;
}

formula!(
    /// Two boxes overlap across if their half widths add up to more than the distance between them.
    #[is("Overlap across", "o_x", LENGTH, ink(Ink::Blue))]
    fn overlap_x(half_a: DVec2, half_b: DVec2, offset: DVec2) -> f64 {
        half_a.x + half_b.x - offset.x.abs()
    }

    /// The same upwards. Boxes touch if both overlaps are positive, and part along the smaller.
    #[is("Overlap upwards", "o_y", LENGTH, ink(Ink::Green))]
    fn overlap_y(half_a: DVec2, half_b: DVec2, offset: DVec2) -> f64 {
        half_a.y + half_b.y - offset.y.abs()
    }

    /// The point of the box that is nearest to the centre of the circle.
    #[is("Closest point", r"\mathbf q", LENGTH, ink(Ink::Purple), reveals(&[Own("x"), Own("y")]))]
    fn closest_point(centre: DVec2, box_min: DVec2, box_max: DVec2) -> DVec2 {
        centre.clamp(box_min, box_max)
    }

    /// A circle is in a box by as much as its radius exceeds its distance from the closest point.
    #[is("Depth in the box", "d", LENGTH)]
    fn circle_depth(radius: f64, centre: DVec2, closest_point: DVec2) -> f64 {
        radius - (centre - closest_point).length()
    }

    /// Two circles overlap if their radii add up to more than the distance between their centres.
    #[is("Overlap of two circles", "d", LENGTH)]
    fn circles_depth(radius_a: f64, radius_b: f64, offset: DVec2) -> f64 {
        radius_a + radius_b - offset.length()
    }
);

#[inline]
pub fn rect_rect(probe: Probe, a: Rect, b: Rect) -> Option<Overlap> {
    let offset = b.centre - a.centre;
    let across = overlap_x(probe, a.half_size, b.half_size, offset);
    let upwards = overlap_y(probe, a.half_size, b.half_size, offset);
    (across > 0.0 && upwards > 0.0).then(|| along_smaller(dvec2(across, upwards), offset))
}

/// A centre inside the box leaves by the nearest face.
#[inline]
pub fn rect_circle(probe: Probe, rect: Rect, circle: Circle) -> Option<Overlap> {
    let closest = closest_point(probe, circle.centre, rect.min(), rect.max());
    if closest == circle.centre {
        let offset = circle.centre - rect.centre;
        return Some(along_smaller(rect.half_size - offset.abs() + circle.radius, offset));
    }
    let depth = circle_depth(probe, circle.radius, circle.centre, closest);
    (depth > 0.0).then(|| Overlap { normal: (circle.centre - closest).normalize_or(DVec2::Y), depth })
}

/// Concentric circles part upwards.
#[inline]
pub fn circle_circle(probe: Probe, a: Circle, b: Circle) -> Option<Overlap> {
    let offset = b.centre - a.centre;
    let depth = circles_depth(probe, a.radius, b.radius, offset);
    (depth > 0.0).then(|| Overlap { normal: offset.normalize_or(DVec2::Y), depth })
}

fn along_smaller(overlap: DVec2, offset: DVec2) -> Overlap {
    let away = |distance: f64| if distance < 0.0 { -1.0 } else { 1.0 };
    if overlap.x < overlap.y {
        Overlap { normal: dvec2(away(offset.x), 0.0), depth: overlap.x }
    } else {
        Overlap { normal: dvec2(0.0, away(offset.y)), depth: overlap.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::{Random, Stream};

    #[test]
    fn an_overlap_is_just_enough_to_part_the_shapes() {
        let mut random = Random::new(1, Stream::Rules);
        let mut overlaps = 0;
        for _ in 0..2000 {
            let mut point = |low| dvec2(random.between(low, 1.0), random.between(low, 1.0));
            let (rect, centre, size) =
                (Rect { centre: point(-1.0), half_size: point(0.1) }, point(-1.0), point(0.1));
            let round = Circle { centre: rect.centre, radius: rect.half_size.x };
            let tests: [&dyn Fn(DVec2) -> Option<Overlap>; 3] = [
                &|centre| rect_rect(Probe::OFF, rect, Rect { centre, half_size: size }),
                &|centre| rect_circle(Probe::OFF, rect, Circle { centre, radius: size.x }),
                &|centre| circle_circle(Probe::OFF, round, Circle { centre, radius: size.x }),
            ];
            for test in tests {
                let Some(Overlap { normal, depth }) = test(centre) else { continue };
                overlaps += 1;
                assert!(test(centre + normal * (depth + 1e-9)).is_none());
                assert!(test(centre + normal * (depth - 1e-9)).is_some());
            }
        }
        assert!(overlaps > 1000);
    }
}

//! Straight pieces of line: their nearest points, and where they meet.

use glam::{DVec2, IVec2};

use super::Circle;
use crate::{
    formula::{Probe, formula, math::clamp},
    schema::{
        Ink, LENGTH,
        ValueRef::{Computed, Named},
        quantities,
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub start: DVec2,
    pub end: DVec2,
}

/// How two segments, and the lines through them, lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intersection {
    /// The lines meet in one point, which may lie beyond the segments' ends.
    Lines {
        point: DVec2,
        touch: bool,
    },
    Parallel,
    Collinear {
        touch: bool,
    },
    /// One of them has no length, and so no line.
    NoLine {
        touch: bool,
    },
}

impl Intersection {
    /// Whether the segments share a point.
    pub fn touch(self) -> bool {
        match self {
            Self::Lines { touch, .. } | Self::Collinear { touch } | Self::NoLine { touch } => touch,
            Self::Parallel => false,
        }
    }
}

/// Below this, a distance or the sine of an angle is only rounding.
const ROUNDING: f64 = 1e-10;

quantities! {
    start: "Start of the segment", "A", LENGTH, ink(Ink::Blue), reveals(&[Named("A", "x"), Named("A", "y")]);
    end: "End of the segment", "B", LENGTH, ink(Ink::Blue), reveals(&[Named("B", "x"), Named("B", "y")]);
    point: "The point", "P", LENGTH, ink(Ink::Orange), reveals(&[Named("P", "x"), Named("P", "y")]);
    to_point: "From the start to the point", r"\overrightarrow{AP}", LENGTH, ink(Ink::Orange);
    first: "Along the first segment", r"\overrightarrow{AB}", LENGTH, ink(Ink::Blue);
    second: "Along the second segment", r"\overrightarrow{CD}", LENGTH, ink(Ink::Orange);
    between: "From start to start", r"\overrightarrow{AC}", LENGTH;
}

formula!(
    /// The dot product measures how far along the point lies; the clamp keeps it between the ends.
    #[is("Share of the way", "t", "", ink(Ink::Green))]
    fn nearest_share(to_point: DVec2, first: DVec2) -> f64 {
        clamp(to_point.dot(first) / first.length_squared(), 0.0, 1.0)
    }

    /// Go that share of the way from the start to the end.
    #[is("Nearest point", "Q", LENGTH, ink(Ink::Purple))]
    fn nearest_point(start: DVec2, first: DVec2, nearest_share: f64) -> DVec2 {
        start + nearest_share * first
    }

    /// The distance to a segment is the distance to its nearest point.
    #[is("Distance", "d", LENGTH, ink(Ink::Red))]
    fn distance(point: DVec2, nearest_point: DVec2) -> f64 {
        (point - nearest_point).length()
    }

    /// For two directions (a, b) and (c, d) it is ad − bc, which is zero if they are parallel.
    #[is("Cross product", "c", "")]
    fn cross(first: DVec2, second: DVec2) -> f64 {
        first.perp_dot(second)
    }

    /// How far along the first segment the lines meet: 0 at its start, 1 at its end.
    #[is("Share of the first", "t", "", ink(Ink::Blue))]
    fn first_share(between: DVec2, second: DVec2, cross: f64) -> f64 {
        between.perp_dot(second) / cross
    }

    /// The same along the second.
    #[is("Share of the second", "u", "", ink(Ink::Orange))]
    fn second_share(between: DVec2, first: DVec2, cross: f64) -> f64 {
        between.perp_dot(first) / cross
    }

    /// Where the two lines meet.
    #[is("Meeting point", "X", LENGTH, ink(Ink::Purple))]
    fn meeting_point(start: DVec2, first: DVec2, first_share: f64) -> DVec2 {
        start + first_share * first
    }

    /// The segments cross if the lines meet between the ends of both.
    #[is("The segments cross", r"\text{hit}", "", reveals(&[Computed("touching")]))]
    fn crosses(first_share: f64, second_share: f64) -> bool {
        first_share.min(second_share) >= 0.0 && first_share.max(second_share) <= 1.0
    }
);

impl Segment {
    pub fn new(start: DVec2, end: DVec2) -> Self {
        Self { start, end }
    }

    pub fn vector(self) -> DVec2 {
        self.end - self.start
    }

    /// The start at 0 and the end at 1.
    pub fn at(self, share: f64) -> DVec2 {
        self.start + share * self.vector()
    }

    pub fn is_point(self) -> bool {
        self.vector().length() < ROUNDING
    }

    /// Its nearest point to `point`, and how far away that is.
    pub fn nearest(self, probe: Probe, point: DVec2) -> (DVec2, f64) {
        let share =
            if self.is_point() { 0.0 } else { nearest_share(probe, point - self.start, self.vector()) };
        let nearest = nearest_point(probe, self.start, self.vector(), share);
        (nearest, distance(probe, point, nearest))
    }

    pub fn intersect(self, probe: Probe, other: Self) -> Intersection {
        let (first, second, between) = (self.vector(), other.vector(), other.start - self.start);
        let cross = cross(probe, first, second);
        let has_no_line = self.is_point() || other.is_point();
        if !has_no_line && cross.abs() > ROUNDING * first.length() * second.length() {
            let share = first_share(probe, between, second, cross);
            let touch = crosses(probe, share, second_share(probe, between, first, cross));
            return Intersection::Lines { point: meeting_point(probe, self.start, first, share), touch };
        }
        let holds = |segment: Self, point| segment.nearest(Probe::OFF, point).1 < ROUNDING;
        let touch = holds(self, other.start) || holds(self, other.end) || holds(other, self.start);
        if has_no_line {
            Intersection::NoLine { touch }
        } else if between.perp_dot(first).abs() < ROUNDING * first.length() {
            Intersection::Collinear { touch }
        } else {
            Intersection::Parallel
        }
    }

    /// The share of the way at which it is first inside a circle.
    pub fn enters(self, circle: Circle) -> Option<f64> {
        let (along, from_centre) = (self.vector(), self.start - circle.centre);
        let outside = from_centre.length_squared() - circle.radius * circle.radius;
        if outside <= 0.0 {
            return Some(0.0);
        }
        let closing = -from_centre.dot(along);
        let discriminant = closing * closing - along.length_squared() * outside;
        (closing > 0.0 && discriminant >= 0.0)
            .then(|| outside / (closing + discriminant.sqrt()))
            .filter(|&share| share <= 1.0)
    }

    /// Every unit cell that it passes through, in order, each with the share of the way at which it enters.
    pub fn cells(self) -> impl Iterator<Item = (IVec2, f64)> {
        let (along, last) = (self.vector(), self.end.floor().as_ivec2());
        std::iter::successors(Some((self.start.floor().as_ivec2(), 0.0)), move |&(cell, _)| {
            let step = (last - cell).signum();
            let next_lines = (cell + step.max(IVec2::ZERO)).as_dvec2();
            let shares = (next_lines - self.start) / along;
            match (step.x, step.y) {
                (0, 0) => None,
                (x, y) if y == 0 || x != 0 && shares.x < shares.y => Some((cell + step.with_y(0), shares.x)),
                _ => Some((cell + step.with_x(0), shares.y)),
            }
        })
    }
}

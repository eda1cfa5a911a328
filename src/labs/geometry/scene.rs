//! The figure: named points, and two pixel masks.

use glam::{DVec2, IVec2, dvec2};

use super::constants::Topic;
use crate::{
    geometry::{Circle, Legend, Mask, Rect, Segment},
    lab::Fault,
    schema::{Ink, Quantity, field, number, record},
};

/// No coordinate is larger.
pub const LARGEST_COORDINATE: f64 = 1000.0;
pub const COORDINATES: [Quantity; 2] = [Quantity::new("x", "x", "x", ""), Quantity::new("y", "y", "y", "")];
pub const PIXELS: Legend<bool> = Legend(&[('.', false), ('#', true)]);
const LARGEST_MASK: IVec2 = IVec2::splat(64);

#[rustfmt::skip]
const ROCKET: [&str; 12] = [
    ".....##.....", "....####....", "....####....", "...##..##...", "...##..##...", "...######...",
    "...######...", "..########..", ".##########.", ".##.####.##.", ".#...##...#.", ".....##.....",
];
#[rustfmt::skip]
const MOON: [&str; 12] = [
    "...#####....", ".....#####..", "......#####.", ".......####.", "........####", "........####",
    "........####", "........####", ".......####.", "......#####.", ".....#####..", "...#####....",
];

record!(
    pub struct PointSpec {
        /// Which point it is, as labelled on the board.
        name: String = String::new(), field("Point").identifies();
        /// Where it lies.
        position: DVec2 = DVec2::ZERO, number("Position", "", "", -LARGEST_COORDINATE..=LARGEST_COORDINATE).usually(-8.0, 8.0).parts(&COORDINATES).required();
    }
);

record!(
    pub struct GeometryScene {
        /// The first mask, as rows of text: `#` set, `.` clear. At most 64 × 64.
        first_mask: Vec<String> = ROCKET.map(String::from).into(), field("First mask");
        /// The second mask.
        second_mask: Vec<String> = MOON.map(String::from).into(), field("Second mask");
        /// A point that is not listed lies in its usual place.
        points: Vec<PointSpec> = Vec::new(), field("Points");
    }
);

/// A point that can be dragged. A name has one role, in whichever topics it appears.
pub struct Handle {
    pub name: &'static str,
    usual: DVec2,
    pub ink: Ink,
    /// The point that moves along with it: the rim of a circle, or the corner of a rectangle.
    pub child: Option<&'static str>,
}

const fn free(name: &'static str, x: f64, y: f64, ink: Ink) -> Handle {
    Handle { name, usual: dvec2(x, y), ink, child: None }
}

const fn parent(name: &'static str, x: f64, y: f64, ink: Ink, child: &'static str) -> Handle {
    Handle { child: Some(child), ..free(name, x, y, ink) }
}

pub const HANDLES: [Handle; 29] = [
    free("U", 1.0, 3.0, Ink::Orange),
    free("V", 5.0, 1.0, Ink::Blue),
    free("W", -4.0, 3.0, Ink::Blue),
    free("N", 0.5, 2.5, Ink::Green),
    free("O", 0.0, 0.0, Ink::Plain),
    free("Z", 4.0, 1.0, Ink::Blue),
    free("A", -5.0, -2.0, Ink::Blue),
    free("B", 5.0, 2.0, Ink::Blue),
    free("C", -1.0, 3.5, Ink::Orange),
    free("D", 4.0, -2.5, Ink::Orange),
    free("P", 1.0, 3.5, Ink::Orange),
    parent("E", -2.0, -1.0, Ink::Blue, "F"),
    free("F", -5.0, -3.0, Ink::Blue),
    parent("G", 2.0, 2.0, Ink::Orange, "H"),
    free("H", 4.5, 4.0, Ink::Orange),
    parent("K", -2.0, -1.0, Ink::Blue, "L"),
    free("L", -5.0, -1.0, Ink::Blue),
    parent("M", 2.5, 2.0, Ink::Orange, "R"),
    free("R", 5.5, 2.0, Ink::Orange),
    parent("S", -5.0, -2.0, Ink::Orange, "T"),
    free("T", -1.5, 1.0, Ink::Orange),
    free("A1", -2.0, 3.5, Ink::Blue),
    free("B1", 2.0, 1.5, Ink::Blue),
    free("A2", 3.0, -3.0, Ink::Blue),
    free("B2", 5.5, 1.0, Ink::Blue),
    free("A3", -3.0, -3.5, Ink::Blue),
    free("B3", 0.5, -2.0, Ink::Blue),
    free("I", -4.0, -7.0, Ink::Blue),
    free("J", -11.0, -6.0, Ink::Orange),
];

impl Topic {
    pub fn handles(self) -> impl Iterator<Item = usize> {
        let names: &[&str] = match self {
            Self::Vectors => &["U", "V"],
            Self::Rotation => &["O", "Z"],
            Self::PointOnSegment | Self::Distance => &["A", "B", "P"],
            Self::Crossing => &["A", "B", "C", "D"],
            Self::Reflection => &["W", "N"],
            Self::Rectangles => &["E", "F", "G", "H"],
            Self::Circles => &["K", "L", "M", "R"],
            Self::CircleAndRectangle => &["E", "F", "M", "R"],
            Self::Bouncing => &["S", "T", "A1", "B1", "A2", "B2", "A3", "B3"],
            Self::ManyCircles => &[],
            Self::Masks => &["I", "J"],
        };
        names.iter().filter_map(|name| handle(name))
    }
}

/// Removes floating-point noise: three tenths are 0.3, and the cosine of a right angle is 0.
pub fn round_off(coordinate: f64) -> f64 {
    (coordinate * 1e9).round() / 1e9 + 0.0
}

/// The place in `HANDLES` of a name, in any letter case.
pub fn handle(name: &str) -> Option<usize> {
    HANDLES.iter().position(|handle| handle.name.eq_ignore_ascii_case(name))
}

impl GeometryScene {
    pub fn entry(&self, name: &str) -> Option<usize> {
        self.points.iter().position(|point| point.name.eq_ignore_ascii_case(name))
    }

    pub fn point(&self, name: &str) -> DVec2 {
        let usual = || HANDLES[handle(name).expect("a point of this lab")].usual;
        self.entry(name).map_or_else(usual, |index| self.points[index].position)
    }

    pub fn segment(&self, start: &str, end: &str) -> Segment {
        Segment::new(self.point(start), self.point(end))
    }

    pub fn rect(&self, centre: &str, corner: &str) -> Rect {
        Rect { centre: self.point(centre), half_size: self.segment(centre, corner).vector().abs() }
    }

    pub fn circle(&self, centre: &str, rim: &str) -> Circle {
        Circle { centre: self.point(centre), radius: self.segment(centre, rim).vector().length() }
    }

    /// Moves a point, and its child by as much.
    pub fn place(&mut self, handle: &Handle, position: DVec2) {
        let by = position - self.point(handle.name);
        let followed = handle.child.map(|name| (name, self.point(name) + by));
        for (name, position) in [(handle.name, position)].into_iter().chain(followed) {
            let position = position
                .clamp(DVec2::splat(-LARGEST_COORDINATE), DVec2::splat(LARGEST_COORDINATE))
                .map(round_off);
            match self.entry(name) {
                Some(index) => self.points[index].position = position,
                None => self.points.push(PointSpec { name: name.to_owned(), position }),
            }
        }
    }

    pub fn masks(&self) -> Result<[Mask; 2], Fault> {
        let read = |key, rows| {
            let grid = PIXELS.read(key, rows, LARGEST_MASK)?;
            let mut mask = Mask::empty(grid.size());
            grid.cells().for_each(|(cell, value)| mask.set(cell, value));
            Ok(mask)
        };
        Ok([read("first_mask", &self.first_mask)?, read("second_mask", &self.second_mask)?])
    }

    pub fn faults(&self) -> Vec<Fault> {
        let fault = |(index, PointSpec { name, .. }): (usize, &PointSpec)| {
            let message = if handle(name).is_none() {
                format!("there is no point `{name}`; use one of {}", HANDLES.map(|it| it.name).join(", "))
            } else if self.entry(name) != Some(index) {
                format!("the point `{name}` is already placed")
            } else {
                return None;
            };
            Some(Fault::at("points", index, message))
        };
        self.points.iter().enumerate().filter_map(fault).chain(self.masks().err()).collect()
    }
}

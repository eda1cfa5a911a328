//! The vector overlay: lines, arrows and labels, placed in the world and drawn over it.

use glam::{DVec2, DVec3};

use crate::schema::{Hidden, Ink, Reading, Rgb};

/// A place in the world. A 2D one lies in the plane z = 0.
pub trait Point: Copy {
    fn place(self) -> DVec3;
}

impl Point for DVec3 {
    fn place(self) -> DVec3 {
        self
    }
}

impl Point for DVec2 {
    fn place(self) -> DVec3 {
        self.extend(0.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Line(Vec<DVec3>),
    /// It must be convex to be filled.
    Polygon(Vec<DVec3>),
    Arrow {
        from: DVec3,
        to: DVec3,
    },
    /// A disc whose radius is the mark's width.
    Dot(DVec3),
    Label {
        at: DVec3,
        text: Text,
        anchor: Anchor,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Words(String),
    /// A short name, which may be empty, and a value.
    Reading(String, Reading),
}

impl Text {
    pub fn spelled(&self, hidden: &Hidden) -> String {
        match self {
            Self::Words(words) => words.clone(),
            Self::Reading(name, reading) if name.is_empty() => reading.text(hidden),
            Self::Reading(name, reading) => format!("{name} = {}", reading.text(hidden)),
        }
    }
}

/// Where a label sits beside its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Centre,
    Above,
    Below,
    Left,
    Right,
}

impl Anchor {
    /// Past the tip of an arrow.
    pub fn beyond(arrow: DVec2) -> Self {
        match (arrow.x.abs() > arrow.y.abs(), arrow.x > 0.0, arrow.y >= 0.0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Above,
            (false, _, false) => Self::Below,
        }
    }

    /// From the point to the centre of a label of `size`, in points with y up.
    pub fn offset(self, size: DVec2) -> DVec2 {
        const GAP: f64 = 6.0;
        let side = match self {
            Self::Centre => DVec2::ZERO,
            Self::Above => DVec2::Y,
            Self::Below => DVec2::NEG_Y,
            Self::Left => DVec2::NEG_X,
            Self::Right => DVec2::X,
        };
        side * (size / 2.0 + GAP)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Ink(Ink),
    Colour(Rgb),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub figure: Figure,
    pub paint: Paint,
    /// Of the line, in points; for a label, of its type.
    pub width: f32,
    pub opacity: f32,
    /// The opacity of a polygon's inside, or of the plate behind a label.
    pub fill: f32,
    pub dashed: bool,
    /// It is part of the scene and not a note on it, so an earlier run's ghost shows it too.
    pub shown_in_ghost: bool,
}

impl Mark {
    pub fn ink(&mut self, ink: Ink) -> &mut Self {
        self.paint = Paint::Ink(ink);
        self
    }

    pub fn colour(&mut self, colour: Rgb) -> &mut Self {
        self.paint = Paint::Colour(colour);
        self
    }

    pub fn width(&mut self, width: f32) -> &mut Self {
        self.width = width;
        self
    }

    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity = opacity;
        self
    }

    pub fn fill(&mut self, fill: f32) -> &mut Self {
        self.fill = fill;
        self
    }

    pub fn shown_in_ghost(&mut self) -> &mut Self {
        self.shown_in_ghost = true;
        self
    }

    pub fn dashed(&mut self) -> &mut Self {
        self.dashed = true;
        self
    }
}

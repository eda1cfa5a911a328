//! What every topic draws with, so that all figures look alike.

use glam::{DVec2, dvec2};

use super::{
    constants::Topic,
    scene::{COORDINATES, GeometryScene, HANDLES, round_off},
};
use crate::{
    draw::{Anchor, Camera, Drawing, Mark, View},
    geometry::{Circle, Rect, Segment},
    schema::{Ink, Quantity, Reading, quantities},
};

quantities! {
    touching: "Touching", "", "";
}

/// How far from a handle a press may be, in points.
pub const PICK_RADIUS: f64 = 14.0;
/// Half of the part of the plane that a figure is laid out in.
pub const HALF_SIZE: DVec2 = dvec2(7.0, 4.5);
pub const FRAME: Rect = Rect { centre: DVec2::ZERO, half_size: HALF_SIZE };

pub fn camera(topic: Topic, view: &View) -> Camera {
    let scale = if topic == Topic::Masks { 2.2 } else { 1.0 };
    // The bottom margin leaves room for the verdict.
    Camera::flat((-HALF_SIZE - dvec2(0.4, 0.9)) * scale, (HALF_SIZE + 0.3) * scale, view)
}

pub struct Diagram<'a> {
    pub drawing: Drawing,
    pub view: &'a View,
    /// The length of one point of the screen.
    pub point: f64,
    /// The topic's series.
    pub results: Vec<Reading>,
    /// One sentence on how the figure stands.
    verdict: Option<(&'static str, Ink)>,
}

impl<'a> Diagram<'a> {
    pub fn new(topic: Topic, view: &'a View) -> Self {
        let drawing = Drawing::new(camera(topic, view), view.theme.backdrop);
        let point = 1.0 / drawing.camera.points_per_unit(view);
        Self { drawing, view, point, results: Vec::new(), verdict: None }
    }

    /// A series that is also a read-out.
    pub fn result(&mut self, quantity: Quantity, value: f64) {
        self.results.push(Reading::new(quantity, value));
        self.drawing.readout(quantity, value);
    }

    pub fn hides(&self, quantity: Quantity) -> bool {
        self.view.hidden.covers(&quantity.into())
    }

    pub fn remark(&mut self, words: &'static str) {
        self.verdict = Some((words, Ink::Plain));
    }

    /// The answer of a test.
    pub fn verdict(&mut self, touch: bool, words: &'static str) {
        self.results.push(Reading::new(touching::QUANTITY, touch.into()));
        if !self.hides(touching::QUANTITY) {
            self.verdict = Some((words, if touch { Ink::Red } else { Ink::Green }));
        }
    }

    /// An arrow with its name beside it, on the left as it points.
    pub fn vector(&mut self, from: DVec2, to: DVec2, name: &str, ink: Ink) {
        self.drawing.arrow(from, to).ink(ink).width(2.8).shown_in_ghost();
        let aside = (to - from).normalize_or(DVec2::X).perp() * (9.0 + 3.0 * name.len() as f64) * self.point;
        self.drawing.label(from.lerp(to, 0.7) + aside, Anchor::Centre, name).ink(ink).width(16.0).fill(0.0);
    }

    pub fn segment(&mut self, segment: Segment, ink: Ink) {
        self.drawing.line([segment.start, segment.end]).ink(ink).width(3.0).shown_in_ghost();
    }

    /// A line of the construction.
    pub fn guide(&mut self, from: DVec2, to: DVec2, ink: Ink) -> &mut Mark {
        self.drawing.line([from, to]).ink(ink).width(1.5).dashed()
    }

    /// The whole line through a segment, as far as it is in view.
    pub fn whole_line(&mut self, segment: Segment, ink: Ink) {
        let (direction, (min, max)) = (segment.vector().normalize_or_zero(), self.drawing.visible_bounds());
        let middle = segment.start + ((min + max) / 2.0 - segment.start).dot(direction) * direction;
        let reach = direction * min.distance(max);
        self.guide(middle - reach, middle + reach, ink).opacity(0.55);
    }

    pub fn rect(&mut self, rect: Rect, ink: Ink) -> &mut Mark {
        self.drawing
            .rectangle(rect.centre, rect.half_size, 0.0)
            .ink(ink)
            .fill(0.14)
            .width(2.2)
            .shown_in_ghost()
    }

    pub fn circle(&mut self, circle: Circle, ink: Ink) -> &mut Mark {
        self.drawing.circle(circle.centre, circle.radius).ink(ink).fill(0.14).width(2.2).shown_in_ghost()
    }

    /// The little square in a right angle.
    pub fn right_angle(&mut self, corner: DVec2, one: DVec2, other: DVec2) {
        let [one, other] = [one, other].map(|side| side.normalize_or_zero() * 11.0 * self.point);
        self.drawing.line([corner + one, corner + one + other, corner + other]).ink(Ink::Muted).width(1.3);
    }

    /// An arc anticlockwise from `arm` through `radians`. Returns a place for its label.
    fn arc(&mut self, centre: DVec2, arm: DVec2, radians: f64, ink: Ink) -> DVec2 {
        let at = |share: f64| centre + DVec2::from_angle(radians * share).rotate(arm);
        self.drawing.curve(48, at).ink(ink).width(1.6);
        at(0.5) + (at(0.5) - centre).normalize_or_zero() * 20.0 * self.point
    }

    /// An angle's arc, with its size.
    pub fn angle(&mut self, corner: DVec2, side: DVec2, degrees: f64, quantity: Quantity) {
        if degrees.is_nan() {
            return;
        }
        let arm = side.normalize_or_zero() * 30.0 * self.point;
        let place = self.arc(corner, arm, degrees.to_radians(), quantity.ink);
        self.drawing
            .measure(place, Anchor::Centre, "", Reading::new(quantity, degrees.abs()))
            .width(12.0)
            .fill(0.0);
    }

    /// A point that follows from the others, with its name and coordinates on the side that `away` points to.
    pub fn derived_point(&mut self, at: DVec2, away: DVec2, name: &str, quantity: Quantity) {
        self.drawing.dot(at).ink(quantity.ink).width(4.5);
        self.caption(
            at,
            away,
            name,
            quantity.ink,
            at.to_array().map(|part| Reading::new(Quantity { unit: "", ..quantity }, part)),
        );
    }

    fn caption(&mut self, at: DVec2, away: DVec2, name: &str, ink: Ink, parts: [Reading; 2]) {
        let [x, y] =
            parts.map(|part| Reading { value: round_off(part.value), ..part }.text(&self.view.hidden));
        let text =
            if self.view.shows("coordinates") { format!("{name} ({x}, {y})") } else { name.to_owned() };
        let (side, anchor) = if away.y < 0.0 { (-1.0, Anchor::Below) } else { (1.0, Anchor::Above) };
        let aside = dvec2(away.normalize_or_zero().x * 3.0 * text.chars().count() as f64, 3.0 * side);
        self.drawing.label(at + aside * self.point, anchor, text).ink(ink).width(13.0).fill(0.85);
    }

    /// Adds the handles and the verdict, over everything else.
    pub fn finish(mut self, topic: Topic, scene: &GeometryScene, chosen: Option<usize>) -> Drawing {
        let places: Vec<(usize, DVec2)> =
            topic.handles().map(|it| (it, scene.point(HANDLES[it].name))).collect();
        let middle = places.iter().map(|&(_, at)| at).sum::<DVec2>() / (places.len() + 1) as f64;
        let pointer = self.view.pointer.map(|at| self.drawing.camera.on_plane(at));
        for (index, at) in places {
            let (name, ink) = (HANDLES[index].name, HANDLES[index].ink);
            let is_near = pointer.is_some_and(|pointer| pointer.distance(at) < PICK_RADIUS * self.point);
            if chosen == Some(index) || is_near {
                self.drawing.dot(at).ink(ink).width(13.0).opacity(0.25);
            }
            self.drawing.dot(at).width(6.5).opacity(0.85);
            self.drawing.dot(at).ink(ink).width(5.3);
            let parts = [0, 1].map(|axis| Reading::new(COORDINATES[axis].of(name), at[axis]));
            let away = if HANDLES[index].child.is_some() { DVec2::NEG_Y } else { at - middle };
            self.caption(at, away, name, ink, parts);
        }
        if let Some((words, ink)) = self.verdict {
            let foot = self.drawing.camera.on_plane(DVec2::NEG_Y);
            self.drawing.label(foot, Anchor::Above, words).ink(ink).width(15.0).fill(1.0);
        }
        self.drawing.spread_labels(self.view);
        self.drawing
    }
}

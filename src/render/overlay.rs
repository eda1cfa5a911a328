//! A drawing's marks, projected and painted.

use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DMat4, DVec3, dvec2};

use super::colour;
use crate::draw::{Anchor, Figure, Mark, Paint, Text, View};

pub struct MarkPainter<'a> {
    pub painter: &'a Painter,
    pub rect: Rect,
    pub matrix: DMat4,
    pub view: &'a View,
}

impl MarkPainter<'_> {
    /// Points this many viewports away are dropped: tessellating towards them loses all precision.
    const MAX_DISTANCE: f64 = 1e4;

    /// `None` behind the camera.
    fn project(&self, point: DVec3) -> Option<Pos2> {
        let clip = self.matrix * point.extend(1.0);
        let (x, y) = (clip.x / clip.w, clip.y / clip.w);
        let in_range = clip.w > 0.0 && x.abs() < Self::MAX_DISTANCE && y.abs() < Self::MAX_DISTANCE;
        in_range.then(|| self.rect.center() + vec2(x as f32, -y as f32) * self.rect.size() / 2.0)
    }

    pub fn paint(&self, mark: &Mark, opacity: f32) {
        let rgb = match mark.paint {
            Paint::Ink(ink) => self.view.theme.ink(ink),
            Paint::Colour(rgb) => rgb,
        };
        let ink = colour(rgb).gamma_multiply(mark.opacity * opacity);
        let stroke = Stroke::new(mark.width, ink);
        match &mark.figure {
            Figure::Line(points) => self.path(
                points.iter().filter_map(|&point| self.project(point)).collect(),
                stroke,
                mark.dashed,
            ),
            Figure::Polygon(corners) => {
                let Some(mut corners) =
                    corners.iter().map(|&corner| self.project(corner)).collect::<Option<Vec<_>>>()
                else {
                    return;
                };
                let solid_stroke = if mark.dashed { Stroke::NONE } else { stroke };
                self.painter.add(Shape::convex_polygon(
                    corners.clone(),
                    ink.gamma_multiply(mark.fill),
                    solid_stroke,
                ));
                if mark.dashed {
                    corners.extend(corners.first().copied());
                    self.path(corners, stroke, true);
                }
            }
            Figure::Arrow { from, to } => {
                if let Some((from, to)) = self.project(*from).zip(self.project(*to)) {
                    // An edge in the backdrop's colour keeps the arrow clear over bricks of its own.
                    let edge = colour(self.view.theme.backdrop).gamma_multiply(0.85 * mark.opacity * opacity);
                    self.arrow(from, to, stroke, edge, mark.dashed);
                }
            }
            Figure::Dot(at) => {
                self.painter.extend(self.project(*at).map(|at| Shape::circle_filled(at, mark.width, ink)));
            }
            Figure::Label { at, text, anchor } => {
                let Some(at) = self.project(*at).filter(|at| self.rect.expand(200.0).contains(*at)) else {
                    return;
                };
                self.label(at, text, *anchor, mark, ink);
            }
        }
    }

    fn path(&self, points: Vec<Pos2>, stroke: Stroke, dashed: bool) {
        if !dashed {
            self.painter.add(Shape::line(points, stroke));
            return;
        }
        // Dashes are made for the whole length, in view or not, so a very long line gets longer ones.
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dash = (length / 3000.0).max(6.0);
        self.painter.extend(Shape::dashed_line(&points, stroke, dash, 0.7 * dash));
    }

    fn arrow(&self, from: Pos2, to: Pos2, stroke: Stroke, edge: Color32, dashed: bool) {
        let length = from.distance(to);
        if length < 2.0 {
            return;
        }
        let head = (to - from) / length * (4.0 * stroke.width + 2.0).min(length);
        let (head_base, half_width) = (to - head, head.rot90() * 0.42);
        self.path(vec![from, head_base], Stroke::new(stroke.width + 2.0, edge), dashed);
        self.painter.add(Shape::convex_polygon(
            vec![to, head_base - half_width, head_base + half_width],
            edge,
            Stroke::new(2.0, edge),
        ));
        self.path(vec![from, head_base + head * 0.1], stroke, dashed);
        self.painter.add(Shape::convex_polygon(
            vec![to, head_base - half_width, head_base + half_width],
            stroke.color,
            Stroke::NONE,
        ));
    }

    fn label(&self, at: Pos2, text: &Text, anchor: Anchor, mark: &Mark, ink: Color32) {
        let words = text.spelled(&self.view.hidden);
        let galley = self.painter.layout_no_wrap(
            words,
            FontId::proportional(mark.width.clamp(4.0, 200.0).round()),
            ink,
        );
        let offset = anchor.offset(dvec2(galley.size().x.into(), galley.size().y.into())).as_vec2();
        let rect = Rect::from_center_size(at + vec2(offset.x, -offset.y), galley.size());
        let background = colour(self.view.theme.backdrop).gamma_multiply(mark.fill * mark.opacity);
        self.painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4.0, background);
        self.painter.galley(rect.min, galley, ink);
    }
}

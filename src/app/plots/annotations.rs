//! Tangents, areas and fitted curves, painted over a plot.

use std::ops::RangeInclusive;

use egui::{Color32, Mesh, Pos2, Shape, Ui, vec2};
use egui_plot::{PlotPoint, PlotTransform};
use glam::{DVec2, dvec2};

use super::line_plot::{Curve, CurveStyle};
use crate::export::{fit::CurveFit, graph::Graph};

pub fn place(transform: &PlotTransform, point: DVec2) -> Pos2 {
    transform.position_from_point(&PlotPoint::new(point.x, point.y))
}

pub fn paint_area(
    ui: &Ui,
    transform: &PlotTransform,
    graph: &Graph,
    stretch: &RangeInclusive<f64>,
    ink: Color32,
) {
    let mut mesh = Mesh::default();
    for [a, b] in graph.segments(stretch).filter(|[a, b]| a.is_finite() && b.is_finite()) {
        // Two triangles, which meet on the axis if the segment crosses it.
        let corners = if a.y * b.y < 0.0 {
            let crossing = a.lerp(b, a.y / (a.y - b.y));
            [a.with_y(0.0), a, crossing, crossing, b, b.with_y(0.0)]
        } else {
            [a.with_y(0.0), a, b, a.with_y(0.0), b, b.with_y(0.0)]
        };
        for corner in corners {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(place(transform, corner), ink);
        }
    }
    ui.painter_at(*transform.frame()).add(Shape::mesh(mesh));
}

/// Solid over the stretch that it was fitted to, and dashed beyond.
pub fn paint_curve(
    ui: &Ui,
    transform: &PlotTransform,
    curve: &CurveFit,
    stretch: &RangeInclusive<f64>,
    ink: Color32,
) {
    const POINTS: u32 = 1000;
    let ([left, bottom], [right, top]) = (transform.bounds().min(), transform.bounds().max());
    // Far outside the plot there would only be countless dashes that nobody sees.
    let near = 2.0 * bottom - top..=2.0 * top - bottom;
    let (from, to) = (*stretch.start(), *stretch.end());
    for (from, to, style) in
        [(left, from, CurveStyle::Dashed), (from, to, CurveStyle::Solid), (to, right, CurveStyle::Dashed)]
    {
        let xs = (0..=POINTS).map(|index| from + (to - from) * f64::from(index) / f64::from(POINTS));
        let points = xs.map(|x| [x, Some(curve.at(x)).filter(|y| near.contains(y)).unwrap_or(f64::NAN)]);
        let width = if style == CurveStyle::Solid { 2.0 } else { 1.0 };
        Curve { width, style, ..Curve::new(points.collect(), ink) }.paint(ui, transform);
    }
}

pub fn paint_tangent(ui: &Ui, transform: &PlotTransform, graph: &Graph, index: usize, ink: Color32) {
    let (centre, painter) = (place(transform, graph.points[index]), ui.painter_at(*transform.frame()));
    if let Some(slope) = graph.slope(index) {
        let heading = (DVec2::from(transform.dpos_dvalue()) * dvec2(1.0, slope)).normalize().as_vec2();
        let reach = vec2(heading.x, heading.y) * 0.4 * transform.frame().height();
        painter.line_segment([centre - reach, centre + reach], (2.0, ink));
    }
    if centre.is_finite() {
        painter.circle_filled(centre, 5.0, ink);
    }
}

//! Reading a graph with the pointer: a tangent, an area, or a fitted curve.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use egui::{Button, Pos2, Rect, Response, ScrollArea, Sense, Ui, vec2};
use egui_plot::PlotTransform;
use glam::DVec2;

use super::{
    annotations::{paint_area, paint_curve, paint_tangent, place},
    line_plot::{Curve, CurveStyle, LinePlot},
    readout::{GraphReadout, ROW_HEIGHT},
};
use crate::{
    app::{
        style::GAP,
        widgets::{
            clipped_ui, right_to_left,
            typeset::Typesetter,
            value_field::{ValueField, error_label},
        },
    },
    draw::Theme,
    export::{
        fit::{CurveFit, CurveKind},
        graph::{Graph, GraphSource},
        units,
    },
    formula::{read_number, series_tex},
    platform::tasks::Task,
    render::colour,
    schema::{Ink, numbers},
    session::Session,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum GraphTool {
    #[default]
    Tangent,
    Area,
    Curve(CurveKind),
}

const TOOLS: [(GraphTool, &str); 6] = [
    (GraphTool::Tangent, "Tangent"),
    (GraphTool::Area, "Area"),
    (GraphTool::Curve(CurveKind::Line), "Line"),
    (GraphTool::Curve(CurveKind::Parabola), "Parabola"),
    (GraphTool::Curve(CurveKind::Exponential), "Exponential"),
    (GraphTool::Curve(CurveKind::Sine), "Sine"),
];

#[derive(Default)]
pub struct GraphReader {
    tool: GraphTool,
    /// The point that the tangent touches.
    point: Option<usize>,
    /// The ends of the chosen stretch of x, in either order. The whole graph, if absent.
    ends: Option<[f64; 2]>,
    fitting: Option<Task<FittedStretch>>,
    fitted: Option<FittedStretch>,
    typesetter: Typesetter,
}

struct FittedStretch {
    graph: Arc<Graph>,
    kind: CurveKind,
    stretch: RangeInclusive<f64>,
    curve: Result<CurveFit, String>,
}

impl GraphReader {
    pub const RESULT_HEIGHT: f32 = 2.0 * ROW_HEIGHT;

    /// For a graph with other points.
    pub fn forget_places(&mut self) {
        (self.point, self.ends) = (None, None);
    }

    fn stretch(&self, graph: &Graph) -> RangeInclusive<f64> {
        let [a, b] = self.ends.unwrap_or_else(|| graph.extent());
        a.min(b)..=a.max(b)
    }

    /// The tools, and fields that do what the pointer does.
    pub fn tools_ui(&mut self, ui: &mut Ui, graph: &Graph) {
        const FIELDS_WIDTH: f32 = 180.0;
        let mut outcome = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            for (tool, name) in TOOLS {
                if ui.add(Button::new(name).selected(self.tool == tool)).clicked() {
                    self.tool = tool;
                }
            }
            let mut field = |ui: &mut Ui, label: &str, name: &str, x: Option<f64>| {
                let current = x.map_or_else(String::new, |x| numbers::show(x, 4));
                let typed = ValueField { name: name.to_owned(), current, hint: "", width: 52.0 }.show(ui);
                ui.label(label);
                let x = read_number(&typed?, graph.units()[0]);
                outcome = Some(x.clone().map(|_| ()));
                graph.nearest_in_x(x.ok()?)
            };
            if ui.available_size_before_wrap().x < FIELDS_WIDTH {
                ui.end_row();
            }
            right_to_left(ui, |ui| {
                if self.tool == GraphTool::Tangent {
                    let x = self.point.map(|index| graph.points[index].x);
                    self.point = field(ui, "At", "Tangent at", x).or(self.point);
                    return;
                }
                let mut ends: [f64; 2] = self.stretch(graph).into_inner().into();
                for (end, label, name) in
                    [(1, "to", "End of the stretch"), (0, "From", "Start of the stretch")]
                {
                    if let Some(index) = field(ui, label, name, Some(ends[end])) {
                        ends[end] = graph.points[index].x;
                        self.ends = Some(ends);
                    }
                }
            });
        });
        error_label(ui, ui.scope_id().with("graph"), outcome);
    }

    /// Fills the room that is left.
    pub fn plot_ui(&mut self, ui: &mut Ui, name: &str, graph: &Arc<Graph>, ink: Ink, theme: &Theme) {
        // The plain ink is that of the tangent and the fitted curve.
        let ink = if ink == Ink::Plain { Ink::Blue } else { ink };
        let style = match graph.source {
            GraphSource::Run => CurveStyle::Solid,
            GraphSource::Sweep => CurveStyle::JoinedDots,
            GraphSource::Measurements => CurveStyle::Dots,
        };
        let (points, ink) = (graph.points.iter().map(DVec2::to_array).collect(), colour(theme.ink(ink)));
        let [left, right] = graph.extent();
        let margin = (0.04 * (right - left)).max(1e-6 * left.abs().max(1.0));
        let plot = LinePlot {
            name: name.to_owned(),
            units: graph.units(),
            x_range: Some((left - margin, right + margin)),
            curves: vec![Curve { style, width: 3.0, ..Curve::new(points, ink) }],
            markers: Vec::new(),
        };
        let (response, transform) = plot.show(ui, theme);
        self.follow_pointer(&response, &transform, graph);

        let (stretch, pen) = (self.stretch(graph), colour(theme.text));
        match self.tool {
            GraphTool::Tangent => {
                return self
                    .point
                    .into_iter()
                    .for_each(|index| paint_tangent(ui, &transform, graph, index, pen));
            }
            GraphTool::Area => paint_area(ui, &transform, graph, &stretch, ink.gamma_multiply(0.35)),
            GraphTool::Curve(kind) => {
                self.update_fit(ui, graph, kind);
                if let Some(FittedStretch { stretch, curve: Ok(curve), .. }) = &self.fitted {
                    paint_curve(ui, &transform, curve, stretch, pen);
                }
            }
        }
        if self.ends.is_some() {
            let [from, to] = [stretch.start(), stretch.end()].map(|&x| transform.position_from_point_x(x));
            let (band, painter) =
                (Rect::from_x_y_ranges(from..=to, transform.frame().y_range()), ui.painter());
            painter.rect_filled(band, 0.0, colour(theme.accent).gamma_multiply(0.1));
            for x in [from, to] {
                painter.vline(x, band.y_range(), (1.5, colour(theme.accent)));
            }
        }
    }

    fn follow_pointer(&mut self, response: &Response, transform: &PlotTransform, graph: &Graph) {
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let nearest = |at: Pos2| graph.nearest_in_x(transform.value_from_position(at).x);
        if self.tool == GraphTool::Tangent {
            // A graph that turns back has several points at one x.
            self.point = if graph.points.is_sorted_by_key(|point| point.x) {
                nearest(pointer)
            } else {
                graph.least(|point| place(transform, point).distance_sq(pointer).into())
            };
        } else if response.clicked() {
            self.ends = None;
        } else if let Some(origin) = response.ctx.input(|input| input.pointer.press_origin())
            && response.dragged()
            && let (Some(from), Some(to)) = (nearest(origin), nearest(pointer))
        {
            self.ends = Some([from, to].map(|index| graph.points[index].x));
        }
    }

    /// A sine can take longer than a frame, so the last curve stays until the next one is ready.
    fn update_fit(&mut self, ui: &Ui, graph: &Arc<Graph>, kind: CurveKind) {
        let stretch = self.stretch(graph);
        if self.fitting.is_none() && self.fitted.as_ref().is_none_or(|fitted| fitted.stretch != stretch) {
            let graph = graph.clone();
            self.fitting = Some(Task::spawn(ui.ctx(), async move || {
                let points: Vec<DVec2> =
                    graph.points.iter().copied().filter(|it| stretch.contains(&it.x)).collect();
                FittedStretch { curve: CurveFit::new(kind, &points).await, graph, kind, stretch }
            }));
        }
        if let Some(done) = self.fitting.as_ref().and_then(|task| task.poll(Duration::from_millis(5))) {
            (self.fitting, self.fitted) = (None, done.ok());
            ui.ctx().request_repaint();
        }
        if self.fitted.take_if(|fitted| fitted.kind != kind || !Arc::ptr_eq(&fitted.graph, graph)).is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// Two rows under the plot.
    pub fn result_ui(&mut self, ui: &mut Ui, graph: &Graph, session: &Session) {
        let (whole, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), Self::RESULT_HEIGHT), Sense::hover());
        ScrollArea::horizontal()
            .show(&mut clipped_ui(ui, "result", whole), |ui| self.result_rows(ui, graph, session));
    }

    fn result_rows(&mut self, ui: &mut Ui, graph: &Graph, session: &Session) {
        let ([x_unit, y_unit], stretch) = (graph.units(), self.stretch(graph));
        let mut hidden_units = session.hidden_units();
        // The plot shows values of this unit anyway.
        hidden_units.retain(|&unit| unit != y_unit);
        let size = if ui.available_width() > 800.0 { 20.0 } else { 15.0 };
        let mut readout = GraphReadout {
            typesetter: &mut self.typesetter,
            hidden_units,
            ink: ui.visuals().text_color(),
            size,
        };
        let plain = |value, unit| numbers::with_unit(&numbers::show(value, 4), unit);
        let (x, y) = (series_tex(&graph.x), series_tex(&graph.y));
        let choice = if self.ends.is_some() {
            "Click the plot to take all of it again."
        } else {
            "Drag across the plot to choose a stretch."
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        match (self.tool, self.point, self.fitted.as_ref().map(|fitted| &fitted.curve)) {
            (GraphTool::Tangent, None, _) => GraphReadout::remark(ui, "Point at the graph to see its slope."),
            (GraphTool::Tangent, Some(index), _) => {
                readout.row(ui, |readout, ui| match graph.slope(index) {
                    Some(slope) => {
                        let slope = readout.number(slope, numbers::DIGITS, &units::per(y_unit, x_unit));
                        readout.text(ui, format!("Slope ≈ {slope}"));
                    }
                    None => GraphReadout::remark(ui, "The graph has no slope here."),
                });
                readout.row(ui, |readout, ui| {
                    for (symbol, value, unit) in
                        [(&x, graph.points[index].x, x_unit), (&y, graph.points[index].y, y_unit)]
                    {
                        readout.tex(ui, symbol);
                        readout.text(ui, format!("≈ {}", plain(value, unit)));
                    }
                });
            }
            (GraphTool::Area, ..) => {
                readout.row(ui, |readout, ui| match graph.area(&stretch) {
                    Some(area) => {
                        let area = readout.number(area, numbers::DIGITS, &units::times(y_unit, x_unit));
                        readout.text(ui, format!("Area ≈ {area}"));
                        GraphReadout::remark(ui, "What lies below zero counts as negative.");
                    }
                    None => GraphReadout::remark(ui, "This stretch has a gap, so it has no area."),
                });
                GraphReadout::remark(ui, choice);
            }
            (GraphTool::Curve(_), _, None) => GraphReadout::remark(ui, "Fitting…"),
            (GraphTool::Curve(_), _, Some(Err(cause))) => GraphReadout::remark(ui, cause),
            (GraphTool::Curve(_), _, Some(Ok(curve))) => {
                readout.row(ui, |readout, ui| {
                    readout.tex(ui, &format!(r"{y} = {} \qquad R^2", curve.kind.tex(&x)));
                    readout.text(ui, format!("≈ {}", numbers::fixed(curve.r_squared, 4)));
                    GraphReadout::remark(ui, choice);
                });
                readout.row(ui, |readout, ui| {
                    for coefficient in curve.coefficients(x_unit, y_unit) {
                        readout.tex(ui, coefficient.symbol);
                        readout.text(
                            ui,
                            format!("≈ {}", readout.number(coefficient.value, 4, &coefficient.unit)),
                        );
                    }
                });
            }
        }
    }
}

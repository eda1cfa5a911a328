//! A pair of axes with curves on it, in the workbench's look.

use egui::{Color32, Response, RichText, Ui, vec2};
use egui_plot::{AxisHints, GridMark, Line, LineStyle, Plot, PlotBounds, PlotPoints, Points, VLine};

use crate::{
    kit::{Theme, numbers},
    render::colour,
};

pub struct Curve {
    pub points: Vec<[f64; 2]>,
    pub ink: Color32,
    pub width: f32,
    pub dashed: bool,
    /// Each point is a measurement of its own, and gets a dot.
    pub dotted: bool,
}

impl Curve {
    pub fn new(points: Vec<[f64; 2]>, ink: Color32) -> Self {
        Self { points, ink, width: 2.0, dashed: false, dotted: false }
    }
}

pub struct Graph {
    /// For screen readers.
    pub name: String,
    /// Of x and y.
    pub units: [&'static str; 2],
    /// Fitted to the curves if absent, as y always is.
    pub x_range: Option<(f64, f64)>,
    pub curves: Vec<Curve>,
    /// Upright lines.
    pub markers: Vec<(f64, Color32)>,
}

impl Graph {
    /// Fills the room that is left. Returns the point under the pointer too.
    pub fn show(self, ui: &mut Ui, theme: &Theme) -> (Response, Option<[f64; 2]>) {
        const MOST_DOTS: usize = 120;
        let fitted =
            |axis: usize| padded(self.curves.iter().flat_map(|curve| &curve.points).map(|point| point[axis]));
        let ((left, right), (bottom, top)) = (self.x_range.unwrap_or_else(|| fitted(0)), fitted(1));
        let room = ui.available_size().max(vec2(50.0, 40.0));
        let tick = |unit: &'static str| {
            move |mark: GridMark, _: &_| numbers::with_unit(&numbers::show(mark.value, 6), unit)
        };
        let y_axis = AxisHints::new_y().formatter(tick("")).label_spacing(10.0..=11.0).min_thickness(30.0);
        let plot = Plot::new(&self.name)
            .min_size(vec2(8.0, 8.0))
            .width(room.x)
            .height(room.y)
            .show_background(false)
            .show_x(false)
            .show_y(false)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .grid_color(colour(theme.border))
            .grid_fade(0.0)
            .x_grid_spacer(move |input| marks(input.bounds, room.x / 62.0))
            .y_grid_spacer(move |_| marks((bottom, top - 0.06 * (top - bottom)), (room.y - 20.0) / 19.0))
            .custom_x_axes(vec![AxisHints::new_x().formatter(tick(self.units[0])).label_spacing(20.0..=21.0)])
            .custom_y_axes(vec![y_axis.label(RichText::new(self.units[1]).small())]);
        let shown = ui.scope(|ui| {
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(11.0));
            ui.visuals_mut().override_text_color = Some(colour(theme.muted));
            plot.show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([left, bottom], [right, top]));
                for Curve { points, ink, width, dashed, dotted } in self.curves {
                    if dotted && points.len() <= MOST_DOTS {
                        plot.points(Points::new("", points.clone()).color(ink).radius(3.0));
                    }
                    let points = thinned(
                        points,
                        [(right - left) / f64::from(room.x), (top - bottom) / f64::from(room.y)],
                    );
                    let style = if dashed { LineStyle::dashed_dense() } else { LineStyle::Solid };
                    plot.line(Line::new("", PlotPoints::from(points)).width(width).color(ink).style(style));
                }
                self.markers.iter().for_each(|&(x, ink)| plot.vline(VLine::new("", x).color(ink)));
            })
        });
        let (response, transform) = (shown.inner.response.accessible_name(self.name), shown.inner.transform);
        let pointer = response.hover_pos().map(|pointer| transform.value_from_position(pointer));
        (response, pointer.map(|point| [point.x, point.y]))
    }
}

/// Drops points that lie within a stroke's width of the last one kept. They cost time, and a corner between
/// such short pieces pinches the line. `pixel` is the size of a point on screen, in the graph's units.
fn thinned(mut points: Vec<[f64; 2]>, pixel: [f64; 2]) -> Vec<[f64; 2]> {
    let last = points.last().copied();
    points.dedup_by(|next, kept| {
        (next[0] - kept[0]).abs() < 3.0 * pixel[0] && (next[1] - kept[1]).abs() < 0.7 * pixel[1]
    });
    points.extend(last.filter(|last| points.last() != Some(last)));
    points
}

/// A range that holds zero and all the values, with a little room.
fn padded(values: impl Iterator<Item = f64>) -> (f64, f64) {
    /// Magnifying less than this would only show rounding.
    const SMALLEST_SPAN: f64 = 1e-5;
    let (low, high) =
        values.fold((0.0, 0.0), |(low, high): (f64, f64), value| (low.min(value), high.max(value)));
    let high = if high - low < SMALLEST_SPAN { low + 1.0 } else { high };
    (low - 0.07 * (high - low), high + 0.12 * (high - low))
}

/// Round numbers, no more than about `most` of them.
fn marks((low, high): (f64, f64), most: f32) -> Vec<GridMark> {
    let step_size = numbers::round_up_to_125((high - low) / f64::from(most.max(1.5)));
    let first = (low / step_size).ceil();
    let values =
        (0..100).map(|index| (first + f64::from(index)) * step_size).take_while(|&value| value <= high);
    values.map(|value| GridMark { value, step_size }).collect()
}

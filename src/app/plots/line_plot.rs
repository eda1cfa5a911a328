//! A pair of axes with curves on it, in the workbench's look.

use egui::{Color32, Pos2, Response, RichText, Shape, Stroke, Ui, vec2};
use egui_plot::{AxisHints, GridMark, Plot, PlotBounds, PlotPoint, PlotTransform, VLine};

use crate::{draw::Theme, render::colour, schema::numbers};

#[derive(Clone, Copy, PartialEq)]
pub enum CurveStyle {
    Solid,
    Dashed,
    Dots,
    JoinedDots,
}

pub struct Curve {
    pub points: Vec<[f64; 2]>,
    pub ink: Color32,
    pub width: f32,
    pub style: CurveStyle,
}

impl Curve {
    pub fn new(points: Vec<[f64; 2]>, ink: Color32) -> Self {
        Self { points, ink, width: 2.0, style: CurveStyle::Solid }
    }

    pub fn paint(&self, ui: &Ui, transform: &PlotTransform) {
        let painter = ui.painter_at(*transform.frame());
        let place = |&[x, y]: &[f64; 2]| transform.position_from_point(&PlotPoint::new(x, y));
        let places: Vec<Pos2> = self.points.iter().map(place).collect();
        // Dots shrink as they crowd, and in a low plot, where they would cover its line.
        let room = transform.frame().size();
        let radius = (0.5 * room.x / places.len() as f32).min(room.y / 42.0).clamp(1.5, 3.5);
        // A value that does not exist is a gap.
        places
            .split(|at| !at.is_finite())
            .for_each(|part| painter.extend(self.shapes(part.to_vec(), radius)));
    }

    /// `places` are its points on the screen.
    fn shapes(&self, places: Vec<Pos2>, dot_radius: f32) -> Vec<Shape> {
        let (stroke, places) = (Stroke::new(self.width, self.ink), thinned(places));
        let dots = || places.iter().map(|&at| Shape::circle_filled(at, dot_radius, self.ink)).collect();
        let mut shapes = match self.style {
            CurveStyle::Solid => Vec::new(),
            CurveStyle::Dashed => return Shape::dashed_line(&places, stroke, 5.0, 3.0),
            CurveStyle::Dots => return dots(),
            CurveStyle::JoinedDots => dots(),
        };
        for stretch in smooth_stretches(&places) {
            shapes.push(Shape::circle_filled(stretch[0], self.width / 2.0, self.ink));
            shapes.push(Shape::line(stretch.to_vec(), stroke));
        }
        shapes
    }
}

pub struct LinePlot {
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

impl LinePlot {
    /// Fills the room that is left. Returns where its values lie on the screen too.
    pub fn show(self, ui: &mut Ui, theme: &Theme) -> (Response, PlotTransform) {
        let fitted = |axis: usize| {
            padded(
                self.curves
                    .iter()
                    .flat_map(|curve| &curve.points)
                    .map(|point| point[axis])
                    .filter(|it| it.is_finite()),
            )
        };
        let ((left, right), (bottom, top)) = (self.x_range.unwrap_or_else(|| fitted(0)), fitted(1));
        let room = ui.available_size().max(vec2(50.0, 40.0));
        let (text_size, row_height) = if room.y > 240.0 { (13.0, 30.0) } else { (11.0, 19.0) };
        let tick = |unit: &'static str| {
            move |mark: GridMark, _: &_| numbers::with_unit(&numbers::show(mark.value, 6), unit)
        };
        // A label at the very end of a fitted axis would be cut in half.
        let last_label = self.x_range.map_or(right - (right - left) * f64::from(24.0 / room.x), |_| right);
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
            .x_grid_spacer(move |_| marks((left, last_label), room.x / 62.0))
            .y_grid_spacer(move |_| {
                marks(
                    (bottom + 0.03 * (top - bottom), top - 0.06 * (top - bottom)),
                    (room.y - 20.0) / row_height,
                )
            })
            .custom_x_axes(vec![AxisHints::new_x().formatter(tick(self.units[0])).label_spacing(20.0..=21.0)])
            .custom_y_axes(vec![y_axis.label(RichText::new(self.units[1]).small())]);
        let shown = ui.scope(|ui| {
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(text_size));
            ui.visuals_mut().override_text_color = Some(colour(theme.muted));
            plot.show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([left, bottom], [right, top]));
                self.markers.iter().for_each(|&(x, ink)| plot.vline(VLine::new("", x).color(ink)));
            })
        });
        let (response, transform) = (shown.inner.response.accessible_name(self.name), shown.inner.transform);
        self.curves.iter().for_each(|curve| curve.paint(ui, &transform));
        (response, transform)
    }
}

/// Drops the points that lie too near the last one kept to be seen.
fn thinned(mut places: Vec<Pos2>) -> Vec<Pos2> {
    let last = places.last().copied();
    places.dedup_by(|next, kept| next.distance(*kept) < 1.5);
    places.extend(last.filter(|last| places.last() != Some(last)));
    places
}

/// A line cut at its corners, where epaint's mitre would pinch it to nothing or throw out a spike.
fn smooth_stretches(places: &[Pos2]) -> Vec<&[Pos2]> {
    /// The cosine of the sharpest turn that is no corner.
    const SMOOTH: f32 = 0.9;
    let heading = |from: usize| (places[from + 1] - places[from]).normalized();
    let (mut stretches, mut start) = (Vec::new(), 0);
    for at in 1..places.len() {
        if at + 1 == places.len() || heading(at - 1).dot(heading(at)) < SMOOTH {
            stretches.push(&places[start..=at]);
            start = at;
        }
    }
    stretches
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

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_jump_is_drawn_apart_from_the_level_parts_beside_it() {
        let step = [pos2(0.0, 0.0), pos2(5.0, 0.0), pos2(9.0, 0.2), pos2(9.2, 50.0), pos2(20.0, 50.0)];
        assert_eq!(smooth_stretches(&step), [&step[..3], &step[2..4], &step[3..]]);
    }
}

//! The plots under the viewport.

use egui::{Label, Rect, RichText, ScrollArea, Ui, vec2};
use egui_plot::{AxisHints, GridMark, Line, LineStyle, Plot, PlotPoints, PlotUi, VLine};

use super::{
    Session, Workbench,
    style::{self, GAP},
    widgets::{self, chip, from_the_right, sign_button},
};
use crate::{
    kit::{Ink, Reading, STEPS_PER_SECOND, Series, Theme, numbers, seconds, step_at},
    preset::Staging,
    render::colour,
    simulation::Simulation,
};

pub struct Plots {
    /// How many seconds are in view; `None` for the whole run.
    span: Option<u64>,
    /// The step under the pointer, in any plot against time.
    cursor: Option<u64>,
    /// The series that new plots have across, if not time.
    across: Option<String>,
}

impl Default for Plots {
    fn default() -> Self {
        Self { span: Some(10), cursor: None, across: None }
    }
}

const SPANS: [(&str, Option<u64>); 4] =
    [("2 s", Some(2)), ("10 s", Some(10)), ("1 min", Some(60)), ("All", None)];
/// One series against another is drawn step by step, so it goes back only this far.
const LONGEST_TRACK: u64 = 30 * STEPS_PER_SECOND;

/// One pair of axes.
#[derive(Clone)]
pub struct Chart {
    /// Each with its entry in the session's plots.
    lines: Vec<(String, Series, Ink)>,
    /// Time, if absent.
    across: Option<Series>,
}

impl Chart {
    /// Series with the same unit share a chart.
    pub fn all(session: &Session) -> Vec<Self> {
        let mut charts: Vec<Self> = Vec::new();
        for entry in &session.plots {
            let mut named = Staging::plotted(entry)
                .map(|key| session.simulation.columns().iter().find(|it| it.key() == key).cloned());
            let (Some(Some(series)), across) = (named.next(), named.next().flatten()) else { continue };
            let unit = series.quantity.unit;
            let shares = |chart: &Self| {
                !unit.is_empty()
                    && chart.unit() == unit
                    && chart.across.as_ref().map(|it| it.quantity.unit)
                        == across.as_ref().map(|it| it.quantity.unit)
            };
            let index = charts.iter().position(shares).unwrap_or_else(|| {
                charts.push(Self { lines: Vec::new(), across });
                charts.len() - 1
            });
            let chart = &mut charts[index];
            let mut inks = [series.quantity.ink].into_iter().chain(Ink::DISTINCT);
            let ink =
                inks.find(|ink| chart.lines.iter().all(|(_, _, used)| used != ink)).unwrap_or(Ink::Muted);
            chart.lines.push((entry.clone(), series, ink));
        }
        charts
    }

    fn unit(&self) -> &'static str {
        self.lines[0].1.quantity.unit
    }

    pub fn title(&self) -> String {
        let labels: Vec<String> = self.lines.iter().map(|(_, series, _)| series.label()).collect();
        format!(
            "{} against {}",
            labels.join(", "),
            self.across.as_ref().map_or("time".to_owned(), Series::label)
        )
    }

    /// The legend, with each line's value at `step`.
    fn legend(&self, ui: &mut Ui, session: &Session, step: u64, theme: &Theme) {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        let width = ui.available_width() / self.lines.len() as f32;
        for (index, (_, series, ink)) in self.lines.iter().enumerate() {
            let value = trace(&session.simulation, series, step..=step, 1).first().map(|&(_, value)| value);
            let value = value.map_or_else(String::new, |value| {
                Reading::new(series.clone(), value).text(&session.view.hidden)
            });
            let (rect, _) = ui.allocate_exact_size(vec2(width - GAP / 2.0, 18.0), egui::Sense::hover());
            let mut cell = ui.new_child(
                egui::UiBuilder::new()
                    .max_rect(rect)
                    .layout(egui::Layout::left_to_right(egui::Align::Center)),
            );
            let ink = colour(theme.ink(*ink));
            let (swatch, _) = cell.allocate_exact_size(vec2(14.0, 18.0), egui::Sense::hover());
            cell.painter().hline(swatch.x_range(), swatch.center().y, (line_width(index), ink));
            let value_width = cell
                .painter()
                .layout_no_wrap(
                    value.replace(|c: char| c.is_ascii_digit(), "0"),
                    egui::FontId::proportional(12.5),
                    ink,
                )
                .size()
                .x;
            let name =
                if self.lines.len() > 1 && series.owner.is_some() { series.key() } else { series.label() };
            cell.scope(|ui| {
                ui.set_max_width((ui.available_width() - value_width - GAP).max(10.0));
                ui.add(Label::new(RichText::new(name).size(12.5)).truncate());
            });
            cell.add(Label::new(RichText::new(value).size(12.5).color(ink)).extend());
        }
    }

    /// Returns the step under the pointer, and whether it was clicked.
    pub fn show(&self, ui: &mut Ui, session: &Session, plots: &Plots, theme: &Theme) -> Option<(u64, bool)> {
        let (simulation, now) = (&session.simulation, session.simulation.now());
        let steps = match plots.span.map(|span| span * STEPS_PER_SECOND) {
            _ if self.across.is_some() => now.saturating_sub(LONGEST_TRACK)..=now,
            Some(span) => {
                let from = simulation.end().min(now + span / 2).saturating_sub(span);
                // A young run fills the plot: the span grows in doublings, so the axis is steady in between.
                let reach =
                    simulation.end().max(session.ghost.as_ref().map_or(0, |ghost| ghost.simulation.end()));
                from..=from
                    + span.min(reach.div_ceil(STEPS_PER_SECOND).max(2).next_power_of_two() * STEPS_PER_SECOND)
            }
            None => 0..=simulation.end().max(STEPS_PER_SECOND),
        };
        let detail = ui.available_width().max(1.0) as u64;
        let mut drawn = Vec::new();
        for (index, (entry, series, ink)) in self.lines.iter().enumerate() {
            let across = Staging::plotted(entry)
                .nth(1)
                .and_then(|key| simulation.columns().iter().find(|it| it.key() == key));
            if across.into_iter().chain([series]).any(|series| session.view.hidden.covers(series)) {
                continue;
            }
            for (run, is_ghost) in
                session.ghost.iter().map(|ghost| (&ghost.simulation, true)).chain([(simulation, false)])
            {
                let points: Vec<[f64; 2]> = match across {
                    None => trace(run, series, steps.clone(), detail)
                        .into_iter()
                        .map(|(step, y)| [seconds(step), y])
                        .collect(),
                    Some(across) => {
                        let [xs, ys] =
                            [across, series].map(|series| trace(run, series, steps.clone(), LONGEST_TRACK));
                        xs.into_iter().zip(ys).filter(|(x, y)| x.0 == y.0).map(|(x, y)| [x.1, y.1]).collect()
                    }
                };
                drawn.push((points, colour(theme.ink(*ink)), line_width(index), is_ghost));
            }
        }
        let all_points = || drawn.iter().flat_map(|(points, ..)| points);
        let y_range = padded(all_points().map(|point| point[1]));
        let x_range = match self.across {
            Some(_) => padded(all_points().map(|point| point[0])),
            // The extra room is for the last label.
            None => {
                (seconds(*steps.start()), seconds(*steps.end()) + 0.05 * seconds(steps.end() - steps.start()))
            }
        };
        let is_blank = all_points().next().is_none();

        let x_unit = self.across.as_ref().map_or("s", |across| across.quantity.unit);
        let tick = |unit: &'static str| {
            move |mark: GridMark, _: &_| numbers::with_unit(&numbers::show(mark.value, 6), unit)
        };
        let y_axis = AxisHints::new_y()
            .formatter(tick(""))
            .label_spacing(14.0..=15.0)
            .min_thickness(30.0)
            .label(RichText::new(self.unit()).small());
        let plot = Plot::new(&self.lines[0].0)
            .min_size(vec2(8.0, 8.0))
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
            .x_grid_spacer(|input| marks(input.bounds, detail as f64 / 70.0))
            .y_grid_spacer({
                let count = f64::from(ui.available_height() - 20.0) / 22.0;
                move |input| marks(input.bounds, count)
            })
            .custom_x_axes(vec![AxisHints::new_x().formatter(tick(x_unit)).label_spacing(20.0..=21.0)])
            .custom_y_axes(vec![y_axis]);
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(11.0));
        ui.visuals_mut().override_text_color = Some(colour(theme.muted));
        let shown = plot.show(ui, |plot: &mut PlotUi| {
            plot.set_plot_bounds(egui_plot::PlotBounds::from_min_max(
                [x_range.0, y_range.0],
                [x_range.1, y_range.1],
            ));
            for (points, ink, width, is_ghost) in drawn {
                let line = Line::new("", PlotPoints::from(points)).width(width);
                plot.line(if is_ghost {
                    line.color(ink.gamma_multiply(0.75)).style(LineStyle::dashed_dense())
                } else {
                    line.color(ink)
                });
            }
            let markers = [
                (now < simulation.end()).then_some((now, theme.text)),
                plots.cursor.map(|cursor| (cursor, theme.muted)),
            ];
            for (step, rgb) in markers.into_iter().flatten().filter(|_| self.across.is_none()) {
                plot.vline(VLine::new("", seconds(step)).color(colour(rgb)));
            }
        });
        let response = shown.response.accessible_name(self.title());
        if is_blank {
            let is_hidden = self.lines.iter().any(|(_, series, _)| session.view.hidden.covers(series));
            let (text, size) =
                if is_hidden { ("?", 28.0) } else { ("Measured while the window plays", 12.0) };
            ui.painter().text(
                response.rect.center(),
                egui::Align2::CENTER_CENTER,
                text,
                egui::FontId::proportional(size),
                colour(theme.muted),
            );
        }
        let pointer = shown.transform.value_from_position(response.hover_pos()?);
        if let Some(across) = &self.across {
            let text = |value, unit| numbers::with_unit(&numbers::show(value, numbers::DIGITS), unit);
            response.on_hover_text_at_pointer(format!(
                "{}, {}",
                text(pointer.x, across.quantity.unit),
                text(pointer.y, self.unit())
            ));
            return None;
        }
        let step = step_at(pointer.x).min(simulation.end());
        let read = |(_, series, _): &(String, Series, Ink)| {
            let (_, value) = *trace(simulation, series, step..=step, 1).first()?;
            Some(format!(
                "\n{}: {}",
                series.label(),
                Reading::new(series.clone(), value).text(&session.view.hidden)
            ))
        };
        let values: String = self.lines.iter().filter_map(read).collect();
        Some((
            step,
            response.on_hover_text_at_pointer(format!("At {:.3} s{values}", seconds(step))).clicked(),
        ))
    }
}

/// Each line of a chart is thinner than the one before, so that colour is not the only cue, and one that lies
/// on another hides nothing.
fn line_width(index: usize) -> f32 {
    [2.6, 1.8, 1.2][index.min(2)]
}

fn trace(
    run: &Simulation,
    series: &Series,
    steps: std::ops::RangeInclusive<u64>,
    detail: u64,
) -> Vec<(u64, f64)> {
    let column = run.columns().iter().position(|column| column == series);
    column.map_or_else(Vec::new, |column| run.history().trace(column, steps, detail))
}

/// A range that holds zero and all the values, with a little room.
fn padded(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (low, high) =
        values.fold((0.0, 0.0), |(low, high): (f64, f64), value| (low.min(value), high.max(value)));
    let high = if high - low < 1e-9 { low + 1.0 } else { high };
    (low - 0.07 * (high - low), high + 0.12 * (high - low))
}

/// Round numbers, no more than about `most` of them.
fn marks((low, high): (f64, f64), most: f64) -> Vec<GridMark> {
    let step_size = numbers::round_up_to_125((high - low) / most.max(1.0));
    let first = (low / step_size).ceil();
    let values =
        (0..100).map(|index| (first + f64::from(index)) * step_size).take_while(|&value| value <= high);
    values.map(|value| GridMark { value, step_size }).collect()
}

impl Workbench {
    pub(super) fn plots_panel(&mut self, ui: &mut Ui) {
        const SIDE: f32 = 26.0;
        let whole = ui.max_rect();
        let (area, side) = whole.split_left_right_at_x(whole.right() - SIDE);
        let charts = Chart::all(&self.session);
        let columns = charts.len().clamp(1, ((area.width() / 190.0) as usize).max(1));
        let size = vec2(
            area.width() / columns as f32,
            (area.height() + GAP) / charts.len().div_ceil(columns).max(1) as f32,
        );
        let mut cursor = None;
        for (index, chart) in charts.iter().enumerate() {
            let corner = area.min + vec2((index % columns) as f32, (index / columns) as f32) * size;
            let card = Rect::from_min_size(corner, size - vec2(GAP, GAP));
            ui.painter().rect_filled(card, style::ROUNDING, colour(self.theme.card));
            let inside = card.shrink2(vec2(6.0, 3.0));
            if inside.width() < 60.0 || inside.height() < 44.0 {
                continue;
            }
            let mut ui = widgets::region(ui, &chart.lines[0].0, inside);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                from_the_right(ui, |ui| {
                    self.chart_buttons(ui, chart);
                    let step = self.plots.cursor.unwrap_or(self.session.simulation.now());
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        chart.legend(ui, &self.session, step, self.theme)
                    });
                });
            });
            if let Some((step, clicked)) = chart.show(&mut ui, &self.session, &self.plots, self.theme) {
                cursor = Some(step);
                if clicked {
                    self.session.seek(step);
                }
            }
        }
        if std::mem::replace(&mut self.plots.cursor, cursor) != cursor {
            ui.ctx().request_repaint();
        }
        if charts.is_empty() {
            let font = egui::FontId::proportional(14.0);
            ui.painter().text(
                area.center(),
                egui::Align2::CENTER_CENTER,
                "Add a plot with +",
                font,
                colour(self.theme.muted),
            );
        }
        let mut side = widgets::region(ui, "add", side);
        let keep_open =
            egui::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let (button, _) =
            egui::menu::MenuButton::new("+").config(keep_open).ui(&mut side, |ui| self.plot_menu(ui));
        button.accessible_name("Choose plots").on_hover_text("Choose what is plotted");
    }

    fn chart_buttons(&mut self, ui: &mut Ui, chart: &Chart) {
        if !self.presenting && sign_button(ui, "×", &format!("Close the plot of {}", chart.title())).clicked()
        {
            self.session.plots.retain(|entry| chart.lines.iter().all(|(shown, ..)| shown != entry));
        }
    }

    fn plot_menu(&mut self, ui: &mut Ui) {
        ui.set_width(270.0);
        widgets::caption(ui, "Time in view");
        ui.horizontal(|ui| {
            for (label, span) in SPANS {
                if chip(ui, self.plots.span == span, label).clicked() {
                    self.plots.span = span;
                }
            }
        });
        let columns = self.session.simulation.columns();
        self.plots.across.take_if(|key| columns.iter().all(|series| series.key() != *key));
        widgets::caption(ui, "Series");
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for series in columns {
                let key = series.key();
                let entry = self
                    .plots
                    .across
                    .as_ref()
                    .map_or_else(|| key.clone(), |across| format!("{key}{}{across}", Staging::AGAINST));
                ui.horizontal(|ui| {
                    let mut on = self.session.plots.contains(&entry);
                    if ui.checkbox(&mut on, series.label()).changed() {
                        self.session.plots.retain(|plotted| *plotted != entry);
                        self.session.plots.extend(on.then_some(entry));
                    }
                    let is_across = self.plots.across.as_ref() == Some(&key);
                    let across = from_the_right(ui, |ui| {
                        ui.add_space(GAP);
                        chip(ui, is_across, "x").accessible_name(format!("Plot against {}", series.label()))
                    });
                    if across
                        .on_hover_text(
                            "Put this on the x axis of the series that you tick next, in place of time",
                        )
                        .clicked()
                    {
                        self.plots.across = (!is_across).then_some(key);
                    }
                });
            }
        });
    }
}

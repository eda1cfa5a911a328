//! Recorded series on one pair of axes, with their legend.

use std::ops::RangeInclusive;

use egui::{Align, FontId, Label, RichText, Ui, vec2};
use glam::{DVec2, dvec2};

use super::{
    legend,
    line_plot::{Curve, CurveStyle, LinePlot},
};
use crate::{
    app::widgets::bold,
    preset::{Presentation, Preset},
    render::colour,
    schema::{Ink, Reading, Rgb, STEPS_PER_SECOND, Series, numbers, seconds, step_at},
    session::Session,
    simulation::Simulation,
};

/// One series against another is drawn step by step, so it goes back only this far.
const LONGEST_TRACK: u64 = 30 * STEPS_PER_SECOND;

#[derive(Clone)]
pub struct ChartLine {
    /// In the session's plots.
    entry: String,
    pub series: Series,
    /// Time, if absent.
    pub across: Option<Series>,
    pub ink: Ink,
    /// That of the thing that it measures, which then replaces `ink`.
    own_colour: Option<Rgb>,
    /// Absent while the line is hidden, since they would show where it runs.
    pub dots: Option<MeasuredDots>,
}

#[derive(Clone)]
pub struct MeasuredDots {
    pub name: String,
    pub points: Vec<DVec2>,
    pub ink: Ink,
}

#[derive(Clone)]
pub struct Chart {
    /// Never empty.
    lines: Vec<ChartLine>,
}

impl ChartLine {
    fn colour(&self, session: &Session) -> egui::Color32 {
        colour(self.own_colour.unwrap_or(session.view.theme.ink(self.ink)))
    }

    fn units(&self) -> [&'static str; 2] {
        [self.across.as_ref().map_or("s", |across| across.quantity.unit), self.series.quantity.unit]
    }

    /// Against another series, these are the times at which both were measured.
    fn measured(&self, preset: &Preset, ink: Ink) -> Option<MeasuredDots> {
        let measured = preset.measured(&self.series)?;
        let mut points = measured.points.clone();
        if let Some(across) = &self.across {
            let xs = &preset.measured(across)?.points;
            let x_at = |time: f64| Some(xs[xs.binary_search_by(|it| it.x.total_cmp(&time)).ok()?].y);
            points = points.iter().filter_map(|point| Some(dvec2(x_at(point.x)?, point.y))).collect();
        }
        Some(MeasuredDots { name: measured.name.clone(), points, ink })
    }

    /// Each line of a chart is thinner than the one before, so that colour is not the only cue, and one that lies
    /// on another hides nothing. Dots must stand out from their line too.
    fn width(&self, index: usize) -> f32 {
        [if self.dots.is_some() { 2.2 } else { 3.2 }, 1.7, 1.1][index.min(2)]
    }

    pub fn is_hidden(&self, session: &Session) -> bool {
        self.across.iter().chain([&self.series]).any(|series| session.view.hidden.covers(series))
    }

    fn value(&self, session: &Session, step: u64) -> String {
        let value = session.value_at(&self.series, step);
        value.map_or_else(String::new, |value| {
            Reading::new(self.series.clone(), value).text(&session.view.hidden)
        })
    }

    fn points(&self, run: &Simulation, steps: RangeInclusive<u64>, detail: u64) -> Vec<[f64; 2]> {
        let Some(across) = &self.across else {
            return run
                .trace(&self.series, steps, detail)
                .into_iter()
                .map(|(step, y)| [seconds(step), y])
                .collect();
        };
        let [xs, ys] = [across, &self.series].map(|series| run.trace(series, steps.clone(), LONGEST_TRACK));
        xs.into_iter().zip(ys).filter(|(x, y)| x.0 == y.0).map(|(x, y)| [x.1, y.1]).collect()
    }
}

impl Chart {
    /// Series with the same units share a chart.
    pub fn all(session: &Session) -> Vec<Self> {
        let column = |key: &str| session.simulation.columns().iter().find(|it| it.key() == key).cloned();
        let mut charts: Vec<Self> = Vec::new();
        for entry in &session.plots {
            let mut named = Presentation::plotted(entry).map(column);
            let (Some(Some(series)), across) = (named.next(), named.next().flatten()) else { continue };
            let owner = series.owner.as_ref().and_then(|name| session.simulation.state().run.colour(name));
            let (own_colour, like) = owner.and_then(|own| session.view.theme.line_colour(own)).unzip();
            let ink = like.unwrap_or(series.quantity.ink);
            let mut line = ChartLine { entry: entry.clone(), ink, own_colour, series, across, dots: None };
            let shares = |other: &ChartLine| {
                !line.units()[1].is_empty()
                    && other.units() == line.units()
                    && other.across.is_some() == line.across.is_some()
            };
            let Some(chart) = charts.iter_mut().find(|chart| shares(&chart.lines[0])) else {
                charts.push(Self { lines: vec![line] });
                continue;
            };
            line.own_colour.take_if(|own| chart.lines.iter().any(|other| other.own_colour == Some(*own)));
            line.ink = chart.unused_ink(line.ink);
            chart.lines.push(line);
        }
        for chart in &mut charts {
            for index in 0..chart.lines.len() {
                let (ink, line) = (chart.unused_ink(Ink::Orange), &mut chart.lines[index]);
                line.dots = line.measured(session.preset(), ink).filter(|_| !line.is_hidden(session));
            }
        }
        charts
    }

    fn unused_ink(&self, wanted: Ink) -> Ink {
        let is_used =
            |ink| self.lines.iter().any(|line| line.ink == ink) || self.dots().any(|dots| dots.ink == ink);
        [wanted].into_iter().chain(Ink::DISTINCT).find(|&ink| !is_used(ink)).unwrap_or(Ink::Muted)
    }

    pub fn lines(&self) -> &[ChartLine] {
        &self.lines
    }

    fn dots(&self) -> impl Iterator<Item = &MeasuredDots> {
        self.lines.iter().flat_map(|line| &line.dots)
    }

    pub fn holds(&self, entry: &str) -> bool {
        self.lines.iter().any(|line| line.entry == entry)
    }

    /// How wide it would like to be, relative to others.
    pub fn weight(&self) -> f32 {
        1.0 + 0.35 * (self.lines.len() - 1 + self.dots().count()) as f32
    }

    pub fn title(&self) -> String {
        let labels: Vec<String> = self.lines.iter().map(|line| line.series.label()).collect();
        format!(
            "{} against {}",
            labels.join(", "),
            self.lines[0].across.as_ref().map_or("time".to_owned(), Series::label)
        )
    }

    /// Each line's name, with its value at `step`.
    pub fn legend(&self, ui: &mut Ui, session: &Session, step: u64) {
        legend::show(ui, &self.legend_entries(session, Some(step)));
    }

    pub fn least_legend_width(&self, ui: &Ui, session: &Session) -> f32 {
        legend::least_width(ui, &self.legend_entries(session, None))
    }

    fn legend_entries(&self, session: &Session, step: Option<u64>) -> Vec<legend::LegendEntry> {
        let key = |(index, line): (usize, &ChartLine)| legend::LegendEntry {
            name: line.series.label(),
            against: line.across.as_ref().map(Series::label),
            value: step.map_or_else(String::new, |step| line.value(session, step)),
            unit: line.units()[1],
            stroke: (line.width(index), line.colour(session)).into(),
            is_dots: false,
        };
        let measured = self.dots().map(|dots| legend::LegendEntry {
            name: dots.name.clone(),
            against: None,
            value: String::new(),
            unit: "",
            stroke: (0.0, colour(session.view.theme.ink(dots.ink))).into(),
            is_dots: true,
        });
        self.lines.iter().enumerate().map(key).chain(measured).collect()
    }

    pub fn steps_in_view(&self, session: &Session, span: Option<u64>) -> RangeInclusive<u64> {
        let (now, end) = (session.simulation.now(), session.simulation.end());
        let reach = end.max(session.ghost.as_ref().map_or(0, |ghost| ghost.simulation.end()));
        let reach = self
            .dots()
            .filter_map(|dots| dots.points.last())
            .fold(reach, |reach, last| reach.max(step_at(last.x)));
        match span.map(|span| span * STEPS_PER_SECOND) {
            _ if self.lines[0].across.is_some() => now.saturating_sub(LONGEST_TRACK)..=now,
            Some(span) => {
                let from = end.min(now + span / 2).saturating_sub(span);
                // Early in a run the axis is shorter. It grows by doubling, so that it seldom moves.
                from..=from
                    + span.min(reach.div_ceil(STEPS_PER_SECOND).max(2).next_power_of_two() * STEPS_PER_SECOND)
            }
            None => 0..=reach.max(STEPS_PER_SECOND),
        }
    }

    /// `span` is in seconds, or absent for the whole run. Returns the step under the pointer, and whether it was
    /// clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        session: &Session,
        span: Option<u64>,
        cursor: Option<u64>,
    ) -> Option<(u64, bool)> {
        let (simulation, theme, first) = (&session.simulation, session.view.theme, &self.lines[0]);
        let (steps, detail) = (self.steps_in_view(session, span), ui.available_width().max(1.0) as u64);
        let mut curves = Vec::new();
        for (index, line) in self.lines.iter().enumerate().filter(|(_, line)| !line.is_hidden(session)) {
            let ink = line.colour(session);
            // Meters measure the machine and not the run, so there is nothing to compare.
            for ghost in
                session.ghost.iter().filter(|_| !crate::lab::meters::ALL.contains(&line.series.quantity))
            {
                let points = line.points(&ghost.simulation, steps.clone(), detail);
                curves.push(Curve {
                    style: CurveStyle::Dashed,
                    width: 1.5,
                    ..Curve::new(points, ink.gamma_multiply(0.8))
                });
            }
            curves.push(Curve {
                width: line.width(index),
                ..Curve::new(line.points(simulation, steps.clone(), detail), ink)
            });
        }
        let (from, to) = (seconds(*steps.start()), seconds(*steps.end()));
        // A snapshot's measurements may be from before its start.
        let earliest = if from > 0.0 { from } else { span.map_or(f64::MIN, |span| -(span as f64)) };
        let times = self.dots().flat_map(|dots| &dots.points).map(|point| point.x);
        let from = times.filter(|&time| time >= earliest).fold(from, f64::min);
        // The extra room is for the last label.
        let x_range = first.across.is_none().then_some((from, to + 0.05 * (to - from)));
        for dots in self.dots() {
            let is_in_view = |point: &&DVec2| x_range.is_none_or(|(from, to)| (from..=to).contains(&point.x));
            let points = dots.points.iter().filter(is_in_view).map(DVec2::to_array).collect();
            curves.push(Curve { style: CurveStyle::Dots, ..Curve::new(points, colour(theme.ink(dots.ink))) });
        }
        let is_blank = curves.iter().all(|curve| curve.points.iter().all(|[_, y]| y.is_nan()));
        let markers = [
            (simulation.now() < simulation.end()).then_some((simulation.now(), theme.text)),
            cursor.map(|step| (step, theme.muted)),
        ];
        let markers = markers
            .into_iter()
            .flatten()
            .filter(|_| first.across.is_none())
            .map(|(step, rgb)| (seconds(step), colour(rgb)));
        let (response, transform) = LinePlot {
            name: self.title(),
            units: first.units(),
            x_range,
            curves,
            markers: markers.collect(),
        }
        .show(ui, theme);
        if is_blank {
            let (text, size) = if first.is_hidden(session) {
                ("?", 28.0)
            } else if crate::lab::meters::ALL.contains(&first.series.quantity) {
                ("Measured while the window plays", 12.0)
            } else {
                ("No value so far", 12.0)
            };
            let (font, ink) = (FontId::proportional(size), colour(theme.muted));
            let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, ink, response.rect.width());
            job.halign = Align::Center;
            let galley = ui.painter().layout_job(job);
            ui.painter().galley(response.rect.center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
        }

        let pointer = transform.value_from_position(response.hover_pos()?);
        let pointer = [pointer.x, pointer.y];
        if first.across.is_some() {
            let [x, y] = [0, 1].map(|axis| {
                numbers::with_unit(&numbers::show(pointer[axis], numbers::DIGITS), first.units()[axis])
            });
            response.on_hover_text_at_pointer(format!("{x}, {y}"));
            return None;
        }
        let step = step_at(pointer[0]).min(simulation.end());
        let values: String = self
            .lines
            .iter()
            .map(|line| format!("\n{}: {}", line.series.label(), line.value(session, step)))
            .collect();
        Some((
            step,
            response.on_hover_text_at_pointer(format!("At {:.3} s{values}", seconds(step))).clicked(),
        ))
    }

    /// The whole run with its title and legend, to stand alone in a picture.
    pub fn show_with_title(&self, ui: &mut Ui, session: &Session) {
        ui.add(Label::new(bold(self.title()).size(16.0)).wrap());
        self.legend(ui, session, session.simulation.now());
        if let Some(ghost) = &session.ghost {
            ui.label(RichText::new(format!("Dashed: the {}", ghost.label)).small().weak());
        }
        self.show(ui, session, None, None);
    }
}

//! A report's pictures and plots.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, dvec2};

use crate::{
    app::plots::{chart::Chart, picture::charts_picture},
    export::{
        capture::ViewportCapture,
        html::{self, element, text},
    },
    lab::meters,
    render::{Offscreen, Viewport},
    schema::Series,
    session::Session,
};

/// Pixels to a point: about 300 to an inch of paper.
const SCALE: f32 = 2.25;
/// In points.
pub const SCENE_SIZE: DVec2 = dvec2(600.0, 384.0);

/// `viewport` must be new, or belong to `gl`. With no `gl`, the CPU draws.
pub fn scene_capture(gl: Option<Arc<glow::Context>>, viewport: Viewport) -> Result<ViewportCapture> {
    ViewportCapture::with_scale(gl, viewport, (SCENE_SIZE * f64::from(SCALE)).as_uvec2().to_array(), SCALE)
}

/// Meters are left out, since only a window that plays can measure them.
pub fn charts(session: &Session) -> Vec<Chart> {
    let mut charts = Chart::all(session);
    charts.retain(|chart| chart.lines().iter().any(|line| !meters::ALL.contains(&line.series.quantity)));
    charts
}

/// Draws on the CPU, which any thread can.
pub struct PlotFigures(Offscreen);

impl PlotFigures {
    pub fn new() -> Result<Self> {
        Ok(Self(Offscreen::new(None, [1035, 630], SCALE)?))
    }

    pub fn plot(&mut self, chart: Chart, session: &Session) -> Result<String> {
        let title = chart.title();
        let picture = charts_picture(&mut self.0, &[chart], session, session.view.theme);
        Ok(element("figure", "", &html::image(&picture, &title)?))
    }
}

/// Squared paper to sketch a chart on. It has no scales: even the time at which the run stops may be an answer.
pub fn empty_axes(chart: &Chart) -> String {
    const SQUARES: [usize; 2] = [16, 7];
    let first = &chart.lines()[0];
    let across = first.across.as_ref().map_or_else(|| "Time (s)".to_owned(), labelled);
    let up: Vec<String> = chart.lines().iter().map(|line| labelled(&line.series)).collect();
    let [width, height] = SQUARES;
    let grid: String = (0..=width)
        .map(|x| format!("M{x} 0V{height}"))
        .chain((0..=height).map(|y| format!("M0 {y}H{width}")))
        .collect();
    let paper = format!(
        "<svg viewBox=\"0 0 {width} {height}\"><path d=\"{grid}\"/><path class=\"axis\" d=\"M0 0V{height}\"/></svg>"
    );
    element("figure", "sketch", &(text("figcaption", "", &up.join(", ")) + &paper + &text("p", "", &across)))
}

/// With its unit in brackets.
pub fn labelled(series: &Series) -> String {
    match series.quantity.unit {
        "" => series.label(),
        unit => format!("{} ({unit})", series.label()),
    }
}

//! Charts as a picture of their own.

use egui::{ColorImage, Rect, Ui};

use super::chart::Chart;
use crate::{
    app::{style, widgets},
    draw::Theme,
    render::{Offscreen, colour},
    session::Session,
};

/// One under another, each over the whole run.
pub fn charts_picture(
    offscreen: &mut Offscreen,
    charts: &[Chart],
    session: &Session,
    theme: &Theme,
) -> ColorImage {
    style::install(&offscreen.context);
    let draw = |ui: &mut Ui| {
        style::set_theme(ui, theme);
        let whole = ui.max_rect();
        ui.painter().rect_filled(whole, 0.0, colour(theme.card));
        let size = whole.size() / egui::vec2(1.0, charts.len() as f32);
        for (index, chart) in charts.iter().enumerate() {
            let band = Rect::from_min_size(whole.min + egui::vec2(0.0, size.y * index as f32), size);
            chart.show_with_title(&mut widgets::clipped_ui(ui, &chart.title(), band.shrink(14.0)), session);
        }
    };
    // Axes take their width from the labels of the pass before.
    (0..2).for_each(|_| offscreen.lay_out(draw));
    offscreen.capture(draw)
}

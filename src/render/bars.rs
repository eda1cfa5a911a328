//! Parts of a whole as bars, with their sum.

use egui::{Align2, FontId, Painter, Rect, pos2, vec2};

use super::{BOLD, colour};
use crate::{
    draw::{BARS_ROW, BARS_WIDTH, View},
    schema::{Reading, numbers},
};

const WIDTH: f32 = BARS_WIDTH as f32;
const ROW: f32 = BARS_ROW as f32;
const MARGIN: f32 = 8.0;

/// In the top right corner. A part below zero is drawn hollow.
pub fn paint(painter: &Painter, viewport: Rect, view: &View, parts: &[Reading]) {
    let Some(first) = parts.first() else { return };
    let theme = view.theme;
    let corner = viewport.right_top() + vec2(-WIDTH - 2.0 * MARGIN, view.headroom as f32 + 2.0 * MARGIN);
    let card = Rect::from_min_size(corner, vec2(WIDTH, ROW * (parts.len() + 1) as f32));
    painter.rect_filled(card.expand(MARGIN), 8.0, colour(theme.panel).gamma_multiply(0.85));

    let any_hidden = parts.iter().any(|part| view.hidden.covers(&part.series));
    let total: f64 = parts.iter().map(|part| part.value).sum();
    // Each bar is a share of the whole, which would give a hidden part away.
    let shown = parts.iter().filter(|part| !view.hidden.covers(&part.series));
    let scale = shown.map(|part| part.value.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
    let length = |value: f64| WIDTH * (value.abs() / scale).min(1.0) as f32;
    // All to the same decimal place, so that they add up on paper.
    let decimals = (numbers::DIGITS as f64 - libm::log10(scale).floor()).clamp(0.0, 6.0) as usize;
    let row = |index: usize, label: &str, value: Option<f64>, font: FontId| {
        let top = card.top() + ROW * index as f32;
        let number = value.map_or("?".to_owned(), |value| numbers::fixed(value, decimals));
        painter.text(pos2(card.left(), top), Align2::LEFT_TOP, label, font.clone(), colour(theme.text));
        painter.text(
            pos2(card.right(), top),
            Align2::RIGHT_TOP,
            numbers::with_unit(&number, first.series.quantity.unit),
            font,
            colour(theme.text),
        );
        let track = Rect::from_min_size(pos2(card.left(), top + 15.0), vec2(WIDTH, 6.0));
        painter.rect_filled(track, 2.0, colour(theme.control));
        track
    };
    let mut stacked =
        row(parts.len(), "Total", (!any_hidden).then_some(total), FontId::new(12.0, BOLD.clone()));
    for (index, part) in parts.iter().enumerate() {
        let value = (!view.hidden.covers(&part.series)).then_some(part.value);
        let track = row(index, &part.series.label(), value, FontId::proportional(12.0));
        let (ink, length) = (colour(theme.ink(part.series.quantity.ink)), value.map_or(0.0, length));
        let bar = track.with_max_x(track.left() + length);
        if length < 0.5 {
            continue;
        } else if part.value < 0.0 {
            painter.rect_stroke(bar, 2.0, (1.0, ink), egui::StrokeKind::Inside);
        } else {
            painter.rect_filled(bar, 2.0, ink);
            painter.rect_filled(stacked.with_max_x(stacked.left() + length), 0.0, ink);
            stacked.min.x += length;
        }
    }
}

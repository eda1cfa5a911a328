//! What is written over the viewport: read-outs, a hint and a caption.

use egui::{Align2, FontId, Painter, Rect, Vec2, pos2, vec2};

use super::{BOLD, colour};
use crate::{draw::View, schema::Reading};

/// How far down a row of read-outs reaches, in points.
pub const READOUTS_HEIGHT: f32 = 42.0;

/// A read-out's value and unit.
pub fn readout_text(reading: &Reading, view: &View) -> String {
    if reading.value.is_nan() { "–".to_owned() } else { reading.text(&view.hidden) }
}

/// A row of tiles in the top left corner, and a hint in what room is left.
/// Tiles have a minimum width, so that changing digits do not move them.
pub fn paint_readouts(painter: &Painter, viewport: Rect, view: &View, readouts: &[Reading], hint: &str) {
    const PADDING: Vec2 = vec2(8.0, 4.0);
    const GAP: f32 = 6.0;
    const MIN_WIDTH: f32 = 54.0;
    let (theme, painter) = (view.theme, painter.with_clip_rect(viewport));
    let mut corner = viewport.min + Vec2::splat(GAP);
    for reading in readouts {
        let label =
            painter.layout_no_wrap(reading.series.label(), FontId::proportional(11.0), colour(theme.muted));
        let text = readout_text(reading, view);
        let ink = colour(theme.ink(reading.series.quantity.ink));
        let value = painter.layout_no_wrap(text, FontId::new(13.0, BOLD.clone()), ink);
        let min_width = MIN_WIDTH + 7.0 * reading.series.quantity.unit.chars().count() as f32;
        let size = vec2(label.size().x.max(value.size().x).max(min_width), label.size().y + value.size().y)
            + 2.0 * PADDING;
        if corner.x + size.x > viewport.right() {
            corner = pos2(viewport.left() + GAP, corner.y + size.y + GAP);
        }
        painter.rect_filled(Rect::from_min_size(corner, size), 6.0, colour(theme.panel).gamma_multiply(0.88));
        painter.galley(corner + PADDING + vec2(0.0, label.size().y), value, ink);
        painter.galley(corner + PADDING, label, ink);
        corner.x += size.x + GAP;
    }
    let room = viewport.right() - corner.x - GAP - 2.0 * PADDING.x;
    let hint =
        painter.layout(hint.to_owned(), FontId::proportional(12.0), colour(theme.muted), room.max(1.0));
    if !hint.text().is_empty() && hint.rows.len() <= 2 {
        let place = Align2::RIGHT_TOP
            .anchor_size(pos2(viewport.right() - GAP - PADDING.x, corner.y + PADDING.y), hint.size());
        painter.rect_filled(place.expand2(PADDING), 6.0, colour(theme.panel).gamma_multiply(0.88));
        painter.galley(place.min, hint, colour(theme.muted));
    }
}

/// A note that stays, in the bottom left corner.
pub fn paint_caption(painter: &Painter, viewport: Rect, view: &View, text: String) {
    let ink = colour(view.theme.text);
    let galley = painter.layout(text, FontId::proportional(12.0), ink, 0.65 * viewport.width());
    let place = Align2::LEFT_BOTTOM.anchor_size(viewport.left_bottom() + vec2(14.0, -10.0), galley.size());
    painter.rect_filled(place.expand2(vec2(8.0, 4.0)), 6.0, colour(view.theme.panel).gamma_multiply(0.88));
    painter.galley(place.min, galley, ink);
}

//! One card of the gallery: a picture, a title and a few words.

use egui::{
    Color32, CornerRadius, FontId, Image, Response, Sense, StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo,
    accesskit::Role, text::LayoutJob, vec2,
};

use super::{
    catalogue::{CardKind, GalleryEntry},
    thumbnails,
};
use crate::{
    app::style::GAP,
    draw::Theme,
    render::{BOLD, colour},
    schema::Ink,
};

pub const SPACING: f32 = 1.5 * GAP;
const ROUNDING: u8 = 8;
/// The title and the blurb share this many rows, under a row that says what kind of card it is.
const ROWS: usize = 3;
const ROW_HEIGHT: f32 = 16.0;

/// How many cards stand in a row of this width, and how large each is.
pub fn grid(width: f32) -> (usize, Vec2) {
    const USUAL_WIDTH: f32 = 200.0;
    let columns = ((width + SPACING) / (USUAL_WIDTH + SPACING)).floor().max(2.0);
    let width = ((width + SPACING) / columns - SPACING).floor().max(1.0);
    (columns as usize, vec2(width, picture_height(width) + (ROWS + 1) as f32 * ROW_HEIGHT + 2.0 * GAP))
}

fn picture_height(width: f32) -> f32 {
    (width * thumbnails::SIZE[1] as f32 / thumbnails::SIZE[0] as f32).round()
}

pub fn show(
    ui: &mut Ui,
    entry: &GalleryEntry,
    picture: Option<&TextureHandle>,
    size: Vec2,
    theme: &Theme,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {}", entry.title)));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, is_highlighted) = (ui.painter(), response.hovered() || response.has_focus());
    painter.rect_filled(rect, ROUNDING, colour(if is_highlighted { theme.control } else { theme.card }));
    let (top, bottom) = rect.split_top_bottom_at_y(rect.top() + picture_height(size.x));
    let corners = CornerRadius { nw: ROUNDING, ne: ROUNDING, ..CornerRadius::ZERO };
    match picture {
        Some(picture) => Image::new(picture).corner_radius(corners).paint_at(ui, top),
        None => _ = painter.rect_filled(top, corners, colour(theme.sky)),
    }
    let edge =
        if response.has_focus() { (2.5, colour(theme.ink(Ink::Blue))) } else { (1.0, colour(theme.border)) };
    painter.rect_stroke(rect, ROUNDING, edge, StrokeKind::Inside);

    let mut room = bottom.shrink(GAP);
    let mut write = |text: &str, font: FontId, ink: Color32, max_rows: usize| {
        let mut job = LayoutJob::simple(text.to_owned(), font, ink, room.width());
        job.wrap.max_rows = max_rows;
        let galley = painter.layout_job(job);
        painter.galley(room.min, galley.clone(), ink);
        room.min.y += galley.size().y + 2.0;
        galley
    };
    let (kind, ink) = match entry.kind {
        CardKind::Lab => ("Lab".to_owned(), theme.ink(Ink::Green)),
        CardKind::Lesson { slides } => (format!("Lesson of {slides} slides"), theme.ink(Ink::Orange)),
        CardKind::Preset => (entry.lab.info().title.to_owned(), theme.ink(Ink::Blue)),
    };
    write(&kind, FontId::proportional(11.5), colour(ink), 1);
    let title = write(&entry.title, FontId::new(14.0, BOLD.clone()), colour(theme.text), ROWS - 1);
    let blurb = write(&entry.blurb, FontId::proportional(12.5), colour(theme.muted), ROWS - title.rows.len());
    if blurb.elided { response.on_hover_text(&entry.blurb) } else { response }
}

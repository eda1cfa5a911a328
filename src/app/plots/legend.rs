//! The names and values of a chart's lines, in as few rows as show them whole.

use egui::{Align, Align2, FontId, Label, Layout, Rect, RichText, Sense, Stroke, Ui, UiBuilder, vec2};

use crate::{app::style::GAP, schema::numbers};

const TEXT: f32 = 12.5;
const ROW: f32 = 18.0;
const SWATCH: f32 = 12.0;
const SPACE: f32 = GAP / 2.0;
/// More would leave no room for the chart, so then names are cut short.
const MOST_ROWS: usize = 3;

pub struct LegendEntry {
    pub name: String,
    /// What it is plotted against, if not time. It is left out if there is no room.
    pub against: Option<String>,
    pub value: String,
    pub unit: &'static str,
    pub stroke: Stroke,
    /// It stands for measured points, and has no value.
    pub is_dots: bool,
}

/// The width in which each entry is whole, on a row of its own.
pub fn least_width(ui: &Ui, entries: &[LegendEntry]) -> f32 {
    entries.iter().map(|entry| measure(ui, &entry.name) + beside_the_name(ui, entry)).fold(0.0, f32::max)
}

pub fn show(ui: &mut Ui, entries: &[LegendEntry]) {
    let width = ui.available_width();
    let wanted = |entry: &LegendEntry| measure(ui, &entry.name) + beside_the_name(ui, entry);
    let sum = |row: &[LegendEntry]| row.iter().map(wanted).sum::<f32>();
    let fewest = entries.len().div_ceil(MOST_ROWS);
    let fits = |&count: &usize| entries.chunks(count).all(|row| sum(row) <= width);
    let rows = entries.chunks((fewest..=entries.len()).rev().find(fits).unwrap_or(fewest));
    let shared = |row: &[LegendEntry]| row.iter().map(|entry| wanted(entry) * width / sum(row)).collect();
    let widths: Vec<Vec<f32>> = rows.clone().map(shared).collect();

    let (whole, _) = ui.allocate_exact_size(vec2(width, ROW * widths.len() as f32), Sense::hover());
    for (index, (row, widths)) in rows.zip(widths).enumerate() {
        let mut corner = whole.min + vec2(0.0, ROW * index as f32);
        for (entry, width) in row.iter().zip(widths) {
            cell(ui, entry, Rect::from_min_size(corner, vec2(width, ROW)));
            corner.x += width;
        }
    }
}

fn measure(ui: &Ui, text: &str) -> f32 {
    let font = FontId::proportional(TEXT);
    ui.painter().layout_no_wrap(text.to_owned(), font, egui::Color32::PLACEHOLDER).size().x.ceil() + 1.0
}

/// With room for a sign and four digits, so that nothing moves as the value changes.
fn beside_the_name(ui: &Ui, entry: &LegendEntry) -> f32 {
    let value = if entry.is_dots { 0.0 } else { measure(ui, &numbers::with_unit("−0.000", entry.unit)) };
    SWATCH + 2.0 * SPACE + value
}

fn cell(ui: &mut Ui, entry: &LegendEntry, rect: Rect) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = SPACE;
    let (swatch, _) = ui.allocate_exact_size(vec2(SWATCH, ROW), Sense::hover());
    if entry.is_dots {
        ui.painter().circle_filled(swatch.center(), 3.0, entry.stroke.color);
    } else {
        ui.painter().hline(swatch.x_range(), swatch.center().y, entry.stroke);
    }
    let room = (rect.width() - beside_the_name(ui, entry)).max(30.0);
    if let Some(against) = entry.against.as_ref().map(|across| format!("against {across}"))
        && measure(ui, &entry.name) + measure(ui, &against) <= room
    {
        let (font, ink) = (FontId::proportional(TEXT), ui.visuals().weak_text_color());
        ui.painter().text(rect.right_center() - vec2(SPACE, 0.0), Align2::RIGHT_CENTER, against, font, ink);
    }
    ui.scope(|ui| {
        ui.set_max_width(room);
        ui.add(Label::new(RichText::new(&entry.name).size(TEXT)).truncate());
    });
    ui.add(Label::new(RichText::new(&entry.value).size(TEXT).color(entry.stroke.color)).extend());
}

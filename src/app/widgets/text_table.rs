//! A ruled table that fits a narrow panel. Its cells wrap, and it scrolls sideways once they can give no more.

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use crate::app::style::GAP;

/// Wrapping makes no column narrower.
const NARROWEST: f32 = 56.0;

/// The first row is the heading. `width` is that of a cell on one line, and `show` is given its row's place too.
pub fn text_table<T>(
    ui: &mut Ui,
    rows: &[Vec<T>],
    width: impl Fn(&T, &Ui) -> f32,
    mut show: impl FnMut(&mut Ui, usize, &T),
) {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell, ui)).fold(0.0, f32::max)
    };
    let wanted: Vec<f32> = (0..count).map(|column| widest(column).ceil() + 1.0).collect();
    let gaps = 1.5 * GAP * count.saturating_sub(1) as f32;
    let widths = shared_out(&wanted, ui.available_width() - gaps);
    let whole = widths.iter().sum::<f32>() + gaps;
    ScrollArea::horizontal().id_salt(ui.next_auto_id()).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(1.5 * GAP, 0.75 * GAP);
        for (index, row) in rows.iter().enumerate() {
            let cells = ui.horizontal_top(|ui| {
                for (cell, &width) in row.iter().zip(&widths) {
                    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                        ui.set_width(width);
                        show(ui, index, cell);
                    });
                }
            });
            let (rect, mut rule) = (cells.response.rect, ui.visuals().widgets.noninteractive.bg_stroke);
            if index == 0 {
                rule.color = ui.visuals().weak_text_color();
            }
            ui.painter().hline(rect.left()..=rect.left() + whole, rect.bottom() + 0.375 * GAP, rule);
        }
        ui.add_space(GAP / 4.0);
    });
}

/// Narrow columns keep their width, and the wide ones share what is left.
fn shared_out(wanted: &[f32], mut room: f32) -> Vec<f32> {
    let (mut widths, mut order) = (wanted.to_vec(), Vec::from_iter(0..wanted.len()));
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    for (done, column) in order.into_iter().enumerate() {
        widths[column] = wanted[column].min((room / (wanted.len() - done) as f32).floor().max(NARROWEST));
        room -= widths[column];
    }
    widths
}

//! A sweep's results as two columns, each as wide as its longest number.

use egui::{Align2, Color32, FontId, ScrollArea, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use crate::app::style::GAP;

const ROW: f32 = 18.0;
const FONT: FontId = FontId::proportional(12.5);

pub struct SweepTable {
    rows: Vec<[String; 2]>,
    /// Where each column ends, from the table's left edge.
    edges: [f32; 2],
}

impl SweepTable {
    pub fn new(ui: &Ui, rows: impl Iterator<Item = [String; 2]>) -> Self {
        let rows: Vec<_> = rows.collect();
        let [first, second] = [0, 1].map(|column| {
            let longest = rows.iter().map(|row| &row[column]).max_by_key(|cell| cell.chars().count());
            let text = longest.cloned().unwrap_or_default();
            ui.painter().layout_no_wrap(text, FONT, Color32::PLACEHOLDER).size().x + 3.0 * GAP
        });
        Self { rows, edges: [first, first + second] }
    }

    /// With room for a scroll bar.
    pub fn width(&self) -> f32 {
        self.edges[1] + 2.0 * GAP
    }

    pub fn ui(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.rows.len(), |ui, shown| {
            for cells in &self.rows[shown] {
                let (rect, response) = ui.allocate_exact_size(vec2(self.edges[1], ROW), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, cells.join(" gives ")));
                for (edge, cell) in self.edges.into_iter().zip(cells) {
                    let end = rect.left_center() + vec2(edge, 0.0);
                    ui.painter().text(end, Align2::RIGHT_CENTER, cell, FONT, ui.visuals().text_color());
                }
            }
        });
    }
}

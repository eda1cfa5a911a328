//! A lab's tables, as cards that fold like formulas.

use egui::{Align2, FontId, Label, RichText, ScrollArea, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::heading::{folding_title, subject_and_time};
use crate::{
    app::{panel_context::PanelContext, style, widgets::paint_truncated},
    formula::{Line, Table, TableSpec},
    render::colour,
};

const ROW: f32 = 18.0;
const TEXT: f32 = 12.5;
/// A longer table is a log: it scrolls, and follows its end.
const MOST_ROWS: usize = 16;

pub fn table_ui(ui: &mut Ui, cx: &mut PanelContext, spec: &TableSpec, table: Option<Table>) {
    let about = table
        .as_ref()
        .map_or_else(String::new, |table| subject_and_time(cx, &table.subjects, table.step, table.time));
    let muted = colour(cx.theme.muted);
    if !cx.session.is_unfolded(spec.key) {
        return folding_title(ui, cx, spec.key, spec.title, spec.meaning, ("", muted));
    }
    style::card(cx.theme).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        folding_title(ui, cx, spec.key, spec.title, spec.meaning, ("", muted));
        let table = table.filter(|table| !table.lines.is_empty());
        let preface =
            if table.is_some() { format!("{about}. {}", spec.meaning) } else { spec.meaning.to_owned() };
        ui.add(Label::new(RichText::new(preface).size(TEXT).weak()).wrap());
        let Some(table) = table else { return };
        ui.add_space(4.0);
        let height = ROW * (MOST_ROWS as f32 + 0.5);
        ScrollArea::vertical()
            .id_salt(spec.key)
            .max_height(height)
            .min_scrolled_height(height)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                let first_wide =
                    table.lines.iter().position(|line| line.values.len() > 1 || line.step.is_some());
                for (index, line) in table.lines.iter().enumerate() {
                    if first_wide == Some(index) {
                        row(ui, "", spec.columns, "", muted, Sense::hover());
                    }
                    table_line(ui, cx, line, &table);
                }
            });
    });
    ui.add_space(4.0);
}

fn table_line(ui: &mut Ui, cx: &mut PanelContext, line: &Line, table: &Table) {
    let cells = table.cells(line, &cx.session.view.hidden);
    let sense = if line.step.is_some() { Sense::click() } else { Sense::hover() };
    let (unit, ink) = (cx.session.info().unit(&line.quantity), colour(cx.theme.ink(line.quantity.ink)));
    let clicked = row(ui, &line.label, &cells, unit, ink, sense).clicked();
    if let Some(step) = line.step.filter(|_| clicked) {
        cx.session.seek(step);
    }
}

/// A label, then cells that are aligned from the right, then their unit.
fn row(
    ui: &mut Ui,
    label: &str,
    cells: &[impl AsRef<str>],
    unit: &str,
    ink: egui::Color32,
    sense: Sense,
) -> egui::Response {
    const UNIT_WIDTH: f32 = 40.0;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), sense);
    let texts: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{label}: {} {unit}", texts.join(", ")))
    });
    let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
    if sense.senses_click() && (response.hovered() || response.has_focus()) {
        painter.rect_filled(rect, 3.0, visuals.widgets.inactive.bg_fill);
    }
    let mut edge = rect.right_center() - vec2(UNIT_WIDTH, 0.0);
    painter.text(
        edge + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        unit,
        FontId::proportional(11.0),
        visuals.weak_text_color(),
    );
    let (column, mut taken) = (0.3 * rect.width(), edge.x);
    for text in texts.iter().rev() {
        let size = if text.len() > 14 { TEXT - 1.5 } else { TEXT };
        taken = painter.text(edge, Align2::RIGHT_CENTER, text, FontId::proportional(size), ink).left();
        edge.x = (edge.x - column).min(taken - 6.0);
    }
    paint_truncated(ui, rect.with_max_x(taken - 4.0), label, FontId::proportional(TEXT));
    response
}

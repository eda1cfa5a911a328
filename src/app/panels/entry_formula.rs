//! A field of the selected part that takes a number or a formula.

use egui::{RichText, Ui};

use crate::{
    app::{panel_context::PanelContext, widgets::formula_editor::FormulaEditor},
    formula::Scope,
    lab::Entry,
    schema::{Data, Record},
};

pub fn formula_field_ui(
    ui: &mut Ui,
    cx: &mut PanelContext,
    entry: Entry,
    record: &dyn Record,
    index: usize,
    scope: &Scope,
) {
    let (field, value) = (&record.fields()[index], record.slot(index).get());
    let current = match &value {
        Some(Data::Number(number)) => number.to_string(),
        Some(Data::Text(text)) => text.clone(),
        _ => String::new(),
    };
    let (name, result) = (field.quantity.label, &field.quantity.into());
    ui.label(RichText::new(format!("{name} ({})", field.quantity.unit)).size(13.0));
    let editor = FormulaEditor {
        name,
        current: &current,
        hint: "A number or a formula",
        scope,
        result,
        offers_slider: true,
    };
    let commit = |text: &str| {
        // Storing `2*3` or `.5` as a number would respell it while it is being typed.
        let data = match text.trim().parse::<f64>() {
            Ok(number) if number.to_string() == text.trim() || value == Some(Data::Number(number)) => {
                field.parse(&number.to_string()).map(|_| Data::Number(number))?
            }
            _ if text.trim().is_empty() => return Err("a number or a formula is needed".to_owned()),
            _ => Data::Text(text.to_owned()),
        };
        cx.session.edit_entry(entry, |list| list.item_mut(entry.index).slot_mut(index).set(data))
    };
    let response = ui.push_id((entry.list, entry.index), |ui| editor.show(ui, commit)).inner;
    if matches!(value, Some(Data::Text(_))) {
        editor.preview(ui, cx.typesetter, cx.theme);
    }
    if response.entered {
        ui.memory_mut(|memory| memory.surrender_focus(response.id));
    }
    if let Some(name) = response.new_slider {
        let outcome = cx.session.add_slider(&name);
        cx.report(outcome);
        ui.memory_mut(|memory| memory.request_focus(response.id));
    }
}

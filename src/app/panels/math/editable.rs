//! The field in which a lab's formula is typed anew.

use egui::Ui;

use crate::{
    app::{
        panel_context::PanelContext,
        widgets::{chip, formula_editor::FormulaEditor},
    },
    formula::Scope,
    lab::EditableFormula,
};

pub fn editable_ui(ui: &mut Ui, cx: &mut PanelContext, formula: &EditableFormula) {
    let setup = &cx.session.preset().setup;
    let typed = setup.formula(formula);
    let constants = setup.fields().into_iter().map(|field| field.quantity);
    let editor = FormulaEditor {
        name: &format!("Formula for {}", formula.result.label),
        current: typed.as_deref().unwrap_or(formula.usual),
        hint: "",
        scope: &Scope::new(formula.own.iter().copied().chain(constants).map(Into::into)),
        result: &formula.result.into(),
        offers_slider: true,
    };
    let response = editor.show(ui, |text| cx.session.set_formula(formula, text));
    let mut outcome = response.new_slider.map(|name| cx.session.add_slider(&name));
    if outcome.is_some() {
        ui.memory_mut(|memory| memory.request_focus(response.id));
    }
    if typed.is_some()
        && !cx.presenting
        && chip(ui, false, "↺ The lab's own formula")
            .accessible_name(format!("Reset {}", editor.name))
            .clicked()
    {
        outcome = Some(cx.session.set_formula(formula, formula.usual));
    }
    cx.report(outcome.unwrap_or(Ok(())));
    ui.add_space(4.0);
}

//! Pointing at a formula's symbol to see its value, and dragging it to change the constant.

use egui::{CursorIcon, Rect, Sense, Ui, WidgetInfo, accesskit::Role};

use crate::{
    app::{panel_context::PanelContext, widgets::parameter_control::snap},
    formula::{Evaluation, Term},
    schema::{Ink, Quantity, numbers},
    session::Session,
    simulation::Parameter,
};

/// A named value in a card's formula.
pub struct CardTerm {
    pub term: Term,
    pub label: String,
    pub symbol: &'static str,
    pub ink: Ink,
    /// With its unit. Absent if the formula has not run.
    pub value: Option<String>,
    /// The constant that dragging it changes.
    pub parameter: Option<Parameter>,
}

#[derive(Default)]
pub struct TermDrag {
    /// The constant that is being dragged in a formula, and its value before rounding.
    dragged: Option<(Parameter, f64)>,
}

impl TermDrag {
    /// Senses the pointer on one painted symbol. `index` tells it from the others in its formula.
    pub fn term_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        (index, place): (usize, Rect),
        CardTerm { label, value, parameter, .. }: &CardTerm,
        formula_label: &str,
    ) {
        let free = |parameter: &Parameter| {
            cx.session.may_change(parameter.field.key()) && !cx.session.view.hidden.covers(&parameter.series)
        };
        let draggable = parameter.clone().filter(free);
        let response = ui.interact(
            place,
            ui.scope_id().with(index),
            if draggable.is_some() { Sense::DRAG } else { Sense::hover() },
        );
        response
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{label} in {formula_label}")));
        if !response.contains_pointer() {
            return;
        }
        if let Some(parameter) = parameter.as_ref().filter(|_| self.dragged.is_none()) {
            (cx.highlight.hovered, cx.highlight.from_formula) = (Some(parameter.series.key()), true);
        }
        let mut tip = value.as_ref().map_or_else(|| label.clone(), |value| format!("{label}: {value}"));
        if let Some(parameter) = draggable {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            tip += &format!("\nDrag sideways to change {}.", parameter.field.quantity.label.to_lowercase());
            if response.is_pointer_button_down_on() && self.dragged.is_none() {
                self.dragged = cx
                    .session
                    .parameter_value(&parameter, &cx.session.constants())
                    .map(|value| (parameter, value));
            }
        }
        response.on_hover_text(tip);
    }

    /// The drag is kept here and not on the symbol, which moves as the numbers around it change.
    pub fn update(&mut self, ui: &Ui, cx: &mut PanelContext) {
        /// Points of drag from one end of the slider's range to the other.
        const TRAVEL: f64 = 400.0;
        let (down, moved) =
            ui.input(|input| (input.pointer.primary_down(), f64::from(input.pointer.delta().x)));
        self.dragged.take_if(|_| !down);
        let Some((parameter, value)) = &mut self.dragged else { return };
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        (cx.highlight.hovered, cx.highlight.from_formula) = (Some(parameter.series.key()), true);
        if moved != 0.0 {
            let (field, (low, high)) = (parameter.field, parameter.field.usual);
            let next = if field.logarithmic {
                *value * libm::pow(high / low, moved / TRAVEL)
            } else {
                *value + (high - low) * moved / TRAVEL
            };
            *value = next.clamp(field.min, field.max);
            let outcome = cx.session.set_parameter(parameter, snap(&field, *value));
            cx.report(outcome);
        }
    }
}

/// A recorded value in plain text, with its unit.
pub fn term_text(cx: &PanelContext, evaluation: &Evaluation, term: Term) -> String {
    let quantity = evaluation.quantity(term);
    let is_hidden = evaluation.is_hidden(term, &cx.session.view.hidden);
    let text = if is_hidden { "?".to_owned() } else { evaluation.value(term).text(numbers::DIGITS) };
    numbers::with_unit(&text, cx.session.info().unit(quantity))
}

/// The constant that a term is, or stands for.
pub fn parameter_of<'a>(session: &'a Session, quantity: &Quantity) -> Option<&'a Parameter> {
    let mut constants = session.parameters().iter().take_while(|parameter| parameter.constant().is_some());
    constants.find(|it| it.field.quantity == *quantity || Some(it.field.key()) == quantity.stands_for)
}

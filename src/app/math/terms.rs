//! Pointing at a formula's symbol to see its value, and dragging it to change the constant.

use egui::{CursorIcon, Rect, Sense, Ui, WidgetInfo, accesskit::Role};

use crate::{
    app::{Workbench, control::snap},
    formula::{Evaluation, Formula, Term},
    schema::ValueRef,
    simulation::Knob,
};

impl Workbench {
    /// The constant that a term is, or comes from.
    pub(super) fn knob_of(&self, formula: &Formula, term: Term) -> Option<&Knob> {
        let (quantity, constants) =
            (formula.quantity(term), &self.session.knobs()[..self.session.lab().constants().len()]);
        match term {
            Term::Constant(index) => constants.get(index),
            _ => {
                let mut told = constants
                    .iter()
                    .filter(|knob| quantity.reveals.contains(&ValueRef::Constant(knob.field.key())));
                told.find(|knob| knob.field.quantity.symbol.chars().next() == quantity.symbol.chars().next())
            }
        }
    }

    pub(super) fn touch_term(
        &mut self,
        ui: &mut Ui,
        index: usize,
        place: Rect,
        formula: &Formula,
        term: Term,
        evaluation: Option<&Evaluation>,
    ) {
        let knob = self.knob_of(formula, term).cloned();
        let free = |knob: &Knob| {
            self.session.may_change(knob.field.key()) && !self.session.view.hidden.covers(&knob.series)
        };
        let draggable = knob.clone().filter(free);
        let response = ui.interact(
            place,
            ui.scope_id().with(index),
            if draggable.is_some() { Sense::DRAG } else { Sense::hover() },
        );
        let label = formula.quantity(term).label;
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{label} in {}", formula.result.label))
        });
        if !response.contains_pointer() {
            return;
        }
        if let Some(knob) = knob.filter(|_| self.math.drag.is_none()) {
            (self.lit.hovered, self.lit.by_formula) = (Some(knob.series.key()), true);
        }
        let mut tip = evaluation.map_or_else(
            || label.to_owned(),
            |evaluation| format!("{label}: {}", self.term_text(evaluation, term)),
        );
        if let Some(knob) = draggable {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            tip += &format!("\nDrag sideways to change {}.", knob.field.quantity.label.to_lowercase());
            if response.is_pointer_button_down_on() && self.math.drag.is_none() {
                self.math.drag =
                    self.session.knob_value(&knob, &self.session.constants()).map(|value| (knob, value));
            }
        }
        response.on_hover_text(tip);
    }

    /// The drag is kept here and not on the symbol, which moves as the numbers around it change.
    pub(super) fn drag_constant(&mut self, ui: &Ui) {
        /// Points of drag from one end of the slider's range to the other.
        const TRAVEL: f64 = 400.0;
        let (down, moved) =
            ui.input(|input| (input.pointer.primary_down(), f64::from(input.pointer.delta().x)));
        self.math.drag.take_if(|_| !down);
        let Some((knob, value)) = &mut self.math.drag else { return };
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
        (self.lit.hovered, self.lit.by_formula) = (Some(knob.series.key()), true);
        if moved != 0.0 {
            let (field, (low, high)) = (knob.field, knob.field.usual);
            let next = if field.logarithmic {
                *value * libm::pow(high / low, moved / TRAVEL)
            } else {
                *value + (high - low) * moved / TRAVEL
            };
            *value = next.clamp(field.min, field.max);
            let outcome = self.session.set(knob, snap(&field, *value));
            self.report(ui.ctx(), outcome);
        }
    }
}

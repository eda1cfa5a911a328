//! The user's own quantities: a card for each, in which it can be typed.

use egui::{RichText, Ui};

use super::{
    card::{CardContent, FormulaCards},
    heading::folding_title,
    terms::CardTerm,
};
use crate::{
    app::{
        panel_context::PanelContext,
        style,
        widgets::{
            chip, field_colour,
            formula_editor::FormulaEditor,
            glyph_button, right_to_left, set_listed,
            value_field::{ValueField, error_label},
        },
    },
    formula::Term,
    render::colour,
    schema::{Quantity, Reading, Series},
    simulation::{Quantities, QuantitySpec, QuantityValues, UserMath},
};

#[derive(Default)]
pub struct QuantityCards {
    /// The place of the one that is being typed. A new one has the place after the last until it has a formula.
    editing: Option<usize>,
    /// That new one.
    new: QuantitySpec,
    wants_focus: bool,
}

impl QuantityCards {
    /// Returns whether it was clicked.
    pub fn add_button(&mut self, ui: &mut Ui, cx: &PanelContext) -> bool {
        let button = chip(ui, false, "+ Quantity");
        let clicked =
            button.on_hover_text("Type a formula of your own, to see it worked out and plotted").clicked();
        if clicked {
            self.new = QuantitySpec { name: cx.session.unused_name("q"), ..QuantitySpec::default() };
            (self.editing, self.wants_focus) = (Some(cx.session.preset().setup.math.quantities.len()), true);
        }
        clicked
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, cards: &mut FormulaCards) {
        let state = cx.session.simulation.state();
        let quantities = state.quantities.clone();
        let count = quantities.series().len();
        let values = if count == 0 { Vec::new() } else { quantities.values(state.step, &*state.run) };
        self.editing.take_if(|index| *index > count || cx.presenting);
        for index in 0..count + usize::from(self.editing == Some(count)) {
            // One of them has just been removed.
            if cx.session.preset().setup.math.quantities.len() < count {
                break;
            }
            let running = values.get(index).map(|values| (&quantities.series()[index], values));
            ui.push_id(("quantity", index), |ui| match running {
                Some((series, values)) if !cx.session.is_unfolded(series.quantity.key) => {
                    if !cx.presenting {
                        title(ui, cx, series, Some(values.result));
                    }
                }
                _ => {
                    _ = style::card(cx.theme)
                        .show(ui, |ui| self.card(ui, cx, cards, &quantities, index, running));
                }
            });
        }
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        cards: &mut FormulaCards,
        quantities: &Quantities,
        index: usize,
        running: Option<(&Series, &QuantityValues)>,
    ) {
        ui.set_width(ui.available_width());
        // A hidden answer must not be changed into one that shows.
        let is_locked = running.is_some_and(|(series, _)| cx.session.view.hidden.0.contains(&series.key()));
        if self.editing == Some(index) && !is_locked {
            // First, so that the field stays in place while the formula under it grows.
            self.form(ui, cx, index);
        } else if let Some((series, _)) = running {
            ui.horizontal(|ui| {
                right_to_left(ui, |ui| {
                    if !cx.presenting
                        && !is_locked
                        && glyph_button(ui, "✎", &format!("Edit {}", series.key())).clicked()
                    {
                        (self.editing, self.wants_focus) = (Some(index), true);
                    }
                    title(ui, cx, series, None);
                });
            });
        }
        if let Some((series, values)) = running {
            worked_ui(ui, cx, cards, quantities, index, series, values);
        }
    }

    fn form(&mut self, ui: &mut Ui, cx: &mut PanelContext, index: usize) {
        let stored = cx.session.preset().setup.math.quantities.get(index).cloned();
        let spec = stored.clone().unwrap_or_else(|| self.new.clone());
        let (mut changed, mut outcome) = (spec.clone(), None);
        ui.horizontal(|ui| {
            ui.visuals_mut().text_edit_bg_color = Some(field_colour(ui));
            for (label, text, width) in [("Name", &mut changed.name, 64.0), ("Unit", &mut changed.unit, 52.0)]
            {
                ui.label(RichText::new(label).small().weak());
                let field = ValueField {
                    name: format!("{label} of the quantity"),
                    current: text.clone(),
                    hint: "",
                    width,
                };
                field.show(ui).into_iter().for_each(|typed| typed.trim().clone_into(text));
            }
            if right_to_left(ui, |ui| glyph_button(ui, "×", &format!("Remove {}", spec.name))).clicked() {
                outcome = Some(stored.as_ref().map_or(Ok(()), |_| cx.session.set_quantity(index, None)));
                self.editing.take_if(|_| outcome == Some(Ok(())));
            }
        });
        let declare = |spec: &QuantitySpec| {
            UserMath::declare(UserMath::QUANTITIES, index, &spec.name, &spec.unit)
                .map_err(|fault| fault.message)
        };
        if changed != spec {
            outcome = Some(match stored {
                Some(_) => cx.session.set_quantity(index, Some(changed)),
                None => declare(&changed).map(|_| self.new = changed),
            });
        }
        error_label(ui, ui.scope_id(), outcome);
        if self.editing.is_none() {
            return;
        }

        let spec = cx.session.preset().setup.math.quantities.get(index).unwrap_or(&self.new).clone();
        let result = declare(&spec).unwrap_or(Quantity::new("", "", "", "")).into();
        let editor = FormulaEditor {
            name: "Formula",
            current: &spec.formula,
            hint: "A formula, such as 2 sin(t)",
            scope: &cx.session.scope(),
            result: &result,
            offers_slider: true,
        };
        let typed = editor.show(ui, |text| {
            cx.session.set_quantity(index, Some(QuantitySpec { formula: text.to_owned(), ..spec.clone() }))
        });
        if let Some(name) = &typed.new_slider {
            let outcome = cx.session.add_slider(name);
            cx.report(outcome);
        }
        if std::mem::take(&mut self.wants_focus) || typed.new_slider.is_some() {
            ui.memory_mut(|memory| memory.request_focus(typed.id));
            ui.scroll_to_rect(ui.min_rect(), None);
        }
        if spec.formula.is_empty() {
            return;
        }
        ui.horizontal(|ui| {
            let mut is_plotted = cx.session.plots.contains(&spec.name);
            if ui.checkbox(&mut is_plotted, "Plot").changed() {
                set_listed(&mut cx.session.plots, spec.name.clone(), is_plotted);
            }
            if typed.has_slip {
                ui.label(RichText::new("Last good formula:").small().weak());
            }
            if right_to_left(ui, |ui| chip(ui, true, "Done")).clicked() || typed.entered {
                self.editing = None;
            }
        });
    }
}

/// `folded` is the value that a folded row shows.
fn title(ui: &mut Ui, cx: &mut PanelContext, series: &Series, folded: Option<f64>) {
    let note = folded.map(|value| Reading::new(series.clone(), value).text(&cx.session.view.hidden));
    let Quantity { key, label, ink, .. } = series.quantity;
    let note = (note.as_deref().unwrap_or_default(), colour(cx.theme.ink(ink)));
    folding_title(ui, cx, key, label, "A quantity of your own", note);
}

fn worked_ui(
    ui: &mut Ui,
    cx: &mut PanelContext,
    cards: &mut FormulaCards,
    quantities: &Quantities,
    index: usize,
    series: &Series,
    values: &QuantityValues,
) {
    let (expression, hidden) = (quantities.expression(index), cx.session.view.hidden.clone());
    let term = |term, series: &Series, value| CardTerm {
        term,
        symbol: series.quantity.symbol,
        label: series.label(),
        ink: series.quantity.ink,
        value: Some(Reading::new(series.clone(), value).text(&hidden)),
        parameter: cx
            .session
            .parameters()
            .iter()
            .find(|it| it.constant().is_some() && it.series == *series)
            .cloned(),
    };
    let variables =
        expression.variables().iter().map(|(&at, it)| term(Term::Argument(at), it, values.variables[&at]));
    let terms = [term(Term::Result, series, values.result)].into_iter().chain(variables).collect();
    let content = CardContent {
        key: format!("{} = {}", series.key(), expression.text()),
        terms,
        worked: &|tag| quantities.worked(index, values, &hidden, tag),
        reading: "",
    };
    cards.worked_ui(ui, cx, &content);
}

//! The control for one number, flag or choice, built from its declaration.

use egui::{Align, Color32, Label, Rect, Slider, SliderClamping, Ui, vec2};

use super::{
    chip, glyph_button, right_to_left, sentence_case,
    typeset::Typesetter,
    value_field::{ValueField, error_label},
};
use crate::{
    app::style::{self, GAP},
    draw::Theme,
    render::colour,
    schema::{Field, Ink, Kind, numbers},
};

const UNIT_WIDTH: f32 = 36.0;

pub struct ParameterControl<'a> {
    pub field: &'a Field,
    pub label: &'a str,
    pub value: f64,
    /// What its reset button sets.
    pub reset_value: Option<f64>,
    pub hidden: bool,
    pub highlighted: bool,
    pub theme: &'a Theme,
}

/// The nearest round value within a field's range: about 200 of them lie along its slider.
pub fn snap(field: &Field, value: f64) -> f64 {
    let step = if field.logarithmic {
        value.abs().max(field.min) / 100.0
    } else {
        (field.usual.1 - field.usual.0) / 200.0
    };
    let step = numbers::round_up_to_125(step).max(if matches!(field.kind, Kind::Whole) { 1.0 } else { 0.0 });
    numbers::round((value / step).round() * step, 12).value.clamp(field.min, field.max) + 0.0
}

impl ParameterControl<'_> {
    /// `after_options` adds to the row of a choice.
    /// `commit` may refuse a value; its reason is then shown in place. Returns the room that it took.
    pub fn show(
        &self,
        ui: &mut Ui,
        typesetter: &mut Typesetter,
        after_options: impl FnOnce(&mut Ui),
        commit: impl FnOnce(f64) -> Result<(), String>,
    ) -> Rect {
        let glow = ui.painter().add(egui::Shape::Noop);
        let shown = ui.push_id(self.label, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 2.0);
            ui.spacing_mut().interact_size.y = 20.0;
            let requested = match self.field.kind {
                _ if self.hidden => {
                    self.heading(ui, typesetter, |ui| {
                        _ = ui.label(numbers::with_unit("?", self.field.quantity.unit));
                    });
                    None
                }
                Kind::Flag => self.flag(ui).map(Ok),
                Kind::Choice(options) => self.choice(ui, options, after_options).map(Ok),
                _ => self.number(ui, typesetter),
            };
            error_label(ui, ui.scope_id(), requested.map(|requested| requested.and_then(commit)));
        });
        let rect = shown.response.rect;
        if self.highlighted {
            let fill = self.ink().gamma_multiply(0.16);
            ui.painter().set(
                glow,
                egui::epaint::RectShape::new(
                    rect.expand(3.0),
                    style::ROUNDING,
                    fill,
                    (1.0, self.ink()),
                    egui::StrokeKind::Inside,
                ),
            );
        }
        ui.add_space(2.0);
        rect
    }

    fn ink(&self) -> Color32 {
        let ink = self.field.quantity.ink;
        colour(if ink == Ink::Plain { self.theme.accent } else { self.theme.ink(ink) })
    }

    fn help(&self) -> String {
        match self.field.options() {
            Some(_) => self.field.help().replace('`', ""),
            None => format!("{}\nFrom {}.", self.field.help().replace('`', ""), self.field.range_text()),
        }
    }

    fn flag(&self, ui: &mut Ui) -> Option<f64> {
        let mut on = self.value != 0.0;
        ui.checkbox(&mut on, self.label).on_hover_text(self.help()).changed().then_some(on.into())
    }

    fn choice(&self, ui: &mut Ui, options: &[&str], after_options: impl FnOnce(&mut Ui)) -> Option<f64> {
        const MOST_CHIPS: usize = 5;
        let mut chosen = self.value as usize;
        ui.horizontal_wrapped(|ui| {
            ui.label(self.label).on_hover_text(self.help());
            ui.add_space(GAP / 2.0);
            if options.len() > MOST_CHIPS {
                let list = egui::ComboBox::from_id_salt("options")
                    .width(ui.available_size_before_wrap().x)
                    .height(480.0);
                list.show_index(ui, &mut chosen, options.len(), |index| sentence_case(options[index]))
                    .accessible_name(self.label);
                return;
            }
            for (index, option) in options.iter().enumerate() {
                if chip(ui, index == self.value as usize, &sentence_case(option)).clicked() {
                    chosen = index;
                }
            }
            after_options(ui);
        });
        (chosen != self.value as usize).then_some(chosen as f64)
    }

    /// The label and the symbol, with `end` at the right.
    fn heading(&self, ui: &mut Ui, typesetter: &mut Typesetter, end: impl FnOnce(&mut Ui)) {
        ui.horizontal(|ui| {
            right_to_left(ui, |ui| {
                end(ui);
                let quantity = &self.field.quantity;
                if !quantity.symbol.is_empty() {
                    typesetter.symbol(ui, quantity.symbol, colour(self.theme.ink(quantity.ink)));
                }
                ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(self.label).wrap()).on_hover_text(self.help());
                });
            });
        });
    }

    fn number(&self, ui: &mut Ui, typesetter: &mut Typesetter) -> Option<Result<f64, String>> {
        let (field, mut requested) = (self.field, None);
        self.heading(ui, typesetter, |ui| {
            // A column of its own, so that the values line up.
            let weak = ui.visuals().weak_text_color();
            let unit = ui.painter().layout_no_wrap(
                field.quantity.unit.to_owned(),
                egui::FontId::proportional(11.5),
                weak,
            );
            let (place, _) = ui.allocate_exact_size(
                vec2(unit.size().x.max(UNIT_WIDTH), unit.size().y),
                egui::Sense::hover(),
            );
            ui.painter().galley(place.min, unit, weak);
            let text = ValueField {
                name: format!("{} value", self.label),
                current: field.spell(self.value),
                hint: "",
                width: 50.0,
            }
            .show(ui);
            requested = text.map(|text| field.parse(&text));
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - 28.0).max(20.0);
            ui.spacing_mut().interact_size.y = 17.0;
            requested = self.slider(ui).map(Ok).or(requested.take());
            let reset_to = self.reset_value.filter(|&reset_value| reset_value != self.value);
            let reset = ui
                .add_enabled_ui(reset_to.is_some(), |ui| {
                    glyph_button(ui, "↺", &format!("Reset {}", self.label))
                })
                .inner;
            requested = reset_to.filter(|_| reset.clicked()).map(Ok).or(requested.take());
        });
        if !field.chips.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for &(name, value) in field.chips {
                    if chip(ui, value == self.value, name)
                        .on_hover_text(numbers::with_unit(&value.to_string(), field.quantity.unit))
                        .clicked()
                    {
                        requested = Some(Ok(value));
                    }
                }
            });
        }
        requested
    }

    fn slider(&self, ui: &mut Ui) -> Option<f64> {
        let (field, mut value) = (self.field, self.value);
        let slider = Slider::new(&mut value, field.usual.0..=field.usual.1).clamping(SliderClamping::Edits);
        let slider = slider.show_value(false).logarithmic(field.logarithmic);
        let response = ui.scope(|ui| {
            ui.visuals_mut().selection.bg_fill = self.ink();
            ui.add(slider).accessible_name(self.label)
        });
        if !response.inner.changed() {
            return None;
        }
        // An arrow key moves less than a round step, so it is pushed on until it reaches one.
        let by_key = !response.inner.is_pointer_button_down_on()
            && !response.inner.drag_stopped()
            && !response.inner.clicked();
        let tries = if by_key { 400 } else { 1 };
        (1..=tries)
            .map(|times| snap(field, self.value + f64::from(times) * (value - self.value)))
            .find(|&snapped| snapped != self.value)
    }
}

//! What was read off a graph, in type that the back of a class can read.

use egui::{Align, Color32, Label, Layout, RichText, Sense, Ui, vec2};

use crate::{
    app::{style::GAP, widgets::typeset::Typesetter},
    schema::numbers,
};

pub const ROW_HEIGHT: f32 = 30.0;

pub struct GraphReadout<'a> {
    pub typesetter: &'a mut Typesetter,
    /// A value in one of these shows as "?".
    pub hidden_units: Vec<&'static str>,
    pub ink: Color32,
    /// Of the type, in points.
    pub size: f32,
}

impl GraphReadout<'_> {
    pub fn row(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Self, &mut Ui)) {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            content(self, ui);
        });
    }

    pub fn tex(&mut self, ui: &mut Ui, tex: &str) {
        let (typeset, em) = (self.typesetter.layout(tex), 1.15 * self.size);
        let (rect, _) = ui.allocate_exact_size(vec2(typeset.width() * em, ROW_HEIGHT), Sense::hover());
        typeset.paint(ui.painter(), rect.left_center() + vec2(0.0, 0.33 * self.size), em, |_| self.ink);
    }

    pub fn number(&self, value: f64, digits: usize, unit: &str) -> String {
        let is_hidden = self.hidden_units.contains(&unit);
        numbers::with_unit(&if is_hidden { "?".to_owned() } else { numbers::show(value, digits) }, unit)
    }

    pub fn text(&self, ui: &mut Ui, text: String) {
        ui.add(Label::new(RichText::new(text).size(self.size).color(self.ink)).extend());
        ui.add_space(0.8 * self.size);
    }

    pub fn remark(ui: &mut Ui, text: impl Into<String>) {
        ui.add(Label::new(RichText::new(text).weak()).extend());
    }
}

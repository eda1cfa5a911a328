//! A line over the viewport that goes away by itself.

use egui::{Context, Rect, Ui};

use super::floating_card;
use crate::draw::Theme;

#[derive(Default)]
pub struct Toast {
    text: String,
    until: f64,
}

impl Toast {
    pub fn set(&mut self, context: &Context, text: impl Into<String>) {
        const SECONDS: f64 = 2.5;
        const SECONDS_A_LETTER: f64 = 0.04;
        self.text = text.into();
        self.until = context.input(|input| input.time) + SECONDS + SECONDS_A_LETTER * self.text.len() as f64;
        context.request_repaint();
    }

    pub fn ui(&self, ui: &Ui, viewport: Rect, theme: &Theme) {
        let seconds_left = self.until - ui.input(|input| input.time);
        if seconds_left > 0.0 {
            ui.ctx().request_repaint_after_secs(seconds_left as f32);
            floating_card(ui, "toast", viewport, 0.0, theme, |ui| _ = ui.label(&self.text));
        }
    }
}

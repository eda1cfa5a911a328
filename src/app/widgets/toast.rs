//! A line over the viewport that goes away by itself.

use egui::{Context, Rect, Ui};

use super::{announce, floating_card};
use crate::draw::Theme;

#[derive(Default)]
pub struct Toast {
    text: String,
    /// Counted from when it is first drawn, since the window may be hidden until then.
    until: Option<f64>,
}

impl Toast {
    pub fn set(&mut self, context: &Context, text: impl Into<String>) {
        *self = Self { text: text.into(), until: None };
        context.request_repaint();
    }

    pub fn ui(&mut self, ui: &Ui, viewport: Rect, theme: &Theme) {
        const SECONDS: f64 = 2.5;
        const SECONDS_A_LETTER: f64 = 0.04;
        let now = ui.input(|input| input.time);
        let until = *self.until.get_or_insert(now + SECONDS + SECONDS_A_LETTER * self.text.len() as f64);
        if now < until && !self.text.is_empty() {
            ui.ctx().request_repaint_after_secs((until - now) as f32);
            floating_card(ui, "toast", viewport, 0.0, theme, |ui| announce(&ui.label(&self.text)));
        }
    }
}

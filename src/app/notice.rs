//! A line over the viewport that goes away by itself.

use egui::{Context, Rect, Ui};

use super::{Workbench, widgets::float};

pub struct Notice {
    text: String,
    until: f64,
}

impl Workbench {
    pub(super) fn notify(&mut self, context: &Context, text: impl Into<String>) {
        const SECONDS: f64 = 2.5;
        const SECONDS_A_LETTER: f64 = 0.04;
        let text = text.into();
        let until = context.input(|input| input.time) + SECONDS + SECONDS_A_LETTER * text.len() as f64;
        self.notice = Some(Notice { text, until });
        context.request_repaint();
    }

    /// Says why something was refused, if it was.
    pub(super) fn report(&mut self, context: &Context, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            self.notify(context, cause);
        }
    }

    pub(super) fn show_notice(&mut self, ui: &Ui, viewport: Rect) {
        let now = ui.input(|input| input.time);
        self.notice.take_if(|notice| notice.until <= now);
        if let Some(Notice { text, until }) = &self.notice {
            ui.ctx().request_repaint_after_secs((until - now) as f32);
            float(ui, "notice", viewport, 0.0, self.theme, |ui| _ = ui.label(text));
        }
    }
}

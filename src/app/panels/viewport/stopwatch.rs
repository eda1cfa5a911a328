//! A stopwatch that keeps the run's time, so that slow motion, pauses and single steps do not upset it.

use egui::{Align2, Area, Frame, Id, Rect, Ui, vec2};

use crate::{
    app::widgets::bold,
    schema::{numbers, seconds},
};

#[derive(Default)]
pub struct StopwatchCard {
    pub is_shown: bool,
    /// Steps counted before it was last started.
    counted: u64,
    /// The step at which it was started, while it runs.
    started: Option<u64>,
}

impl StopwatchCard {
    pub fn ui(&mut self, ui: &Ui, viewport: Rect, now: u64) {
        if !self.is_shown {
            return;
        }
        // The run has gone back to before the start, so what was being timed has not happened yet.
        if self.started.is_some_and(|started| now < started) {
            (self.counted, self.started) = (0, None);
        }
        let steps = self.counted + self.started.map_or(0, |started| now - started);
        let area = Area::new(Id::unique("stopwatch")).pivot(Align2::LEFT_BOTTOM).constrain_to(viewport);
        area.default_pos(viewport.left_bottom() + vec2(8.0, -8.0)).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    if ui.button(if self.started.is_some() { "Stop" } else { "Start" }).clicked() {
                        (self.counted, self.started) = (steps, self.started.xor(Some(now)));
                    }
                    if ui.button("Zero").clicked() {
                        (self.counted, self.started) = (0, self.started.and(Some(now)));
                    }
                    let time = numbers::with_unit(&numbers::fixed(seconds(steps), 2), "s");
                    ui.add(egui::Label::new(bold(&time).size(22.0)).extend().selectable(false));
                });
            });
        });
    }
}

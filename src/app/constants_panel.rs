//! The left panel: the constants that matter, the rest folded away, and the preset's notes.

use egui::{Panel, ScrollArea, Ui};

use super::{
    Workbench,
    control::Control,
    markdown,
    style::GAP,
    widgets::{bold, caption, chip, fold},
};
use crate::{render::colour, schema::Ink, simulation::Knob};

impl Workbench {
    pub(super) fn constants_panel(&mut self, ui: &mut Ui) {
        let is_building = self.session.is_editing() && self.session.selected_entry().is_some();
        let restricted = self.session.presentation().controls.is_some();
        // With few controls the notes are the main thing, so they come first and whole.
        if !restricted && !is_building {
            self.notes_at_the_foot(ui);
        }
        ScrollArea::vertical().id_salt(self.session.info().id).auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - GAP / 2.0);
            ui.add_space(2.0);
            ui.scope(|ui| self.entry_editor(ui));
            if restricted {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.y = GAP;
                    self.notes(ui, 15.0);
                });
                ui.add_space(GAP);
            }
            self.controls(ui);
        });
    }

    fn notes_at_the_foot(&self, ui: &mut Ui) {
        let (staging, room) = (self.session.presentation(), ui.available_height());
        if staging.title.is_empty() && staging.notes.is_empty() {
            return;
        }
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: GAP as i8, ..egui::Margin::ZERO });
        let panel =
            Panel::bottom(("notes", room as u32 / 100)).resizable(true).size_range(0.08 * room..=0.8 * room);
        panel.default_size(0.3 * room).frame(frame).show(ui, |ui| {
            ScrollArea::vertical()
                .id_salt("notes")
                .min_scrolled_height(0.0)
                .auto_shrink(false)
                .show(ui, |ui| self.notes(ui, 13.5));
        });
    }

    fn notes(&self, ui: &mut Ui, size: f32) {
        let staging = self.session.presentation();
        if !staging.title.is_empty() {
            super::bidi::label(ui, bold(&staging.title).size(size + 2.5));
        }
        markdown::show(ui, &staging.notes, size);
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (constants, mut knobs) = (self.session.constants(), self.session.knobs_in_force());
        if let Some(listed) = &self.session.presentation().controls {
            let listed: Vec<&Knob> =
                listed.iter().filter_map(|key| knobs.iter().find(|knob| knob.series.key() == *key)).collect();
            if !listed.is_empty() {
                caption(ui, "Constants");
            }
            return listed.iter().for_each(|knob| self.control(ui, knob, &constants));
        }
        knobs.retain(|knob| knob.constant().is_some());
        caption(ui, "Constants");
        for group in knobs.chunk_by(|a, b| a.field.group == b.field.group) {
            if group[0].field.group.is_empty() || self.group_heading(ui, group) {
                group.iter().for_each(|knob| self.control(ui, knob, &constants));
            }
        }
    }

    /// Returns whether the group is open.
    fn group_heading(&self, ui: &mut Ui, group: &[Knob]) -> bool {
        let (title, lit) = (group[0].field.group, self.lit.shown.as_deref());
        let id = ui.scope_id().with(title);
        // Notes that send the reader to a constant, by naming it in bold, open its group.
        let notes = self.session.presentation().notes.to_lowercase();
        let is_named =
            |knob: &Knob| notes.contains(&format!("**{}**", knob.field.quantity.label.to_lowercase()));
        let open = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| group.iter().any(is_named));
        // A folded slider cannot light up, so its heading names it.
        let inside = group
            .iter()
            .find(|knob| !open && lit == Some(knob.field.key()))
            .map_or("", |knob| knob.field.quantity.label);
        if fold(ui, open, title, (inside, colour(self.theme.ink(Ink::Blue)))).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !open));
        }
        open
    }

    fn control(&mut self, ui: &mut Ui, knob: &Knob, constants: &[f64]) {
        let key = knob.series.key();
        // A body's own friction or restitution that it does not have starts from the global one.
        let global = || {
            self.session.knobs().iter().find(|it| it.series.key() == knob.field.key())?.get(constants, &())
        };
        let control = Control {
            field: &knob.field,
            label: &knob.series.label(),
            value: self.session.knob_value(knob, constants).or_else(global).unwrap_or(knob.field.usual.0),
            home: self.session.home_value(knob),
            hidden: self.session.view.hidden.covers(&knob.series),
            lit: self.lit.shown.as_ref() == Some(&key) && self.lit.by_formula,
            theme: self.theme,
        };
        let rect = control.show(ui, &mut self.math.typesetter, |value| self.session.set(knob, value));
        if knob.field.compared {
            let place = egui::Rect::from_min_max(
                egui::pos2(ui.max_rect().right() - 62.0, rect.top()),
                egui::pos2(ui.max_rect().right(), rect.top() + 22.0),
            );
            let button = chip(&mut super::widgets::region(ui, "compare", place), false, "Both")
                .accessible_name("Compare both");
            if button.on_hover_text("Run both on this scene, the other one as a ghost").clicked() {
                let outcome = self.session.compare(knob);
                self.report(ui.ctx(), outcome);
            }
        }
        if ui.rect_contains_pointer(rect) {
            (self.lit.hovered, self.lit.by_formula) = (Some(key), false);
        }
    }
}

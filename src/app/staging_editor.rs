//! A preset's title, notes, and what a class may change and see, edited in the window.

use egui::{Grid, ScrollArea, TextEdit, Ui};

use super::{
    Workbench,
    control::{Typed, refusal},
    style::GAP,
    widgets::{self, bold, caption},
};
use crate::{
    preset::Presentation,
    schema::{Declared, Field, Series, numbers},
    simulation::Setup,
};

impl Workbench {
    pub(super) fn staging_editor(&mut self, ui: &mut Ui) {
        let heading =
            if self.session.document().lesson.is_some() { "Edit this slide" } else { "Edit this preset" };
        let whole = widgets::large_prompt(ui, heading, egui::vec2(820.0, 460.0));
        let (words, lists) = whole.split_left_right_at_fraction(0.5);
        let mut staging = self.session.presentation().clone();
        ScrollArea::vertical()
            .show(&mut widgets::region(ui, "words", words.with_max_x(words.right() - 2.0 * GAP)), |ui| {
                self.words(ui, &mut staging)
            });
        self.permissions(&mut widgets::region(ui, "lists", lists), &mut staging);
        self.session
            .edit("staging", |preset| preset.presentation = staging)
            .expect("only a scene can be faulty");
    }

    fn words(&mut self, ui: &mut Ui, staging: &mut Presentation) {
        ui.spacing_mut().item_spacing.y = GAP / 2.0;
        let line = |ui: &mut Ui, name: &str, text: &mut String| {
            caption(ui, name);
            ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name(name).changed()
        };
        if let Some(mut title) = self.session.document().lesson.clone()
            && line(ui, "Lesson title", &mut title)
        {
            self.session.retitle_lesson(title);
        }
        line(ui, "Title", &mut staging.title);
        caption(ui, "Notes, in Markdown");
        ui.add(TextEdit::multiline(&mut staging.notes).desired_width(f32::INFINITY).desired_rows(11))
            .accessible_name("Notes");
        ui.checkbox(&mut staging.paused, "Open paused");

        let pause_at =
            &Presentation::FIELDS[Field::find(Presentation::FIELDS, "pause_at").expect("it is declared")];
        let mut outcome = None;
        ui.horizontal(|ui| {
            ui.label("Stop at (s)");
            let current = staging.pause_at.map_or_else(String::new, |time| time.to_string());
            if let Some(text) =
                (Typed { name: "Stop at".to_owned(), current, hint: "never", width: 56.0 }).show(ui)
            {
                let time = (!text.trim().is_empty()).then(|| pause_at.parse(&text)).transpose();
                outcome = Some(time.map(|time| staging.pause_at = time));
            }
            ui.label("Seed");
            let current = self.session.preset().setup.seed.to_string();
            if let Some(text) = (Typed { name: "Seed".to_owned(), current, hint: "", width: 80.0 }).show(ui) {
                let seed = numbers::parse_count(&text).and_then(|seed| Setup::SEED.check(seed));
                outcome =
                    Some(seed.and_then(|seed| {
                        self.session.edit("seed", |preset| preset.setup.seed = seed as u64)
                    }));
            }
        });
        refusal(ui, ui.scope_id(), outcome);
    }

    fn permissions(&self, ui: &mut Ui, staging: &mut Presentation) {
        ui.spacing_mut().item_spacing.y = GAP / 2.0;
        let mut restricted = staging.controls.is_some();
        if ui.checkbox(&mut restricted, "Students may change only what is ticked").changed() {
            // The ticks are kept for a teacher who lifts the limit only to set the next slide up.
            let id = ui.scope_id().with("ticks");
            let mut ticks: Vec<String> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
            ticks.retain(|key| self.session.knobs().iter().any(|knob| knob.series.key() == *key));
            if let Some(lifted) = std::mem::replace(&mut staging.controls, restricted.then_some(ticks)) {
                ui.data_mut(|data| data.insert_temp(id, lifted));
            }
        }
        let session = &self.session;
        let (constants, owned) = session.knobs().split_at(session.lab().constants().len());
        let knob = |knob: &crate::simulation::Knob| (knob.series.clone(), true);
        let is_knob = |series: &&Series| owned.iter().any(|knob| knob.series.key() == series.key());
        let series = session
            .simulation
            .columns()
            .iter()
            .filter(|series| !is_knob(series))
            .map(|series| (series.clone(), false));
        let formulas = session.info().all_formulas().map(|formula| (formula.result.into(), false));
        let groups: [(&str, Vec<(Series, bool)>); 4] = [
            ("Named things", owned.iter().map(knob).collect()),
            ("Constants", constants.iter().map(knob).collect()),
            ("Series", series.collect()),
            ("Formulas", formulas.collect()),
        ];
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Grid::new("permissions").spacing([2.0 * GAP, 0.0]).show(ui, |ui| {
                for (title, rows) in groups.iter().filter(|(_, rows)| !rows.is_empty()) {
                    ui.label(bold(*title));
                    ui.weak(if rows[0].1 && restricted { "change" } else { "" });
                    ui.weak("hide");
                    ui.end_row();
                    for (series, is_knob) in rows {
                        ui.label(series.label()).on_hover_text(series.key());
                        match staging.controls.as_mut().filter(|_| *is_knob) {
                            Some(controls) => tick(ui, controls, series, "Let students change"),
                            None => _ = ui.label(""),
                        }
                        tick(ui, &mut staging.hidden, series, "Hide");
                        ui.end_row();
                    }
                }
            });
        });
    }
}

fn tick(ui: &mut Ui, keys: &mut Vec<String>, series: &Series, verb: &str) {
    widgets::tick(ui, "", keys, series.key()).accessible_name(format!("{verb} {}", series.key()));
}

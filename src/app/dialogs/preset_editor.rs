//! A preset's title, notes, and what a class may change and see, edited in the window.

use egui::{Grid, ScrollArea, TextEdit, Ui};

use super::layout::{close_button, large_dialog};
use crate::{
    app::{
        style::GAP,
        widgets::{
            self, bold, caption,
            value_field::{ValueField, error_label},
        },
    },
    preset::Presentation,
    schema::{Declared, Field, Series},
    session::Session,
    simulation::{Parameter, Setup},
};

pub struct PresetEditor;

impl PresetEditor {
    pub fn ui(self, ui: &mut Ui, session: &mut Session) -> Option<Self> {
        let heading =
            if session.document().lesson.is_some() { "Edit this slide" } else { "Edit this preset" };
        let whole = large_dialog(ui, heading, egui::vec2(820.0, 460.0));
        let (words, lists) = whole.split_left_right_at_fraction(0.5);
        let mut presentation = session.presentation().clone();
        ScrollArea::vertical().show(
            &mut widgets::clipped_ui(ui, "words", words.with_max_x(words.right() - 2.0 * GAP)),
            |ui| {
                text_fields(ui, session, &mut presentation);
            },
        );
        permissions(&mut widgets::clipped_ui(ui, "lists", lists), session, &mut presentation);
        let refused = session.edit("presentation", |preset| preset.presentation = presentation).err();
        error_label(ui, ui.scope_id(), refused.map(Err));
        (!close_button(ui, "Done")).then_some(self)
    }
}

fn text_fields(ui: &mut Ui, session: &mut Session, presentation: &mut Presentation) {
    ui.spacing_mut().item_spacing.y = GAP / 2.0;
    let line = |ui: &mut Ui, name: &str, text: &mut String| {
        caption(ui, name);
        ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name(name).changed()
    };
    if let Some(mut title) = session.document().lesson.clone()
        && line(ui, "Lesson title", &mut title)
    {
        session.retitle_lesson(title);
    }
    line(ui, "Title", &mut presentation.title);
    caption(ui, "Notes, in Markdown");
    ui.add(TextEdit::multiline(&mut presentation.notes).desired_width(f32::INFINITY).desired_rows(11))
        .accessible_name("Notes");
    ui.checkbox(&mut presentation.paused, "Open paused");

    let pause_at =
        &Presentation::FIELDS[Field::find(Presentation::FIELDS, "pause_at").expect("it is declared")];
    let mut outcome = None;
    ui.horizontal(|ui| {
        ui.label("Stop at (s)");
        let current = presentation.pause_at.map_or_else(String::new, |time| time.to_string());
        if let Some(text) =
            (ValueField { name: "Stop at".to_owned(), current, hint: "never", width: 56.0 }).show(ui)
        {
            let time = (!text.trim().is_empty()).then(|| pause_at.parse(&text)).transpose();
            outcome = Some(time.map(|time| presentation.pause_at = time));
        }
        ui.label("Seed");
        let current = session.preset().setup.seed.to_string();
        if let Some(text) = (ValueField { name: "Seed".to_owned(), current, hint: "", width: 80.0 }).show(ui)
        {
            let seed = Setup::SEED.parse(&text);
            outcome =
                Some(seed.and_then(|seed| session.edit("seed", |preset| preset.setup.seed = seed as u64)));
        }
    });
    error_label(ui, ui.scope_id(), outcome);
}

fn permissions(ui: &mut Ui, session: &Session, presentation: &mut Presentation) {
    ui.spacing_mut().item_spacing.y = GAP / 2.0;
    let mut restricted = presentation.controls.is_some();
    if ui.checkbox(&mut restricted, "Students may change only what is ticked").changed() {
        // What was ticked is remembered while the limit is off, and comes back when it is switched on again.
        let id = ui.scope_id().with("ticks");
        let mut ticks: Vec<String> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        ticks.retain(|key| session.parameters().iter().any(|parameter| parameter.series.key() == *key));
        if let Some(lifted) = std::mem::replace(&mut presentation.controls, restricted.then_some(ticks)) {
            ui.data_mut(|data| data.insert_temp(id, lifted));
        }
    }

    let (constants, owned) = session.parameters().split_at(session.constants().len());
    let parameter = |parameter: &Parameter| (parameter.series.clone(), true);
    let is_parameter =
        |series: &&Series| owned.iter().any(|parameter| parameter.series.key() == series.key());
    let series = session
        .simulation
        .columns()
        .iter()
        .filter(|series| !is_parameter(series))
        .map(|series| (series.clone(), false));
    let formulas = session.info().all_formulas().map(|formula| (formula.result.into(), false));
    let groups: [(&str, Vec<(Series, bool)>); 4] = [
        ("Named things", owned.iter().map(parameter).collect()),
        ("Constants", constants.iter().map(parameter).collect()),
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
                for (series, is_parameter) in rows {
                    ui.label(series.label()).on_hover_text(series.key());
                    match presentation.controls.as_mut().filter(|_| *is_parameter) {
                        Some(controls) => key_checkbox(
                            ui,
                            controls,
                            series,
                            format!("Let students change {}", series.key()),
                        ),
                        None => _ = ui.label(""),
                    }
                    key_checkbox(ui, &mut presentation.hidden, series, format!("Hide {}", series.key()));
                    ui.end_row();
                }
            }
        });
    });
}

fn key_checkbox(ui: &mut Ui, keys: &mut Vec<String>, series: &Series, name: String) {
    widgets::list_checkbox(ui, "", keys, series.key()).accessible_name(name);
}

//! The editor's page for what students may change, what is hidden from them, and what they note in their trials.

use std::collections::BTreeSet;

use egui::{Label, Rect, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};

use crate::{
    app::{
        style::{CONTROL_HEIGHT, GAP},
        widgets::{self, bold, value_field::error_label},
    },
    preset::{Presentation, Preset, TrialColumn, notes},
    schema::{Kind, Series},
    session::Session,
    simulation::Parameter,
};

const COLUMN_WIDTH: f32 = 64.0;

#[derive(Default)]
pub struct ValuePicker {
    search: String,
    shows_all: bool,
    /// What the slide uses comes first. They are listed once, so that no row moves as it is ticked.
    rows: Vec<ValueRow>,
}

struct ValueRow {
    series: Series,
    is_used: bool,
    can_change: bool,
    can_note: bool,
}

impl ValuePicker {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        if self.rows.is_empty() {
            self.rows = rows(session);
        }
        let mut preset = session.preset().clone();
        limit_checkbox(ui, session, &mut preset.presentation);
        let search =
            TextEdit::singleline(&mut self.search).hint_text("Search every value, such as mass or B.vx");
        ui.add(search.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0))).accessible_name("Search values");
        let refused = ui.scope_id().with("refused");
        error_label(ui, refused, ui.data_mut(|data| data.remove_temp::<String>(refused)).map(Err));

        let search = self.search.to_lowercase();
        let (heading, is_searching) = match (search.trim(), self.shows_all) {
            ("", false) => ("Used on this slide", false),
            ("", true) => ("All values", true),
            _ => ("Found", true),
        };
        let is_listed = |row: &&ValueRow| {
            let words = format!("{} {}", row.series.key(), row.series.label()).to_lowercase();
            (row.is_used || is_searching) && search.split_whitespace().all(|word| words.contains(word))
        };
        let listed: Vec<&ValueRow> = self.rows.iter().filter(is_listed).collect();
        for (mut cell, text) in cells(ui).into_iter().zip([heading, "Change", "Hide", "Trials"]) {
            cell.add(Label::new(bold(text).size(13.0)).truncate());
        }
        let count = listed.len() + usize::from(!is_searching || listed.is_empty());
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, CONTROL_HEIGHT, count, |ui, shown| {
            for index in shown {
                match listed.get(index) {
                    Some(row) => _ = ui.push_id(row.series.key(), |ui| row.ui(ui, &mut preset)),
                    None if is_searching => _ = ui.weak("Nothing has that name."),
                    None => self.shows_all |= ui.button(format!("Show all {}", self.rows.len())).clicked(),
                }
            }
        });
        if let Err(cause) = session.edit("presentation", |present| *present = preset) {
            ui.data_mut(|data| data.insert_temp(refused, cause));
        }
    }
}

/// A row's four places: the name, and the three boxes.
fn cells(ui: &mut Ui) -> [Ui; 4] {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width() - GAP, CONTROL_HEIGHT), Sense::hover());
    let row = row.with_max_x(row.right().min(row.left() + 440.0));
    let edge = |column: usize| {
        if column == 0 { row.left() } else { row.right() - (4 - column) as f32 * COLUMN_WIDTH }
    };
    [0, 1, 2, 3].map(|column| {
        let rect = Rect::from_x_y_ranges(edge(column)..=edge(column + 1), row.y_range());
        ui.new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)))
    })
}

impl ValueRow {
    fn ui(&self, ui: &mut Ui, Preset { presentation, worksheet, .. }: &mut Preset) {
        let ([mut name, mut change, mut hide, mut note], key) = (cells(ui), self.series.key());
        name.add(Label::new(self.series.label()).truncate()).on_hover_text(&key);
        if let Some(controls) = presentation.controls.as_mut().filter(|_| self.can_change) {
            widgets::list_checkbox(&mut change, "", controls, key.clone())
                .accessible_name(format!("Let students change {key}"));
        }
        widgets::list_checkbox(&mut hide, "", &mut presentation.hidden, key.clone())
            .accessible_name(format!("Hide {key}"));
        let mut is_noted = worksheet.trials.iter().any(|it| it.column == key);
        if self.can_note
            && note.checkbox(&mut is_noted, "").accessible_name(format!("Note {key} in the trials")).changed()
        {
            worksheet.trials.retain(|it| it.column != key);
            worksheet.trials.extend(is_noted.then(|| TrialColumn { column: key, values: Vec::new() }));
        }
    }
}

fn limit_checkbox(ui: &mut Ui, session: &Session, presentation: &mut Presentation) {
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
}

fn rows(session: &Session) -> Vec<ValueRow> {
    let (used, mut seen) = (used_keys(session), BTreeSet::new());
    let parameters = session.parameters().iter().map(|parameter| (parameter.series.clone(), true, true));
    let series = session.simulation.first_state().series().into_iter().map(|series| (series, false, true));
    let formulas = session.info().all_formulas().map(|formula| (formula.result.into(), false, false));
    let mut rows: Vec<ValueRow> = (parameters.chain(series).chain(formulas))
        .filter(|(series, ..)| seen.insert(series.key()))
        .map(|(series, can_change, can_note)| ValueRow {
            is_used: used.contains(&series.key()),
            series,
            can_change,
            can_note,
        })
        .collect();
    rows.sort_by_cached_key(|row| used.iter().position(|key| *key == row.series.key()).unwrap_or(usize::MAX));
    rows
}

/// What the slide lists, asks about, plots or works out, and then what its author has set.
fn used_keys(session: &Session) -> Vec<String> {
    let (preset, defaults) = (session.preset(), session.lab().default_constants());
    let Preset { setup, presentation, worksheet, .. } = preset;
    let is_set = |parameter: &&Parameter| {
        let value = parameter.get(&setup.constants, &*setup.scene);
        match parameter.constant() {
            Some(index) => value != defaults.get(index).copied(),
            None => matches!(parameter.field.kind, Kind::Number) && value.is_some_and(|value| value != 0.0),
        }
    };
    (presentation.controls.iter().flatten().cloned())
        .chain(preset.hidden(session.simulation.first_state()).0)
        .chain(worksheet.trials.iter().map(|it| it.column.clone()))
        .chain(session.plots.iter().flat_map(|entry| Presentation::plotted(entry)).map(str::to_owned))
        .chain(session.unfolded.iter().cloned())
        .chain(notes::linked_keys(&presentation.notes))
        .chain(session.parameters().iter().filter(is_set).map(|parameter| parameter.series.key()))
        .collect()
}

//! Asks which column of an imported table goes with which series.

use std::path::Path;

use egui::{ComboBox, Label, RichText, ScrollArea, TextEdit, Ui, vec2};
use glam::dvec2;

use super::layout::{answer_buttons, field_name};
use crate::{
    app::{
        request::Request,
        widgets::{announce, bold, caption, set_dialog_width},
    },
    formula::read_number,
    lab::meters,
    preset::{MAX_MEASURED_POINTS, MeasuredColumn, MeasuredSeries, Measurements},
    schema::{Series, numbers},
    session::Session,
};

const ROW: f32 = 26.0;
/// The widths of a column's name, its first values and its use.
const SHARES: [f32; 3] = [0.26, 0.37, 0.37];

pub struct MeasurementsDialog {
    table: Measurements,
    file_stem: String,
    /// One for each column.
    uses: Vec<ColumnUse>,
    /// The run's own, with the plotted ones first and those with no unit last.
    series: Vec<Series>,
    /// As typed: the times in the table at which the run starts, and after which rows are left out.
    stretch: [String; 2],
    refusal: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum ColumnUse {
    Unused,
    Time,
    Series(usize),
}

impl MeasurementsDialog {
    pub fn new(table: Measurements, path: &Path, session: &Session) -> Self {
        let mut series = session.simulation.columns().to_vec();
        series.retain(|series| !meters::ALL.contains(&series.quantity));
        series.sort_by_cached_key(|series| {
            let plotted = session.plots.iter().position(|plot| *plot == series.key());
            (plotted.unwrap_or(usize::MAX), series.quantity.unit.is_empty())
        });
        let mut uses = Vec::new();
        for column in &table.columns {
            let name = column.short_name();
            let is_named = |it: &Series| {
                [it.key().as_str(), it.quantity.key, it.quantity.label]
                    .iter()
                    .any(|word| word.to_lowercase() == name)
            };
            let free = || {
                let fitting =
                    series.iter().enumerate().filter(|(_, it)| column.converts_to(it.quantity.unit));
                fitting
                    .filter(|(index, _)| !uses.contains(&ColumnUse::Series(*index)) && column.values.is_ok())
            };
            // A table's only measurement is most likely of what is plotted.
            let plotted =
                || free().find(|(_, it)| table.columns.len() == 2 && session.plots.contains(&it.key()));
            let guess = free().find(|(_, it)| is_named(it)).or_else(plotted);
            uses.push(if std::ptr::eq(column, table.time_column()) {
                ColumnUse::Time
            } else {
                guess.map_or(ColumnUse::Unused, |(index, _)| ColumnUse::Series(index))
            });
        }
        let file_stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { table, file_stem, uses, series, stretch: ["0".to_owned(), String::new()], refusal: None }
    }

    pub fn ui(mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) -> Option<Self> {
        set_dialog_width(ui, 620.0);
        ui.heading("Import measurements");
        ui.label(
            "Choose what each column measures. It is drawn as dots on that plot, and saved with the preset.",
        );
        row(ui, |ui, cell| _ = caption(ui, ["Column", "Begins with", "Measures"][cell]));
        let height = (ui.ctx().content_rect().height() - 330.0).max(2.0 * ROW);
        ScrollArea::vertical().max_height(height).show_rows(ui, ROW, self.uses.len(), |ui, columns| {
            columns.for_each(|index| self.column_ui(ui, index));
        });
        ui.horizontal_wrapped(|ui| {
            let fields =
                [("The run starts at the table's time (s)", ""), ("Leave out rows after (s)", "none")];
            for ((name, hint), text) in fields.into_iter().zip(&mut self.stretch) {
                field_name(ui, name, 64.0);
                ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(56.0)).accessible_name(name);
            }
        });
        if let Some(cause) = &self.refusal {
            announce(&ui.add(Label::new(RichText::new(cause).color(ui.visuals().error_fg_color)).wrap()));
        }
        match answer_buttons(ui, &[(true, "Import"), (false, "Cancel")]) {
            None => {}
            Some(false) => return None,
            Some(true) => match self.measured().and_then(|measured| session.add_measurements(measured)) {
                Ok(()) => {
                    requests.push(Request::Notify(
                        "Imported. Fit finds the constant that matches the dots.".to_owned(),
                    ));
                    return None;
                }
                Err(cause) => self.refusal = Some(cause),
            },
        }
        Some(self)
    }

    fn column_ui(&mut self, ui: &mut Ui, index: usize) {
        let (column, mut chosen) = (&self.table.columns[index], self.uses[index]);
        let label = |option| match option {
            ColumnUse::Unused => "Nothing".to_owned(),
            ColumnUse::Time => "Time".to_owned(),
            ColumnUse::Series(index) => self.series[index].label(),
        };
        row(ui, |ui, cell| match cell {
            0 if column.unit.is_empty() => _ = ui.add(Label::new(bold(&column.name)).truncate()),
            0 => _ = ui.add(Label::new(bold(format!("{} ({})", column.name, column.unit))).truncate()),
            1 => _ = ui.add(Label::new(RichText::new(first_values(column)).weak()).truncate()),
            _ => {
                let list = ComboBox::from_id_salt(index).width(ui.available_width()).height(300.0).truncate();
                let shown = list.selected_text(label(chosen)).show_ui(ui, |ui| {
                    let fitting = (0..self.series.len())
                        .filter(|&it| column.converts_to(self.series[it].quantity.unit));
                    let time = column.converts_to("s").then_some(ColumnUse::Time);
                    for option in
                        [ColumnUse::Unused].into_iter().chain(time).chain(fitting.map(ColumnUse::Series))
                    {
                        ui.selectable_value(&mut chosen, option, label(option));
                    }
                });
                shown.response.accessible_name(format!("What {} measures", column.name));
            }
        });
        if chosen != self.uses[index] {
            self.uses
                .iter_mut()
                .filter(|other| **other == chosen)
                .for_each(|other| *other = ColumnUse::Unused);
            (self.uses[index], self.refusal) = (chosen, None);
        }
    }

    fn measured(&self) -> Result<Vec<MeasuredSeries>, String> {
        /// Enough for any instrument. It drops the binary noise that a change of unit or of origin leaves.
        const DIGITS: usize = 10;
        let used = || self.table.columns.iter().zip(&self.uses);
        let (time, _) =
            used().find(|(_, it)| **it == ColumnUse::Time).ok_or("Choose the column that measures time.")?;
        let start = read_number(&self.stretch[0], "s")?;
        let end = if self.stretch[1].trim().is_empty() {
            f64::INFINITY
        } else {
            read_number(&self.stretch[1], "s")?
        };
        let mut all = Vec::new();
        for (column, &usage) in used() {
            let ColumnUse::Series(index) = usage else { continue };
            let mut points = column.against(time, self.series[index].quantity.unit)?;
            points.retain(|point| (start..=end).contains(&point.x));
            // A table that is too long is refused for that, and need not wait for its rounding.
            for point in points.iter_mut().take(MAX_MEASURED_POINTS) {
                *point = dvec2(
                    numbers::round(point.x - start, DIGITS).value,
                    numbers::round(point.y, DIGITS).value,
                );
            }
            let name = format!("{}: {}", self.file_stem, column.name).chars().take(60).collect();
            all.push(MeasuredSeries { series: self.series[index].key(), name, points });
        }
        if all.is_empty() { Err("Choose a series for at least one column.".to_owned()) } else { Ok(all) }
    }
}

/// Three cells side by side.
fn row(ui: &mut Ui, mut cell: impl FnMut(&mut Ui, usize)) {
    let room = ui.available_width() - 30.0;
    ui.horizontal(|ui| {
        for (index, width) in SHARES.map(|share| share * room).into_iter().enumerate() {
            ui.allocate_ui_with_layout(vec2(width, ROW), *ui.layout(), |ui| {
                ui.set_min_size(vec2(width, ROW));
                cell(ui, index);
            });
        }
    });
}

/// Or why they cannot be read.
fn first_values(column: &MeasuredColumn) -> String {
    let shown = |values: &Vec<f64>| {
        let first = values.iter().filter(|value| value.is_finite()).take(3);
        first.map(|&value| numbers::show(value, 4)).collect::<Vec<_>>().join("   ")
    };
    column.values.as_ref().map_or_else(String::clone, shown)
}

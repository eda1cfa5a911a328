//! Exact values for the selected part of the scene, built from its record's declaration.

use egui::{ComboBox, Label, RichText, Sense, Ui, vec2};

use super::entry_formula::formula_field_ui;
use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        style::GAP,
        widgets::{
            caption, collapsing_row, right_to_left, sentence_case,
            value_field::{ValueField, error_label},
        },
    },
    lab::{Entry, EntryForm},
    render::colour,
    schema::{Data, Field, Kind, Record, Rgb, numbers, toy},
};

/// A field's new value; `None` leaves it to the lab.
type Change = Result<Option<Data>, String>;

pub struct EntryEditor;

impl EntryEditor {
    pub fn ui(ui: &mut Ui, cx: &mut PanelContext) {
        let Some((entry, record)) = cx.session.selected_entry() else { return };
        let record = record.boxed();
        let form = cx.session.simulation.state().run.entry_form(entry);
        let heading = match record.identity().zip(record.name()) {
            Some((field, name)) => format!("{} {name}", field.quantity.label),
            None if let Some(form) = &form => form.title.to_owned(),
            None => format!("Number {} of the {}", entry.index + 1, entry.list),
        };
        caption(ui, &heading);
        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 3.0);
        let fields = record.fields().iter().enumerate();
        let (main, mut more): (Vec<_>, Vec<_>) = fields
            .filter(|(_, field)| record.applies(field) && !field.identifies)
            .partition(|(_, field)| form.as_ref().is_none_or(|form| form.main.contains(&field.key())));
        more.retain(|(_, field)| form.as_ref().is_some_and(|form| form.more.contains(&field.key())));
        main.into_iter().for_each(|(index, _)| field_ui(ui, cx, entry, &*record, form.as_ref(), index));
        if !more.is_empty() && more_heading(ui) {
            more.into_iter().for_each(|(index, _)| field_ui(ui, cx, entry, &*record, form.as_ref(), index));
        }
        if Command::Delete.is_enabled(cx.session) {
            ui.horizontal(|ui| {
                [Command::Duplicate, Command::Delete].map(|command| cx.command_button(ui, command))
            });
        }
        ui.add_space(GAP);
    }
}

/// Returns whether it is open.
fn more_heading(ui: &mut Ui) -> bool {
    let id = egui::Id::unique("more fields");
    let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_open =
        was_open != collapsing_row(ui, was_open, "More", ("", egui::Color32::TRANSPARENT)).clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    is_open
}

/// A number that is left to the lab is shown as its form resolves it.
fn field_ui(
    ui: &mut Ui,
    cx: &mut PanelContext,
    entry: Entry,
    record: &dyn Record,
    form: Option<&EntryForm>,
    index: usize,
) {
    let (field, slot) = (&record.fields()[index], record.slot(index));
    if is_hidden(cx, record, field) {
        ui.label(format!("{}: ?", field.quantity.label));
        return;
    }
    if let Some(scope) =
        form.and_then(|form| form.scope.as_ref()).filter(|_| matches!(field.kind, Kind::Formula))
    {
        return formula_field_ui(ui, cx, entry, record, index, scope);
    }
    let resolved =
        form.map(|form| &*form.resolved).filter(|_| matches!(field.kind, Kind::Number | Kind::Pair));
    let value = slot.get().or_else(|| match resolved?.slot(index).get()? {
        Data::Number(number) => Some(Data::Number(numbers::round(number, 4).value)),
        pair => Some(pair),
    });
    let id = ui.scope_id().with((entry.list, entry.index, field.key()));
    let change = ui.push_id(id, |ui| row(ui, field, value, slot.is_optional())).inner;
    let outcome = change.map(|change| {
        let data = change?;
        cx.session.edit_entry(entry, |list| set(list.item_mut(entry.index), index, data))
    });
    error_label(ui, id, outcome);
}

fn is_hidden(cx: &PanelContext, record: &dyn Record, field: &Field) -> bool {
    let mut quantities = field.parts.into_iter().flatten().chain([&field.quantity]);
    record
        .name()
        .is_some_and(|name| quantities.any(|quantity| cx.session.hides_start_of(&quantity.of(&name))))
}

/// A change of shape takes away what only the old shape had.
fn set(record: &mut dyn Record, index: usize, data: Option<Data>) {
    match data {
        Some(data) => record.slot_mut(index).set(data),
        None => record.slot_mut(index).unset(),
    }
    for (index, field) in record.fields().iter().enumerate() {
        if !record.applies(field) {
            record.slot_mut(index).unset();
        }
    }
}

fn row(ui: &mut Ui, field: &Field, value: Option<Data>, optional: bool) -> Option<Change> {
    if matches!(field.kind, Kind::Pairs | Kind::Words | Kind::List(_)) {
        return None;
    }
    let content = |ui: &mut Ui| {
        let change = input(ui, field, value, optional);
        let label = if field.quantity.unit.is_empty() {
            field.quantity.label.to_owned()
        } else {
            format!("{} ({})", field.quantity.label, field.quantity.unit)
        };
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(Label::new(RichText::new(label).size(13.0)).truncate())
                .on_hover_text(field.help().replace('`', ""));
        });
        change
    };
    ui.horizontal(|ui| right_to_left(ui, content)).inner
}

/// Laid out from the right.
fn input(ui: &mut Ui, field: &Field, value: Option<Data>, optional: bool) -> Option<Change> {
    const WIDE: f32 = 116.0;
    const NARROW: f32 = 56.0;
    let label = field.quantity.label;
    let spelled = |number: f64| numbers::round(number, 9).value.to_string();
    let typed = |ui: &mut Ui, name: String, current: Option<String>, width: f32| {
        let text = ValueField {
            name,
            current: current.unwrap_or_default(),
            hint: if optional { "auto" } else { "" },
            width,
        }
        .show(ui)?;
        Some((!optional || !text.trim().is_empty()).then_some(text))
    };
    match (field.kind, value) {
        (Kind::Flag, value) => {
            let mut on = value == Some(Data::Number(1.0));
            ui.checkbox(&mut on, "")
                .accessible_name(label)
                .changed()
                .then_some(Ok(Some(Data::Number(on.into()))))
        }
        (Kind::Choice(options), value) => {
            let current = if let Some(Data::Number(index)) = value { Some(index as usize) } else { None };
            let list = ComboBox::from_id_salt(label)
                .width(WIDE)
                .selected_text(current.map_or("Auto".to_owned(), |index| sentence_case(options[index])));
            let shown = list.show_ui(ui, |ui| {
                (0..options.len())
                    .filter(|&it| {
                        ui.selectable_label(current == Some(it), sentence_case(options[it])).clicked()
                    })
                    .min()
            });
            shown.response.accessible_name(label);
            shown.inner.flatten().map(|index| Ok(Some(Data::Number(index as f64))))
        }
        (Kind::Colour, value) => {
            let current = if let Some(Data::Text(name)) = value { Rgb::parse(&name) } else { None };
            ui.spacing_mut().item_spacing.x = 1.0;
            let swatch = |&(name, rgb): &(&str, Rgb)| {
                let edge =
                    if current == Some(rgb) { ui.visuals().text_color() } else { egui::Color32::TRANSPARENT };
                let (rect, response) = ui.allocate_exact_size(vec2(13.0, 18.0), Sense::click());
                ui.painter().rect(rect, 3.0, colour(rgb), (2.0, edge), egui::StrokeKind::Inside);
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Colour {name}"))
                });
                response.clicked().then(|| Ok(Some(Data::Text(name.to_owned()))))
            };
            toy::NAMED.iter().rev().filter_map(swatch).last()
        }
        (Kind::Pair, value) => {
            let current = if let Some(Data::Pair(pair)) = value { Some(pair) } else { None };
            let parts = [1, 0].map(|part| {
                let text = typed(
                    ui,
                    format!("{label} {}", ["x", "y"][part]),
                    current.map(|pair| spelled(pair[part])),
                    NARROW,
                )?;
                let with = |number: f64| {
                    let mut pair = current.unwrap_or(glam::DVec2::splat(number));
                    pair[part] = number;
                    Data::Pair(pair)
                };
                Some(text.map(|text| field.parse(&text).map(with)).transpose())
            });
            parts.into_iter().flatten().next()
        }
        (Kind::Text, value) => {
            let current = if let Some(Data::Text(text)) = value { Some(text) } else { None };
            Some(Ok(
                typed(ui, label.to_owned(), current, WIDE)?.map(|text| Data::Text(text.trim().to_owned()))
            ))
        }
        (_, value) => {
            let current = if let Some(Data::Number(number)) = value { Some(spelled(number)) } else { None };
            Some(
                typed(ui, label.to_owned(), current, NARROW)?
                    .map(|text| field.parse(&text).map(Data::Number))
                    .transpose(),
            )
        }
    }
}

//! A preset as a fresh TOML table.

use glam::DVec2;
use toml_edit::{Array, Item, Table, Value, value};

use super::{Preset, Staging, events};
use crate::{
    kit::{Data, Field, Kind, Look, Record},
    simulation::Setup,
};

/// Holds every constant, so that a later change of defaults cannot alter it.
pub fn preset(Preset { setup, staging, camera }: &Preset) -> Table {
    let mut table = Table::new();
    table["lab"] = value(setup.lab.info().id);
    table.extend(record(staging, &Staging::default()));
    table["seed"] = value(setup.seed as i64);
    let mut constants = Table::new();
    for (field, &number) in setup.lab.constants().iter().zip(&setup.constants) {
        let scale =
            field.options().filter(|_| !matches!(field.kind, Kind::Flag)).map(|options| options.join(", "));
        let scale = scale.unwrap_or_else(|| field.quantity.unit.to_owned());
        let comment =
            if scale.is_empty() { field.help().to_owned() } else { format!("({scale}) {}", field.help()) };
        constants[field.key()] =
            value(data(field, Data::Number(number)).decorated(" ", format!("  # {comment}")));
    }
    table["constants"] = Item::Table(constants);
    if *camera != Look::default() {
        table["camera"] = Item::Table(record(camera, &Look::default()));
    }
    table.extend(scene(setup));
    if !setup.events.is_empty() {
        table["events"] = Item::ArrayOfTables(events::write(setup.lab, &setup.events));
    }
    table
}

pub fn scene(setup: &Setup) -> Table {
    record(&*setup.scene, &*setup.lab.default_scene())
}

/// Leaves out what says nothing beyond `blank`, except what a reader would look for.
fn record(record_to_write: &dyn Record, blank: &dyn Record) -> Table {
    let mut table = Table::new();
    for (index, field) in record_to_write.fields().iter().enumerate() {
        let slot = record_to_write.slot(index);
        if let Some(list) = slot.list().filter(|list| list.count() > 0) {
            let blank = list.blank();
            table[field.key()] =
                Item::ArrayOfTables((0..list.count()).map(|item| record(list.item(item), &*blank)).collect());
        } else if let Some(held) = slot.get()
            && (field.required || field.parts.is_some() || blank.slot(index).get().as_ref() != Some(&held))
        {
            table[field.key()] = value(data(field, held));
        }
    }
    table
}

pub fn data(field: &Field, data: Data) -> Value {
    let pair = |pair: DVec2| Value::from(Array::from_iter(pair.to_array()));
    match (data, field.kind) {
        (Data::Number(number), Kind::Whole) => (number as i64).into(),
        (Data::Number(number), Kind::Flag) => (number != 0.0).into(),
        (Data::Number(number), Kind::Choice(_)) => field.spell(number).into(),
        (Data::Number(number), _) => number.into(),
        (Data::Pair(both), _) => pair(both),
        (Data::Pairs(pairs), _) => list(pairs.into_iter().map(pair)),
        (Data::Text(text), _) => text.into(),
        (Data::Words(words), _) => list(words.into_iter().map(Value::from)),
    }
}

/// A long list gets a line for each value, which also keeps a map's rows in line.
fn list(values: impl Iterator<Item = Value>) -> Value {
    const LONGEST_LINE: usize = 60;
    let mut array = Array::from_iter(values);
    if array.to_string().len() > LONGEST_LINE {
        array.iter_mut().for_each(|value| value.decor_mut().set_prefix("\n    "));
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
    array.into()
}

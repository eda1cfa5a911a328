//! A preset as a fresh TOML table.

use glam::DVec2;
use toml_edit::{Array, Item, Table, Value, value};

use super::{
    Presentation, Preset,
    stubs::{Entries, Stubs},
};
use crate::{
    draw::Look,
    schema::{Data, Field, Kind, List, Record},
    simulation::Setup,
};

/// Holds every constant, so that a later change of defaults cannot alter it.
pub fn preset<'a>(Preset { setup, presentation, camera }: &'a Preset, stubs: &mut Stubs<'a>) -> Table {
    let mut table = Table::new();
    table["lab"] = value(setup.lab.info().id);
    table.extend(values(presentation, &Presentation::default()));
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
        table["camera"] = Item::Table(values(camera, &Look::default()).collect());
    }
    table.extend(scene(setup, |list| stubs.stub(Entries::Records(list))));
    if !setup.events.is_empty() {
        table["events"] = stubs.stub(Entries::Events(setup.lab, &setup.events));
    }
    table
}

/// `write_list` is given each list that has entries.
pub fn scene<'a>(setup: &'a Setup, mut write_list: impl FnMut(&'a dyn List) -> Item) -> Table {
    let (scene, blank) = (&*setup.scene, setup.lab.default_scene());
    let item = |(index, field): (usize, &Field)| {
        let list = scene.slot(index).list().filter(|list| list.count() > 0).map(&mut write_list);
        Some((field.key(), list.or_else(|| stated(scene, &*blank, index).map(value))?))
    };
    scene.fields().iter().enumerate().filter_map(item).collect()
}

/// A list as a tree, which suits only a short one.
pub fn tables(list: &dyn List) -> Item {
    let blank = list.blank();
    Item::ArrayOfTables(
        (0..list.count()).map(|index| Table::from_iter(values(list.item(index), &*blank))).collect(),
    )
}

/// The keys and values of a record that holds no list.
pub fn values(record: &dyn Record, blank: &dyn Record) -> impl Iterator<Item = (&'static str, Value)> {
    let fields = record.fields().iter().enumerate();
    fields.filter_map(|(index, field)| Some((field.key(), stated(record, blank, index)?)))
}

/// Leaves out what says nothing beyond `blank`, except what a reader would look for.
fn stated(record: &dyn Record, blank: &dyn Record, index: usize) -> Option<Value> {
    let (field, held) = (&record.fields()[index], record.slot(index).get()?);
    (field.required || field.parts.is_some() || blank.slot(index).get().as_ref() != Some(&held))
        .then(|| data(field, held))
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

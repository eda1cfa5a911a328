//! A document as TOML that leaves no value to a default, and has no comments.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

use crate::{
    preset::{
        Document, FORMAT, Preset,
        user_math::MathLists,
        write::{self, ListContent},
    },
    schema::Record,
};

/// No link is long enough for a list with more, and building its tree would be slow.
const MAX_LIST_ENTRIES: usize = 10_000;

/// `None` if it has more than `max_bytes`.
pub fn text(document: &Document, max_bytes: usize) -> Option<String> {
    let mut head = DocumentMut::new();
    head["format"] = value(FORMAT);
    head.extend(document.lesson.iter().map(|title| ("title", write::string(title.clone()))));
    document.presets().try_fold(head.to_string(), |text, preset| {
        let mut table = table(preset)?;
        if document.lesson.is_some() {
            table = Table::from_iter([("slides", Item::from(ArrayOfTables::from_iter([table])))]);
        }
        Some(text + &DocumentMut::from(table).to_string()).filter(|text| text.len() <= max_bytes)
    })
}

/// What a save writes, and all that a save leaves out for being the default.
fn table(preset: &Preset) -> Option<Table> {
    let (math, mut is_too_long) = (MathLists::of(&preset.setup), false);
    let mut table = write::preset(preset, &math, |list| {
        is_too_long |= list.count() > MAX_LIST_ENTRIES;
        let entry = |index| match list {
            ListContent::Records(records) => values(records.item(index)).collect(),
            ListContent::Events(_) => list.table(index),
        };
        ArrayOfTables::from_iter((0..if is_too_long { 0 } else { list.count() }).map(entry)).into()
    });
    let is_formula = |key| preset.setup.lab.info().editable_formula(key).is_some();
    table.extend(values(&preset.presentation));
    table.extend(values(&*preset.setup.scene).filter(|(key, _)| !is_formula(key)));
    table["camera"] = Item::Table(values(&preset.camera).collect());
    // Formatting drops the comments.
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(Table::fmt);
    (!is_too_long).then_some(table)
}

/// Every value that is present, and each list of records that is empty.
fn values(record: &dyn Record) -> impl Iterator<Item = (&'static str, Value)> {
    record.fields().iter().enumerate().filter_map(|(index, field)| {
        let slot = record.slot(index);
        let empty_list = || slot.list().filter(|list| list.count() == 0).map(|_| Array::new().into());
        Some((field.key(), slot.get().map(|data| write::data(field, data)).or_else(empty_list)?))
    })
}

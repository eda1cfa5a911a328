//! A snapshot's `[progress]`, to and from TOML. Only its lab knows what the keys mean.

use serde_json::Map;
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value, value};

use super::reader::{Reader, TableEntry};
use crate::{lab::saving::SavedValue, simulation::RunProgress};

/// Each key replaces the one that a slide has inherited.
pub fn read(reader: &mut Reader, entry: TableEntry, progress: &mut RunProgress) {
    match entry.item.as_table_like() {
        Some(table) => progress.0.extend(read_table(table)),
        None => _ = reader.table(entry, &[]),
    }
}

fn read_table(table: &dyn TableLike) -> Map<String, SavedValue> {
    table.iter().map(|(key, item)| (key.to_owned(), read_item(item))).collect()
}

fn read_item(item: &Item) -> SavedValue {
    match (item.as_table_like(), item.as_value()) {
        (Some(table), _) => read_table(table).into(),
        (_, Some(Value::Integer(number))) => (*number.value()).into(),
        (_, Some(Value::Float(number))) => (*number.value()).into(),
        (_, Some(Value::Boolean(flag))) => (*flag.value()).into(),
        (_, Some(Value::String(text))) => text.value().as_str().into(),
        (_, Some(Value::Datetime(date))) => date.value().to_string().into(),
        _ => (0..).map_while(|index| item.get(index)).map(read_item).collect(),
    }
}

pub fn write(progress: &RunProgress) -> Item {
    let mut table: Table = progress.0.iter().map(|(key, saved)| (key, value(write_value(saved)))).collect();
    if let Some(start) = table.get_mut(RunProgress::START_KEY).and_then(Item::as_value_mut) {
        start
            .decor_mut()
            .set_suffix("  # A change to the scene, the seed or one of these constants begins a new run.");
    }
    table.into()
}

fn write_value(saved: &SavedValue) -> Value {
    match saved {
        SavedValue::Null => f64::NAN.into(),
        SavedValue::Bool(flag) => (*flag).into(),
        SavedValue::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(f64::NAN).into(), Value::from)
        }
        SavedValue::String(text) => text.into(),
        SavedValue::Array(items) => Array::from_iter(items.iter().map(write_value)).into(),
        SavedValue::Object(table) => {
            InlineTable::from_iter(table.iter().map(|(key, item)| (key, write_value(item)))).into()
        }
    }
}

//! A scene as a stored value.

use super::saved::{LoadError, Loaded, Saved, SavedValue, check_keys};
use crate::schema::{Data, Field, Kind, Record, Rgb};

pub fn save_data(field: &Field, data: Data) -> SavedValue {
    match (data, field.kind) {
        (Data::Number(number), Kind::Whole) => (number as u64).into(),
        (Data::Number(number), Kind::Flag) => (number != 0.0).into(),
        (Data::Number(number), Kind::Choice(_)) => field.spell(number).into(),
        // Adding zero turns −0 into 0, as reading a preset does.
        (Data::Number(number), _) => (number + 0.0).into(),
        (Data::Pair(pair), _) => (pair + 0.0).save(),
        (Data::Pairs(pairs), _) => pairs.iter().map(|&pair| (pair + 0.0).save()).collect(),
        (Data::Text(text), _) => text.into(),
        (Data::Words(words), _) => words.into(),
    }
}

fn load_data(field: &Field, value: &SavedValue) -> Loaded<Data> {
    let checked = |pair: glam::DVec2| {
        field.check(pair.x).and_then(|_| field.check(pair.y)).map(|_| pair).map_err(LoadError::new)
    };
    Ok(match field.kind {
        Kind::Formula if value.is_string() => Data::Text(String::load(value)?),
        Kind::Number | Kind::Formula => Data::Number(field.check(f64::load(value)?).map_err(LoadError::new)?),
        Kind::Whole | Kind::Flag | Kind::Choice(_) => {
            Data::Number(field.parse(value.to_string().trim_matches('"')).map_err(LoadError::new)?)
        }
        Kind::Pair => Data::Pair(checked(Saved::load(value)?)?),
        Kind::Pairs => Data::Pairs(Vec::load(value)?.into_iter().map(checked).collect::<Loaded<_>>()?),
        Kind::Words => Data::Words(Saved::load(value)?),
        _ => {
            let text = String::load(value)?;
            LoadError::unless(!matches!(field.kind, Kind::Colour) || Rgb::parse(&text).is_some())?;
            Data::Text(text)
        }
    })
}

/// Only the fields that differ from those of `blank`, so that a field added by a later release changes nothing.
pub fn save_record(record: &dyn Record, blank: &dyn Record) -> SavedValue {
    entries(record, blank, |items| items.collect(), |value| value).collect()
}

/// The same as JSON, made from one entry of a list at a time: the tree of a large scene would take many times the memory.
pub fn record_text(record: &dyn Record, blank: &dyn Record) -> String {
    let list = |items: Items| format!("[{}]", Vec::from_iter(items.map(|item| item.to_string())).join(","));
    let entries = entries(record, blank, list, |value| value.to_string());
    format!("{{{}}}", Vec::from_iter(entries.map(|(key, text)| format!("\"{key}\":{text}"))).join(","))
}

type Items<'a> = &'a mut dyn Iterator<Item = SavedValue>;

fn entries<T>(
    record: &dyn Record,
    blank: &dyn Record,
    of_list: impl Fn(Items) -> T,
    of_value: impl Fn(SavedValue) -> T,
) -> impl Iterator<Item = (&'static str, T)> {
    record.fields().iter().enumerate().filter_map(move |(index, field)| {
        let slot = record.slot(index);
        let value = match slot.list().filter(|list| list.count() > 0) {
            Some(list) => {
                let blank = list.blank();
                of_list(&mut (0..list.count()).map(|item| save_record(list.item(item), &*blank)))
            }
            None => {
                let data = slot.get().filter(|data| blank.slot(index).get().as_ref() != Some(data))?;
                of_value(save_data(field, data))
            }
        };
        Some((field.key(), value))
    })
}

/// Sets the fields of a blank record.
pub fn load_record(record: &mut dyn Record, value: &SavedValue) -> Loaded<()> {
    check_keys(value, &record.fields().iter().map(Field::key).collect::<Vec<_>>())?;
    for (index, field) in record.fields().iter().enumerate() {
        let (Some(value), slot) = (value.get(field.key()), record.slot_mut(index)) else { continue };
        let loaded = match (slot.list_mut(), value.as_array()) {
            (Some(list), Some(items)) => {
                list.reset(items.len());
                items.iter().enumerate().try_for_each(|(item, value)| load_record(list.item_mut(item), value))
            }
            (Some(_), None) => Err(LoadError::new("a list is needed")),
            (None, _) => load_data(field, value).map(|data| slot.set(data)),
        };
        loaded.map_err(|error| error.under(field.key()))?;
    }
    Ok(())
}

//! `[[events]]`, read and written.

use toml_edit::{ArrayOfTables, InlineTable, Table, value};

use super::{
    MAX_SECONDS,
    read::peek,
    reader::{Entry, Reader, entry, keys},
    write,
};
use crate::{
    kit::{AnyLab, Data, Deed, Effect, Field, number, seconds, step_at},
    simulation::{Event, Input},
};

const TIME: Field = number("", "", "s", 0.0..=MAX_SECONDS);
const ARGUMENT: Field = number("", "", "", -1e9..=1e9);

pub fn read(reader: &mut Reader, lab: &dyn AnyLab, list: Entry) -> Vec<Event> {
    let tables = reader.tables(list);
    let actions: Vec<&str> = lab.actions().iter().map(|action| action.key).collect();
    let buttons: Vec<&str> = lab.info().buttons.iter().map(|button| button.key).collect();
    let mut events = Vec::new();
    for (offset, table) in tables {
        let action = match peek(table, "action").map(|named| reader.keyword(named, "action", &actions)) {
            // Its other keys cannot be judged.
            Some(None) => continue,
            action => action.flatten(),
        };
        let arguments = action.map_or(&[][..], |action| lab.actions()[action].arguments);
        let entries =
            reader.entries(table, &[&["at", "set", "press", "release", "action"], arguments].concat());
        let mut needed = |key: &str, field: &Field| {
            let Some(entry) = entry(&entries, key) else {
                reader.missing(offset, format!("this event needs `{key}`"));
                return None;
            };
            reader.number(field, entry)
        };
        let step = step_at(needed("at", &TIME).unwrap_or(0.0));
        let arguments: Vec<f64> = arguments.iter().map(|key| needed(key, &ARGUMENT).unwrap_or(0.0)).collect();
        if entries.iter().all(|entry| entry.key == "at") {
            reader.missing(offset, "this event does nothing; give it `set`, `press`, `release` or `action`");
        }
        for &entry in &entries {
            let inputs: Vec<Input> = match entry.key {
                "set" => sets(reader, lab, entry),
                "press" => reader.keyword(entry, "button", &buttons).map(Input::Press).into_iter().collect(),
                "release" => {
                    reader.keyword(entry, "button", &buttons).map(Input::Release).into_iter().collect()
                }
                "action" => action
                    .map(|action| Input::Act(Deed { action, arguments: arguments.clone() }))
                    .into_iter()
                    .collect(),
                _ => Vec::new(),
            };
            events.extend(inputs.into_iter().map(|input| Event { step, input, by_person: false }));
        }
    }
    // Stable, so ties keep the file's order.
    events.sort_by_key(|event| event.step);
    events
}

fn sets(reader: &mut Reader, lab: &dyn AnyLab, set: Entry) -> Vec<Input> {
    let entries = reader.table(set, &keys(lab.constants()));
    let values = reader.constants(lab, &entries);
    for field in
        values.iter().map(|&(constant, _)| &lab.constants()[constant]).filter(|it| it.effect == Effect::Setup)
    {
        reader.refuse(
            set.offset,
            format!("`{}` cannot change during a run; set it under [constants]", field.key()),
        );
    }
    values.into_iter().map(|(constant, value)| Input::Set { constant, value }).collect()
}

pub fn write(lab: &dyn AnyLab, events: &[Event]) -> ArrayOfTables {
    let table = |event: &Event| {
        let mut table = Table::new();
        // Four decimals are plenty to name a step.
        table["at"] = value((seconds(event.step) * 1e4).round() / 1e4);
        match &event.input {
            Input::Set { constant, value: number } => {
                let field = &lab.constants()[*constant];
                table["set"] =
                    value(InlineTable::from_iter([(field.key(), write::data(field, Data::Number(*number)))]));
            }
            Input::Press(button) => table["press"] = value(lab.info().buttons[*button].key),
            Input::Release(button) => table["release"] = value(lab.info().buttons[*button].key),
            Input::Act(deed) => {
                let action = &lab.actions()[deed.action];
                table["action"] = value(action.key);
                action
                    .arguments
                    .iter()
                    .zip(&deed.arguments)
                    .for_each(|(key, &number)| table[key] = value(number));
            }
        }
        table
    };
    events.iter().map(table).collect()
}

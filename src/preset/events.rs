//! `[[events]]`, read and written.

use toml_edit::{InlineTable, TableLike, Value};

use super::{
    MAX_SECONDS,
    read::peek,
    reader::{Entry, Reader, entry, keys},
    write,
};
use crate::{
    lab::{AnyAction, AnyLab},
    schema::{Data, Effect, Field, number, seconds, step_at},
    simulation::{Input, InputEvent},
};

const TIME: Field = number("", "", "s", 0.0..=MAX_SECONDS);
const ARGUMENT: Field = number("", "", "", -1e9..=1e9);

pub fn read(reader: &mut Reader, lab: &dyn AnyLab, list: Entry) -> Vec<InputEvent> {
    let mut events = Vec::new();
    for listed in reader.tables(list) {
        events.extend(
            reader
                .within(listed, |reader, offset, table| read_one(reader, lab, offset, table))
                .unwrap_or_default(),
        );
    }
    // Stable, so ties keep the file's order.
    events.sort_by_key(|event| event.step);
    events
}

/// One table can do several things.
fn read_one(reader: &mut Reader, lab: &dyn AnyLab, offset: usize, table: &dyn TableLike) -> Vec<InputEvent> {
    let actions: Vec<&str> = lab.actions().iter().map(|action| action.key).collect();
    let buttons: Vec<&str> = lab.info().buttons.iter().map(|button| button.key).collect();
    let action = match peek(table, "action").map(|named| reader.keyword(named, "action", &actions)) {
        // Its other keys cannot be judged.
        Some(None) => return Vec::new(),
        action => action.flatten(),
    };
    let arguments = action.map_or(&[][..], |action| lab.actions()[action].arguments);
    let entries = reader.entries(table, &[&["at", "set", "press", "release", "action"], arguments].concat());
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
    let mut inputs = Vec::new();
    for &entry in &entries {
        match entry.key {
            "set" => inputs.extend(sets(reader, lab, entry)),
            "press" => inputs.extend(reader.keyword(entry, "button", &buttons).map(Input::Press)),
            "release" => inputs.extend(reader.keyword(entry, "button", &buttons).map(Input::Release)),
            "action" => inputs.extend(
                action.map(|action| Input::Act(AnyAction { index: action, arguments: arguments.clone() })),
            ),
            _ => {}
        }
    }
    inputs.into_iter().map(|input| InputEvent { step, input, by_person: false }).collect()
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

pub fn values(lab: &dyn AnyLab, event: &InputEvent) -> impl Iterator<Item = (&'static str, Value)> {
    // Four decimals are plenty to name a step.
    let mut values = vec![("at", ((seconds(event.step) * 1e4).round() / 1e4).into())];
    match &event.input {
        Input::Set { constant, value } => {
            let field = &lab.constants()[*constant];
            let set = InlineTable::from_iter([(field.key(), write::data(field, Data::Number(*value)))]);
            values.push(("set", set.into()));
        }
        Input::Press(button) => values.push(("press", lab.info().buttons[*button].key.into())),
        Input::Release(button) => values.push(("release", lab.info().buttons[*button].key.into())),
        Input::Act(action) => {
            let spec = &lab.actions()[action.index];
            values.push(("action", spec.key.into()));
            values.extend(
                spec.arguments.iter().zip(&action.arguments).map(|(&key, &number)| (key, number.into())),
            );
        }
    }
    values.into_iter()
}

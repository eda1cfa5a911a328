//! `[[events]]`, read from a file.

use toml_edit::TableLike;

use super::{
    limits::MAX_SECONDS,
    lookup::NameKind,
    reader::{Reader, TableEntry, entry, keys, peek, sole_list_entry},
    syntax,
};
use crate::{
    lab::AnyAction,
    schema::{Effect, Field, number, step_at},
    simulation::{Input, InputEvent, Setup},
};

const TIME: Field = number("", "", "s", 0.0..=MAX_SECONDS);
const ARGUMENT: Field = number("", "", "", -1e9..=1e9);

pub fn read(reader: &mut Reader, setup: &Setup, list: TableEntry) -> Vec<InputEvent> {
    let mut events = Vec::new();
    for listed in reader.tables(list) {
        events.extend(
            reader
                .with_table(listed, |reader, offset, table| read_one(reader, setup, offset, table))
                .unwrap_or_default(),
        );
    }
    // Stable, so ties keep the file's order.
    events.sort_by_key(|event| event.step);
    events
}

/// The events of one entry of a file that was read without a problem.
pub fn read_entry(setup: &Setup, text: &str) -> Vec<InputEvent> {
    let (root, _) = syntax::parse(text);
    let table = root.as_ref().and_then(sole_list_entry).expect("the entry was read");
    read_one(&mut Reader::new(text, &[]), setup, 0, table)
}

/// One table gives several events if it has several of `set`, `press`, `hold`, `release` and `action`.
fn read_one(reader: &mut Reader, setup: &Setup, offset: usize, table: &dyn TableLike) -> Vec<InputEvent> {
    let lab = setup.lab;
    let actions: Vec<&str> = lab.actions().iter().map(|action| action.key).collect();
    let buttons: Vec<&str> = lab.info().buttons.iter().map(|button| button.key).collect();
    let action = match peek(table, "action").map(|named| reader.keyword(named, NameKind::Action, &actions)) {
        // The action is unknown, and so are the keys that it takes.
        Some(None) => return Vec::new(),
        action => action.flatten(),
    };
    let arguments = action.map_or(&[][..], |action| lab.actions()[action].arguments);
    let entries =
        reader.entries(table, &[&["at", "set", "press", "hold", "release", "action"], arguments].concat());
    let mut needed = |key: &str, field: &Field| {
        let Some(entry) = entry(&entries, key) else {
            reader.report_missing(offset, format!("this event needs `{key}`"));
            return None;
        };
        reader.number(field, entry)
    };
    let step = step_at(needed("at", &TIME).unwrap_or(0.0));
    let arguments: Vec<f64> = arguments.iter().map(|key| needed(key, &ARGUMENT).unwrap_or(0.0)).collect();
    if entries.iter().all(|entry| entry.key == "at") {
        reader
            .report_missing(offset, "this event does nothing; give it `set`, `press`, `release` or `action`");
    }
    let mut inputs = Vec::new();
    for &entry in &entries {
        match entry.key {
            "set" => inputs.extend(read_set(reader, setup, entry)),
            "press" => inputs.extend(reader.keyword(entry, NameKind::Button, &buttons).map(Input::Press)),
            "hold" => inputs.extend(reader.keyword(entry, NameKind::Button, &buttons).map(Input::Hold)),
            "release" => inputs.extend(reader.keyword(entry, NameKind::Button, &buttons).map(Input::Release)),
            "action" => inputs.extend(
                action.map(|action| Input::Act(AnyAction { index: action, arguments: arguments.clone() })),
            ),
            _ => {}
        }
    }
    inputs.into_iter().map(|input| InputEvent { step, input, by_person: false }).collect()
}

fn read_set(reader: &mut Reader, setup: &Setup, set: TableEntry) -> Vec<Input> {
    let fields = setup.fields();
    let entries = reader.table(set, &keys(&fields));
    let values = reader.constants(&fields, &entries);
    for field in values.iter().map(|&(constant, _)| &fields[constant]).filter(|it| it.effect == Effect::Setup)
    {
        reader.report(
            set.offset,
            format!("`{}` cannot change during a run; set it under [constants]", field.key()),
        );
    }
    values.into_iter().map(|(constant, value)| Input::Set { constant, value }).collect()
}

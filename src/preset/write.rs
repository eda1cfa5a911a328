//! A preset as a fresh TOML table.

use std::fmt::Write;

use glam::DVec2;
use toml_edit::{Array, InlineTable, Item, Table, Value, value};

use super::{
    backslashes::escape_tex, measured::MeasuredSeries, model::Preset, presentation::Presentation, progress,
    user_math::MathLists,
};
use crate::{
    draw::Look,
    schema::{Data, Field, Kind, List, Record, seconds},
    simulation::{Input, InputEvent, RunProgress, Setup, stable_hash},
};

/// A list that may be too long to write as a tree.
#[derive(Clone, Copy)]
pub enum ListContent<'a> {
    Records(&'a dyn List),
    Events(&'a Setup),
}

impl ListContent<'_> {
    fn values(self, index: usize) -> Vec<(&'static str, Value)> {
        match self {
            Self::Records(list) => values(list.item(index), &*list.blank()).collect(),
            Self::Events(setup) => event(setup, &setup.events[index]).collect(),
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::Records(list) => list.count(),
            Self::Events(setup) => setup.events.len(),
        }
    }

    pub fn table(self, index: usize) -> Table {
        Table::from_iter(self.values(index))
    }

    pub fn entry_text(self, index: usize) -> String {
        entry_text(self.values(index))
    }

    /// All that follows the first header.
    pub fn text(self, header: &str) -> String {
        let mut text = self.entry_text(0);
        (1..self.count()).for_each(|index| text.extend(["\n\n", header, &self.entry_text(index)]));
        text
    }
}

/// What follows an entry's header.
pub fn entry_text(values: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    values.into_iter().fold(String::new(), |mut text, (key, value)| {
        write!(text, "\n{key} = {value}").expect("a string takes any text");
        text
    })
}

impl PartialEq for ListContent<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            // Slides that inherit a scene share it, and need no comparing.
            (Self::Records(a), Self::Records(b)) => {
                std::ptr::addr_eq(a, b)
                    || a.count() == b.count() && (0..a.count()).all(|index| a.item(index) == b.item(index))
            }
            (Self::Events(a), Self::Events(b)) => {
                // An event that sets a slider is written with its name.
                let names = |setup: &Setup| setup.math.sliders.iter().map(Field::key).collect::<Vec<_>>();
                a.lab == b.lab && a.events == b.events && names(a) == names(b)
            }
            _ => false,
        }
    }
}

impl Preset {
    /// A name for the lab and the scene together, the same in every release.
    pub fn scene_id(&self) -> String {
        let scene: String =
            scene(&self.setup, tables).into_iter().map(|(key, item)| format!("{key}{item}")).collect();
        let hash = stable_hash(&scene);
        format!("{}-{}-{hash:016x}", self.setup.lab.info().id, self.setup.seed)
    }
}

/// Holds every constant, so that a later change of defaults cannot alter it.
/// `write_list` is given each list that has entries.
pub fn preset<'a>(
    Preset { setup, presentation, camera, measurements, worksheet }: &'a Preset,
    math: &'a MathLists,
    mut write_list: impl FnMut(ListContent<'a>) -> Item,
) -> Table {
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
    for formula in setup.lab.info().editable_formulas {
        constants.extend(setup.formula(formula).map(|text| (formula.key, value(text))));
    }
    table["constants"] = Item::Table(constants);
    if *camera != Look::default() {
        table["camera"] = Item::Table(values(camera, &Look::default()).collect());
    }
    for lists in [worksheet as &dyn Record, math] {
        for (index, field) in lists.fields().iter().enumerate() {
            let list = lists.slot(index).list().filter(|list| list.count() > 0);
            table.extend(list.map(|list| (field.key(), write_list(ListContent::Records(list)))));
        }
    }
    let scene = scene(setup, |list| write_list(ListContent::Records(list)));
    table.extend(scene.into_iter().filter(|(key, _)| setup.lab.info().editable_formula(key).is_none()));
    if !setup.events.is_empty() {
        table["events"] = write_list(ListContent::Events(setup));
    }
    if !measurements.is_empty() {
        table[MeasuredSeries::KEY] = write_list(ListContent::Records(&**measurements));
    }
    if !setup.progress.is_empty() {
        table[RunProgress::KEY] = progress::write(&setup.progress);
    }
    table
}

/// `write_list` is given each list that has entries.
pub fn scene<'a>(setup: &'a Setup, mut write_list: impl FnMut(&'a dyn List) -> Item) -> Table {
    let (scene, blank) = (&*setup.scene, setup.lab.default_scene());
    let item = |(index, field): (usize, &Field)| {
        let list = scene.slot(index).list().filter(|list| list.count() > 0).map(&mut write_list);
        Some((field.key(), list.or_else(|| non_default(scene, &*blank, index).map(value))?))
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
    fields.filter_map(|(index, field)| Some((field.key(), non_default(record, blank, index)?)))
}

/// `None` for a value that equals its default in `blank`, unless it is required or has named parts, as a position has.
fn non_default(record: &dyn Record, blank: &dyn Record, index: usize) -> Option<Value> {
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
        (Data::Text(text), _) => string(text),
        (Data::Words(words), _) => list(words.into_iter().map(string)),
    }
}

/// A tab before `heta`, written the short way, would be read back as TeX. Such text gets character codes.
pub fn string(text: String) -> Value {
    let usual = Value::from(&text);
    let written = usual.to_string();
    if escape_tex(&written) == written {
        return usual;
    }
    let code = |letter: char| {
        let is_special = letter.is_control() || matches!(letter, '"' | '\\');
        if is_special { format!("\\u{:04X}", u32::from(letter)) } else { letter.to_string() }
    };
    format!("\"{}\"", text.chars().map(code).collect::<String>()).parse().expect("it is a TOML string")
}

/// A long list gets a line for each value, which also keeps a map's rows in line.
fn list(values: impl Iterator<Item = Value>) -> Value {
    const MAX_LINE_LENGTH: usize = 60;
    let mut array = Array::from_iter(values);
    if array.to_string().len() > MAX_LINE_LENGTH {
        array.iter_mut().for_each(|value| value.decor_mut().set_prefix("\n    "));
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
    array.into()
}

/// The keys and values of one of `[[events]]`.
pub fn event(setup: &Setup, event: &InputEvent) -> impl Iterator<Item = (&'static str, Value)> {
    let lab = setup.lab;
    // Four decimals are plenty to name a step.
    let mut values = vec![("at", ((seconds(event.step) * 1e4).round() / 1e4).into())];
    match &event.input {
        Input::Set { constant, value } => {
            let field = &setup.fields()[*constant];
            let set = InlineTable::from_iter([(field.key(), data(field, Data::Number(*value)))]);
            values.push(("set", set.into()));
        }
        Input::Press(button) => values.push(("press", lab.info().buttons[*button].key.into())),
        Input::Hold(button) => values.push(("hold", lab.info().buttons[*button].key.into())),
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

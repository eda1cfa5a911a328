//! A scene for other programs: everything that was generated is spelled out, with its units.

use std::io::{BufWriter, Write};

use anyhow::Result;
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use crate::{
    lab::saving::save_data,
    preset::{FORMAT, Preset},
    schema::{DT, Data, Field, Hidden, Kind, List, Record, seconds},
    simulation::State,
};

#[derive(Serialize)]
struct SceneJson<'a> {
    format: i64,
    lab: &'a str,
    title: &'a str,
    seed: u64,
    time: f64,
    step_length: f64,
    axes: &'a str,
    units: Map<String, Value>,
    constants: Map<String, Value>,
    #[serde(flatten)]
    scene: Fields<'a>,
    #[serde(skip_serializing_if = "Value::is_null")]
    progress: Value,
}

/// A value that is `hidden` is null. Progress may hold any of them, so it is left out while one is.
pub fn write(out: impl Write, preset: &Preset, state: &State, hidden: &Hidden) -> Result<()> {
    let (lab, scene) = (preset.setup.lab, state.run.snapshot());
    let fields = preset.setup.fields();
    let mut units = Map::from_iter([("time".to_owned(), json!("s")), ("step_length".to_owned(), json!("s"))]);
    add_units(&mut units, "constants.", &fields);
    add_units(&mut units, "", scene.fields());
    let constants = fields.iter().zip(state.run.constants());
    let export = SceneJson {
        format: FORMAT,
        lab: lab.info().id,
        title: &preset.presentation.title,
        seed: preset.setup.seed,
        time: seconds(state.step),
        step_length: DT,
        axes: lab.info().axes,
        units,
        constants: constants
            .map(|(field, number)| {
                (field.key().to_owned(), unless_hidden(field, Data::Number(number), &[], hidden))
            })
            .collect(),
        scene: Fields(&*scene, hidden),
        progress: if hidden.0.is_empty() { state.run.progress() } else { Value::Null },
    };
    let mut out = BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, &export).map_err(std::io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

fn unless_hidden(field: &Field, data: Data, owner: &[String], hidden: &Hidden) -> Value {
    let mut parts = field.parts.into_iter().flatten().chain([&field.quantity]);
    if parts.any(|quantity| hidden.covers_for(quantity, owner)) {
        Value::Null
    } else {
        save_data(field, data)
    }
}

fn add_units(units: &mut Map<String, Value>, prefix: &str, fields: &[Field]) {
    for field in fields {
        let key = format!("{prefix}{}", field.key());
        match field.kind {
            Kind::List(inner) => add_units(units, &format!("{key}."), inner),
            _ if field.quantity.unit.is_empty() => {}
            _ => _ = units.insert(key, json!(field.quantity.unit)),
        }
    }
}

/// Written as it is walked, so that a large scene is never held twice.
struct Fields<'a>(&'a dyn Record, &'a Hidden);
struct Items<'a>(&'a dyn List, &'a Hidden);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, name) = (serializer.serialize_map(None)?, self.0.name());
        for (index, field) in self.0.fields().iter().enumerate() {
            let slot = self.0.slot(index);
            match (slot.list(), slot.get()) {
                (Some(list), _) => map.serialize_entry(field.key(), &Items(list, self.1))?,
                (_, Some(data)) => {
                    map.serialize_entry(field.key(), &unless_hidden(field, data, name.as_slice(), self.1))?
                }
                _ => {}
            }
        }
        map.end()
    }
}

impl Serialize for Items<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.count()).map(|index| Fields(self.0.item(index), self.1)))
    }
}

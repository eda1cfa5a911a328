//! The part of a snapshot that its scene cannot describe: the score, the clocks, whatever is in motion.

use std::sync::Arc;

use serde_json::Map;

use crate::{
    lab::{
        AnyLab, Fault, Run,
        saving::{Hexadecimal, LoadError, Saved, SavedValue, record_text, save_data},
    },
    schema::{Data, Effect, Field, Record},
};

/// A preset's `[progress]` table. It is empty unless the preset is a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunProgress(pub Map<String, SavedValue>);

/// What a run is built from. Progress belongs to one such start, and a change to any part of it begins a new run.
pub struct StartingPoint<'a> {
    pub lab: &'a dyn AnyLab,
    pub scene: &'a dyn Record,
    pub constants: &'a [f64],
    pub sliders: &'a Arc<[Field]>,
    pub seed: u64,
}

impl StartingPoint<'_> {
    /// The seed, the setup constants and a hash of the scene.
    fn identity(&self) -> SavedValue {
        let scene = stable_hash(&record_text(self.scene, &*self.lab.default_scene()));
        let constants = self.lab.constants().iter().zip(self.constants);
        let setup = constants
            .filter(|(field, _)| field.effect == Effect::Setup)
            .map(|(field, &value)| (field.key(), save_data(field, Data::Number(value))));
        [("scene_hash", Hexadecimal(scene).save()), ("seed", self.seed.into())]
            .into_iter()
            .chain(setup)
            .collect()
    }
}

/// FNV-1a, since std's hasher may change between releases.
pub fn stable_hash(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

impl RunProgress {
    pub const KEY: &str = "progress";
    pub const START_KEY: &str = "taken_with";
    const QUANTITIES_KEY: &str = "quantities_so_far";

    pub(super) fn of(run: &dyn Run, quantities: Option<SavedValue>, start: &StartingPoint) -> Self {
        let mut table = if let SavedValue::Object(table) = run.progress() { table } else { Map::new() };
        table.extend(quantities.map(|past| (Self::QUANTITIES_KEY.to_owned(), past)));
        if !table.is_empty() {
            table.insert(Self::START_KEY.to_owned(), start.identity());
        }
        Self(table)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts a run, and brings it up to this progress unless that was taken with another start.
    /// With it comes what `Quantities::progress` gave, or null.
    pub(super) fn start(&self, start: &StartingPoint) -> Result<(Box<dyn Run>, SavedValue), Fault> {
        let mut run = start.lab.start(start.scene, start.constants, start.sliders, start.seed);
        let mut table = self.0.clone();
        let taken_with = table.remove(Self::START_KEY);
        let is_same_start = taken_with.as_ref().and_then(SavedValue::as_object).is_none_or(|stored| {
            let present = start.identity();
            stored.iter().all(|(key, value)| present[key] == *value)
        });
        let quantities = table.remove(Self::QUANTITIES_KEY).filter(|_| is_same_start);
        if is_same_start && !table.is_empty() {
            run.resume(&table.into()).map_err(|error| {
                let LoadError { path, cause } = error.under(Self::KEY);
                Fault::new(Self::KEY, format!("`{}`: {cause}", path.join(".")))
            })?;
        }
        Ok((run, quantities.unwrap_or_default()))
    }
}

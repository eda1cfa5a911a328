//! What is remembered between starts: the theme, recent files and best results.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::{lab::Score, preset::write_atomically};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    light: bool,
    decimal_comma: bool,
    /// Newest first.
    recent: Vec<PathBuf>,
}

pub struct Settings {
    /// Without one, nothing outlives the window.
    folder: Option<PathBuf>,
    stored: Stored,
    /// By lab and course. Each has a file of its own, so that no damage to one, or to the settings, takes the rest.
    records: BTreeMap<String, Option<f64>>,
}

impl Settings {
    const MOST_RECENT: usize = 8;

    pub fn load() -> Self {
        Self::in_folder(
            directories::ProjectDirs::from("", "", "bricklab").map(|folders| folders.config_dir().to_owned()),
        )
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let mut settings = Self { folder, stored: Stored::default(), records: BTreeMap::new() };
        settings.stored = settings.read("settings").unwrap_or_default();
        settings
    }

    pub fn unstored(dark: bool) -> Self {
        let mut settings = Self::in_folder(None);
        settings.set_dark(dark);
        settings
    }

    pub fn is_dark(&self) -> bool {
        !self.stored.light
    }

    pub fn set_dark(&mut self, dark: bool) {
        self.change(|stored| stored.light = !dark);
    }

    /// In exported tables.
    pub fn decimal_comma(&self) -> bool {
        self.stored.decimal_comma
    }

    pub fn set_decimal_comma(&mut self, on: bool) {
        self.change(|stored| stored.decimal_comma = on);
    }

    /// Where copies of unsaved work are kept.
    pub fn recovery_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("unsaved"))
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.stored.recent
    }

    pub fn note_recent(&mut self, path: PathBuf) {
        self.change(|stored| {
            stored.recent.retain(|known| *known != path);
            stored.recent.insert(0, path);
            stored.recent.truncate(Self::MOST_RECENT);
        });
    }

    pub fn record(&mut self, course: &str) -> Option<f64> {
        if !self.records.contains_key(course) {
            self.records.insert(course.to_owned(), self.read(&format!("record-{course}")));
        }
        self.records[course]
    }

    /// Keeps the score if it is the best so far, in this window or any other.
    pub fn offer_record(&mut self, course: &str, score: Score) {
        let beats = |best: Option<f64>| {
            best.is_none_or(
                |best| if score.lower_is_better { score.value < best } else { score.value > best },
            )
        };
        if beats(self.record(course)) {
            let name = format!("record-{course}");
            let elsewhere = self.read(&name);
            let best = if beats(elsewhere) { Some(score.value) } else { elsewhere };
            self.write(&name, &best);
            self.records.insert(course.to_owned(), best);
        }
    }

    /// Starts from the file, which another window may have changed.
    fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        if let Some(stored) = self.read("settings") {
            self.stored = stored;
        }
        change(&mut self.stored);
        self.write("settings", &self.stored);
    }

    fn read<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&std::fs::read(self.folder.as_ref()?.join(format!("{name}.json"))).ok()?).ok()
    }

    /// A home folder that cannot be written to is no reason to stop a class, so failure passes in silence.
    fn write(&self, name: &str, value: &impl Serialize) {
        if let Some(folder) = self.folder.as_ref().filter(|folder| std::fs::create_dir_all(folder).is_ok()) {
            _ = write_atomically(&folder.join(format!("{name}.json")), |out| {
                Ok(serde_json::to_writer_pretty(out, value)?)
            });
        }
    }
}

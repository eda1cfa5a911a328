//! What is remembered between starts: the look of the window, the site for links, recent files and
//! best results.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    lab::Score,
    platform::{IS_BROWSER, desktop, storage::Storage},
    preset::link::Site,
};

/// A panel that folds away in a wide window, and is a tab in a narrow one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    /// No panel at all.
    Scene,
    Controls,
    Plots,
    Math,
}

/// Where the user has departed from the panels that a preset opens with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelChoices {
    /// In a wide window.
    pub open: BTreeMap<Tab, bool>,
    /// In a narrow one.
    pub tab: Option<Tab>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct StoredPreferences {
    /// The system decides these two while they are absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    light: Option<bool>,
    reduced_motion: Option<bool>,
    panels: PanelChoices,
    game_panels: PanelChoices,
    decimal_comma: bool,
    white_pictures: bool,
    site: Option<String>,
    /// Newest first.
    recent: Vec<PathBuf>,
}

pub struct Preferences {
    storage: Storage,
    stored: StoredPreferences,
    /// By `Session::record_key`. Each has a file of its own, so that no damage to one, or to the settings, takes the rest.
    records: BTreeMap<String, Option<f64>>,
}

impl Preferences {
    const MOST_RECENT: usize = 8;

    pub fn load() -> Self {
        Self::new(Storage::of_user())
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self::new(Storage::in_folder(folder))
    }

    fn new(storage: Storage) -> Self {
        Self { stored: storage.read("settings").unwrap_or_default(), records: BTreeMap::new(), storage }
    }

    pub fn unstored(dark: bool) -> Self {
        let mut preferences = Self::in_folder(None);
        preferences.set_dark(Some(dark));
        preferences.set_reduced_motion(false);
        preferences
    }

    /// Dark where neither the user nor the system has said.
    pub fn is_dark(&self, system: Option<egui::Theme>) -> bool {
        !self.stored.light.unwrap_or(system == Some(egui::Theme::Light))
    }

    pub fn has_chosen_theme(&self) -> bool {
        self.stored.light.is_some()
    }

    /// `None` follows the system again.
    pub fn set_dark(&mut self, dark: Option<bool>) {
        self.change(|stored| stored.light = dark.map(|dark| !dark));
    }

    pub fn reduces_motion(&self) -> bool {
        self.stored.reduced_motion.unwrap_or_else(desktop::prefers_reduced_motion)
    }

    pub fn set_reduced_motion(&mut self, on: bool) {
        self.change(|stored| stored.reduced_motion = Some(on));
    }

    /// Games have their own, since a board needs the room that an experiment gives to its plots.
    pub fn panels(&self, is_game: bool) -> &PanelChoices {
        if is_game { &self.stored.game_panels } else { &self.stored.panels }
    }

    pub fn change_panels(&mut self, is_game: bool, change: impl FnOnce(&mut PanelChoices)) {
        self.change(|stored| change(if is_game { &mut stored.game_panels } else { &mut stored.panels }));
    }

    /// In exported tables.
    pub fn decimal_comma(&self) -> bool {
        self.stored.decimal_comma
    }

    pub fn set_decimal_comma(&mut self, on: bool) {
        self.change(|stored| stored.decimal_comma = on);
    }

    /// Whether exported pictures are on white, whatever the window's theme.
    pub fn white_pictures(&self) -> bool {
        self.stored.white_pictures
    }

    pub fn set_white_pictures(&mut self, on: bool) {
        self.change(|stored| stored.white_pictures = on);
    }

    /// Where links lead.
    pub fn site(&self) -> Option<Site> {
        self.stored.site.as_ref()?.parse().ok()
    }

    pub fn set_site(&mut self, site: &Site) {
        self.change(|stored| stored.site = Some(site.to_string()));
    }

    /// Where copies of unsaved work are kept.
    pub fn recovery_folder(&self) -> Option<PathBuf> {
        self.storage.recovery_folder()
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.stored.recent
    }

    pub fn add_recent(&mut self, path: PathBuf) {
        if IS_BROWSER {
            return;
        }
        self.change(|stored| {
            stored.recent.retain(|known| *known != path);
            stored.recent.insert(0, path);
            stored.recent.truncate(Self::MOST_RECENT);
        });
    }

    pub fn record(&mut self, key: &str) -> Option<f64> {
        if !self.records.contains_key(key) {
            self.records.insert(key.to_owned(), self.storage.read(&format!("record-{key}")));
        }
        self.records[key]
    }

    /// Keeps the score if it is the best so far, in this window or any other.
    pub fn submit_score(&mut self, key: &str, score: Score) {
        let beats = |best: Option<f64>| {
            best.is_none_or(
                |best| if score.lower_is_better { score.value < best } else { score.value > best },
            )
        };
        if beats(self.record(key)) {
            let name = format!("record-{key}");
            let elsewhere = self.storage.read(&name);
            let best = if beats(elsewhere) { Some(score.value) } else { elsewhere };
            self.storage.write(&name, &best);
            self.records.insert(key.to_owned(), best);
        }
    }

    /// Starts from the file, which another window may have changed.
    fn change(&mut self, change: impl FnOnce(&mut StoredPreferences)) {
        if let Some(stored) = self.storage.read("settings") {
            self.stored = stored;
        }
        change(&mut self.stored);
        self.storage.write("settings", &self.stored);
    }
}

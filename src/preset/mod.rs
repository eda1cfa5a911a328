//! The file format: TOML, read leniently, checked strictly and written back with its comments.

pub mod builtin;
mod events;
mod file;
mod fold;
mod import;
mod merge;
mod names;
mod problem;
mod read;
mod reader;
mod stubs;
mod syntax;
mod write;

use std::sync::Arc;

pub use file::{load, read_text};
pub use problem::{Problem, Problems, unknown};

use crate::{
    draw::{Look, View},
    lab::{AnyLab, Overlay},
    schema::{Hidden, Series, field, number, record, seconds, step_at},
    simulation::{Parameter, Setup, State},
};

/// The version of the format that this release writes, and the newest that it reads.
pub const FORMAT: i64 = 1;
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// Bodies, groups, events and other entries of lists, all together.
pub const MAX_ENTRIES: usize = 250_000;
pub const MAX_SLIDES: usize = 500;
/// The latest time that a file or a command may name: over eleven days.
pub const MAX_SECONDS: f64 = 1e6;

record!(
    /// How a preset is presented. None of it changes the run.
    pub struct Presentation {
        /// Shown above the notes and in the window's title.
        title: String = String::new(), field("Title");
        /// What to look at and what to try, in Markdown.
        notes: String = String::new(), field("Notes");
        /// Opens paused.
        paused: bool = false, field("Open paused");
        /// Stops itself at this time.
        pause_at: Option<f64> = None, number("Pause at", "", "s", 0.0..=MAX_SECONDS);
        /// All that a student may change: constants, and named bodies' values. Everything, if absent.
        controls: Option<Vec<String>> = None, field("Controls");
        /// Constants, series and formulas that show as "?" until they are revealed.
        hidden: Vec<String> = Vec::new(), field("Hidden");
        /// The series plotted at the start. Those with the same unit share a plot; `A.y vs A.x` plots one against another.
        plots: Option<Vec<String>> = None, field("Plots");
        /// The formulas unfolded at the start.
        formulas: Option<Vec<String>> = None, field("Formulas");
        /// The overlays switched on at the start.
        overlays: Option<Vec<String>> = None, field("Overlays");
        /// What is selected at the start; each lab's page says how things are named.
        select: Option<String> = None, field("Selection");
    }
);

impl Presentation {
    pub const VERSUS: &str = " vs ";

    /// Follows a named thing to its new name.
    pub fn rename(&mut self, old: &str, new: &str) {
        let renamed = |key: &str| match key.rsplit_once('.') {
            Some((owner, value)) if owner == old => format!("{new}.{value}"),
            _ => key.to_owned(),
        };
        for entry in [self.controls.as_mut(), self.plots.as_mut(), Some(&mut self.hidden)]
            .into_iter()
            .flatten()
            .flatten()
        {
            *entry = Self::plotted(entry).map(renamed).collect::<Vec<_>>().join(Self::VERSUS);
        }
        self.select.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.to_owned());
    }

    /// The series in one entry of `plots`: one, or the y and then the x of `A.y vs A.x`.
    pub fn plotted(entry: &str) -> impl Iterator<Item = &str> {
        entry.splitn(2, Self::VERSUS)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub setup: Setup,
    pub presentation: Presentation,
    pub camera: Look,
}

impl Preset {
    pub fn new(lab: &'static dyn AnyLab) -> Self {
        Self { setup: Setup::new(lab), presentation: Presentation::default(), camera: Look::default() }
    }

    /// The view that it opens with, given its first state.
    pub fn view(&self, start: &State) -> View {
        View {
            look: self.camera.clone(),
            hidden: Hidden(self.presentation.hidden.clone()),
            selection: self.presentation.select.as_ref().and_then(|name| start.run.find(name)),
            overlays: self.overlays(),
            ..self.setup.lab.info().view()
        }
    }

    /// Those that are on at the start.
    pub fn overlays(&self) -> Vec<&'static str> {
        let is_on = |overlay: &&Overlay| match &self.presentation.overlays {
            Some(listed) => listed.iter().any(|key| key == overlay.key),
            None => overlay.on_at_start,
        };
        self.setup.lab.info().overlays.iter().filter(is_on).map(|overlay| overlay.key).collect()
    }

    /// This preset with a snapshot that was taken at `step` as its start.
    pub fn resumed(&self, setup: Setup, step: u64) -> Self {
        let pause_at = self
            .presentation
            .pause_at
            .map(step_at)
            .filter(|&stop| stop > step)
            .map(|stop| seconds(stop - step));
        let mut resumed = Self {
            setup,
            presentation: Presentation { pause_at, ..self.presentation.clone() },
            camera: self.camera.clone(),
        };
        resumed.drop_stale_names();
        resumed
    }

    /// After a change of scene: what is gone can no longer be named, or the file would not open again.
    pub fn drop_stale_names(&mut self) {
        let Presentation { controls, plots, hidden, select, .. } = &mut self.presentation;
        let mut lists: Vec<_> =
            [controls.as_mut(), plots.as_mut(), Some(hidden)].into_iter().flatten().collect();
        if select.is_none() && lists.iter().all(|keys| keys.iter().all(|key| !key.contains('.'))) {
            return;
        }
        let start = self.setup.start();
        let known: Vec<String> = start
            .series()
            .iter()
            .map(Series::key)
            .chain(Parameter::all(&self.setup).iter().map(|parameter| parameter.series.key()))
            .collect();
        for keys in &mut lists {
            keys.retain(|entry| {
                Presentation::plotted(entry).all(|key| !key.contains('.') || known.iter().any(|it| it == key))
            });
        }
        select.take_if(|name| start.run.find(name).is_none());
    }

    /// A name for the lab and the scene together, the same in every release.
    pub fn scene_id(&self) -> String {
        // FNV-1a: std's hasher may change.
        let scene: String = write::scene(&self.setup, write::tables)
            .into_iter()
            .map(|(key, item)| format!("{key}{item}"))
            .collect();
        let hash = scene.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        format!("{}-{}-{hash:016x}", self.setup.lab.info().id, self.setup.seed)
    }

    /// The constant or named value that `key` means, in any letter case.
    pub fn parameter(&self, key: &str) -> Result<Parameter, String> {
        let parameters = Parameter::all(&self.setup);
        let keys: Vec<String> = parameters.iter().map(|parameter| parameter.series.key()).collect();
        problem::lookup("constant", key, &keys).map(|index| parameters[index].clone())
    }
}

/// A file's content: one preset, or a lesson of several.
#[derive(Clone, Debug)]
pub struct Document {
    /// The title of a lesson; `None` for a single preset.
    pub lesson: Option<String>,
    /// Never empty.
    pub slides: Vec<Slide>,
    /// What it was read from, so that saving keeps the author's comments and order.
    source: Arc<Source>,
}

#[derive(Clone, Debug)]
pub struct Slide {
    pub preset: Preset,
    /// Its place in the source, unless it is new.
    origin: Option<usize>,
}

#[derive(Debug, Default)]
struct Source {
    text: String,
    folds: Vec<fold::Fold>,
    presets: Vec<Preset>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.lesson == other.lesson && self.presets().eq(other.presets())
    }
}

impl From<Preset> for Slide {
    fn from(preset: Preset) -> Self {
        Self { preset, origin: None }
    }
}

impl From<Preset> for Document {
    fn from(preset: Preset) -> Self {
        Self { lesson: None, slides: vec![preset.into()], source: Arc::default() }
    }
}

impl Document {
    /// Reports every problem at once. `name` is what the messages call the text.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        read::document(text).map_err(|problems| Problems::locate(name, text, problems))
    }

    pub fn to_toml(&self) -> String {
        merge::document(self)
    }

    pub fn presets(&self) -> impl Iterator<Item = &Preset> {
        self.slides.iter().map(|slide| &slide.preset)
    }

    pub fn title(&self) -> &str {
        self.lesson.as_ref().unwrap_or(&self.slides[0].preset.presentation.title)
    }

    /// What a message calls it: its title, or else its lab's.
    pub fn name(&self) -> &str {
        Some(self.title())
            .filter(|title| !title.is_empty())
            .unwrap_or(self.slides[0].preset.setup.lab.info().title)
    }
}

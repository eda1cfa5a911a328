//! One preset: a run's setup, its presentation, its camera, its measurements and its questions.

use std::sync::Arc;

use super::{
    lookup::{NameKind, has_symbol, lookup},
    measured::MeasuredSeries,
    presentation::Presentation,
    worksheet::Worksheet,
};
use crate::{
    draw::{Look, View},
    lab::{AnyLab, Overlay},
    schema::{Field, Hidden, Series, seconds, step_at},
    simulation::{Parameter, Setup, State},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub setup: Setup,
    pub presentation: Presentation,
    pub camera: Look,
    /// Each with its points in order of time.
    pub measurements: Arc<Vec<MeasuredSeries>>,
    pub worksheet: Worksheet,
}

impl Preset {
    pub fn new(lab: &'static dyn AnyLab) -> Self {
        Self {
            setup: Setup::new(lab),
            presentation: Presentation::default(),
            camera: Look::default(),
            measurements: Arc::default(),
            worksheet: Worksheet::default(),
        }
    }

    /// With some of the lab's constants set, each to a value that is spelled as in a file.
    pub fn with_constants(lab: &'static dyn AnyLab, constants: &[(&str, &str)]) -> Self {
        let mut preset = Self::new(lab);
        for (key, value) in constants {
            let index = Field::find(lab.constants(), key).expect("a lab names its own constants");
            preset.setup.constants[index] =
                lab.constants()[index].parse(value).expect("a lab gives valid values");
        }
        preset
    }

    /// Sets the lab's flag for reduced motion, if it has one.
    pub fn calm(&mut self) {
        let lab = self.setup.lab;
        if let Some(index) = lab.info().calming_constant.and_then(|key| Field::find(lab.constants(), key)) {
            self.setup.constants[index] = 1.0;
        }
    }

    /// The view that it opens with, given its first state.
    pub fn view(&self, start: &State) -> View {
        View {
            look: self.camera.clone(),
            hidden: if self.worksheet.is_checked() { Hidden::default() } else { self.hidden(start) },
            tool: self.first_tool(),
            shows_engine: self.shows_engine(false),
            selection: self.presentation.select.as_ref().and_then(|name| start.run.find(name)),
            overlays: self.overlays(),
            ..self.setup.lab.info().view()
        }
    }

    /// What shows as "?" until it is revealed: `hidden`, and the series that the answers name.
    pub fn hidden(&self, start: &State) -> Hidden {
        let mut keys = self.presentation.hidden.clone();
        let questions = self.worksheet.questions.iter();
        for formula in questions.filter_map(|question| question.formula(&self.setup, start).ok()?) {
            let series = start.series();
            keys.extend(
                formula
                    .expression()
                    .variables()
                    .values()
                    .map(Series::key)
                    .filter(|key| series.iter().any(|it| it.key() == *key)),
            );
        }
        Hidden(keys)
    }

    pub fn first_tool(&self) -> &'static str {
        let tools = self.setup.lab.info().tools;
        let named = tools.iter().find(|tool| self.presentation.tool.as_deref() == Some(tool.key));
        named.or(tools.first()).map_or("", |tool| tool.key)
    }

    /// A class sees the read-outs of the engine's work only on a slide that plots or changes the engine.
    pub fn shows_engine(&self, presenting: bool) -> bool {
        let Presentation { controls, plots, .. } = &self.presentation;
        let keys = self.setup.lab.info().engine_keys;
        let is_taught = controls.iter().chain(plots).flatten().any(|key| keys.contains(&key.as_str()));
        keys.is_empty() || is_taught || !presenting && controls.is_none() && self.worksheet.is_empty()
    }

    /// The keys of the overlays that are on at the start.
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
            worksheet: self.worksheet.resumed(&self.presentation, &setup, step),
            setup,
            presentation: Presentation { pause_at, ..self.presentation.clone() },
            camera: self.camera.clone(),
            measurements: Arc::new(self.measurements.iter().map(|it| it.resumed(seconds(step))).collect()),
        };
        resumed.drop_stale_names();
        resumed
    }

    /// Says why its questions or its trials could not be read back from a file, if so.
    pub fn check_worksheet(&mut self) -> Result<(), String> {
        if self.worksheet.is_empty() {
            return Ok(());
        }
        let checked = self.worksheet.check(&self.presentation, &self.setup, &self.setup.start());
        checked.map_err(|(.., message)| message)
    }

    pub fn measured(&self, series: &Series) -> Option<&MeasuredSeries> {
        self.measurements.iter().find(|measured| measured.series == series.key())
    }

    /// Has measurements follow their series to a new key, where `renamed` gives one.
    pub fn rename_measured(&mut self, renamed: impl Fn(&str) -> Option<String>) {
        for measured in Arc::make_mut(&mut self.measurements) {
            if let Some(key) = renamed(&measured.series) {
                measured.series = key;
            }
        }
    }

    /// The keys of the series that have measurements and no longer exist.
    pub fn stale_measurements(&self) -> Vec<String> {
        let mut keys: Vec<String> =
            self.measurements.iter().map(|measured| measured.series.clone()).collect();
        if !keys.is_empty() {
            let known = self.setup.start().series();
            keys.retain(|key| known.iter().all(|series| series.key() != *key));
        }
        keys
    }

    /// Removes the names of things that have left the scene. A file that names one would not open again.
    pub fn drop_stale_names(&mut self) {
        for key in self.stale_measurements() {
            Arc::make_mut(&mut self.measurements).retain(|measured| measured.series != key);
        }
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

    /// The constant or named value that `key` means, in any letter case.
    pub fn parameter(&self, key: &str) -> Result<Parameter, String> {
        let parameters = Parameter::all(&self.setup);
        let keys: Vec<String> = parameters.iter().map(|parameter| parameter.series.key()).collect();
        lookup(NameKind::Constant, key, &keys).map(|index| parameters[index].clone()).map_err(|unknown| {
            let (owner, word) = key.rsplit_once('.').map_or((None, key), |(owner, word)| (Some(owner), word));
            let mut all = parameters.iter().map(|parameter| &parameter.series);
            all.find(|series| series.owner.as_deref() == owner && has_symbol(&series.quantity, word))
                .map_or(unknown, |series| format!("`{key}` is a symbol; write its key, `{}`", series.key()))
        })
    }
}

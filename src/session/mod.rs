//! An open document and its run: what the window shows, with no widgets in it.

mod answer_runs;
mod answers;
mod asking;
mod built;
mod compare;
mod editing;
mod ghost;
mod inspect;
mod measured;
mod open_math;
mod playback;
mod pointing;
mod question;
mod replies;
mod saving;
mod slides;
mod step_inspector;
mod tick;
mod undo;
mod undo_stack;
mod user_math;
mod visibility;

use std::{collections::BTreeSet, sync::Arc};

use self::{answer_runs::AnswerRuns, ghost::Ghost, step_inspector::StepInspector, undo_stack::UndoStack};
pub use self::{
    open_math::OpenFormula,
    playback::Playback,
    question::{Answer, Notice, Question},
};
use crate::{
    draw::View,
    lab::{AnyLab, Entry, Info},
    preset::{Document, Presentation, Preset},
    schema::{Field, Hidden, Record, Row, Series},
    simulation::{Parameter, Simulation},
};

/// A change that was held back, to be tried again once its question is answered.
pub type Retry = Box<dyn FnOnce(&mut Session) -> Result<(), String> + Send>;

pub struct Session {
    /// With the constants as the person last set them. Rewinding to before a change does not undo it.
    document: Document,
    slide: usize,
    /// As it was opened or last saved.
    saved: Document,
    /// The open slide as it was when it was opened.
    as_opened: Preset,
    /// Present while the slide asks for a number.
    answers: Option<AnswerRuns>,
    /// What Reveal shows, and hides again.
    to_hide: Hidden,
    /// The ids of the slides on which Reveal has been pressed.
    revealed_slides: BTreeSet<u64>,
    presenting: bool,
    /// Whether the person last chose to point or to hold a tool, if either.
    chose_pointing: Option<bool>,
    question: Option<(Question, Retry)>,
    notice: Option<Notice>,
    undo: UndoStack,
    inspector: Option<StepInspector>,
    parameters: Vec<Parameter>,
    /// The starting scene with everything spelled out, for the values that the preset leaves to the lab.
    resolved: Option<Arc<dyn Record>>,
    /// Names the lab and the scene, so that each map has its own best score.
    record_key: String,
    /// Counts "Play again", so that each new game gets another seed.
    games_started: u32,
    pub simulation: Simulation,
    pub ghost: Option<Ghost>,
    pub playback: Playback,
    pub view: View,
    pub plots: Vec<String>,
    /// The formulas that are worked out in full.
    pub unfolded: Vec<String>,
}

impl Session {
    pub fn new(document: Document) -> Self {
        Self::with_changes(document.clone(), document, 0)
    }

    /// Opens `document` at a slide, as an unsaved change to `saved`.
    pub fn with_changes(saved: Document, document: Document, slide: usize) -> Self {
        let preset = &document.slides[slide].preset;
        let simulation = Simulation::new(preset.setup.clone());
        let mut session = Self {
            view: preset.view(simulation.state()),
            playback: Playback::new(!preset.presentation.paused),
            plots: stored_or_default(&preset.presentation.plots, preset.setup.lab.info().plots),
            unfolded: stored_or_default(&preset.presentation.formulas, &usually_unfolded(preset)),
            as_opened: preset.clone(),
            answers: None,
            to_hide: preset.hidden(simulation.first_state()),
            revealed_slides: BTreeSet::new(),
            presenting: false,
            chose_pointing: None,
            question: None,
            notice: None,
            undo: UndoStack::default(),
            inspector: None,
            parameters: Vec::new(),
            resolved: None,
            record_key: String::new(),
            games_started: 0,
            ghost: None,
            simulation,
            document,
            slide,
            saved,
        };
        session.refresh_caches();
        session
    }

    /// A document that has no saved form: it was imported, or recovered after a crash.
    pub fn unsaved(document: Document) -> Self {
        let mut never_saved = document.clone();
        never_saved.lesson = document.lesson.is_none().then(String::new);
        Self::with_changes(never_saved, document, 0)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn slide(&self) -> usize {
        self.slide
    }

    pub fn preset(&self) -> &Preset {
        &self.document.slides[self.slide].preset
    }

    fn preset_mut(&mut self) -> &mut Preset {
        &mut self.document.slides[self.slide].preset
    }

    pub fn presentation(&self) -> &Presentation {
        &self.preset().presentation
    }

    pub fn lab(&self) -> &'static dyn AnyLab {
        self.preset().setup.lab
    }

    pub fn info(&self) -> &'static Info {
        self.lab().info()
    }

    /// The constants at the present step, whoever set them.
    pub fn constants(&self) -> Vec<f64> {
        self.simulation.state().run.constants()
    }

    /// The constants as the person had set them by the present step.
    pub fn shown_constants(&self) -> Vec<f64> {
        self.simulation.constants_by(self.simulation.now())
    }

    pub fn record_key(&self) -> &str {
        &self.record_key
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    pub fn parameter_value(&self, parameter: &Parameter, constants: &[f64]) -> Option<f64> {
        parameter
            .get(constants, &*self.preset().setup.scene)
            .or_else(|| parameter.get(constants, self.resolved.as_deref()?))
    }

    /// What a parameter's reset button goes back to: its value as the slide was set. In one that is being written, that
    /// is as it was saved, or else as it was opened.
    pub fn reset_value(&self, parameter: &Parameter) -> Option<f64> {
        let slide = &self.document.slides[self.slide];
        let saved = self.saved.slides.iter().find(|saved| saved.id == slide.id).map(|saved| &saved.preset);
        let original = slide.as_set.as_deref().unwrap_or(&saved.unwrap_or(&self.as_opened).setup);
        match parameter.constant() {
            // Sliders may have come and gone since.
            Some(_) => {
                let index =
                    original.fields().iter().position(|field| field.key() == parameter.field.key())?;
                parameter.field.check(original.constants[index]).ok()
            }
            None => parameter.get(&original.constants, &*original.scene),
        }
    }

    /// A series at a step: exact for the present one, and from the history for any other.
    pub fn value_at(&self, series: &Series, step: u64) -> Option<f64> {
        let column = self.simulation.columns().iter().position(|column| column == series)?;
        let mut row = Row::default();
        let mut recorded = self.simulation.trace(series, step..=step, 1);
        recorded.retain(|(_, value)| value.is_finite());
        // Two points are the minimum and maximum of a history bucket, and neither need be this step's.
        if recorded.len() > 1 && step == self.simulation.now() {
            self.simulation.state().sample(&mut row);
        }
        row.values
            .get(column)
            .copied()
            .or(recorded.pop().filter(|_| recorded.is_empty()).map(|(_, value)| value))
    }

    /// The keys of the run's series that are plotted, each once. Meters are left out: a replay has none.
    pub fn plotted_series(&self) -> Vec<String> {
        let mut unseen: Vec<String> = self.simulation.state().series().iter().map(Series::key).collect();
        let plotted = self.plots.iter().flat_map(|entry| Presentation::plotted(entry));
        plotted.filter_map(|key| Some(unseen.swap_remove(unseen.iter().position(|it| it == key)?))).collect()
    }

    /// The part of the scene that is selected for editing.
    pub fn selected_entry(&self) -> Option<(Entry, &dyn Record)> {
        let entry = self
            .simulation
            .state()
            .run
            .entry(&self.view)
            .filter(|_| self.presentation().controls.is_none() || self.is_editing())?;
        let scene = &self.preset().setup.scene;
        let list = scene
            .slot(Field::find(scene.fields(), entry.list)?)
            .list()
            .filter(|list| entry.index < list.count())?;
        Some((entry, list.item(entry.index)))
    }

    pub fn is_unfolded(&self, key: &str) -> bool {
        self.unfolded.iter().any(|unfolded| unfolded == key)
    }

    /// Opens a slide afresh, keeping the theme and what can be undone.
    fn load_slide(&mut self, slide: usize) {
        let mut next = Self::with_changes(
            self.saved.clone(),
            self.document.clone(),
            slide.min(self.document.slides.len() - 1),
        );
        next.undo = std::mem::take(&mut self.undo);
        next.revealed_slides = std::mem::take(&mut self.revealed_slides);
        next.set_presenting(self.presenting);
        next.view.theme = self.view.theme;
        *self = next;
    }

    /// Starts again from the starting scene, with the constants as they were last set.
    fn restart(&mut self) {
        self.simulation = Simulation::new(self.preset().setup.clone());
        self.playback.stops_at_breakpoint = false;
        self.close_inspector();
        self.refresh_caches();
    }

    /// Works out again what follows from the preset: `parameters`, `record_key` and `resolved`.
    fn refresh_caches(&mut self) {
        self.parameters = Parameter::all(&self.preset().setup);
        if self.simulation.state().run.game().is_some() {
            self.record_key = self.preset().scene_id();
        }
        let setup = &self.preset().setup;
        let has_gaps = self.parameters.iter().any(|parameter| {
            parameter.get(&setup.constants, &*setup.scene).is_none() && self.is_listed_control(parameter)
        });
        self.resolved = has_gaps.then(|| self.simulation.first_state().run.snapshot());
    }

    fn is_listed_control(&self, parameter: &Parameter) -> bool {
        self.presentation()
            .controls
            .as_ref()
            .is_some_and(|controls| controls.contains(&parameter.series.key()))
    }
}

fn stored_or_default(stored: &Option<Vec<String>>, usual: &[&str]) -> Vec<String> {
    stored.clone().unwrap_or_else(|| usual.iter().map(|&key| key.to_owned()).collect())
}

fn usually_unfolded(preset: &Preset) -> Vec<&str> {
    let own = preset.setup.math.quantities.iter().map(|quantity| quantity.name.as_str());
    preset.setup.lab.info().formulas.iter().copied().chain(own).collect()
}

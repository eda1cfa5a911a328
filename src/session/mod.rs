//! An open document and its run: what the window shows, with no widgets in it.

mod editing;
mod ghost;
mod offers;
mod opened;
mod playback;
mod saving;
mod slides;
mod undo;

use std::sync::Arc;

pub use self::playback::Playback;
use self::{ghost::Ghost, opened::Opened, undo::UndoStack};
use crate::{
    draw::View,
    formula::{Formula, Worked},
    lab::{AnyLab, Entry, Info},
    preset::{Document, Presentation, Preset},
    schema::{Field, Record, Row, Series},
    simulation::{Knob, Simulation},
};

pub struct Session {
    /// With the constants as the person has set them by the present step.
    document: Document,
    slide: usize,
    /// As it was opened or last saved.
    saved: Document,
    /// The constants at the end of the run when it was saved. Rewinding to before a change does not undo it.
    saved_future: Option<Vec<f64>>,
    /// The present slide as it was when it was opened or saved.
    as_opened: Preset,
    undo: UndoStack,
    opened: Option<Opened>,
    knobs: Vec<Knob>,
    /// The starting scene with everything spelled out, for the values that the preset leaves to the lab.
    resolved: Option<Arc<dyn Record>>,
    /// Names the lab and the scene, so that a record on one map does not stand against another.
    course: String,
    /// How many new games playing again has dealt, so that the next is none of them.
    games_dealt: u32,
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
        Self::changed(document.clone(), document, 0)
    }

    /// Opens `document` at a slide, as an unsaved change to `saved`.
    pub fn changed(saved: Document, document: Document, slide: usize) -> Self {
        let preset = &document.slides[slide].preset;
        let simulation = Simulation::new(preset.setup.clone());
        let mut session = Self {
            view: preset.view(simulation.state()),
            playback: Playback::new(!preset.presentation.paused),
            plots: chosen(&preset.presentation.plots, preset.setup.lab.info().plots),
            unfolded: chosen(&preset.presentation.formulas, preset.setup.lab.info().formulas),
            as_opened: preset.clone(),
            undo: UndoStack::default(),
            opened: None,
            knobs: Vec::new(),
            resolved: None,
            course: String::new(),
            games_dealt: 0,
            saved_future: None,
            ghost: None,
            simulation,
            document,
            slide,
            saved,
        };
        session.take_stock();
        session
    }

    /// Work that was rescued after a crash, and has no saved form.
    pub fn rescued(document: Document) -> Self {
        let mut never_saved = document.clone();
        never_saved.lesson = document.lesson.is_none().then(String::new);
        Self::changed(never_saved, document, 0)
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

    pub fn course(&self) -> &str {
        &self.course
    }

    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    pub fn knob_value(&self, knob: &Knob, constants: &[f64]) -> Option<f64> {
        knob.get(constants, &*self.preset().setup.scene)
            .or_else(|| knob.get(constants, self.resolved.as_deref()?))
    }

    /// What a knob's reset button goes back to: its value in the saved slide or, where slides have since been
    /// added or moved, when this one was opened.
    pub fn home_value(&self, knob: &Knob) -> Option<f64> {
        let is_this_slide = |saved: &&Preset| {
            self.saved.slides.len() == self.document.slides.len()
                && saved.setup.lab == self.lab()
                && saved.presentation.title == self.as_opened.presentation.title
        };
        let saved = self.saved.slides.get(self.slide).map(|slide| &slide.preset);
        let home = &saved.filter(is_this_slide).unwrap_or(&self.as_opened).setup;
        knob.get(&home.constants, &*home.scene)
    }

    /// A series at a step: exact for the present one, and from the history for any other.
    pub fn value_at(&self, series: &Series, step: u64) -> Option<f64> {
        let column = self.simulation.columns().iter().position(|column| column == series)?;
        let mut row = Row::default();
        let mut recorded = self.simulation.trace(series, step..=step, 1);
        // Two points are the extremes of a stretch that has been thinned, and neither need be this step's.
        if recorded.len() > 1 && step == self.simulation.now() {
            self.simulation.state().sample(&mut row);
        }
        row.values
            .get(column)
            .copied()
            .or(recorded.pop().filter(|_| recorded.is_empty()).map(|(_, value)| value))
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

    /// The unfolded formulas, worked out, for a LaTeX document.
    pub fn latex(&self) -> String {
        let (probe_log, info) = (self.probe_log().clone(), self.info());
        self.simulation
            .state()
            .run
            .draw(&self.view, probe_log.probe(self.simulation.now(), self.view.selection));
        let unfolded = info.all_formulas().filter(|formula| self.is_unfolded(formula.key()));
        let display = |formula: &Formula| {
            let worked = Worked::new(
                formula,
                info.unit(&formula.result),
                probe_log.get(formula.key()).as_ref(),
                &self.view.hidden,
                &|_, tex| tex,
            );
            format!("% {}\n\\[\n{}\n\\]\n", formula.result.label, worked.latex())
        };
        unfolded.map(display).collect()
    }

    /// Opens a slide afresh, keeping the theme and what can be undone.
    pub fn go_to_slide(&mut self, slide: usize) {
        let mut next = Self::changed(
            self.saved.clone(),
            self.document.clone(),
            slide.min(self.document.slides.len() - 1),
        );
        next.undo = std::mem::take(&mut self.undo);
        next.view.theme = self.view.theme;
        *self = next;
    }

    /// Starts again from the starting scene, with the constants as they now are.
    pub fn restart(&mut self) {
        self.simulation = Simulation::new(self.preset().setup.clone());
        self.saved_future = None;
        self.playback.hunting = false;
        self.close_step();
        self.take_stock();
    }

    fn take_stock(&mut self) {
        self.knobs = Knob::all(&self.preset().setup);
        if self.simulation.state().run.game().is_some() {
            self.course = self.preset().scene_id();
        }
        let setup = &self.preset().setup;
        let has_gaps = self
            .knobs
            .iter()
            .any(|knob| knob.get(&setup.constants, &*setup.scene).is_none() && self.lists(knob));
        self.resolved = has_gaps.then(|| self.simulation.first_state().run.snapshot());
    }

    fn lists(&self, knob: &Knob) -> bool {
        self.presentation().controls.as_ref().is_some_and(|controls| controls.contains(&knob.series.key()))
    }
}

fn chosen(stored: &Option<Vec<String>>, usual: &[&str]) -> Vec<String> {
    stored.clone().unwrap_or_else(|| usual.iter().map(|&key| key.to_owned()).collect())
}

//! What a save would write, and whether there is anything to save.

use std::borrow::Cow;

use super::{Session, stored_or_default, usually_unfolded};
use crate::{
    preset::{Document, Presentation, Preset},
    schema::Series,
};

impl Session {
    pub fn is_dirty(&self) -> bool {
        self.document != self.saved || self.has_built()
    }

    /// All that a crash would lose, if anything: the document, with what was built as a recording.
    pub fn unsaved_work(&self) -> Option<Cow<'_, Document>> {
        if !self.has_built() {
            return self.is_dirty().then_some(Cow::Borrowed(&self.document));
        }
        let mut document = self.document.clone();
        document.slides[self.slide].preset.setup = self.simulation.recording();
        Some(Cow::Owned(document))
    }

    /// The present preset, with the window's present plots, formulas, overlays and camera.
    pub fn preset_as_seen(&self) -> Preset {
        let (mut preset, info) = (self.preset().clone(), self.info());
        let presentation = &mut preset.presentation;
        // The window goes on listing a quantity that is gone, in case an undo brings it back.
        let columns = self.simulation.columns().iter().map(Series::key);
        let known: Vec<String> = columns.chain(info.foldable().map(str::to_owned)).collect();
        let exists = |entry: &&String| {
            Presentation::plotted(entry).all(|key| key.contains('.') || known.iter().any(|it| it == key))
        };
        for (stored, usual, seen) in [
            (&mut presentation.plots, info.plots, &self.plots),
            (&mut presentation.formulas, &usually_unfolded(self.preset()), &self.unfolded),
        ] {
            if stored_or_default(stored, usual) != *seen {
                *stored = Some(seen.iter().filter(exists).cloned().collect());
            }
        }
        let opening = self.preset().overlays();
        if opening.len() != self.view.overlays.len()
            || opening.iter().any(|overlay| !self.view.shows(overlay))
        {
            presentation.overlays = Some(self.view.overlays.iter().map(|&key| key.to_owned()).collect());
        }
        preset.camera = self.view.look.clone();
        preset.drop_stale_names();
        preset
    }

    /// What a save writes, once `question_before_saving` has nothing to ask.
    pub fn document_as_seen(&self) -> Document {
        let mut document = self.document.clone();
        document.slides[self.slide].preset = self.preset_as_seen();
        document
    }

    /// Takes the result of `document_as_seen`, once it is safely written.
    pub fn mark_saved(&mut self, mut document: Document) {
        // A student's copy has replies. Any other sets the slides anew, as opening it again would.
        if !document.has_replies() {
            document
                .slides
                .iter_mut()
                .for_each(|slide| slide.as_set = Some(slide.preset.setup.clone().into()));
        }
        self.document = document.clone();
        self.saved = document;
    }

    /// Keeps the open slide's plots, formulas, overlays and camera for the next save. Looking around is not a
    /// change to be asked about, so a slide that was as saved stays so.
    pub(super) fn keep_view_in_slide(&mut self) {
        let seen = self.preset_as_seen();
        let present = std::mem::replace(self.preset_mut(), seen.clone());
        if let Some(saved) = self.saved.slides.get_mut(self.slide).filter(|saved| saved.preset == present) {
            saved.preset = seen;
        }
    }
}

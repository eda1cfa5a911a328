//! A whole file in memory: its slides, and the text that they were read from.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{list_spans::ListSpan, model::Preset};
use crate::simulation::Setup;

/// A file's content: one preset, or a lesson of several.
#[derive(Clone, Debug)]
pub struct Document {
    /// The title of a lesson; `None` for a single preset.
    pub lesson: Option<String>,
    /// Never empty.
    pub slides: Vec<Slide>,
    /// What it was read from, so that saving keeps the author's comments and order.
    pub(super) source: Arc<Source>,
}

#[derive(Clone, Debug)]
pub struct Slide {
    pub preset: Preset,
    /// It stays with the slide through moves, saves and undo.
    pub id: u64,
    /// The setup that its questions are about, before a student's changes. A slide that is being written has none.
    pub as_set: Option<Arc<Setup>>,
    /// Its index among the source's slides, unless it is new.
    pub(super) source_index: Option<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Source {
    pub text: String,
    pub lists: Vec<ListSpan>,
    /// As they were read, to tell what has changed since.
    pub presets: Vec<Preset>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.lesson == other.lesson && self.presets().eq(other.presets())
    }
}

impl Slide {
    /// One that is being written.
    pub fn draft(preset: Preset) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { preset, id: NEXT_ID.fetch_add(1, Relaxed), as_set: None, source_index: None }
    }

    pub fn setup_as_set(&self) -> &Setup {
        self.as_set.as_deref().unwrap_or(&self.preset.setup)
    }
}

impl From<Preset> for Slide {
    fn from(preset: Preset) -> Self {
        Self { as_set: Some(Arc::new(preset.setup.clone())), ..Self::draft(preset) }
    }
}

impl From<Preset> for Document {
    fn from(preset: Preset) -> Self {
        Self { lesson: None, slides: vec![preset.into()], source: Arc::default() }
    }
}

impl Document {
    pub fn presets(&self) -> impl Iterator<Item = &Preset> {
        self.slides.iter().map(|slide| &slide.preset)
    }

    pub fn has_replies(&self) -> bool {
        self.presets().any(|preset| preset.worksheet.has_replies())
    }

    pub fn clear_replies(&mut self) {
        for slide in &mut self.slides {
            slide.preset.worksheet = slide.preset.worksheet.without_replies();
        }
    }

    /// Takes the replies of a later version of this document.
    pub fn keep_replies_of(&mut self, later: &Self) {
        for slide in self.slides.iter_mut().filter(|slide| !slide.preset.worksheet.is_empty()) {
            if let Some(same) = later.slides.iter().find(|same| same.id == slide.id) {
                slide.preset.worksheet.keep_replies_of(&same.preset.worksheet);
                slide.preset.forget_stale_outcomes(&same.preset);
            }
        }
    }

    /// One slide as a preset of its own, with its comments.
    pub fn only_slide(mut self, index: usize) -> Self {
        Self { lesson: None, slides: vec![self.slides.swap_remove(index)], source: self.source }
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

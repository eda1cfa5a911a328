//! A whole file in memory: its slides, and the text that they were read from.

use std::sync::Arc;

use super::{list_spans::ListSpan, model::Preset};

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

impl From<Preset> for Slide {
    fn from(preset: Preset) -> Self {
        Self { preset, source_index: None }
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

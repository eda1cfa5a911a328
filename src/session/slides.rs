//! Building a lesson, slide by slide.

use super::{Notice, Question, Session, undo_stack::ChangeScope};
use crate::preset::{Document, MAX_SLIDES, Preset};

impl Session {
    pub fn switch_slide(&mut self, slide: usize) {
        if self.has_built() {
            return self.ask_then(Question::Built, move |session| session.switch_slide(slide));
        }
        self.keep_view_in_slide();
        self.load_slide(slide);
    }

    /// Changes the list of slides, and opens the one whose place `change` returns.
    fn edit_slides(&mut self, change: impl FnOnce(&mut Document, usize) -> usize) {
        self.end_gesture();
        self.keep_view_in_slide();
        self.push_undo("slides", ChangeScope::Slides);
        let slide = change(&mut self.document, self.slide);
        self.earlier.as_added = None;
        self.load_slide(slide);
    }

    pub fn retitle_lesson(&mut self, title: String) {
        self.push_undo("lesson", ChangeScope::Preset);
        self.document.lesson = Some(title);
    }

    pub fn has_room_for_a_slide(&self) -> bool {
        self.document.slides.len() < MAX_SLIDES
    }

    /// Makes what is on screen a new slide after this one, which goes back to how it was before the changes.
    /// A single preset becomes a lesson with itself as the first slide.
    pub fn add_as_slide(&mut self) {
        let seen = match self.question_before_saving() {
            None => self.preset_as_seen(),
            // A snapshot holds it all, unless some of it is still to come.
            Some(Question::Built)
                if !self.has_built_later() && self.shown_constants() == self.preset().setup.constants =>
            {
                self.snapshot()
            }
            Some(question) => return self.ask_then(question, Self::add_as_slide),
        };
        let Some(earlier) = self.earlier.to_keep(self.slide, &seen).cloned() else {
            return self.ask_then(Question::EarlierSlide, Self::add_as_slide);
        };
        let tool = self.view.tool;
        self.edit_slides(|document, slide| {
            if document.lesson.is_none() {
                document.lesson = Some(seen.presentation.title.clone());
                document.slides[0].preset = seen;
                return 0;
            }
            document.slides[slide].preset = earlier;
            document.slides.insert(slide + 1, seen.into());
            slide + 1
        });
        self.earlier.as_added = Some((self.slide, self.preset().clone()));
        self.notice = Some(Notice::SlideAdded);
        // Someone who was building goes on to build the next slide.
        self.select_tool(tool);
    }

    /// Puts another document's presets after this slide, which is how a lesson visits another lab.
    pub fn insert_slides(&mut self, other: &Document) {
        if self.has_built() {
            let other = other.clone();
            return self.ask_then(Question::Built, move |session| session.insert_slides(&other));
        }
        let room = MAX_SLIDES - self.document.slides.len();
        let presets: Vec<Preset> = other.presets().take(room).cloned().collect();
        self.edit_slides(|document, slide| {
            document.lesson = Some(document.title().to_owned());
            document.slides.splice(slide + 1..slide + 1, presets.into_iter().map(Into::into));
            slide + 1
        });
    }

    pub fn delete_slide(&mut self) {
        self.edit_slides(|document, slide| {
            document.slides.remove(slide);
            slide
        });
    }

    /// Changes places with the slide at `other`.
    pub fn swap_slide(&mut self, other: usize) {
        if self.has_built() {
            return self.ask_then(Question::Built, move |session| session.swap_slide(other));
        }
        self.edit_slides(|document, slide| {
            document.slides.swap(slide, other);
            other
        });
    }
}

//! The list of slides. A change to the scene or the notes goes into the open slide, and nowhere else.

use super::{Question, Session, undo_stack::ChangeScope};
use crate::preset::{Document, MAX_SLIDES, Preset, Slide};

impl Session {
    pub fn switch_slide(&mut self, slide: usize) {
        if self.has_built() {
            return self.ask_then(Question::Built, move |session| session.switch_slide(slide));
        }
        self.keep_view_in_slide();
        self.load_slide(slide);
    }

    /// Changes the slides, and opens the one whose place `change` returns.
    pub(super) fn edit_slides(
        &mut self,
        scope: ChangeScope,
        change: impl FnOnce(&mut Document, usize) -> usize,
    ) {
        self.end_gesture();
        self.keep_view_in_slide();
        self.push_undo("slides", scope);
        let slide = change(&mut self.document, self.slide);
        self.load_slide(slide);
    }

    pub fn retitle_lesson(&mut self, title: String) {
        self.push_undo("lesson", ChangeScope::Preset);
        self.document.lesson = Some(title);
    }

    pub fn has_room_for_a_slide(&self) -> bool {
        self.document.slides.len() < MAX_SLIDES
    }

    /// Adds a slide that starts as File ▾ New does.
    pub fn add_slide(&mut self) {
        let mut blank = Preset::with_constants(self.lab(), self.info().new_scene_constants);
        blank.presentation.paused = true;
        self.insert_slides(&blank.into());
    }

    /// The copy has the questions, and none of the replies.
    pub fn duplicate_slide(&mut self) {
        if let Some(question) = self.question_before_saving() {
            return self.ask_then(question, Self::duplicate_slide);
        }
        let (mut copy, tool) = (self.preset_as_seen(), self.is_editing().then_some(self.view.tool));
        copy.worksheet = copy.worksheet.without_replies();
        self.insert_slides(&copy.into());
        // Someone who was building goes on to build the next slide.
        tool.into_iter().for_each(|tool| self.select_tool(tool));
    }

    /// Puts another document's presets after this slide, and opens the first. A single preset becomes a lesson.
    pub fn insert_slides(&mut self, other: &Document) {
        if self.has_built() {
            let other = other.clone();
            return self.ask_then(Question::Built, move |session| session.insert_slides(&other));
        }
        let room = MAX_SLIDES - self.document.slides.len();
        let slides: Vec<Slide> = other.presets().take(room).cloned().map(Slide::draft).collect();
        self.edit_slides(ChangeScope::Slides, |document, slide| {
            document.lesson = Some(document.title().to_owned());
            document.slides.splice(slide + 1..slide + 1, slides);
            slide + 1
        });
    }

    pub fn delete_slide(&mut self) {
        self.edit_slides(ChangeScope::Slides, |document, slide| {
            document.slides.remove(slide);
            slide
        });
    }

    /// Gives a slide another place in the list, and opens it.
    pub fn move_slide(&mut self, from: usize, to: usize) {
        if self.has_built() {
            return self.ask_then(Question::Built, move |session| session.move_slide(from, to));
        }
        self.edit_slides(ChangeScope::Slides, |document, _| {
            let moved = document.slides.remove(from);
            document.slides.insert(to, moved);
            to
        });
    }
}

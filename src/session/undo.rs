//! Undo restores the document, a gesture at a time. Rewinding moves time.

use super::Session;
use crate::{preset::Document, schema::Effect};

/// A document to go back to.
struct Memory {
    document: Document,
    slide: usize,
    reach: Reach,
}

/// How much of the document a change touched.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// One live or display constant.
    Constant(usize),
    /// Anything else in the open slide.
    Preset,
    Slides,
}

#[derive(Default)]
pub struct UndoStack {
    past: Vec<Memory>,
    future: Vec<Memory>,
    /// What is being changed by the gesture under way. All of one gesture is undone at once.
    gesture: Option<String>,
}

impl UndoStack {
    const DEPTH: usize = 200;

    pub fn is_amid(&self, gesture: &str) -> bool {
        self.gesture.as_deref() == Some(gesture)
    }
}

impl Session {
    pub fn can_undo(&self) -> bool {
        !self.undo.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.future.is_empty()
    }

    pub fn undo(&mut self) {
        let undone = self.undo.past.pop().map(|memory| self.exchange(memory));
        self.undo.future.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.undo.future.pop().map(|memory| self.exchange(memory));
        self.undo.past.extend(redone);
    }

    /// Goes back to a memory, and returns the way forward again.
    fn exchange(&mut self, Memory { mut document, slide, reach }: Memory) -> Memory {
        self.end_gesture();
        let mut left = Memory { document: self.document.clone(), slide: self.slide, reach };
        if reach == Reach::Slides || slide != self.slide {
            self.document = document;
            self.go_to_slide(slide);
            return Memory { reach: Reach::Slides, ..left };
        }
        // A rewind may have gone back to before a slider was moved, so only what the change touched is restored.
        let constants = &mut document.slides[slide].preset.setup.constants;
        if let Reach::Constant(constant) = reach {
            left.document.slides[slide].preset.setup.constants[constant] =
                self.simulation.constants_by(u64::MAX)[constant];
            self.send(constant, constants[constant]);
            return left;
        }
        for (index, _) in
            self.lab().constants().iter().enumerate().filter(|(_, it)| it.effect != Effect::Setup)
        {
            constants[index] = self.preset().setup.constants[index];
        }
        self.follow(document.slides[slide].preset.clone());
        self.document = document;
        left
    }

    /// The next change is a new step to undo.
    pub fn end_gesture(&mut self) {
        self.undo.gesture = None;
    }

    pub(super) fn remember(&mut self, what: &str, reach: Reach) {
        if self.undo.gesture.replace(what.to_owned()).as_deref() != Some(what) {
            self.undo.future.clear();
            self.undo.past.push(Memory { document: self.document.clone(), slide: self.slide, reach });
            self.undo.past.drain(..self.undo.past.len().saturating_sub(UndoStack::DEPTH));
        }
    }
}

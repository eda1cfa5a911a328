//! Undo restores the document, a gesture at a time. Rewinding moves time.

use super::{
    Session,
    undo_stack::{ChangeScope, UndoEntry},
};
use crate::schema::Effect;

impl Session {
    pub fn can_undo(&self) -> bool {
        !self.undo.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.future.is_empty()
    }

    pub fn undo(&mut self) {
        let undone = self.undo.past.pop().map(|entry| self.restore(entry));
        self.undo.future.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.undo.future.pop().map(|entry| self.restore(entry));
        self.undo.past.extend(redone);
    }

    /// Restores an entry, and returns the one that would reverse this.
    fn restore(&mut self, UndoEntry { mut document, slide, scope }: UndoEntry) -> UndoEntry {
        self.end_gesture();
        let mut reverse = UndoEntry { document: self.document.clone(), slide: self.slide, scope };
        if scope == ChangeScope::Slides || slide != self.slide {
            self.document = document;
            self.load_slide(slide);
            return UndoEntry { scope: ChangeScope::Slides, ..reverse };
        }
        // A rewind may have gone back to before a slider was moved, so only what the change touched is restored.
        let constants = &mut document.slides[slide].preset.setup.constants;
        if let ChangeScope::Constant(constant) = scope {
            reverse.document.slides[slide].preset.setup.constants[constant] =
                self.simulation.constants_by(u64::MAX)[constant];
            self.set_constant(constant, constants[constant]);
            return reverse;
        }
        for (index, _) in
            self.lab().constants().iter().enumerate().filter(|(_, it)| it.effect != Effect::Setup)
        {
            constants[index] = self.preset().setup.constants[index];
        }
        self.apply_preset(document.slides[slide].preset.clone());
        self.document = document;
        reverse
    }

    /// The next change is a new step to undo.
    pub fn end_gesture(&mut self) {
        self.undo.gesture = None;
    }

    /// Call before a change. Only the first change of a gesture makes an entry.
    pub(super) fn push_undo(&mut self, gesture: &str, scope: ChangeScope) {
        if !self.undo.is_in_gesture(gesture) {
            self.undo.push(gesture, UndoEntry { document: self.document.clone(), slide: self.slide, scope });
        }
    }
}

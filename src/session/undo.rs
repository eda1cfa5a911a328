//! Undo restores the document, a gesture at a time. Rewinding moves time.

use super::{
    Session,
    undo_stack::{ChangeScope, UndoEntry},
};

impl Session {
    pub fn can_undo(&self) -> bool {
        !self.undo.past.is_empty() || self.has_built()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.future.is_empty()
    }

    pub fn undo(&mut self) {
        let spares_built = |entry: &UndoEntry| entry.scope == ChangeScope::Run || !self.drops_run(entry);
        if self.has_built() && !self.undo.past.last().is_some_and(spares_built) {
            // What was built came after that change, so it is taken back first, and by itself.
            self.undo.future.push(self.undo_entry(ChangeScope::Run));
            self.end_gesture();
            return self.restart();
        }
        let undone = self.undo.past.pop().map(|entry| self.restore(entry));
        self.undo.future.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.undo.future.pop().map(|entry| self.restore(entry));
        self.undo.past.extend(redone);
    }

    fn reopens_slide(&self, entry: &UndoEntry) -> bool {
        entry.scope != ChangeScope::Preset || entry.slide != self.slide
    }

    fn drops_run(&self, entry: &UndoEntry) -> bool {
        self.reopens_slide(entry) || self.restarts(&entry.document.slides[entry.slide].preset)
    }

    /// Restores an entry, and returns the one that would reverse this.
    fn restore(&mut self, entry: UndoEntry) -> UndoEntry {
        self.end_gesture();
        let reopens = self.reopens_slide(&entry) || self.has_built() && self.drops_run(&entry);
        let reverse = self.undo_entry(match entry.scope {
            ChangeScope::Preset if reopens => ChangeScope::Slides,
            scope => scope,
        });
        let UndoEntry { mut document, slide, run, scope } = entry;
        if scope != ChangeScope::Replies {
            document.keep_replies_of(&self.document);
        }
        if !reopens {
            self.apply_preset(document.slides[slide].preset.clone());
            self.document = document;
            return reverse;
        }
        self.document = document;
        self.load_slide(slide);
        if let Some(run) = run {
            self.simulation = *run;
            self.pause();
        }
        reverse
    }

    fn undo_entry(&self, scope: ChangeScope) -> UndoEntry {
        let keeps_run = scope != ChangeScope::Preset && self.has_built();
        UndoEntry {
            document: self.document.clone(),
            slide: self.slide,
            scope,
            run: keeps_run.then(|| Box::new(self.simulation.replay())),
        }
    }

    /// The next change is a new step to undo.
    pub fn end_gesture(&mut self) {
        self.undo.gesture = None;
    }

    /// Call before a change. Only the first change of a gesture makes an entry.
    pub(super) fn push_undo(&mut self, gesture: &str, scope: ChangeScope) {
        if !self.undo.is_in_gesture(gesture) {
            self.undo.push(gesture, self.undo_entry(scope));
        }
    }

    /// Call before dropping something that was built.
    pub(super) fn push_undo_with_run(&mut self) {
        self.undo.push("run", self.undo_entry(ChangeScope::Run));
    }
}

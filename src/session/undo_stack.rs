//! The documents that undo and redo go back to.

use crate::{preset::Document, simulation::Simulation};

/// A document to go back to.
pub struct UndoEntry {
    pub document: Document,
    pub slide: usize,
    pub scope: ChangeScope,
    /// The run to replay, if the change dropped something that was built in it.
    pub run: Option<Box<Simulation>>,
}

/// How much of the document a change touched.
#[derive(Clone, Copy, PartialEq)]
pub enum ChangeScope {
    /// The open slide's preset. The run goes on if it can.
    Preset,
    /// The list of slides, or all of one slide. The slide is opened afresh.
    Slides,
    /// The replies, which no other undo changes. The slide is opened afresh.
    Replies,
    /// What was built during the run, and nothing in the document.
    Run,
}

#[derive(Default)]
pub struct UndoStack {
    pub past: Vec<UndoEntry>,
    pub future: Vec<UndoEntry>,
    /// What is being changed by the gesture under way. All of one gesture is undone at once.
    pub gesture: Option<String>,
}

impl UndoStack {
    const DEPTH: usize = 200;

    pub fn push(&mut self, gesture: &str, entry: UndoEntry) {
        self.gesture = Some(gesture.to_owned());
        self.future.clear();
        self.past.push(entry);
        self.past.drain(..self.past.len().saturating_sub(Self::DEPTH));
    }

    pub fn is_in_gesture(&self, gesture: &str) -> bool {
        self.gesture.as_deref() == Some(gesture)
    }
}

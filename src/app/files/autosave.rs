//! A copy of unsaved work, to be offered back after a crash or a kill.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use egui::Context;

use crate::{
    platform::{
        clock::Stopwatch,
        recovery::{self, RecoveryFile},
    },
    preset::{self, Document},
};

/// Between copies, while the document keeps changing.
const PERIOD: Duration = Duration::from_secs(1);

pub struct Autosave {
    file: RecoveryFile,
    kept: Option<Document>,
    /// Not by egui's clock, which stands still while the window is hidden.
    since_kept: Option<Stopwatch>,
}

/// The work of a window that ended without saving or discarding it, and where that is kept.
pub fn find_orphan(folder: &Path) -> Option<(PathBuf, Document)> {
    recovery::orphans(folder).find_map(|path| Some((path.clone(), preset::load(&path).ok()?)))
}

impl Autosave {
    pub fn new(folder: &Path) -> Self {
        Self { file: RecoveryFile::new(folder), kept: None, since_kept: None }
    }

    /// Call once a frame, with the document while it has unsaved changes.
    pub fn update(&mut self, context: &Context, unsaved: Option<&Document>) {
        if self.kept.as_ref() == unsaved {
            return;
        }
        let Some(document) = unsaved else {
            self.kept = None;
            return self.file.remove();
        };
        if self.since_kept.is_some_and(|since| since.elapsed() < PERIOD) || self.file.is_busy() {
            return context.request_repaint_after(PERIOD);
        }
        self.keep(document);
    }

    pub fn keep(&mut self, document: &Document) {
        (self.kept, self.since_kept) = (Some(document.clone()), Some(Stopwatch::start()));
        let document = document.clone();
        // A copy that cannot be written is no reason to stop a class.
        self.file.write(move |path| _ = document.save(path));
    }

    /// Goes on with the copy that an earlier window left.
    pub fn adopt(&mut self, orphan: &Path) {
        self.kept = None;
        self.file.adopt(orphan);
    }
}

//! A copy of unsaved work, to be offered back after a crash or a kill.

use std::path::{Path, PathBuf};

use egui::Context;

use crate::{
    platform::recovery::{self, RecoveryFile},
    preset::{self, Document},
};

/// Seconds between copies while the document keeps changing.
const PERIOD: f64 = 1.0;

pub struct Autosave {
    file: RecoveryFile,
    kept: Option<Document>,
    kept_at: f64,
}

/// The work of a window that ended without saving or discarding it, and where that is kept.
pub fn find_orphan(folder: &Path) -> Option<(PathBuf, Document)> {
    recovery::orphans(folder).find_map(|path| Some((path.clone(), preset::load(&path).ok()?)))
}

impl Autosave {
    pub fn new(folder: &Path) -> Self {
        Self { file: RecoveryFile::new(folder), kept: None, kept_at: f64::NEG_INFINITY }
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
        let now = context.input(|input| input.time);
        if now - self.kept_at < PERIOD || self.file.is_busy() {
            return context.request_repaint_after_secs(PERIOD as f32);
        }
        (self.kept, self.kept_at) = (Some(document.clone()), now);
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

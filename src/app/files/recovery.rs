//! A copy of unsaved work, to be offered back after a crash or a kill.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread::JoinHandle,
};

use crate::preset::{self, Document};

/// Seconds between copies while the document keeps changing.
const PERIOD: f64 = 1.0;

/// One window's copy. Its lock file is held while the window lives, which is how a copy is known to be orphaned.
pub struct Recovery {
    copy: PathBuf,
    lock: Option<File>,
    kept: Option<Document>,
    kept_at: f64,
    writer: Option<JoinHandle<()>>,
}

fn lock_beside(copy: &Path) -> Option<File> {
    File::create(copy.with_extension("lock")).ok().filter(|file| file.try_lock().is_ok())
}

pub fn discard(copy: &Path) {
    _ = (fs::remove_file(copy), fs::remove_file(copy.with_extension("lock")));
}

/// The work of a window that ended without saving or discarding it, and where that is kept.
pub fn orphan(folder: &Path) -> Option<(PathBuf, Document)> {
    let copies = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let mut orphans =
        copies.filter(|path| path.extension().is_some_and(|it| it == "toml") && lock_beside(path).is_some());
    orphans.find_map(|path| Some((path.clone(), preset::load(&path).ok()?)))
}

impl Recovery {
    pub fn new(folder: &Path) -> Self {
        let started = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{started}-{}.toml", std::process::id()));
        Self { copy, lock: None, kept: None, kept_at: f64::NEG_INFINITY, writer: None }
    }

    /// Call once a frame, with the document while it has unsaved changes.
    pub fn keep(&mut self, context: &egui::Context, unsaved: Option<&Document>) {
        if self.kept.as_ref() == unsaved {
            return;
        }
        let Some(document) = unsaved else { return self.forget() };
        let now = context.input(|input| input.time);
        if now - self.kept_at < PERIOD || self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return context.request_repaint_after_secs(PERIOD as f32);
        }
        if self.lock.is_none() && self.copy.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
        {
            self.lock = lock_beside(&self.copy);
        }
        (self.kept, self.kept_at) = (Some(document.clone()), now);
        let (document, copy) = (document.clone(), self.copy.clone());
        // A copy that cannot be written is no reason to stop a class.
        self.writer = Some(std::thread::spawn(move || _ = document.save(&copy)));
    }

    /// Makes an orphan this window's copy, so that the work is on disk at every moment.
    pub fn adopt(&mut self, orphan: &Path) {
        self.forget();
        self.copy = orphan.to_owned();
    }

    fn forget(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
        (self.kept, self.lock) = (None, None);
        discard(&self.copy);
    }
}

//! A copy of unsaved work, to be offered back after a crash or a kill.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread::JoinHandle,
};

use egui::Context;

use crate::{
    app::{Workbench, prompt::Prompt},
    preset::{self, Document},
};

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
fn orphan(folder: &Path) -> Option<(PathBuf, Document)> {
    let copies = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let mut orphans =
        copies.filter(|path| path.extension().is_some_and(|it| it == "toml") && lock_beside(path).is_some());
    orphans.find_map(|path| Some((path.clone(), preset::load(&path).ok()?)))
}

impl Recovery {
    fn new(folder: &Path) -> Self {
        let started = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{started}-{}.toml", std::process::id()));
        Self { copy, lock: None, kept: None, kept_at: f64::NEG_INFINITY, writer: None }
    }

    /// Call once a frame, with the document while it has unsaved changes.
    fn keep(&mut self, context: &Context, unsaved: Option<&Document>) {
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
        self.in_turn(move || _ = document.save(&copy));
    }

    /// Makes an orphan this window's copy, so that the work is on disk at every moment.
    pub fn adopt(&mut self, orphan: &Path) {
        self.forget();
        (self.copy, self.lock) = (orphan.to_owned(), lock_beside(orphan));
    }

    fn forget(&mut self) {
        let (copy, lock) = (self.copy.clone(), self.lock.take());
        self.kept = None;
        self.in_turn(move || {
            discard(&copy);
            drop(lock);
        });
    }

    /// On another thread, after what was asked for before: a large copy takes a second or two to write.
    fn in_turn(&mut self, work: impl FnOnce() + Send + 'static) {
        let earlier = self.writer.take();
        self.writer = Some(std::thread::spawn(move || {
            _ = earlier.map(JoinHandle::join);
            work();
        }));
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
    }
}

impl Workbench {
    /// Starts keeping copies of unsaved work, and offers back any that an earlier window left.
    pub fn start_recovery(&mut self) {
        let Some(folder) = self.settings.recovery_folder() else { return };
        self.prompt = orphan(&folder).map(|(copy, document)| Prompt::Rescue(copy, document));
        self.files.recovery = Some(Recovery::new(&folder));
    }

    pub(in crate::app) fn keep_a_copy(&mut self, context: &Context) {
        if let Some(recovery) = &mut self.files.recovery {
            recovery.keep(
                context,
                (self.session.is_dirty() && !self.files.may_close).then(|| self.session.document()),
            );
        }
    }
}

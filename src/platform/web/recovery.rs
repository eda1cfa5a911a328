//! The keys of local storage that hold copies of unsaved work, one for each tab.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::page;
use crate::platform::clock::Stopwatch;

pub struct RecoveryFile {
    path: PathBuf,
    /// Goes once this tab has a copy of its own.
    adopted: Option<PathBuf>,
    /// When the last write began, and how long it took.
    last_write: (Stopwatch, Duration),
}

pub fn discard(copy: &Path) {
    page::unstore(&copy.to_string_lossy());
}

/// The copies of tabs that were closed or reloaded, newest first.
pub fn orphans(folder: &Path) -> impl Iterator<Item = PathBuf> {
    page::orphaned_copies(&folder.to_string_lossy()).into_iter().map(PathBuf::from)
}

impl RecoveryFile {
    pub fn new(folder: &Path) -> Self {
        Self {
            path: page::own_copy(&folder.to_string_lossy()).into(),
            adopted: None,
            last_write: (Stopwatch::start(), Duration::ZERO),
        }
    }

    /// Writing stops the window, so it is given a twentieth of the time at most.
    pub fn is_busy(&self) -> bool {
        self.last_write.0.elapsed() < 20 * self.last_write.1
    }

    /// Calls `save` with the copy's path.
    pub fn write(&mut self, save: impl FnOnce(&Path)) {
        let began = Stopwatch::start();
        // Storage may not have room for both.
        self.adopted.take().inspect(|orphan| discard(orphan));
        save(&self.path);
        self.last_write = (began, began.elapsed());
    }

    /// The key stays this tab's own, in case the other tab was only asleep.
    pub fn adopt(&mut self, orphan: &Path) {
        self.adopted = Some(orphan.to_owned());
    }

    pub fn remove(&mut self) {
        discard(&self.path);
    }
}

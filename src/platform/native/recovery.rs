//! The files that hold copies of unsaved work.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread::JoinHandle,
};

/// One window's copy. Its lock file is held while the window lives, which is how a copy is known to be orphaned.
pub struct RecoveryFile {
    path: PathBuf,
    lock: Option<File>,
    writer: Option<JoinHandle<()>>,
}

fn lock_beside(copy: &Path) -> Option<File> {
    File::create(copy.with_extension("lock")).ok().filter(|file| file.try_lock().is_ok())
}

pub fn discard(copy: &Path) {
    _ = (fs::remove_file(copy), fs::remove_file(copy.with_extension("lock")));
}

/// The copies of windows that ended without saving or discarding their work.
pub fn orphans(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let copies = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    copies.filter(|path| path.extension().is_some_and(|it| it == "toml") && lock_beside(path).is_some())
}

impl RecoveryFile {
    pub fn new(folder: &Path) -> Self {
        let started = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self { path: folder.join(format!("{started}-{}.toml", std::process::id())), lock: None, writer: None }
    }

    pub fn is_busy(&self) -> bool {
        self.writer.as_ref().is_some_and(|writer| !writer.is_finished())
    }

    /// Calls `save` with the copy's path, in the background.
    pub fn write(&mut self, save: impl FnOnce(&Path) + Send + 'static) {
        if self.lock.is_none() && self.path.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
        {
            self.lock = lock_beside(&self.path);
        }
        let path = self.path.clone();
        self.enqueue(move || save(&path));
    }

    /// Makes an orphan this window's copy, so that the work is on disk at every moment.
    pub fn adopt(&mut self, orphan: &Path) {
        self.remove();
        (self.path, self.lock) = (orphan.to_owned(), lock_beside(orphan));
    }

    pub fn remove(&mut self) {
        let (path, lock) = (self.path.clone(), self.lock.take());
        self.enqueue(move || {
            discard(&path);
            drop(lock);
        });
    }

    /// On another thread, after what was asked for before: a large copy takes a second or two to write.
    fn enqueue(&mut self, work: impl FnOnce() + Send + 'static) {
        let earlier = self.writer.take();
        self.writer = Some(std::thread::spawn(move || {
            _ = earlier.map(JoinHandle::join);
            work();
        }));
    }
}

impl Drop for RecoveryFile {
    fn drop(&mut self) {
        _ = self.writer.take().map(JoinHandle::join);
    }
}

//! A page is given a copy of a file, so it never learns of a change.

use std::path::PathBuf;

pub struct FileWatch {
    pub path: PathBuf,
}

impl FileWatch {
    pub fn new(_: &egui::Context, path: PathBuf) -> Self {
        Self { path }
    }

    pub fn is_stale(&self) -> bool {
        false
    }

    pub fn poll_change(&mut self) -> bool {
        false
    }
}

//! Notices when the open file is changed by another program.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::{Duration, SystemTime},
};

type FileStamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> FileStamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct FileWatch {
    pub path: PathBuf,
    /// As it was read or written here.
    known: FileStamp,
    /// As it was when a change was last reported.
    reported: FileStamp,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl FileWatch {
    const PERIOD: Duration = Duration::from_millis(500);

    /// The window sleeps while it is paused, so a thread wakes it.
    pub fn new(context: &egui::Context, path: PathBuf) -> Self {
        let path = std::path::absolute(&path).unwrap_or(path);
        let ((alive, ended), known) = (mpsc::channel(), stamp(&path));
        let (context, watched) = (context.clone(), path.clone());
        std::thread::spawn(move || {
            let mut last = known;
            while ended.recv_timeout(Self::PERIOD) == Err(RecvTimeoutError::Timeout) {
                if std::mem::replace(&mut last, stamp(&watched)) != last {
                    context.request_repaint();
                }
            }
        });
        Self { path, known, reported: known, _alive: alive }
    }

    /// Whether the file holds something that was not read or written here.
    pub fn is_stale(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.known)
    }

    /// True once for each change. An empty file is an editor halfway through saving.
    pub fn poll_change(&mut self) -> bool {
        let now = stamp(&self.path);
        now.is_some_and(|(_, length)| length > 0) && std::mem::replace(&mut self.reported, now) != now
    }
}

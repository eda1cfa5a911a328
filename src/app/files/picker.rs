//! The system's file dialog, on a thread of its own because it can block for ever.

use std::{
    path::PathBuf,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
};

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// This system has no file dialog.
    Unavailable,
}

pub struct Question {
    pub saving: bool,
    /// Or several, with spaces between.
    pub extension: &'static str,
    /// Where to start, and for a save the name to offer.
    pub suggestion: PathBuf,
}

pub fn ask(
    context: &egui::Context,
    Question { saving, extension, suggestion }: Question,
) -> Receiver<Answer> {
    let ((sender, receiver), context) = (mpsc::channel(), context.clone());
    std::thread::spawn(move || {
        let mut dialog = rfd::FileDialog::new()
            .add_filter(extension.to_uppercase(), &Vec::from_iter(extension.split(' ')))
            .add_filter("All files", &["*"]);
        if let Some(folder) = suggestion.parent() {
            dialog = dialog.set_directory(folder);
        }
        let chosen = if saving {
            dialog
                .set_title("Save")
                .set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy())
                .save_file()
        } else {
            dialog.set_title("Open").pick_file()
        };
        let otherwise =
            if DIALOG_FAILED.swap(false, Relaxed) { Answer::Unavailable } else { Answer::Cancelled };
        // Nobody is listening if the person has typed a path meanwhile.
        _ = sender.send(chosen.map_or(otherwise, Answer::Chosen));
        context.request_repaint();
    });
    receiver
}

static DIALOG_FAILED: AtomicBool = AtomicBool::new(false);

/// With no dialog to show, rfd answers exactly as for Cancel. Only its log tells the two apart: zenity is the
/// last thing that it tries.
struct DialogLog;

impl log::Log for DialogLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
            DIALOG_FAILED.store(true, Relaxed);
        }
    }

    fn flush(&self) {}
}

pub fn listen_for_missing_dialogs() {
    if log::set_logger(&DialogLog).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

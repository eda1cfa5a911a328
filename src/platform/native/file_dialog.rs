//! The system's file dialog, on a thread of its own because it can block for ever.

use std::sync::{
    Weak,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::tasks::Task;
pub use crate::platform::shared::{FileChoice, FileDialogOptions};

/// The window that a dialog belongs to, and stays in front of.
pub type ParentWindow = Weak<winit::window::Window>;

pub fn show(
    context: &egui::Context,
    parent: &ParentWindow,
    FileDialogOptions { saving, extensions, suggestion }: FileDialogOptions,
) -> Task<FileChoice> {
    let mut dialog = rfd::FileDialog::new();
    // macOS has no menu of filters: rfd merges them, and `*` matches nothing, so `lesson.toml.txt` could not be picked.
    if !cfg!(target_os = "macos") {
        dialog = dialog
            .add_filter(extensions.join(" ").to_uppercase(), &extensions)
            .add_filter("All files", &["*"]);
    }
    if let Some(folder) = suggestion.parent() {
        dialog = dialog.set_directory(folder);
    }
    // A window gives its handle only on its own thread.
    if let Some(parent) = parent.upgrade() {
        dialog = dialog.set_parent(&*parent);
    }
    Task::spawn(context, async move || {
        let chosen = if saving {
            dialog
                .set_title("Save")
                .set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy())
                .save_file()
        } else {
            dialog.set_title("Open").pick_file()
        };
        let otherwise =
            if DIALOG_FAILED.swap(false, Relaxed) { FileChoice::Unavailable } else { FileChoice::Cancelled };
        chosen.map_or(otherwise, FileChoice::Chosen)
    })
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

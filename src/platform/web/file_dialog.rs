//! The browser's file picker. Where a download goes is the browser's own question.

use wasm_bindgen::JsCast;

use super::{files::receive, page, tasks::Task};
pub use crate::platform::shared::{FileChoice, FileDialogOptions};

/// A page has no window of its own for a dialog to belong to.
#[derive(Default)]
pub struct ParentWindow(());

/// It offers every file, since phones grey out those with an extension that they do not know, such as `.toml`.
pub fn show(context: &egui::Context, _: &ParentWindow, options: FileDialogOptions) -> Task<FileChoice> {
    Task::spawn(context, async move || {
        if options.saving {
            return FileChoice::Chosen(options.suggestion);
        }
        let Ok(file) = page::pick_file().await.dyn_into::<web_sys::File>() else {
            return FileChoice::Cancelled;
        };
        // Opening a file that could not be taken in says so.
        FileChoice::Chosen(receive(&file).await.unwrap_or_else(|_| file.name().into()))
    })
}

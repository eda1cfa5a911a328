//! The window's files: the open one, the system dialog, exports and the copy of unsaved work.

pub mod autosave;
pub mod exports;
mod frame_server;
pub mod importing;
pub mod request;

use std::{path::PathBuf, sync::Arc};

use self::{
    autosave::Autosave,
    exports::Exports,
    request::{FileRequest, SaveTarget},
};
use crate::{
    lab::ImportFormat,
    platform::{
        file_dialog::{FileChoice, FileDialogOptions, ParentWindow},
        files::current_folder,
        tasks::Task,
        watch::FileWatch,
    },
    session::Session,
};

#[derive(Default)]
pub struct Files {
    /// The window's own context, which pictures are exported through. Without one, the CPU draws them.
    pub gl: Option<Arc<glow::Context>>,
    /// Skips the system's dialog and asks for a path at once.
    pub paths_are_typed: bool,
    /// The file that the document came from or went to.
    pub(super) current: Option<FileWatch>,
    /// The system's file dialog, for as long as it is open, even if the window has stopped waiting for it.
    pub(super) system_dialog: Option<Task<FileChoice>>,
    pub(super) lacks_dialog: bool,
    pub(super) window: ParentWindow,
    pub(super) exports: Exports,
    pub(super) autosave: Option<Autosave>,
    /// Unsaved changes have been asked about, so the window may close.
    pub(super) may_close: bool,
}

impl Files {
    pub(super) fn document_name(&self, session: &Session) -> String {
        let file = self.current.as_ref().and_then(|file| file.path.file_name());
        file.map_or_else(|| session.document().name().to_owned(), |name| name.to_string_lossy().into_owned())
    }

    /// Suggests a path beside the current file, or else beside the most recent one.
    pub(super) fn dialog_options(
        &self,
        request: &FileRequest,
        session: &Session,
        recent: &[PathBuf],
    ) -> FileDialogOptions {
        let current = self.current.as_ref().map(|file| &file.path);
        let folder = current.or(recent.first()).and_then(|path| Some(path.parent()?.to_owned()));
        let stem = current.and_then(|path| path.file_stem()).map_or_else(
            || file_stem(&self.document_name(session)),
            |stem| stem.to_string_lossy().into_owned(),
        );
        let (extensions, name) = match request {
            FileRequest::Open => (vec!["toml"], "preset".to_owned()),
            FileRequest::Import => {
                let extensions = session.lab().import_format().map_or(&["txt"][..], ImportFormat::extensions);
                (extensions.to_vec(), session.info().id.to_owned())
            }
            FileRequest::Measurements => (vec!["csv", "txt", "tsv", "dat"], "measurements".to_owned()),
            FileRequest::Save(target) => {
                let name = match target {
                    SaveTarget::FromRun(_, word) => format!("{stem}-{word}"),
                    SaveTarget::Export(export) => format!("{stem}-{}", export.naming().0),
                    SaveTarget::Document(_) => stem,
                };
                (vec![target.extension()], name)
            }
        };
        let suggestion =
            folder.or_else(current_folder).unwrap_or_default().join(format!("{name}.{}", extensions[0]));
        FileDialogOptions { saving: matches!(request, FileRequest::Save(_)), extensions, suggestion }
    }
}

/// A title as a file's name: whatever it holds, it stays one harmless name.
fn file_stem(title: &str) -> String {
    const LONGEST: usize = 50;
    // The alphabets' blocks also hold marks that are no letters and yet belong to a word, as in Hindi and Thai.
    let is_in_word = |letter: char| letter.is_alphanumeric() || ('\u{300}'..'\u{1000}').contains(&letter);
    let words: Vec<&str> =
        title.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "preset".to_owned()
    } else {
        words.join("-").to_lowercase().chars().take(LONGEST).collect()
    }
}

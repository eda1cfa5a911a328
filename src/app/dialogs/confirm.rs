//! The questions that are asked before work could be lost.

use std::path::PathBuf;

use egui::Ui;

use super::layout::answer_buttons;
use crate::{
    app::{
        files::request::{FileRequest, PendingOpen, SaveTarget},
        request::Request,
    },
    platform::recovery,
    preset::Document,
};

/// Offers back the unsaved work of a window that crashed or was killed.
pub struct RestoreDialog {
    /// The file that holds it.
    pub copy: PathBuf,
    pub document: Document,
}

#[derive(Clone, Copy)]
enum RestoreAnswer {
    Restore,
    Discard,
    NotNow,
}

impl RestoreDialog {
    pub fn ui(self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        use RestoreAnswer::{Discard, NotNow, Restore};
        ui.heading("Restore unsaved work?");
        ui.label(format!("Bricklab last closed with unsaved changes to “{}”.", self.document.name()));
        match answer_buttons(ui, &[(Restore, "Restore"), (Discard, "Discard"), (NotNow, "Not now")]) {
            Some(Restore) => requests.push(Request::Open(PendingOpen::Recovered(self.copy, self.document))),
            Some(Discard) => recovery::discard(&self.copy),
            Some(NotNow) => {}
            None => return Some(self),
        }
        None
    }
}

pub struct UnsavedDialog {
    pub document_name: String,
    pub pending: PendingOpen,
}

#[derive(Clone, Copy)]
enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

impl UnsavedDialog {
    pub fn ui(self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        use UnsavedAnswer::{Cancel, Discard, Save};
        ui.heading("Save your changes?");
        ui.label(format!("“{}” has changes that are not saved.", self.document_name));
        match answer_buttons(ui, &[(Save, "Save"), (Discard, "Don't save"), (Cancel, "Cancel")]) {
            Some(Save) => requests.push(Request::Save(Some(self.pending))),
            Some(Discard) => requests.push(Request::DiscardAndOpen(self.pending)),
            Some(Cancel) => {}
            None => return Some(self),
        }
        None
    }
}

/// A save would replace a file that nobody has agreed to replace.
pub struct ReplaceDialog {
    pub path: PathBuf,
    pub target: SaveTarget,
    pub conflict: SaveConflict,
}

pub enum SaveConflict {
    AlreadyExists,
    ChangedElsewhere,
}

#[derive(Clone, Copy)]
enum ReplaceAnswer {
    Replace,
    Rename,
    Cancel,
}

impl ReplaceDialog {
    pub fn ui(self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        use ReplaceAnswer::{Cancel, Rename, Replace};
        ui.heading("Replace this file?");
        ui.label(match self.conflict {
            SaveConflict::AlreadyExists => format!("{} already exists.", self.path.display()),
            SaveConflict::ChangedElsewhere => {
                format!("{} was changed by another program.", self.path.display())
            }
        });
        match answer_buttons(ui, &[(Replace, "Replace"), (Rename, "Choose another name"), (Cancel, "Cancel")])
        {
            Some(Replace) => requests.push(Request::Overwrite(self.path, self.target)),
            Some(Rename) => requests.push(Request::ChoosePath(FileRequest::Save(self.target))),
            Some(Cancel) => {}
            None => return Some(self),
        }
        None
    }
}

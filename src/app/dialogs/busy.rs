//! The dialogs that stand for a wait: for a slow file, or for the system's file dialog.

use egui::Ui;

use super::layout::{answer_buttons, close_button};
use crate::{
    app::{
        files::request::{FileJobKind, FileOutcome, FileRequest},
        job::Job,
        request::Request,
    },
    platform::IS_BROWSER,
};

/// Closing it cancels the job.
pub struct BusyDialog {
    pub kind: FileJobKind,
    pub job: Job<FileOutcome>,
}

impl BusyDialog {
    pub fn ui(self, ui: &mut Ui) -> Option<Self> {
        let heading = match self.kind {
            FileJobKind::Open | FileJobKind::OpenLink => "Opening",
            FileJobKind::Save => "Saving",
        };
        ui.horizontal(|ui| (ui.spinner(), ui.heading(heading)));
        (!close_button(ui, "Cancel")).then_some(self)
    }
}

/// Keeps the window as it is while the system's file dialog is open. That can open behind the window, or never, so
/// there is always another way on.
pub struct WaitingDialog(pub FileRequest);

#[derive(Clone, Copy)]
enum WaitingAnswer {
    TypePath,
    Cancel,
}

impl WaitingDialog {
    pub fn ui(self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        use WaitingAnswer::{Cancel, TypePath};
        ui.heading("Waiting for the file dialog");
        if IS_BROWSER {
            return (!close_button(ui, "Cancel")).then_some(self);
        }
        ui.label("It may be behind this window.");
        match answer_buttons(ui, &[(TypePath, "Type a path instead"), (Cancel, "Cancel")]) {
            Some(TypePath) => requests.push(Request::TypePath(self.0)),
            Some(Cancel) => {}
            None => return Some(self),
        }
        None
    }
}

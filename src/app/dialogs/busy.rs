//! Shows that a file is being read or written, when that takes a while.

use std::time::Duration;

use egui::Ui;

use crate::app::{
    files::request::{FileJobKind, FileOutcome},
    job::Job,
    request::Request,
};

pub struct BusyDialog {
    pub kind: FileJobKind,
    pub job: Job<FileOutcome>,
}

impl BusyDialog {
    pub fn ui(self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        let heading = match self.kind {
            FileJobKind::Open => "Opening",
            FileJobKind::Save => "Saving",
        };
        ui.horizontal(|ui| (ui.spinner(), ui.heading(heading)));
        let Some(outcome) = self.job.poll(Duration::from_millis(15)) else { return Some(self) };
        requests.push(Request::FinishFileJob(self.kind, outcome));
        None
    }
}

//! Asks for a typed path, in place of the system's file dialog.

use std::path::PathBuf;

use egui::Ui;

use super::layout::{answer_buttons, text_line};
use crate::{
    app::{files::request::FileRequest, request::Request},
    platform::files::home_folder,
};

pub struct PathDialog {
    pub request: FileRequest,
    pub typed: String,
    /// The system has no file dialog at all.
    pub is_only_way: bool,
}

#[derive(Clone, Copy)]
enum PathAnswer {
    Accept,
    Cancel,
}

impl PathDialog {
    pub fn ui(mut self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        let (heading, accept) = match self.request {
            FileRequest::Save(_) => ("Save a file", "Save"),
            FileRequest::Open | FileRequest::Import | FileRequest::Measurements => ("Open a file", "Open"),
        };
        ui.heading(heading);
        ui.label(if self.is_only_way {
            "Type its path. For a file dialog, install xdg-desktop-portal or zenity."
        } else {
            "Type its path."
        });
        let entered = text_line(ui, "Path", &mut self.typed, true);
        let clicked = answer_buttons(ui, &[(PathAnswer::Accept, accept), (PathAnswer::Cancel, "Cancel")]);
        match clicked.or(entered.then_some(PathAnswer::Accept)) {
            Some(PathAnswer::Accept) if !self.typed.trim().is_empty() => {
                requests.push(Request::PathTyped(self.request, typed_path(&self.typed)));
            }
            Some(PathAnswer::Cancel) => {}
            _ => return Some(self),
        }
        None
    }
}

/// As people paste it: in quotes, or from `~`.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    typed.strip_prefix("~/").zip(home_folder()).map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

//! Asks for a link to open.

use egui::Ui;

use super::layout::{answer_buttons, text_line};
use crate::app::request::Request;

#[derive(Default)]
pub struct OpenLinkDialog {
    typed: String,
}

impl OpenLinkDialog {
    pub fn ui(mut self, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Self> {
        ui.heading("Open a link");
        ui.label("Paste it here. All that it opens is in the link itself, so nothing is fetched.");
        let is_entered = text_line(ui, "Link", &mut self.typed, true);
        match answer_buttons(ui, &[(true, "Open"), (false, "Cancel")]).or(is_entered.then_some(true)) {
            Some(true) if !self.typed.trim().is_empty() => requests.push(Request::OpenLink(self.typed)),
            Some(false) => {}
            _ => return Some(self),
        }
        None
    }
}

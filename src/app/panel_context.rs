//! What every panel is handed for one frame.

use egui::{Button, Response, Ui};

use super::{command::Command, request::Request, widgets::typeset::Typesetter};
use crate::{draw::Theme, session::Session};

pub struct PanelContext<'a> {
    pub session: &'a mut Session,
    pub theme: &'static Theme,
    pub presenting: bool,
    pub typesetter: &'a mut Typesetter,
    pub highlight: &'a mut Highlight,
    pub requests: &'a mut Vec<Request>,
}

/// The key of the constant under the pointer, in its slider or in a formula. It is highlighted in both.
#[derive(Default)]
pub struct Highlight {
    pub shown: Option<String>,
    /// Found during this frame, to be shown in the next.
    pub hovered: Option<String>,
    /// A slider that the pointer is on needs no highlight.
    pub from_formula: bool,
}

impl PanelContext<'_> {
    pub fn notify(&mut self, text: impl Into<String>) {
        self.requests.push(Request::Notify(text.into()));
    }

    /// Says why something was refused, if it was.
    pub fn report(&mut self, outcome: Result<(), String>) {
        self.requests.extend(outcome.err().map(Request::Notify));
    }

    /// Makes any widget ask for a command.
    pub fn command_widget(
        &mut self,
        ui: &mut Ui,
        command: Command,
        widget: impl FnOnce(&mut Ui) -> Response,
    ) {
        let response = ui.add_enabled(command.is_enabled(self.session), widget);
        if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
            self.requests.push(Request::Command(command));
        }
    }

    pub fn command_button(&mut self, ui: &mut Ui, command: Command) {
        self.command_widget(ui, command, |ui| ui.button(command.label()));
    }

    pub fn command_glyph(&mut self, ui: &mut Ui, command: Command, glyph: &str) {
        self.command_widget(ui, command, |ui| {
            ui.add(Button::new(glyph).min_size(egui::vec2(30.0, 0.0))).accessible_name(command.label())
        });
    }

    pub fn command_menu_item(&mut self, ui: &mut Ui, command: Command) {
        let keys = command
            .shortcuts()
            .first()
            .map_or_else(String::new, |shortcut| ui.ctx().format_shortcut(shortcut));
        self.command_widget(ui, command, |ui| {
            ui.add(Button::new(command.label()).shortcut_text(keys)).accessible_name(command.label())
        });
    }
}

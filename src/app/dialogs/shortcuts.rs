//! The list of keyboard shortcuts.

use egui::{Grid, ScrollArea, Ui};

use super::layout::close_button;
use crate::app::{command::Command, input::pointer::CURSOR_HINT, style::GAP, widgets::bold};

pub struct ShortcutsDialog;

impl ShortcutsDialog {
    pub fn ui(self, ui: &mut Ui) -> Option<Self> {
        ui.heading("Shortcuts");
        let commands = Command::ALL.iter().filter(|command| !command.shortcuts().is_empty());
        let mut rows: Vec<(String, &str)> =
            commands.map(|command| (command.keys(ui.ctx()), command.help())).collect();
        let others = [
            ("Tab", "Move to the next control; Escape lets go of it"),
            ("Ctrl+Plus, Ctrl+Minus", "Make everything larger or smaller"),
            ("Wheel, Shift+drag", "Zoom and pan the viewport"),
            ("Right drag", "Orbit a 3D view"),
            ("Tab to the viewport", CURSOR_HINT),
        ];
        rows.extend(others.map(|(keys, help)| (keys.to_owned(), help)));
        ui.spacing_mut().interact_size.y = 16.0;
        ui.set_width(560.0_f32.min(ui.ctx().content_rect().width() - 60.0).max(60.0));
        ScrollArea::vertical().min_scrolled_height(ui.ctx().content_rect().height() - 160.0).show(ui, |ui| {
            Grid::new("shortcuts").spacing([2.0 * GAP, GAP / 2.0]).show(ui, |ui| {
                for (keys, help) in rows {
                    ui.label(bold(keys));
                    ui.label(help);
                    ui.end_row();
                }
            });
        });
        (!close_button(ui, "Close")).then_some(self)
    }
}

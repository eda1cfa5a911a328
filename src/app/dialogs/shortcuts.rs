//! The list of keyboard shortcuts.

use egui::{Grid, ScrollArea, Ui};

use super::layout::close_button;
use crate::app::{
    command::Command,
    input::pointer::CURSOR_HINT,
    style::GAP,
    widgets::{bold, set_dialog_width},
};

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
        set_dialog_width(ui, 560.0);
        let column = ui.available_width() / 2.0 - 2.0 * GAP;
        let height = (ui.ctx().content_rect().height() - 180.0).max(60.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            Grid::new("shortcuts")
                .max_col_width(if column < 240.0 { column } else { f32::INFINITY })
                .spacing([2.0 * GAP, GAP / 2.0])
                .show(ui, |ui| {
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

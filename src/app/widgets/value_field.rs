//! A text field for a value, and the message under a control that refused one.

use egui::{Id, Key, Label, RichText, TextEdit, Ui, vec2};

use super::announce;

/// A text field that shows `current` except while it is typed in.
pub struct ValueField {
    pub name: String,
    pub current: String,
    /// Shown while it is empty.
    pub hint: &'static str,
    pub width: f32,
}

impl ValueField {
    /// Returns the text once it is entered. Escape takes it back.
    pub fn show(self, ui: &mut Ui) -> Option<String> {
        let id = ui.scope_id().with(&self.name);
        let mut text = ui.data(|data| data.get_temp(id)).unwrap_or(self.current);
        let edit = TextEdit::singleline(&mut text).id(id).desired_width(self.width).hint_text(self.hint);
        let mut output = edit.align(egui::Align2::RIGHT_CENTER).margin(vec2(4.0, 2.0)).show(ui);
        let response = output.response.response.clone().accessible_name(self.name);
        if response.gained_focus() {
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), id);
        }
        // The last letters and Enter may come in one frame.
        if response.changed() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        // Not `response.has_focus()`, which is false while another window is in front.
        if ui.memory(|memory| memory.has_focus(id)) {
            return None;
        }
        ui.data_mut(|data| data.remove_temp::<String>(id))
            .filter(|_| !ui.input(|input| input.key_pressed(Key::Escape)))
    }
}

/// Shows why the last try at `id` was refused, until the next try, or a click once there has been time to read it.
/// It goes when the button comes up, so that nothing moves from under the pointer in mid-click.
pub fn error_label(ui: &mut Ui, id: Id, outcome: Option<Result<(), String>>) {
    const READING_TIME: f64 = 2.0;
    let (id, now, clicked) = (
        id.with("error_label"),
        ui.input(|input| input.time),
        ui.input(|input| input.pointer.any_released()),
    );
    let kept: Option<(String, f64)> = ui.data_mut(|data| data.remove_temp(id));
    let current = match outcome {
        Some(outcome) => outcome.err().map(|cause| (cause, now)),
        None => kept.filter(|(_, since)| !clicked || now - since < READING_TIME),
    };
    if let Some((cause, since)) = current {
        ui.data_mut(|data| data.insert_temp(id, (cause.clone(), since)));
        announce(&ui.add(Label::new(RichText::new(cause).small().color(ui.visuals().error_fg_color)).wrap()));
    }
}

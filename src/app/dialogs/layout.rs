//! The parts that dialogs share.

use egui::{
    Align, Button, Key, Label, Layout, Rect, Sense, TextEdit, TextStyle, TextWrapMode, Ui, Vec2, WidgetText,
    vec2,
};

use crate::app::{
    style::{CONTROL_HEIGHT, GAP},
    widgets::screen_room,
};

/// The buttons at a dialog's foot, the main one first. Returns the answer that was clicked.
pub fn answer_buttons<T: Copy>(ui: &mut Ui, answers: &[(T, &str)]) -> Option<T> {
    ui.add_space(GAP);
    let button = |ui: &mut Ui, index: usize| {
        // In a row that wraps, egui puts the text at the top of a taller button.
        ui.spacing_mut().button_padding.y = 6.0;
        ui.add(Button::new(answers[index].1).selected(index == 0).min_size(vec2(84.0, 28.0))).clicked()
    };
    let clicks = |ui: &mut Ui| (0..answers.len()).filter(|&index| button(ui, index)).min();
    let (row, layout) =
        (vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center).with_main_wrap(true));
    ui.allocate_ui_with_layout(row, layout, clicks).inner.map(|index| answers[index].0)
}

/// The one button of a dialog that asks nothing. Returns whether it was clicked.
pub fn close_button(ui: &mut Ui, label: &str) -> bool {
    answer_buttons(ui, &[((), label)]).is_some()
}

/// The name before a field that is `width` wide. In a row that wraps, the two stay together.
pub fn field_name(ui: &mut Ui, name: &str, width: f32) {
    let text =
        WidgetText::from(name).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body);
    if ui.available_size_before_wrap().x < text.size().x + GAP + width {
        ui.end_row();
    }
    ui.add_sized([text.size().x, CONTROL_HEIGHT], Label::new(text));
}

/// A field as wide as the dialog. Returns whether Enter was pressed in it.
pub fn text_line(ui: &mut Ui, name: &str, text: &mut String, takes_focus: bool) -> bool {
    let field = ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name(name);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if takes_focus && ui.memory(|memory| memory.focused().is_none()) && !entered {
        field.request_focus();
    }
    entered
}

/// A dialog's heading, and under it as much of `wanted` as the window has room for.
pub fn large_dialog(ui: &mut Ui, heading: &str, wanted: Vec2) -> Rect {
    let size = (screen_room(ui.ctx()) - vec2(0.0, 96.0)).clamp(vec2(200.0, 60.0), wanted);
    ui.set_width(size.x);
    ui.heading(heading);
    ui.allocate_exact_size(size, Sense::hover()).0
}

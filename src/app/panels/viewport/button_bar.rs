//! The lab's buttons, under the viewport.

use egui::{Button, Color32, FontId, RichText, Sense, Ui};

use crate::{
    app::{
        input::buttons::ButtonInput,
        style::{self, GAP},
    },
    lab,
    session::Session,
};

const FONT: FontId = FontId::proportional(12.5);
const SPACE: f32 = GAP / 2.0;

fn with_keys(button: &lab::Button) -> String {
    let arrows = [("Up", "↑"), ("Down", "↓"), ("Left", "←"), ("Right", "→")];
    let glyph =
        |key: &&'static str| arrows.iter().find(|arrow| arrow.0 == *key).map_or(*key, |arrow| arrow.1);
    format!("{}  {}", button.label, button.keys.iter().map(glyph).collect::<Vec<_>>().join(" "))
}

/// Each can be held by a finger or the mouse, and shows its keys if there is room.
pub fn button_bar(ui: &mut Ui, session: &Session, input: &mut ButtonInput) {
    let (buttons, room) = (session.visible_buttons(), ui.available_width() + SPACE);
    let fitting = |text: fn(&lab::Button) -> String| {
        let width = |button| ui.painter().layout_no_wrap(text(button), FONT, Color32::PLACEHOLDER).size().x;
        let widest = buttons.iter().map(|&(_, button)| width(button)).fold(0.0, f32::max);
        ((room / (widest + 3.0 * SPACE)) as usize).max(1)
    };
    let shows_keys = fitting(with_keys) >= buttons.len();
    let columns = buttons.len().div_ceil(buttons.len().div_ceil(fitting(|button| button.label.to_owned())));
    let width = (room / columns as f32 - SPACE).clamp(10.0, 190.0).floor();
    let is_for_fingers = style::is_compact(ui.ctx()) || ui.input(egui::InputState::has_touch_screen);
    let height = if is_for_fingers { 44.0 } else { 28.0 };
    ui.spacing_mut().item_spacing.x = SPACE;
    ui.spacing_mut().button_padding.x = 2.0;
    for row in buttons.chunks(columns) {
        ui.horizontal(|ui| {
            ui.add_space(((room - row.len() as f32 * (width + SPACE)) / 2.0).max(0.0));
            for &(index, button) in row {
                let text = if shows_keys { with_keys(button) } else { button.label.to_owned() };
                let is_down = session.simulation.state().buttons.held(index);
                let widget = Button::new(RichText::new(text).font(FONT)).selected(is_down);
                let widget = widget.sense(Sense::CLICK | Sense::DRAG).truncate();
                if input.is_held(&ui.add_sized([width, height], widget).accessible_name(button.label)) {
                    input.on_screen.push(index);
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}

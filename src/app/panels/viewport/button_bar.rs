//! The lab's buttons, under the viewport.

use egui::{Button, RichText, Sense, Ui};

use crate::{
    app::{input::buttons::ButtonInput, style::GAP},
    session::Session,
};

/// Each shows its keys, and can be held by a finger or the mouse.
pub fn button_bar(ui: &mut Ui, session: &Session, input: &mut ButtonInput) {
    let buttons = session.visible_buttons();
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let width = ((ui.available_width() + GAP / 2.0) / buttons.len() as f32 - GAP / 2.0).clamp(10.0, 190.0);
    ui.horizontal(|ui| {
        ui.add_space(
            ((ui.available_width() + GAP / 2.0 - buttons.len() as f32 * (width + GAP / 2.0)) / 2.0).max(0.0),
        );
        for (index, button) in buttons {
            let arrows = [("Up", "↑"), ("Down", "↓"), ("Left", "←"), ("Right", "→")];
            let keys: Vec<&str> = button
                .keys
                .iter()
                .map(|key| arrows.iter().find(|arrow| arrow.0 == *key).map_or(*key, |arrow| arrow.1))
                .collect();
            let text = RichText::new(format!("{}  {}", button.label, keys.join(" "))).size(12.5);
            let is_down = session.simulation.state().buttons.held(index);
            let widget = Button::new(text).selected(is_down).sense(Sense::CLICK | Sense::DRAG).truncate();
            let response = ui.add_sized([width, 28.0], widget).accessible_name(button.label);
            if response.is_pointer_button_down_on()
                || response.clicked()
                || input.has_finger_on(response.rect)
            {
                input.on_screen.push(index);
                ui.ctx().request_repaint();
            }
        }
    });
}

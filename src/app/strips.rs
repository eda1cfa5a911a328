//! The strips along the viewport: the lab's tools over it, and its buttons under it.

use egui::{Button, Label, RichText, Sense, Ui};

use super::{
    Workbench,
    commands::Command,
    ruler::Ruler,
    style::GAP,
    widgets::{self, chip, from_the_right},
};
use crate::{
    lab::{AnyAction, ControlId},
    simulation::Input,
};

impl Workbench {
    pub(super) fn tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.horizontal(|ui| {
            from_the_right(ui, |ui| {
                widgets::sticky_menu(ui, "Show ▾", |ui| self.show_menu(ui)).accessible_name("Show");
                self.ruler.in_hand &= self.ruler.is_usable();
                if self.ruler.is_usable() {
                    ui.toggle_value(&mut self.ruler.in_hand, "Ruler").on_hover_text(Ruler::HINT);
                }
                if let Some(ghost) = &self.session.ghost {
                    let button = chip(ui, false, &format!("Ghost: {} ×", ghost.label));
                    if button
                        .on_hover_text("It is the faint one, dashed in the plots. Click to let it go.")
                        .clicked()
                    {
                        self.session.ghost = None;
                    }
                }
                ui.vertical(|ui| ui.horizontal_wrapped(|ui| self.lab_tools(ui)));
            });
        });
    }

    fn lab_tools(&mut self, ui: &mut Ui) {
        let (info, tools) = (self.session.info(), self.session.tools_in_force());
        if tools.len() < 2 {
            ui.add(Label::new(widgets::bold(info.title)).truncate()).on_hover_text(info.teaches);
        } else {
            let presenting = self.presenting;
            for tool in tools.iter().filter(|tool| !(presenting && info.editing_tools.contains(&tool.key))) {
                let is_chosen = self.session.view.tool == tool.key && !self.ruler.in_hand;
                if ui.selectable_label(is_chosen, tool.label).on_hover_text(tool.hint).clicked() {
                    self.session.take_tool(tool.key);
                    self.ruler.in_hand = false;
                }
            }
        }
        ui.add_space(GAP / 2.0);
        if self.session.presentation().controls.is_none() && !self.session.is_editing() {
            self.action_buttons(ui);
        }
    }

    fn action_buttons(&mut self, ui: &mut Ui) {
        for (action, spec) in self.session.lab().actions().iter().enumerate() {
            let label = spec.button.filter(|_| self.session.offers(ControlId::Action(spec.key)));
            if label.is_some_and(|label| ui.button(label).on_hover_text(spec.help).clicked()) {
                self.session.play_input(Input::Act(AnyAction { index: action, arguments: Vec::new() }));
            }
        }
    }

    fn show_menu(&mut self, ui: &mut Ui) {
        for overlay in self.session.info().overlays {
            if self.session.offers(ControlId::Overlay(overlay.key)) {
                widgets::tick(ui, overlay.label, &mut self.session.view.overlays, overlay.key);
            }
        }
        ui.separator();
        self.menu_item(ui, Command::ResetView);
        self.menu_item(ui, Command::Pin);
    }

    /// They name the keys, and can be held by a finger or the mouse.
    pub(super) fn on_screen_buttons(&mut self, ui: &mut Ui) {
        let buttons = self.session.buttons_in_force();
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width =
            ((ui.available_width() + GAP / 2.0) / buttons.len() as f32 - GAP / 2.0).clamp(10.0, 190.0);
        ui.horizontal(|ui| {
            ui.add_space(
                ((ui.available_width() + GAP / 2.0 - buttons.len() as f32 * (width + GAP / 2.0)) / 2.0)
                    .max(0.0),
            );
            for (index, button) in buttons {
                let arrows = [("Up", "↑"), ("Down", "↓"), ("Left", "←"), ("Right", "→")];
                let keys: Vec<&str> = button
                    .keys
                    .iter()
                    .map(|key| arrows.iter().find(|arrow| arrow.0 == *key).map_or(*key, |arrow| arrow.1))
                    .collect();
                let text = RichText::new(format!("{}  {}", button.label, keys.join(" "))).size(12.5);
                let is_down = self.session.simulation.state().buttons.held(index);
                let widget = Button::new(text).selected(is_down).sense(Sense::CLICK | Sense::DRAG).truncate();
                let response = ui.add_sized([width, 28.0], widget).accessible_name(button.label);
                if response.is_pointer_button_down_on()
                    || response.clicked()
                    || self.hands.has_finger_on(response.rect)
                {
                    self.hands.on_screen.push(index);
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}

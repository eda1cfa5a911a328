//! Decides whose each key is: a text field's, the lab's or a shortcut's.

use egui::{Context, Event, Key};
use glam::DVec2;

use super::{
    buttons::{ButtonInput, has_key, key_position},
    pointer::ARROWS,
};
use crate::{
    app::{command::Command, panel_context::PanelContext, request::Request},
    draw::{Gesture, Touch},
};

#[derive(Default)]
pub struct KeyboardInput {
    /// A new window is told that it has no focus before it first gets it, and that must not pause a game.
    has_focus: bool,
}

impl KeyboardInput {
    /// Returns the commands whose shortcuts were pressed.
    #[must_use]
    pub fn read(
        &mut self,
        context: &Context,
        cx: &mut PanelContext,
        buttons: &mut ButtonInput,
        has_dialog: bool,
        is_scene_alone: bool,
    ) -> Vec<Command> {
        let had_focus = std::mem::replace(&mut self.has_focus, context.input(|input| input.focused));
        let lost_focus =
            had_focus && context.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if (lost_focus || has_dialog) && cx.session.simulation.state().run.game().is_some() {
            cx.session.pause();
        }
        let is_blocked = has_dialog || context.text_edit_focused();
        // Space, Enter and the arrows belong to a control that has the keyboard's focus.
        let is_focused = context.egui_wants_keyboard_input();
        buttons.read(context, cx.session, !is_blocked && !is_focused && !lost_focus);
        if has_dialog {
            return Vec::new();
        }
        if !is_focused && context.input(|input| input.key_pressed(Key::Escape)) {
            let left =
                is_scene_alone.then_some(Command::SceneAlone).or(cx.presenting.then_some(Command::Present));
            cx.requests.extend(left.map(Request::Command));
        }
        let buttons = cx.session.visible_buttons();
        // A shortcut goes by its letter, which some layouts put on one of the lab's keys.
        let mut lab_keys = Vec::new();
        context.input(|input| {
            for event in &input.events {
                if let Event::Key { key, physical_key, .. } = *event
                    && buttons.iter().any(|(_, button)| has_key(button, key_position(key, physical_key)))
                {
                    lab_keys.push(key);
                }
            }
        });
        let lab_uses = |key: Key| lab_keys.contains(&key);
        for (key, by) in ARROWS {
            if !is_focused && !lab_uses(key) && context.input(|input| input.key_pressed(key)) {
                let outcome = cx.session.gesture(Gesture { touch: Touch::Nudge { by }, at: DVec2::ZERO });
                cx.report(outcome);
                context.request_repaint();
            }
        }
        let mut commands = Vec::new();
        for &command in Command::ALL {
            for shortcut in command.shortcuts() {
                let (key, is_plain) = (shortcut.logical_key, shortcut.modifiers.is_none());
                let text_field_uses = is_plain || matches!(command, Command::Undo | Command::Redo);
                let is_taken = is_blocked && text_field_uses
                    || is_plain && (lab_uses(key) || is_focused && matches!(key, Key::Space | Key::Enter));
                if !is_taken && context.input_mut(|input| input.consume_shortcut(shortcut)) {
                    commands.push(command);
                }
            }
        }
        if !commands.is_empty() && context.text_edit_focused() {
            context.memory_mut(egui::Memory::stop_text_input);
        }
        commands
    }
}

//! A lab's buttons, held by keys or on screen, as presses and releases in the run.

use egui::{Context, Event, Key, Pos2, Rect, TouchPhase};

use crate::{lab::ControlId, session::Session, simulation::Input};

#[derive(Default)]
pub struct ButtonInput {
    /// The lab's buttons that are held on screen, as found while drawing the last frame.
    pub on_screen: Vec<usize>,
    /// Those that the run has been told are down.
    held: Vec<usize>,
    /// egui follows one finger only, and a game needs two buttons at once.
    fingers: Vec<(egui::TouchId, Pos2)>,
}

impl ButtonInput {
    pub fn read(&mut self, context: &Context, session: &mut Session, keys_count: bool) {
        context.input(|input| self.track_fingers(&input.events));
        let on_screen = std::mem::take(&mut self.on_screen);
        let buttons = session.info().buttons;
        self.held.retain(|&button| button < buttons.len());
        for (index, button) in buttons.iter().enumerate() {
            let keys_count = keys_count && session.is_visible(ControlId::Button(button.key));
            let (is_down, was_tapped) = context.input(|input| {
                let mut keys = button
                    .keys
                    .iter()
                    .filter_map(|name| Key::from_name(name))
                    .filter(|_| keys_count && !input.modifiers.command);
                (keys.clone().any(|key| input.key_down(key)), keys.any(|key| input.key_pressed(key)))
            });
            let is_down = is_down || on_screen.contains(&index);
            // After a restart the run no longer knows of a key that is still down.
            let state = session.simulation.state();
            let is_known = self.held.contains(&index) && (state.buttons.held(index) || state.step > 0);
            // A key may go down and up within one frame.
            if !is_known && (is_down || was_tapped) {
                session.play_input(Input::Press(index));
                self.held.push(index);
            }
            if !is_down && self.held.contains(&index) {
                self.held.retain(|&held| held != index);
                if session.simulation.state().buttons.held(index) {
                    session.play_input(Input::Release(index));
                }
            }
        }
    }

    pub fn has_finger_on(&self, rect: Rect) -> bool {
        self.fingers.iter().any(|&(_, place)| rect.contains(place))
    }

    fn track_fingers(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Touch { id, phase, pos, .. } = *event {
                self.fingers.retain(|&(finger, _)| finger != id);
                self.fingers
                    .extend(matches!(phase, TouchPhase::Start | TouchPhase::Move).then_some((id, pos)));
            }
        }
    }
}

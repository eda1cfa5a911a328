//! A lab's buttons, held by keys or on screen, as presses and releases in the run.

use egui::{Context, Event, Key, Pos2, Response, TouchId, TouchPhase};

use super::pointer::ARROWS;
use crate::{
    lab::{Button, ControlId},
    session::Session,
    simulation::Input,
};

#[derive(Default)]
pub struct ButtonInput {
    /// The lab's buttons that are held on screen, as found while drawing the last frame.
    pub on_screen: Vec<usize>,
    /// Those that the run has been told are down.
    held: Vec<usize>,
    /// The keys that are down, by position.
    keys_down: Vec<Key>,
    /// egui follows one finger only, and a game needs two buttons at once.
    fingers: Vec<Finger>,
}

struct Finger {
    id: TouchId,
    start: Pos2,
    place: Pos2,
    /// It counts until the end of the frame, so that the briefest tap is not lost.
    is_lifted: bool,
}

/// A key, named by its position on a US keyboard, so that W, A, S and D are the same four keys
/// in every layout. A number pad's arrows stay arrows.
pub fn key_position(key: Key, physical_key: Option<Key>) -> Key {
    physical_key.filter(|_| ARROWS.iter().all(|&(arrow, _)| arrow != key)).unwrap_or(key)
}

pub fn has_key(button: &Button, position: Key) -> bool {
    button.keys.iter().any(|name| Key::from_name(name) == Some(position))
}

impl ButtonInput {
    pub fn read(&mut self, context: &Context, session: &mut Session, keys_count: bool) {
        context.input(|input| self.track_fingers(&input.events));
        let pressed = context.input(|input| self.track_keys(&input.events));
        let on_screen = std::mem::take(&mut self.on_screen);
        let buttons = session.info().buttons;
        self.held.retain(|&button| button < buttons.len());
        for (index, button) in buttons.iter().enumerate() {
            let keys_count = keys_count && session.is_visible(ControlId::Button(button.key));
            let [is_down, was_tapped] = [&self.keys_down, &pressed]
                .map(|keys| keys_count && keys.iter().any(|&key| has_key(button, key)));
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

    /// A finger may slide from one button to the next in its row, but not in from the scene, nor through a dialog.
    pub fn is_held(&self, button: &Response) -> bool {
        if self.fingers.is_empty() {
            return button.is_pointer_button_down_on() || button.clicked();
        }
        self.fingers.iter().any(|finger| {
            button.rect.contains(finger.place)
                && button.rect.y_range().contains(finger.start.y)
                && button.ctx.layer_id_at(finger.start).is_none_or(|layer| layer == button.layer_id)
        })
    }

    /// Returns the keys that went down in this frame.
    fn track_keys(&mut self, events: &[Event]) -> Vec<Key> {
        let mut went_down = Vec::new();
        for event in events {
            match *event {
                Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let position = key_position(key, physical_key);
                    self.keys_down.retain(|&down| down != position);
                    if pressed && !modifiers.command {
                        self.keys_down.push(position);
                        went_down.push(position);
                    }
                }
                // Their releases will go to another window.
                Event::WindowFocused(false) => self.keys_down.clear(),
                _ => {}
            }
        }
        went_down
    }

    fn track_fingers(&mut self, events: &[Event]) {
        self.fingers.retain(|finger| !finger.is_lifted);
        for event in events {
            let Event::Touch { id, phase, pos, .. } = *event else { continue };
            if phase == TouchPhase::Start {
                self.fingers.retain(|finger| finger.id != id);
                self.fingers.push(Finger { id, start: pos, place: pos, is_lifted: false });
            } else if let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id) {
                (finger.place, finger.is_lifted) = (pos, phase != TouchPhase::Move);
            }
        }
    }
}

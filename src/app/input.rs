//! Keys, the pointer and fingers, as commands, buttons and gestures.

use egui::{Context, Event, Key, PointerButton, Pos2, Rect, Response, TouchPhase, Vec2};
use glam::{DVec2, dvec2};

use super::{Workbench, commands::Command};
use crate::{
    draw::{Gesture, Touch},
    lab::ControlId,
    simulation::Input,
};

/// What the person is holding down.
#[derive(Default)]
pub struct Hands {
    /// The lab's buttons that are held on screen, as found while drawing the last frame.
    pub on_screen: Vec<usize>,
    /// A new window is told that it has no focus before it first gets it, and that is no loss.
    has_focus: bool,
    /// Those that the run has been told are down.
    held: Vec<usize>,
    /// Where the pointer was pressed in the viewport, and where it last was.
    stroke: Option<(Pos2, Pos2)>,
    /// A pointer for the keyboard, while the viewport has the focus, and where its stroke began.
    cursor: DVec2,
    cursor_stroke: Option<DVec2>,
    /// egui follows one finger only, and a game needs two buttons at once.
    fingers: Vec<(egui::TouchId, Pos2)>,
}

/// A press that strays less than this many points is a tap.
const TAP_RADIUS: f32 = 5.0;

const ARROWS: [(Key, DVec2); 4] = [
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowUp, DVec2::Y),
    (Key::ArrowDown, DVec2::NEG_Y),
];

pub const CURSOR_HINT: &str = "Arrows move the cross; Enter presses; + and − zoom";

impl Workbench {
    /// Returns the commands whose shortcuts were pressed.
    #[must_use]
    pub(super) fn read_keys(&mut self, context: &Context) -> Vec<Command> {
        context.input(|input| self.hands.track_fingers(&input.events));
        let had_focus = std::mem::replace(&mut self.hands.has_focus, context.input(|input| input.focused));
        let lost_focus =
            had_focus && context.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if (lost_focus || self.prompt.is_some()) && self.session.simulation.state().run.game().is_some() {
            self.session.pause();
        }
        let is_blocked = self.prompt.is_some() || context.text_edit_focused();
        // Space, Enter and the arrows belong to a control that has the keyboard's focus.
        let is_focused = context.egui_wants_keyboard_input();
        self.read_buttons(context, !is_blocked && !is_focused && !lost_focus);
        if self.prompt.is_some() {
            return Vec::new();
        }
        if self.presenting && !is_focused && context.input(|input| input.key_pressed(Key::Escape)) {
            self.present(context, false);
        }
        let buttons = self.session.buttons_in_force();
        let is_labs = |key: Key| {
            buttons.iter().flat_map(|(_, button)| button.keys).any(|name| Key::from_name(name) == Some(key))
        };
        for (key, by) in ARROWS {
            if !is_focused && !is_labs(key) && context.input(|input| input.key_pressed(key)) {
                self.gesture(context, Gesture { touch: Touch::Nudge { by }, at: DVec2::ZERO });
            }
        }
        let mut asked = Vec::new();
        for &command in Command::ALL {
            for shortcut in command.shortcuts() {
                let (key, is_plain) = (shortcut.logical_key, shortcut.modifiers.is_none());
                let is_texts = is_plain || matches!(command, Command::Undo | Command::Redo);
                let is_taken = is_blocked && is_texts
                    || is_plain && (is_labs(key) || is_focused && matches!(key, Key::Space | Key::Enter));
                if !is_taken && context.input_mut(|input| input.consume_shortcut(shortcut)) {
                    asked.push(command);
                }
            }
        }
        if !asked.is_empty() && context.text_edit_focused() {
            context.memory_mut(egui::Memory::stop_text_input);
        }
        asked
    }

    fn read_buttons(&mut self, context: &Context, keys_count: bool) {
        let on_screen = std::mem::take(&mut self.hands.on_screen);
        let buttons = self.session.info().buttons;
        self.hands.held.retain(|&button| button < buttons.len());
        for (index, button) in buttons.iter().enumerate() {
            let keys_count = keys_count && self.session.offers(ControlId::Button(button.key));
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
            let state = self.session.simulation.state();
            let is_known = self.hands.held.contains(&index) && (state.buttons.held(index) || state.step > 0);
            // A key may go down and up within one frame.
            if !is_known && (is_down || was_tapped) {
                self.session.play_input(Input::Press(index));
                self.hands.held.push(index);
            }
            if !is_down && self.hands.held.contains(&index) {
                self.hands.held.retain(|&held| held != index);
                if self.session.simulation.state().buttons.held(index) {
                    self.session.play_input(Input::Release(index));
                }
            }
        }
    }

    pub(super) fn read_pointer(&mut self, response: &Response) {
        let rect = response.rect;
        self.session.view.pointer = response.hover_pos().map(|pointer| in_viewport(rect, pointer));
        for (touch, pointer) in self.hands.touches(response) {
            self.gesture(&response.ctx, Gesture { touch, at: in_viewport(rect, pointer) });
        }
    }

    /// Does with keys what the pointer does, while the viewport has the focus. Returns where the cross is.
    pub(super) fn read_cursor(&mut self, response: &Response) -> Option<Pos2> {
        /// Points for each press of an arrow key, and with Shift.
        const STRIDES: [f64; 2] = [12.0, 2.0];
        let (context, size, has_focus) = (&response.ctx, extent(response.rect), response.has_focus());
        let arrows =
            egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        context.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let hands = &mut self.hands;
        let mut touches = Vec::new();
        context.input(|input| {
            let presses = |key: Key| input.num_presses(key) as f64 * f64::from(has_focus);
            if presses(Key::Enter) > 0.0 && hands.cursor_stroke.is_none() {
                hands.cursor_stroke = Some(hands.cursor);
                touches.push(Touch::Press);
            }
            let by = ARROWS.iter().map(|&(key, way)| way * presses(key)).sum::<DVec2>()
                * STRIDES[usize::from(input.modifiers.shift)]
                * 2.0
                / size;
            if by != DVec2::ZERO {
                hands.cursor = (hands.cursor + by).clamp(DVec2::NEG_ONE, DVec2::ONE);
                touches.push(if hands.cursor_stroke.is_some() { Touch::Drag { by } } else { Touch::Hover });
            }
            if let Some(origin) = hands.cursor_stroke.take_if(|_| !has_focus || !input.key_down(Key::Enter)) {
                touches.push(Touch::Release { tap: origin == hands.cursor });
            }
            let zooms = presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus);
            touches.extend(
                (zooms != 0.0 && !input.modifiers.command)
                    .then(|| Touch::Zoom { factor: libm::exp2(zooms / 3.0) }),
            );
        });
        let at = self.hands.cursor;
        touches.into_iter().for_each(|touch| self.gesture(context, Gesture { touch, at }));
        self.session.view.pointer = self.session.view.pointer.or(has_focus.then_some(at));
        has_focus.then(|| {
            response.rect.center() + egui::vec2(at.x as f32, -at.y as f32) * response.rect.size() / 2.0
        })
    }

    fn gesture(&mut self, context: &Context, gesture: Gesture) {
        if !self.ruler.takes(gesture) {
            let outcome = self.session.gesture(gesture);
            self.report(context, outcome);
        }
        context.request_repaint();
    }
}

impl Hands {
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

    fn touches(&mut self, response: &Response) -> Vec<(Touch, Pos2)> {
        let scaled = |by: Vec2| dvec2(by.x.into(), (-by.y).into()) * 2.0 / extent(response.rect);
        let (is_hovered, is_pressed) = (
            response.hovered(),
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped(),
        );
        let orbit = response.dragged_by(PointerButton::Secondary);
        let pan = response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Primary) && self.stroke.is_none();
        response.ctx.input(|input| {
            let mut touches = Vec::new();
            let Some(pointer) = input.pointer.interact_pos().or(self.stroke.map(|(_, last)| last)) else {
                return touches;
            };
            let (moved, fingers) = (input.pointer.delta(), input.multi_touch());
            if is_pressed && input.pointer.primary_pressed() && !input.modifiers.shift {
                let origin = input.pointer.press_origin().unwrap_or(pointer);
                self.stroke = Some((origin, origin));
                touches.push((Touch::Press, origin));
            }
            if let Some((origin, last)) = &mut self.stroke {
                if pointer != *last {
                    touches.push((
                        Touch::Drag { by: scaled(pointer - std::mem::replace(last, pointer)) },
                        pointer,
                    ));
                }
                if !input.pointer.primary_down() || fingers.is_some() {
                    touches.push((
                        Touch::Release { tap: origin.distance(pointer) < TAP_RADIUS && fingers.is_none() },
                        pointer,
                    ));
                    self.stroke = None;
                }
            } else if let Some(fingers) = fingers.filter(|_| is_hovered) {
                touches.push((Touch::Pan { by: scaled(fingers.translation_delta) }, pointer));
            } else if moved != Vec2::ZERO && (orbit || pan || is_hovered) {
                let by = scaled(moved);
                touches.push((
                    if orbit {
                        Touch::Orbit { by }
                    } else if pan {
                        Touch::Pan { by }
                    } else {
                        Touch::Hover
                    },
                    pointer,
                ));
            }
            let factor =
                f64::from(input.zoom_delta()) * libm::exp(f64::from(input.smooth_scroll_delta.y) / 300.0);
            if is_hovered && factor != 1.0 {
                touches.push((Touch::Zoom { factor }, pointer));
            }
            touches
        })
    }
}

pub fn extent(rect: Rect) -> DVec2 {
    dvec2(rect.width().into(), rect.height().into()).max(DVec2::ONE)
}

/// From −1 to 1 across and up.
fn in_viewport(rect: Rect, point: Pos2) -> DVec2 {
    let offset = point - rect.center();
    dvec2(offset.x.into(), (-offset.y).into()) * 2.0 / extent(rect)
}

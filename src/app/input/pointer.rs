//! The pointer in the viewport, and the keyboard's stand-in for it, as gestures.

use egui::{Key, MultiTouchInfo, PointerButton, Pos2, Rect, Response, Vec2};
use glam::{DVec2, dvec2};

use crate::draw::{Gesture, Touch};

#[derive(Default)]
pub struct PointerInput {
    /// Where the pointer was pressed in the viewport, and where it last was.
    drag: Option<(Pos2, Pos2)>,
    /// A finger has come down, and the lab has not been told yet, since it may be the first of a pinch.
    is_press_held_back: bool,
    /// A pointer for the keyboard, while the viewport has the focus, and where its drag began.
    cursor: DVec2,
    cursor_drag_origin: Option<DVec2>,
}

/// A press that strays less than this many points is a tap.
const TAP_RADIUS: f32 = 5.0;
const FINGER_TAP_RADIUS: f32 = 10.0;
/// How many seconds a still finger waits for a second one.
const PINCH_WAIT: f64 = 0.25;

pub const ARROWS: [(Key, DVec2); 4] = [
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowUp, DVec2::Y),
    (Key::ArrowDown, DVec2::NEG_Y),
];

pub const CURSOR_HINT: &str = "Arrows move the cross; Enter presses; + and − zoom";

impl PointerInput {
    /// `is_urgent` is for games, in which a finger's press cannot wait to see whether it begins a pinch.
    pub fn read_pointer(&mut self, response: &Response, is_urgent: bool) -> Vec<Gesture> {
        if self.is_press_held_back {
            response.ctx.request_repaint();
        }
        let gesture = |(touch, pointer)| Gesture { touch, at: in_viewport(response.rect, pointer) };
        self.touches(response, is_urgent).into_iter().map(gesture).collect()
    }

    /// Does with keys what the pointer does, while the viewport has the focus.
    pub fn read_cursor(&mut self, response: &Response) -> Vec<Gesture> {
        /// Points for each press of an arrow key, and with Shift.
        const STRIDES: [f64; 2] = [12.0, 2.0];
        let (context, size, has_focus) = (&response.ctx, extent(response.rect), response.has_focus());
        let arrows =
            egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        context.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));

        let mut touches = Vec::new();
        context.input(|input| {
            let presses = |key: Key| input.num_presses(key) as f64 * f64::from(has_focus);
            if presses(Key::Enter) > 0.0 && self.cursor_drag_origin.is_none() {
                self.cursor_drag_origin = Some(self.cursor);
                touches.push(Touch::Press);
            }
            let by = ARROWS.iter().map(|&(key, way)| way * presses(key)).sum::<DVec2>()
                * STRIDES[usize::from(input.modifiers.shift)]
                * 2.0
                / size;
            if by != DVec2::ZERO {
                self.cursor = (self.cursor + by).clamp(DVec2::NEG_ONE, DVec2::ONE);
                touches.push(if self.cursor_drag_origin.is_some() {
                    Touch::Drag { by }
                } else {
                    Touch::Hover
                });
            }
            if let Some(origin) =
                self.cursor_drag_origin.take_if(|_| !has_focus || !input.key_down(Key::Enter))
            {
                touches.push(Touch::Release { tap: origin == self.cursor });
            }
            let zooms = presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus);
            touches.extend(
                (zooms != 0.0 && !input.modifiers.command)
                    .then(|| Touch::Zoom { factor: libm::exp2(zooms / 3.0) }),
            );
        });
        touches.into_iter().map(|touch| Gesture { touch, at: self.cursor }).collect()
    }

    /// Where the keyboard's cross is, from −1 to 1, while the viewport has the focus.
    pub fn cursor(&self, response: &Response) -> Option<DVec2> {
        response.has_focus().then_some(self.cursor)
    }

    fn touches(&mut self, response: &Response, is_urgent: bool) -> Vec<(Touch, Pos2)> {
        let scaled = |by: Vec2| dvec2(by.x.into(), (-by.y).into()) * 2.0 / extent(response.rect);
        let (is_hovered, is_pressed) = (
            // Fingers that rest before they move make a long press, which ends the hover.
            response.hovered() || response.contains_pointer() && response.ctx.multi_touch().is_some(),
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped(),
        );
        let orbit = response.dragged_by(PointerButton::Secondary);
        let pan = response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Primary) && self.drag.is_none();
        response.ctx.input(|input| {
            let mut touches = Vec::new();
            let Some(pointer) = input.pointer.interact_pos().or(self.drag.map(|(_, last)| last)) else {
                return touches;
            };
            let (moved, fingers) = (input.pointer.delta(), input.multi_touch());
            // A second finger on a game's button makes no pinch.
            let is_pinch =
                |it: &MultiTouchInfo| response.rect.contains(2.0 * it.center_pos - pointer.to_vec2());
            let (has_finger_elsewhere, fingers) =
                (fingers.is_some_and(|it| !is_pinch(&it)), fingers.filter(is_pinch));
            let tap_radius = if input.has_touch_screen() { FINGER_TAP_RADIUS } else { TAP_RADIUS };
            if is_pressed && input.pointer.primary_pressed() && !input.modifiers.shift {
                let origin = input.pointer.press_origin().unwrap_or(pointer);
                self.drag = Some((origin, origin));
                self.is_press_held_back = true;
            }
            if let Some((origin, _)) = self.drag.filter(|_| self.is_press_held_back) {
                let began = input.pointer.press_start_time().unwrap_or(input.time);
                let is_sure = is_urgent
                    || !input.any_touches()
                    || origin.distance(pointer) >= tap_radius
                    || input.time - began > PINCH_WAIT;
                if fingers.is_some() && !is_urgent {
                    self.drag = None;
                } else if is_sure {
                    touches.push((Touch::Press, origin));
                } else {
                    return touches;
                }
                self.is_press_held_back = false;
            }
            if let Some((origin, last)) = &mut self.drag {
                if pointer != *last {
                    touches.push((
                        Touch::Drag { by: scaled(pointer - std::mem::replace(last, pointer)) },
                        pointer,
                    ));
                }
                if !input.pointer.primary_down() || fingers.is_some() {
                    touches.push((
                        Touch::Release { tap: origin.distance(pointer) < tap_radius && fingers.is_none() },
                        pointer,
                    ));
                    self.drag = None;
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
            if is_hovered && factor != 1.0 && !has_finger_elsewhere {
                touches.push((Touch::Zoom { factor }, fingers.map_or(pointer, |it| it.center_pos)));
            }
            touches
        })
    }
}

pub fn extent(rect: Rect) -> DVec2 {
    dvec2(rect.width().into(), rect.height().into()).max(DVec2::ONE)
}

/// From −1 to 1 across and up.
pub fn in_viewport(rect: Rect, point: Pos2) -> DVec2 {
    let offset = point - rect.center();
    dvec2(offset.x.into(), (-offset.y).into()) * 2.0 / extent(rect)
}

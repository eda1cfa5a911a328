//! Fingers, with the events that a touch screen sends.

use egui::{
    Event, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, accesskit::Role, vec2,
};
use egui_kittest::kittest::Queryable;

use super::{
    layout::{PHONE, TABLET},
    paused, series,
};
use crate::window::*;

/// Within one frame. Finger 0 is the pointer too, as winit and the browser make it.
fn touch(window: &mut Window, touches: &[(u64, TouchPhase, Pos2)]) {
    for &(finger, phase, pos) in touches {
        let events = &mut window.input_mut().events;
        events.push(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        events.extend(match (finger, phase) {
            (0, TouchPhase::Start) => vec![Event::PointerMoved(pos), button(true)],
            (0, TouchPhase::Move) => vec![Event::PointerMoved(pos)],
            (0, _) => vec![button(false), Event::PointerGone],
            _ => Vec::new(),
        });
    }
    window.run_steps(3);
}

fn held(window: &Window) -> Vec<&'static str> {
    let (buttons, state) = (session(window).info().buttons, session(window).simulation.state());
    (0..buttons.len())
        .filter(|&button| state.buttons.held(button))
        .map(|button| buttons[button].key)
        .collect()
}

#[test]
fn fingers_hold_several_buttons_slide_between_them_and_tap_briefly() {
    use TouchPhase::{End, Move, Start};
    let mut window = open_built_in("platformer/meadow");
    resize(&mut window, PHONE);
    let [left, jump, right] = ["Left", "Jump", "Right"]
        .map(|label| window.get_by_role_and_label(Role::Button, label).rect().center());
    touch(&mut window, &[(0, Start, right)]);
    touch(&mut window, &[(1, Start, jump)]);
    assert_eq!(held(&window), ["jump", "right"]);
    touch(&mut window, &[(1, End, jump), (0, Move, left)]);
    assert_eq!(held(&window), ["left"]);
    let events = session(&window).simulation.events().len();
    touch(&mut window, &[(1, Start, jump), (1, End, jump)]);
    assert_eq!(session(&window).simulation.events().len(), events + 2);
    touch(&mut window, &[(0, End, left)]);
    assert!(held(&window).is_empty());

    touch(&mut window, &[(0, Start, left - vec2(0.0, 100.0))]);
    touch(&mut window, &[(0, Move, left)]);
    assert!(held(&window).is_empty(), "a drag in the scene ran on to a button");
}

#[test]
fn a_pinch_zooms_and_drops_nothing_and_a_shaky_tap_is_a_tap() {
    use TouchPhase::{End, Move, Start};
    let mut window = paused("sandbox/bouncing-ball");
    resize(&mut window, TABLET);
    let (centre, bodies) = (window.get_by_label("Viewport").rect().center(), series(&window, "bodies"));
    let (spot, apart) = (centre + vec2(150.0, 0.0), vec2(40.0, 0.0));
    touch(&mut window, &[(0, Start, spot)]);
    touch(&mut window, &[(0, Move, spot + vec2(7.0, 0.0))]);
    touch(&mut window, &[(0, End, spot + vec2(7.0, 0.0))]);
    assert_eq!(series(&window, "bodies"), bodies + 1.0);

    let (centre, zoom) = (centre - vec2(150.0, 0.0), session(&window).view.look.zoom);
    touch(&mut window, &[(0, Start, centre - apart)]);
    touch(&mut window, &[(1, Start, centre + apart)]);
    // Long enough for a long press.
    window.run_steps(70);
    for (phase, times) in [(Move, 1.5), (Move, 2.0), (End, 2.0)] {
        touch(&mut window, &[(0, phase, centre - times * apart), (1, phase, centre + times * apart)]);
    }
    assert!((session(&window).view.look.zoom / zoom - 2.0).abs() < 0.01);
    assert_eq!(series(&window, "bodies"), bodies + 1.0);
}

#[test]
fn a_finger_drags_a_point() {
    let mut window =
        open(crate::support::parse("lab = 'geometry'\npoints = [{ name = 'U', position = [1, 3] }]").into());
    resize(&mut window, PHONE);
    let (session_now, rect) = (session(&window), window.get_by_label("Viewport").rect());
    let camera = session_now.displayed_run().draw(&session_now.view, bricklab::formula::Probe::OFF).camera;
    let [from, to] = [1.0, 4.0].map(|x| {
        let at = camera.on_screen(glam::dvec3(x, 3.0, 0.0)).unwrap();
        rect.center() + vec2(at.x as f32, -at.y as f32) * rect.size() / 2.0
    });
    for (phase, at) in [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::End, to)] {
        touch(&mut window, &[(0, phase, at)]);
    }
    assert!((series(&window, "length") - 5.0).abs() < 0.01);
}

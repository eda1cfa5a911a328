//! The window, as a person uses it.

use bricklab::preset::builtin;
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::{
    support::series,
    window::{Window, constant, open, session},
};

fn wrecking_ball() -> Window {
    open(builtin::find("sandbox/wrecking-ball").unwrap().document())
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

fn type_into(window: &mut Window, label: &str, text: &str) {
    window.get_by_label(label).focus();
    window.run_steps(2);
    window.get_by_label(label).type_text(text);
    window.run_steps(2);
}

fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    window.run_steps(3);
}

#[test]
fn typed_text_applies_on_enter_with_a_decimal_comma() {
    let mut window = wrecking_ball();
    type_into(&mut window, "Restitution value", "0,55");
    assert_eq!(constant(&window, "restitution"), 0.22);
    press(&mut window, Key::Enter);
    assert_eq!(constant(&window, "restitution"), 0.55);
}

#[test]
fn the_action_buttons_act() {
    let mut window = wrecking_ball();
    click(&mut window, "Clear");
    click(&mut window, "Ball");
    assert_eq!(series(session(&window).simulation.state(), "bodies"), 1.0);
}

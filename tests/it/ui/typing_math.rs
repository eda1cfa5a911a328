//! Typing quantities and adding sliders.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::{now, paused, play_to, series};
use crate::{support::parse, user_math::THROW, window::*};

fn type_on(window: &mut Window, label: &str, text: &str) {
    window.get_by_role_and_label(Role::MultilineTextInput, label).type_text(text);
    settle(window);
}

#[test]
fn a_quantity_is_typed_with_completion_and_a_slip_leaves_it_running() {
    let mut window = paused("sandbox/bouncing-ball");
    click(&mut window, "+ Quantity");
    type_on(&mut window, "Formula", "2 grav");
    press(&mut window, Key::Tab);
    window.get_by_label("q1 formula = 19.6");
    type_on(&mut window, "Formula", " (drag");
    assert!(all_text(&window).contains("unknown name `drag`") && series(&window, "q1") == 19.62);
    type_on(&mut window, "Formula", " + 1)");
    click(&mut window, "Make drag a slider");
    enter(&mut window, "drag value", "3 cos(60°)");
    assert_eq!(series(&window, "q1"), 19.62 * 2.5);
    window.get_by_label("q1 against time");

    click(&mut window, "Edit sliders");
    enter(&mut window, "Name of slider 1", "c");
    enter(&mut window, "To of slider 1", "1");
    assert_eq!((constant(&window, "c"), series(&window, "q1")), (1.0, 19.62 * 2.0));
    assert_eq!(session(&window).preset().setup.math.quantities[0].formula, "2 gravity (c + 1)");
    click(&mut window, "Remove q1");
    click(&mut window, "Remove the slider c");
    assert!(!session(&window).is_dirty());
    assert_eq!(parse(&session(&window).document_as_seen().to_toml()), *session(&window).preset());
}

#[test]
fn a_cycle_is_named_in_the_editor() {
    let mut window = open(parse(THROW).into());
    click(&mut window, "Edit K");
    type_on(&mut window, "Formula", " + E");
    assert!(all_text(&window).contains("E → K → E") && !session(&window).is_dirty());
}

#[test]
fn a_sweep_stops_at_a_condition_but_not_at_one_on_a_hidden_value() {
    let mut window = open(parse(&format!("hidden = ['k']\n{THROW}")).into());
    click(&mut window, "Sweep");
    enter(&mut window, "Runs", "2");
    window.get_by_label("Until").focus();
    type_on(&mut window, "Until", "t >= 0.05");
    click(&mut window, "Run");
    wait_until(&mut window, |window| all_text(window).contains(" gives "));
    window.get_by_label("Until").focus();
    type_on(&mut window, "Until", " and charge > 1");
    assert!(all_text(&window).contains("hidden"));
}

#[test]
fn the_fields_wave_is_typed_in_its_card_and_saved_among_the_constants() {
    let mut window = paused("field/wave");
    play_to(&mut window, 6);
    let (step, before) = (now(&window), series(&window, "first_height"));
    window.get_by_label("Formula for Wave").focus();
    window.run_steps(2);
    type_on(&mut window, "Formula for Wave", " + 2 lift");
    assert_eq!(series(&window, "first_height"), before);
    click(&mut window, "Make lift a slider");
    assert_eq!((now(&window), series(&window, "first_height")), (step, before + 2.0));
    window.get_all_by_label("lift in Wave").next().unwrap();

    let saved = session(&window).document_as_seen().to_toml();
    assert!(saved.split("[constants]").nth(1).unwrap().contains("wave_formula = "), "{saved}");
    assert_eq!(parse(&saved).setup, session(&window).preset().setup);
    click(&mut window, "Reset Formula for Wave");
    assert_eq!(series(&window, "first_height"), before);
}

//! Other keyboards, screen readers and narrow panels.

use bricklab::{preset::builtin, simulation::Input};
use egui::{
    Event, Key, Modifiers,
    accesskit::{Live, Role},
};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{paused, series};
use crate::{support::parse, window::*};

#[test]
fn a_games_keys_go_by_position_and_win_over_shortcuts() {
    // AZERTY has Z and Q where QWERTY has W and A. Colemak has R, the shortcut for Restart, on S.
    for (key, position, button) in
        [(Key::Z, Key::W, "forward"), (Key::Q, Key::A, "left"), (Key::R, Key::S, "back")]
    {
        let mut window = paused("maze/first-steps");
        for pressed in [true, false] {
            let modifiers = Modifiers::NONE;
            window.event(Event::Key { key, physical_key: Some(position), pressed, repeat: false, modifiers });
            window.run_steps(3);
        }
        let button = session(&window).info().buttons.iter().position(|it| it.key == button).unwrap();
        let events = session(&window).simulation.events();
        let inputs: Vec<_> = events.iter().map(|event| event.input.clone()).collect();
        assert_eq!(inputs, [Input::Press(button), Input::Release(button)]);
        assert!(events[1].step > events[0].step, "it was not held");
    }
}

#[test]
fn backspace_deletes_what_is_selected() {
    let mut window = open(
        parse("lab = 'sandbox'\npaused = true\nselect = 'A'\nbodies = [{ name = 'A', position = [1, 3] }]")
            .into(),
    );
    click(&mut window, "Build");
    press(&mut window, Key::Backspace);
    assert_eq!(series(&window, "bodies"), 0.0);
}

#[test]
fn a_screen_reader_gets_the_read_outs_and_is_told_of_notices() {
    let mut window = paused("runner/play");
    window.get_by_label_contains("Score = 0");
    click(&mut window, "Export");
    click(&mut window, "Copy the open formulas as LaTeX");
    assert_eq!(window.get_by_label_contains("Copied the formulas").accesskit_node().live(), Live::Polite);
}

#[test]
fn the_button_that_compares_both_options_covers_neither() {
    for name in ["breaker/tunnelling", "sandbox/bouncing-ball"] {
        let mut document = builtin::find(name).unwrap().document();
        let preset = &mut document.slides[0].preset;
        let compared = preset.setup.lab.constants().iter().filter(|field| field.compared);
        preset.presentation.controls = Some(compared.map(|field| field.key().to_owned()).collect());
        let window = open(document);
        let both = window.get_by_label_contains("Compare with").rect().shrink(0.5);
        assert_eq!(window.get_all_by_role(Role::Button).filter(|it| it.rect().intersects(both)).count(), 1);
    }
}

//! Giving a lesson.

use egui::{Key, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use super::texts;
use crate::{support::parse, window::*};

#[test]
fn the_next_slide_stays_under_the_pointer() {
    let mut window = open_built_in("lessons/collisions");
    let next = window.get_by_label("Next slide").rect().center();
    for slide in 1..10 {
        drag(&mut window, next, next);
        assert_eq!(session(&window).slide(), slide);
    }
}

#[test]
fn a_stray_click_does_not_lose_a_formula_while_presenting() {
    let mut window = open_built_in("lessons/collisions");
    for is_presenting in [true, false] {
        press(&mut window, Key::F5);
        window.get_by_role_and_label(Role::Button, "Momentum").click();
        settle(&mut window);
        assert_eq!(session(&window).is_unfolded("momentum"), is_presenting);
    }
}

#[test]
fn a_number_in_the_notes_stays_on_the_line_of_its_unit() {
    let notes = "It still comes at 2 m/s, or at 300 px/s. ".repeat(12);
    let window = open(parse(&format!("lab = 'sandbox'\ncontrols = []\nnotes = '{notes}'")).into());
    let notes = texts(&window).find(|text| text.galley.text().starts_with("It still")).unwrap();
    assert!(notes.galley.rows.len() > 10);
    assert!(notes.galley.rows.iter().all(|row| !row.text().trim_end().ends_with(char::is_numeric)));
}

#[test]
fn lifting_the_limit_on_changes_keeps_its_ticks() {
    let mut window = open_built_in("sandbox/two-carts");
    let ticks = session(&window).presentation().controls.clone();
    for expected in [None, ticks] {
        press_with_ctrl(&mut window, Key::E);
        click(&mut window, "Students may change only what is ticked");
        click(&mut window, "Done");
        assert_eq!(session(&window).presentation().controls, expected);
    }
}

#[test]
fn a_small_screen_shows_the_tools_beside_a_ghost_and_the_words_in_an_empty_plot() {
    let mut window = open(parse("lab = 'sandbox'\npaused = true\nplots = ['contacts', 'frame_time']").into());
    window.set_size(vec2(1024.0, 768.0));
    window.state_mut().as_mut().unwrap().session.pin();
    window.run_steps(4);
    let place = |label| window.get_by_label(label).rect();
    assert!(!place("Clear").intersects(place("Ghost: pinned run ×").union(place("Show"))));
    assert!(place("Clear").bottom() <= place("Viewport").top());
    window.set_size(vec2(940.0, 768.0));
    window.run_steps(4);
    let words = texts(&window).find(|text| text.galley.text().starts_with("Measured while")).unwrap();
    assert!(
        window.get_by_label("Frame time against time").rect().contains_rect(words.visual_bounding_rect())
    );
}

#[test]
fn a_presented_slide_with_no_formula_gives_the_scene_its_room() {
    let ruler_while_presenting = |formulas: &str| {
        let mut window =
            open(parse(&format!("lab = 'sandbox'\npaused = true\nformulas = [{formulas}]")).into());
        press(&mut window, Key::F5);
        window.run_steps(4);
        window.get_by_label("Ruler").rect().right()
    };
    assert!(ruler_while_presenting("") > ruler_while_presenting("'weight'") + 200.0);
}

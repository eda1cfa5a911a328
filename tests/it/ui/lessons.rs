//! Giving a lesson.

use bricklab::preset::{Document, builtin};
use egui::{Key, OutputCommand, accesskit::Role, vec2};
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
        click(&mut window, "Change and hide");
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

fn titles(window: &Window) -> Vec<&str> {
    session(window).document().presets().map(|preset| preset.presentation.title.as_str()).collect()
}

#[test]
fn slides_are_added_copied_moved_and_deleted_in_their_list() {
    let lesson = "slides = [{ lab = 'sandbox', title = 'A', paused = true }, { lab = 'stack', title = 'B' }]";
    let mut window = open(Document::parse("lesson", lesson).unwrap());
    for label in ["Slides", "Duplicate this slide", "Moon", "Edit notes and controls…"] {
        click(&mut window, label);
    }
    type_into(&mut window, "Title", "C");
    for label in ["Done", "New slide", "Move this slide later"] {
        click(&mut window, label);
    }
    assert_eq!(titles(&window), ["A", "C", "B", ""]);
    let [from, to] = ["1. A", "3. B"].map(|label| window.get_by_label(label).rect().center());
    drag(&mut window, from, to);
    assert_eq!((titles(&window), constant(&window, "gravity")), (vec!["C", "B", "A", ""], 9.81));
    click(&mut window, "Delete this slide");
    click(&mut window, "1. C");
    assert_eq!((titles(&window), constant(&window, "gravity")), (vec!["C", "B", ""], 1.62));
}

#[test]
fn a_presented_scene_ignores_taps_until_a_tool_is_chosen() {
    for lab in bricklab::labs::ALL {
        let mut document = builtin::first(*lab);
        document.slides[0].preset.presentation.paused = true;
        let mut window = open(document);
        press(&mut window, Key::F5);
        let seen = |window: &Window| {
            let session = session(window);
            (session.preset().clone(), session.simulation.events().len(), session.view.selection)
        };
        let (before, viewport) = (seen(&window), window.get_by_label("Viewport").rect());
        drag(&mut window, viewport.center(), viewport.center());
        drag(&mut window, viewport.center(), viewport.lerp_inside([0.7, 0.6]));
        assert!(seen(&window) == before && !session(&window).is_playing(), "{lab:?}");
    }
    for (tool, choice) in [("", Some("Hand")), ("tool = 'hand'", None)] {
        let mut window =
            open(parse(&format!("lab = 'sandbox'\npaused = true\ncontrols = []\n{tool}")).into());
        press(&mut window, Key::F5);
        choice.into_iter().for_each(|tool| click(&mut window, tool));
        let middle = window.get_by_label("Viewport").rect().center();
        drag(&mut window, middle, middle);
        click(&mut window, "Point");
        drag(&mut window, middle + vec2(90.0, 0.0), middle + vec2(90.0, 0.0));
        assert_eq!(super::series(&window, "bodies"), 1.0);
    }
}

#[test]
fn a_class_sees_the_engines_counts_only_where_they_are_taught() {
    for (name, at_a_desk, presented) in [
        ("sandbox/bouncing-ball", true, false),
        ("lessons/newtons-laws", false, false),
        ("lessons/stacks", true, true),
    ] {
        let mut window = open_built_in(name);
        for expected in [at_a_desk, presented] {
            assert_eq!(window.query_by_label_contains("Bodies = ").is_some(), expected, "{name}");
            press(&mut window, Key::F5);
        }
    }
}

fn with_notes(notes: &str) -> Window {
    let mut preset = parse("lab = 'sandbox'\npaused = true\ncontrols = []\nformulas = []\nplots = []");
    notes.clone_into(&mut preset.presentation.notes);
    open(preset.into())
}

#[test]
fn notes_typeset_math_rule_tables_and_open_a_link_on_a_click() {
    let mut window =
        with_notes("At $\\theta$ 2*10*3.\n\n| m | v |\n|-|-|\n| 17 | 29 |\n\n[film](https://example.org/v)");
    assert!(texts(&window).any(|text| text.galley.text() == "θ"));
    window.get_by_label_contains("2*10*3");
    let [m, v, left, right] = ["m", "v", "17", "29"].map(|cell| window.get_by_label(cell).rect().min);
    assert!(m.x == left.x && v.x == right.x && left.y == right.y && m.y < left.y && m.x < v.x);
    window.get_by_label("film (https://example.org/v)");
    let opened = |window: &Window| {
        let commands = &window.output().platform_output.commands;
        commands
            .iter()
            .any(|it| matches!(it, OutputCommand::OpenUrl(link) if link.url == "https://example.org/v"))
    };
    window.get_by_role_and_label(Role::Link, "film").hover();
    window.run_steps(2);
    assert!(!opened(&window));
    window.get_by_role_and_label(Role::Link, "film").click_accesskit();
    window.step();
    assert!(opened(&window));
}

#[test]
fn tex_that_cannot_be_set_shows_as_typed() {
    let deep = "{".repeat(900) + "x" + &"}".repeat(900);
    for tex in [r"\frac{1}", r"\nosuch x", r"\def\a{\a\a}\a", r"\rule{9999em}{9999em}", &deep] {
        with_notes(&format!("${tex}$")).get_by_label(&format!("${tex}$"));
    }
    for tex in [
        r"\Huge\sum\sqrt[3]{\mathcal X}",
        r"\text{Hà}\kern-9em\color{red}x",
        r"\begin{matrix}a\\b\end{matrix}",
        "{}",
    ] {
        with_notes(&format!("שלום ${tex}$ $${tex}$$")).get_by_label(tex);
    }
}

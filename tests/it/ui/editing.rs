//! Changing constants and scenes.

use bricklab::preset::Document;
use egui::{Key, Pos2, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use super::{paused, series, texts};
use crate::{support::parse, window::*};

fn in_viewport(window: &Window, x: f32, y: f32) -> Pos2 {
    window.get_by_label("Viewport").rect().lerp_inside([x, y])
}

#[test]
fn typed_text_applies_on_enter_and_nonsense_is_refused_in_place() {
    let mut window = paused("sandbox/bouncing-ball");
    type_into(&mut window, "Restitution value", "0,55");
    assert_eq!(constant(&window, "restitution"), 0.8);
    press(&mut window, Key::Enter);
    assert_eq!(constant(&window, "restitution"), 0.55);
    for (text, why) in [("nan", "not a number"), ("7", "out of range"), ("", "")] {
        enter(&mut window, "Restitution value", text);
        assert!(all_text(&window).contains(why));
        assert_eq!(constant(&window, "restitution"), 0.55);
    }
}

#[test]
fn a_slider_lands_on_round_numbers_and_its_drag_is_one_undo() {
    let mut window = paused("sandbox/bouncing-ball");
    assert!(!session(&window).is_dirty(), "drawing the sliders changed a value");
    slide(&mut window, "Gravity", 0.777);
    let gravity = constant(&window, "gravity");
    assert!(gravity > 70.0 && (2.0 * gravity).fract() == 0.0, "{gravity}");
    press_with_ctrl(&mut window, Key::Z);
    assert_eq!((constant(&window, "gravity"), session(&window).is_dirty()), (9.81, false));
    press_with_ctrl(&mut window, Key::Y);
    assert_eq!(constant(&window, "gravity"), gravity);
    click(&mut window, "Reset Gravity");
    assert_eq!(constant(&window, "gravity"), 9.81);

    window.get_by_role_and_label(Role::Slider, "Solver iterations").focus();
    window.run_steps(2);
    press(&mut window, Key::ArrowRight);
    assert_eq!(constant(&window, "solver_iterations"), 11.0);
}

#[test]
fn dragging_a_constant_in_a_formula_changes_it_and_the_formula_answers() {
    let mut window = paused("sandbox/wrecking-ball");
    assert!(window.query_by_label("Falling").is_none());
    type_into(&mut window, "Search the formulas", "falling");
    click(&mut window, "Falling");
    let symbol = window.get_all_by_label("Gravity in Falling").next().unwrap().rect().center();
    drag(&mut window, symbol, symbol + vec2(80.0, 0.0));
    assert_eq!(constant(&window, "gravity"), 30.0);
    // 1 − 30/120
    window.get_by_label("Falling formula = 0.75 m/s");
}

#[test]
fn the_pointer_drops_and_the_buttons_act() {
    let mut window = paused("sandbox/wrecking-ball");
    click(&mut window, "Clear");
    let empty = in_viewport(&window, 0.3, 0.5);
    drag(&mut window, empty, empty);
    click(&mut window, "Wall");
    assert_eq!(series(&window, "bodies"), 1.0 + 28.0);
}

#[test]
fn the_keyboard_does_what_the_pointer_does() {
    let mut window = open(parse("lab = 'sandbox'").into());
    click(&mut window, "Build");
    click(&mut window, "Brick");
    window.get_by_label("Viewport").focus();
    window.run_steps(3);
    (0..5).for_each(|_| press(&mut window, Key::ArrowRight));
    press(&mut window, Key::Enter);
    enter(&mut window, "Name", "A");
    assert!((3.4..3.9).contains(&series(&window, "A.x")));
}

#[test]
fn a_scene_is_built_by_hand_with_undo() {
    let mut window = open(parse("lab = 'sandbox'").into());
    click(&mut window, "Build");
    click(&mut window, "Brick");
    let (from, to) = (in_viewport(&window, 0.3, 0.5), in_viewport(&window, 0.6, 0.5));
    drag(&mut window, from, to);
    enter(&mut window, "Name", "Cart");
    assert!((3.3..4.2).contains(&constant(&window, "Cart.x")));
    enter(&mut window, "Mass", "2,5");
    click(&mut window, "More");
    enter(&mut window, "Velocity x", "-1");
    enter(&mut window, "Position y", "99");
    assert!(all_text(&window).contains("outside the box"));
    assert_eq!(series(&window, "Cart.px"), -2.5);
    click(&mut window, "Duplicate");
    assert_eq!(series(&window, "bodies"), 2.0);
    press(&mut window, Key::Delete);
    assert_eq!(
        (series(&window, "bodies"), series(&window, "Cart.px")),
        (1.0, -2.5),
        "the copy was not selected"
    );
    press_with_ctrl(&mut window, Key::Z);
    assert_eq!(series(&window, "momentum_x"), -5.0);
}

#[test]
fn a_hidden_value_shows_nowhere_until_it_is_revealed() {
    let text = "lab = 'sandbox'\npaused = true\nhidden = ['gravity', 'A.vx']\nformulas = ['weight', 'momentum']\nplots = ['A.vx']
        constants = { gravity = 7.31 }\nbodies = [{ name = 'A', mass = 1, radius = 0.5, position = [1, 2], velocity = [4.56, 0] }]";
    let mut window = open(parse(text).into());
    let shows = |window: &Window| ["7.31", "4.56"].map(|secret| all_text(window).contains(secret));
    click(&mut window, "Build");
    let body = in_viewport(&window, 0.205, 0.48);
    drag(&mut window, body, body);
    assert!(all_text(&window).contains("Velocity: ?"));
    assert_eq!(shows(&window), [false; 2]);
    press(&mut window, Key::V);
    assert_eq!(shows(&window), [true; 2]);
}

#[test]
fn a_geometry_point_is_moved_by_typing_and_keeps_its_name() {
    let mut window =
        open(parse("lab = 'geometry'\nselect = 'U'\npoints = [{ name = 'U', position = [1, 3] }]").into());
    window.get_by_label("POINT U");
    assert!(
        ["Name", "Point", "Duplicate", "Delete"].iter().all(|label| window.query_by_label(label).is_none())
    );
    enter(&mut window, "Position x", "4");
    press_with_ctrl(&mut window, Key::D);
    press(&mut window, Key::Delete);
    assert_eq!(series(&window, "length"), 5.0);
}

#[test]
fn the_ruler_stays_with_its_slide_and_is_not_offered_on_a_diagram() {
    let slides = "slides = [{ lab = 'cannon' }, { lab = 'cannon' }, { lab = 'timestep' }]";
    let mut window = open(Document::parse("test", slides).unwrap());
    let measures = |window: &Window| texts(window).any(|text| text.galley.text().starts_with("Δx ="));
    click(&mut window, "Ruler");
    let (from, to) = (in_viewport(&window, 0.3, 0.4), in_viewport(&window, 0.7, 0.8));
    drag(&mut window, from, to);
    assert!(measures(&window));
    press(&mut window, Key::PageDown);
    assert!(!measures(&window) && window.query_by_label("Ruler").is_some());
    press(&mut window, Key::PageDown);
    assert!(window.query_by_label("Ruler").is_none());
}

#[test]
fn what_is_being_typed_is_taken_before_a_press_or_a_shortcut_moves_on() {
    let mut window = open(parse("lab = 'sandbox'").into());
    click(&mut window, "Build");
    click(&mut window, "Brick");
    let (first, second) = (in_viewport(&window, 0.3, 0.5), in_viewport(&window, 0.6, 0.5));
    drag(&mut window, first, first);
    type_into(&mut window, "Name", "A");
    drag(&mut window, second, second);
    assert!(session(&window).preset().parameter("A.x").is_ok());

    type_into(&mut window, "Name", "B");
    press_with_ctrl(&mut window, Key::M);
    assert!(
        session(&window).document().lesson.is_some() && session(&window).preset().parameter("B.x").is_ok()
    );
    assert!(session(&window).is_editing() && !session(&window).is_playing(), "adding a slide put Build down");
}

#[test]
fn new_gives_an_empty_box_and_asks_before_dropping_changes() {
    let mut window = paused("sandbox/wrecking-ball");
    click(&mut window, "Moon");
    press_with_ctrl(&mut window, Key::N);
    click(&mut window, "Don't save");
    assert_eq!((series(&window, "bodies"), constant(&window, "gravity")), (0.0, 9.81));
}

#[test]
fn a_folded_constant_that_the_notes_link_to_is_in_view() {
    for (notes, is_shown) in
        [("Throw it [faster](#launch_speed).", true), ("Try the **launch speed**.", false)]
    {
        let window = open(parse(&format!("lab = 'sandbox'\nnotes = '{notes}'")).into());
        assert_eq!(window.query_by_label("Launch speed value").is_some(), is_shown);
    }
}

#[test]
fn the_ruler_gives_an_angle_and_the_stopwatch_keeps_the_runs_time() {
    let mut window = paused("sandbox/pendulum");
    let shows = |window: &Window, words: &str| texts(window).any(|text| text.galley.text() == words);
    click(&mut window, "Ruler");
    let from = in_viewport(&window, 0.3, 0.7);
    drag(&mut window, from, from + vec2(120.0, -90.0));
    assert!(shows(&window, "θ = 36.9°"));
    click(&mut window, "Show");
    click(&mut window, "Stopwatch");
    press(&mut window, Key::Escape);
    super::play_to(&mut window, 6);
    let started = super::now(&window);
    click(&mut window, "Start");
    super::play_to(&mut window, started + 24);
    click(&mut window, "Stop");
    let timed = bricklab::schema::seconds(super::now(&window) - started);
    super::play_to(&mut window, started + 48);
    assert!(shows(&window, &format!("{} s", bricklab::schema::numbers::fixed(timed, 2))));
}

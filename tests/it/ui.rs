//! The window, as a person uses it.

use std::{fs, path::Path};

use bricklab::{
    app::Settings,
    kit::{Random, Stream},
    preset::{self, builtin},
};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role, pos2, vec2};
use egui_kittest::kittest::Queryable;

use crate::{
    support::{self, parse},
    window::*,
};

fn series(window: &Window, key: &str) -> f64 {
    support::series(session(window).simulation.state(), key)
}

fn now(window: &Window) -> u64 {
    session(window).simulation.now()
}

fn paused(name: &str) -> Window {
    let mut document = builtin::find(name).unwrap().document();
    document.slides[0].preset.staging.paused = true;
    open(document)
}

fn play_to(window: &mut Window, step: u64) {
    press(window, Key::P);
    wait_until(window, |window| now(window) >= step);
    press(window, Key::P);
}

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
    let symbol = window.get_all_by_label("Gravity in Falling").next().unwrap().rect().center();
    drag(&mut window, symbol, symbol + vec2(80.0, 0.0));
    assert_eq!(constant(&window, "gravity"), 30.0);
    // 1 − 30/120
    window.get_by_label("Falling formula = 0.75 m/s");
}

#[test]
fn the_transport_steps_seeks_and_rests() {
    let mut window = paused("sandbox/bouncing-ball");
    play_to(&mut window, 40);
    let (end, height) = (now(&window), series(&window, "Ball.y"));
    click(&mut window, "Step back");
    assert_eq!(now(&window), end - 1);
    slide(&mut window, "Timeline", 0.0);
    assert_eq!(now(&window), 0);
    slide(&mut window, "Timeline", 1.0);
    assert_eq!((now(&window), series(&window, "Ball.y")), (end, height));
    click(&mut window, "Restart");
    assert_eq!(session(&window).simulation.end(), 0);
    // This panics if the window goes on asking for frames.
    window.remove_cursor();
    window.run_steps(30);
    window.run();
}

#[test]
fn a_change_in_the_past_leaves_the_earlier_run_as_a_ghost() {
    let mut window = paused("sandbox/bouncing-ball");
    play_to(&mut window, 50);
    slide(&mut window, "Timeline", 0.0);
    click(&mut window, "Moon");
    play_to(&mut window, 50);
    let ghost = session(&window).ghost.as_ref().unwrap().simulation.state();
    assert_eq!(ghost.step, now(&window));
    let ratio = support::series(ghost, "Ball.vy") / series(&window, "Ball.vy");
    assert!((ratio - 9.81 / 1.62).abs() < 1e-3, "{ratio}");
}

#[test]
fn one_click_compares_the_solvers() {
    let mut window = paused("sandbox/tall-stack-stable");
    click(&mut window, "Compare both");
    wait_until(&mut window, |window| now(window) >= 120);
    let simple = session(&window).ghost.as_ref().unwrap().simulation.state();
    assert!(support::series(simple, "Top.height") < series(&window, "Top.height") - 0.05);
}

#[test]
fn next_impact_stops_just_before_it_and_works_it_out() {
    let mut window = paused("sandbox/two-carts");
    click(&mut window, "Next impact");
    wait_until(&mut window, |window| !session(window).is_playing());
    window.step();
    assert_eq!(series(&window, "B.vx"), 0.0);
    window.get_by_label("Impulse applied: 4 N·s");
    click(&mut window, "Step forward");
    assert!((series(&window, "B.vx") - 1.0).abs() < 1e-4);
    click(&mut window, "Inside the step");
    press(&mut window, Key::Period);
    window.get_by_label("Iteration 2 of 10");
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
    let (from, to) = (in_viewport(&window, 0.3, 0.5), in_viewport(&window, 0.6, 0.5));
    drag(&mut window, from, to);
    enter(&mut window, "Name", "Cart");
    assert!((3.3..4.2).contains(&constant(&window, "Cart.x")));
    enter(&mut window, "Mass", "2,5");
    enter(&mut window, "Velocity x", "-1");
    enter(&mut window, "Position y", "99");
    assert!(all_text(&window).contains("outside the box"));
    assert_eq!(series(&window, "Cart.px"), -2.5);
    click(&mut window, "Duplicate");
    assert_eq!(series(&window, "bodies"), 2.0);
    press(&mut window, Key::Delete);
    assert!(session(&window).preset().knob("Cart.x").is_err());
    press_with_ctrl(&mut window, Key::Z);
    assert_eq!(series(&window, "Cart.px"), -2.5);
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
fn a_lesson_is_built_saved_and_paged_through() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = paused("sandbox/bouncing-ball");
    press_with_ctrl(&mut window, Key::M);
    click(&mut window, "Moon");
    press_with_ctrl(&mut window, Key::E);
    type_into(&mut window, "Title", "Trên Mặt Trăng");
    click(&mut window, "Students may change only what is ticked");
    click(&mut window, "Let students change Ball.mass");
    click(&mut window, "Done");
    press_with_ctrl(&mut window, Key::M);
    press_with_ctrl(&mut window, Key::S);
    give_path(&mut window, &folder.path().join("lesson"));

    let mut window = open(preset::load(&folder.path().join("lesson.toml")).unwrap());
    assert_eq!(constant(&window, "gravity"), 9.81);
    press(&mut window, Key::PageDown);
    assert_eq!(
        (constant(&window, "gravity"), session(&window).staging().title.as_str()),
        (1.62, "Trên Mặt Trăng")
    );
    assert!(window.query_by_label("Moon").is_none());
    window.get_by_role_and_label(Role::Slider, "Ball: Mass");
}

#[test]
fn every_preset_and_slide_can_be_shown() {
    for preset in builtin::all()
        .into_iter()
        .filter(|preset| preset.document().slides[0].preset.setup.start().run.bytes() < 100_000)
    {
        let mut window = open(preset.document());
        for slide in 0..preset.document().slides.len() {
            assert_eq!(session(&window).slide(), slide);
            press(&mut window, Key::PageDown);
        }
        assert!(!session(&window).is_dirty(), "{}", preset.name());
    }
}

#[test]
fn unsaved_changes_and_existing_files_are_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "precious").unwrap();
    let mut window = paused("sandbox/bouncing-ball");
    click(&mut window, "Moon");
    click(&mut window, "Maze");
    click(&mut window, "Cancel");
    assert_eq!(constant(&window, "gravity"), 1.62);
    click(&mut window, "Maze");
    click(&mut window, "Save");
    give_path(&mut window, &folder.path().join("mine"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    click(&mut window, "Replace");
    assert_eq!(session(&window).info().id, "maze");
    assert!(fs::read_to_string(&path).unwrap().contains("gravity = 1.62"));

    click(&mut window, "File");
    window.get_by_label_contains("Open recent").click();
    window.run_steps(3);
    click(&mut window, "mine.toml");
    assert_eq!(constant(&window, "gravity"), 1.62);
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(window: &mut Window, path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    window.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
    settle(window);
}

#[test]
fn a_bad_file_is_explained_and_the_scene_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = paused("sandbox/bouncing-ball");
    drop_file(
        &mut window,
        &folder.path().join("bad.toml"),
        "lab = 'sandbox'\n[constants]\ngravty = 1\nfriction = 9",
    );
    let text = all_text(&window);
    assert!(
        ["bad.toml", "Line 3, column 1", "did you mean `gravity`?", "Line 4, column 12"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(series(&window, "bodies"), 1.0);
}

#[test]
fn a_file_changed_on_disk_reloads_but_never_over_unsaved_work() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.toml"), |gravity: &str| {
        format!("lab = 'sandbox'\nconstants.gravity = {gravity}")
    });
    let mut window = paused("sandbox/bouncing-ball");
    drop_file(&mut window, &path, &text("1"));
    fs::write(&path, text("2.5")).unwrap();
    settle(&mut window);
    assert_eq!(constant(&window, "gravity"), 2.5);
    click(&mut window, "Moon");
    fs::write(&path, text("3.25")).unwrap();
    press_with_ctrl(&mut window, Key::S);
    assert!(all_text(&window).contains("changed by another program"));
    assert_eq!((constant(&window, "gravity"), fs::read_to_string(&path).unwrap()), (1.62, text("3.25")));
}

#[test]
fn unsaved_work_is_offered_back_and_damaged_settings_stop_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.json"), "{ damaged").unwrap();
    let start =
        || open_with(parse("lab = 'sandbox'").into(), Settings::in_folder(Some(folder.path().to_owned())));
    let mut first = start();
    click(&mut first, "Moon");
    let copies = || fs::read_dir(folder.path().join("unsaved")).into_iter().flatten().flatten();
    wait_until(&mut first, |_| copies().any(|copy| preset::load(&copy.path()).is_ok()));
    assert!(start().query_by_label("Restore").is_none(), "a live window's work was offered");
    drop(first);
    // A process that another test is starting can hold the lock for a moment longer.
    let mut offered =
        (0..100).map(|_| start()).find(|window| window.query_by_label("Restore").is_some()).unwrap();
    click(&mut offered, "Restore");
    assert!(constant(&offered, "gravity") == 1.62 && session(&offered).is_dirty());
}

#[test]
fn a_sweep_and_the_series_are_exported() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap_or_default();
    let mut window = paused("sandbox/two-carts");
    play_to(&mut window, 10);
    click(&mut window, "Export");
    click(&mut window, "Series as CSV…");
    give_path(&mut window, &folder.path().join("series"));
    wait_until(&mut window, |window| read("series.csv").lines().count() as u64 == now(window) + 2);

    click(&mut window, "Sweep");
    type_into(&mut window, "Seconds", "1");
    click(&mut window, "Run");
    // With no bounce, 2 kg at 1.5 m/s and 4 kg at rest go on together.
    wait_until(&mut window, |window| all_text(window).contains("0 gives 0.5"));
    click(&mut window, "Save as CSV…");
    give_path(&mut window, &folder.path().join("sweep"));
    wait_until(&mut window, |_| read("sweep.csv").lines().count() == 12);
}

#[test]
fn game_keys_play_but_not_while_typing_and_losing_focus_pauses() {
    let mut window = open_built_in("maze/first-steps");
    let place = |window: &Window| (series(window, "x"), series(window, "z"));
    let start = place(&window);
    type_into(&mut window, "Walking speed value", "3");
    press(&mut window, Key::W);
    assert_eq!(place(&window), start);
    press(&mut window, Key::Escape);
    window.key_down(Key::W);
    window.run_steps(10);
    assert_ne!(place(&window), start);
    window.event(Event::WindowFocused(false));
    window.run_steps(3);
    assert!(!session(&window).is_playing());
    assert!((0..6).all(|button| !session(&window).simulation.state().buttons.held(button)));
}

#[test]
fn two_fingers_hold_two_buttons() {
    let mut window = open_built_in("maze/first-steps");
    let touch = |window: &mut Window, phase| {
        for (finger, label) in ["Forward", "Turn right"].into_iter().enumerate() {
            let (pos, id) = (
                window.get_by_role_and_label(Role::Button, label).rect().center(),
                egui::TouchId(finger as u64),
            );
            window.event(Event::Touch { device_id: egui::TouchDeviceId(0), id, phase, pos, force: None });
        }
        window.run_steps(3);
        let (buttons, state) = (session(window).info().buttons, session(window).simulation.state());
        (0..buttons.len())
            .filter(|&button| state.buttons.held(button))
            .map(|button| buttons[button].key)
            .collect::<Vec<_>>()
    };
    assert_eq!(touch(&mut window, egui::TouchPhase::Start), ["forward", "turn_right"]);
    assert!(touch(&mut window, egui::TouchPhase::End).is_empty());
}

#[test]
fn a_monkey_breaks_nothing() {
    let keys = [
        Key::P,
        Key::R,
        Key::N,
        Key::I,
        Key::V,
        Key::T,
        Key::Comma,
        Key::Period,
        Key::Space,
        Key::Tab,
        Key::Enter,
        Key::Escape,
        Key::Delete,
        Key::ArrowUp,
        Key::ArrowLeft,
        Key::PageDown,
        Key::F5,
        Key::F1,
        Key::Home,
    ];
    for (seed, &lab) in bricklab::labs::ALL.iter().enumerate() {
        let (mut window, mut random) = (open(builtin::first(lab)), Random::new(seed as u64, Stream::Rules));
        let (mut size, mut steps_seen) = (vec2(1280.0, 720.0), 0);
        for _ in 0..150 {
            let pos = pos2(random.unit() as f32 * size.x, random.unit() as f32 * size.y);
            let button =
                |button, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
            window.hover_at(pos);
            match random.below(20) {
                0..9 => [true, false]
                    .into_iter()
                    .for_each(|pressed| window.event(button(PointerButton::Primary, pressed))),
                9..12 => window.event(button(
                    random.pick(&[PointerButton::Primary, PointerButton::Secondary]),
                    random.below(2) == 0,
                )),
                12..16 => window.key_press(random.pick(&keys)),
                16 => window.key_press_modifiers(
                    Modifiers::COMMAND,
                    random.pick(&[Key::Z, Key::Y, Key::B, Key::M, Key::D, Key::E]),
                ),
                17 => window.event(Event::Zoom(random.pick(&[1e-6, 0.5, 1e6]))),
                _ => {
                    size = random.pick(&[
                        vec2(1.0, 1.0),
                        vec2(90.0, 700.0),
                        vec2(800.0, 40.0),
                        vec2(1280.0, 720.0),
                        vec2(1920.0, 1080.0),
                        vec2(1280.0, 720.0),
                    ]);
                    window.set_size(size);
                }
            }
            window.step();
            // Whatever would write a file is turned down.
            if window.query_by_role_and_label(Role::TextInput, "Path").is_some() {
                press(&mut window, Key::Escape);
                press(&mut window, Key::Escape);
            }
            steps_seen = steps_seen.max(now(&window));
        }
        assert!(steps_seen > 0 || session(&window).staging().paused, "{lab:?} never ran");
        let saved = session(&window).document_as_seen();
        assert!(
            preset::Document::parse("saved", &saved.to_toml())
                .unwrap_or_else(|problems| panic!("{problems}"))
                == saved
        );
    }
}

//! Folding panels away, tabs, and following the system's look.

use std::path::Path;

use bricklab::{app::Preferences, preset::builtin};
use egui::{Key, Rect, Theme};
use egui_kittest::kittest::Queryable;

use super::{layout::PHONE, paused, texts};
use crate::{support::parse, window::*};

fn scene(window: &Window) -> Rect {
    window.get_by_label("Viewport").rect()
}

fn start(name: &str, settings: &Path) -> Window {
    open_with(builtin::find(name).unwrap().document(), Preferences::in_folder(Some(settings.to_owned())))
}

#[test]
fn folded_panels_give_the_scene_their_room_and_stay_folded_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = start("sandbox/by-hand", folder.path());
    for panel in ["Controls", "Plots", "Math"] {
        let before = scene(&window).area();
        click(&mut window, panel);
        assert!(scene(&window).area() > 1.2 * before, "{panel}");
    }
    assert_eq!(scene(&start("sandbox/by-hand", folder.path())), scene(&window));
    // Games have choices of their own.
    start("drop/play", folder.path()).get_by_label("Autoplay");
    click(&mut window, "Inside the step");
    window.get_by_label("Iteration");
}

#[test]
fn a_game_has_most_of_the_window_unless_its_preset_is_about_the_math() {
    assert!(scene(&open_built_in("drop/play")).area() > 0.6 * 1280.0 * 720.0);
    let window = open_built_in("breaker/seam");
    window.get_by_label("Search the formulas");
    window.get_by_label("Choose plots");
}

#[test]
fn on_a_phone_brick_drops_board_has_most_of_the_width() {
    let mut window = open_built_in("drop/play");
    resize(&mut window, PHONE);
    let (run, view) = (session(&window).displayed_run(), &session(&window).view);
    let cell = run.draw(view, bricklab::formula::Probe::OFF).camera.points_per_unit(view);
    assert!(cell * constant(&window, "columns") > 0.65 * f64::from(PHONE.x), "{cell}");
}

#[test]
fn one_key_shows_the_scene_alone_and_there_are_three_ways_back() {
    let mut window = paused("sandbox/by-hand");
    let usual = scene(&window);
    let ways: [fn(&mut Window); 3] =
        [|it| press(it, Key::F), |it| press(it, Key::Escape), |it| click(it, "Scene alone")];
    for back in ways {
        press(&mut window, Key::F);
        assert!(scene(&window).area() > 0.96 * 1280.0 * 720.0);
        back(&mut window);
        assert_eq!(scene(&window), usual);
    }
}

#[test]
fn on_a_phone_a_slider_works_under_the_scene() {
    let mut window = open(parse("lab = 'sandbox'\npaused = true").into());
    resize(&mut window, PHONE);
    slide(&mut window, "Gravity", 0.8);
    assert!(constant(&window, "gravity") > 70.0 && scene(&window).height() > 300.0);
    click(&mut window, "Plots");
    assert!(window.query_by_label("Gravity value").is_none());
    window.get_by_label("Kinetic energy, Potential energy against time");
}

#[test]
fn plots_that_do_not_fit_scroll_and_are_not_blank() {
    let plots = "plots = ['contacts', 'kinetic_energy', 'momentum_x', 'max_penetration']";
    let mut window = open(parse(&format!("lab = 'sandbox'\npaused = true\n{plots}")).into());
    resize(&mut window, egui::vec2(900.0, 500.0));
    assert_eq!(window.get_all_by_label_contains("Close the plot").count(), 4);
    assert!(window.get_by_label("Deepest overlap against time").rect().height() > 70.0);
}

#[test]
fn a_legend_names_a_loop_in_words() {
    let window = paused("timestep/slow-computer");
    assert!(texts(&window).any(|text| text.galley.text().starts_with("Per frame: ")));
}

#[test]
fn the_theme_follows_the_system_until_it_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let under = |window: &mut Window| {
        [Theme::Light, Theme::Dark].map(|system| {
            window.input_mut().system_theme = Some(system);
            window.run_steps(2);
            assert_eq!(window.ctx.global_style().visuals.dark_mode, session(window).view.theme.dark);
            session(window).view.theme.dark
        })
    };
    let mut window = start("sandbox/by-hand", folder.path());
    // This writes the settings, and is no choice of theme.
    click(&mut window, "Math");
    assert_eq!(under(&mut start("sandbox/by-hand", folder.path())), [false, true]);
    press(&mut window, Key::T);
    assert_eq!(under(&mut window), [false, false]);
    click(&mut window, "Theme and motion");
    click(&mut window, "Follow the system's theme");
    assert_eq!(under(&mut window), [false, true]);

    for light in [true, false] {
        let old = format!(r#"{{ "light": {light}, "decimal_comma": false, "recent": [] }}"#);
        std::fs::write(folder.path().join("settings.json"), old).unwrap();
        assert_eq!(under(&mut start("sandbox/by-hand", folder.path())), [!light; 2]);
    }
}

#[test]
fn reduced_motion_calms_the_field_and_is_no_unsaved_change() {
    let mut window = paused("sandbox/by-hand");
    for label in ["Theme and motion", "Reduce motion", "Brick field"] {
        click(&mut window, label);
    }
    assert_eq!(constant(&window, "reduced_motion"), 1.0);
    assert!(session(&window).view.reduced_motion && !session(&window).is_dirty());
}

//! What the window asks and keeps, so that no work is lost.

use std::{fs, path::Path};

use bricklab::{app::Preferences, preset};
use egui::{Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;

use super::{files::drop_file, series};
use crate::{
    support::{self, parse},
    window::*,
};

fn empty_box() -> Window {
    open(parse("lab = 'sandbox'\npaused = true").into())
}

fn saved(path: &Path, key: &str) -> Vec<f64> {
    let value = |preset: &preset::Preset| match preset.parameter(key) {
        Ok(constant) => constant.get(&preset.setup.constants, &()).unwrap(),
        Err(_) => support::series(&preset.setup.start(), key),
    };
    preset::load(path).unwrap().presets().map(value).collect()
}

/// A frame of a minimised window. Returns what it asks of the desktop.
fn hidden_frame(window: &mut Window, events: &[ViewportEvent]) -> Vec<ViewportCommand> {
    let (context, mut input) = (window.ctx.clone(), RawInput::default());
    input.viewports.entry(ViewportId::ROOT).or_default().events = events.to_vec();
    let output = context.run_logic(&input, |context| window.state_mut().as_mut().unwrap().logic(context));
    output.viewport_commands.into_values().flatten().collect()
}

#[test]
fn a_change_goes_into_the_open_slide_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (empty_box(), folder.path().join("lesson.toml"));
    press_with_ctrl(&mut window, Key::M);
    click(&mut window, "Moon");
    press_with_ctrl(&mut window, Key::S);
    give_path(&mut window, &path);
    press_with_ctrl(&mut window, Key::M);
    press_with_ctrl(&mut window, Key::S);
    assert_eq!(saved(&path, "gravity"), [9.81, 1.62, 1.62]);
}

#[test]
fn a_wall_is_unsaved_work_that_a_save_asks_about_and_a_new_slide_keeps() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (empty_box(), folder.path().join("wall.toml"));
    click(&mut window, "Wall");
    let wall = series(&window, "bodies");
    assert!(wall > 0.0 && session(&window).is_dirty());
    click(&mut window, "Build");
    click(&mut window, "Cancel");
    press(&mut window, Key::R);
    window.get_by_label("Undo brings back what you built");
    press_with_ctrl(&mut window, Key::Z);

    press_with_ctrl(&mut window, Key::S);
    click(&mut window, "Keep it");
    give_path(&mut window, &path);
    assert_eq!((saved(&path, "bodies"), session(&window).is_dirty()), (vec![wall], false));

    press_with_ctrl(&mut window, Key::M);
    click(&mut window, "Ball");
    press_with_ctrl(&mut window, Key::M);
    click(&mut window, "Keep it");
    press_with_ctrl(&mut window, Key::S);
    assert_eq!(saved(&path, "bodies"), [wall, wall + 1.0, wall + 1.0]);
}

#[test]
fn playing_a_game_is_not_unsaved_work() {
    let mut window = open_built_in("runner/play");
    press(&mut window, Key::Space);
    assert!(!session(&window).simulation.events().is_empty() && !session(&window).is_dirty());
}

#[test]
fn a_hidden_window_comes_forward_to_ask_before_it_closes() {
    let mut window = empty_box();
    assert_eq!(hidden_frame(&mut window, &[ViewportEvent::Close]), []);
    click(&mut window, "Ball");
    let asked = hidden_frame(&mut window, &[ViewportEvent::Close]);
    assert!(
        asked.contains(&ViewportCommand::CancelClose) && asked.contains(&ViewportCommand::Minimized(false))
    );
    settle(&mut window);
    window.get_by_label("Save your changes?");
}

#[test]
fn a_hidden_window_finishes_its_export_and_copies_what_was_built() {
    let folder = tempfile::tempdir().unwrap();
    let preferences = Preferences::in_folder(Some(folder.path().to_owned()));
    let mut window = open_with(parse("lab = 'sandbox'\npaused = true").into(), preferences);
    let film = folder.path().join("run.gif");
    click(&mut window, "Ball");
    click(&mut window, "Export");
    click(&mut window, "Run as GIF…");
    type_into(&mut window, "Path", film.to_str().unwrap());
    window.key_press(Key::Enter);
    window.step();
    let has_copy = || {
        let copies = fs::read_dir(folder.path().join("unsaved")).into_iter().flatten().flatten();
        let mut documents = copies.filter_map(|copy| preset::load(&copy.path()).ok());
        documents.any(|copy| support::series(&copy.slides[0].preset.setup.state_at(1), "bodies") == 1.0)
    };
    assert!((0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        hidden_frame(&mut window, &[]);
        film.exists() && has_copy()
    }));
}

#[cfg(unix)]
#[test]
fn opening_a_file_that_never_comes_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("slow.toml");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut window = empty_box();
    press_with_ctrl(&mut window, Key::O);
    type_into(&mut window, "Path", pipe.to_str().unwrap());
    window.key_press(Key::Enter);
    window.run_steps(4);
    window.get_by_label("Opening");
    click(&mut window, "Cancel");
    fs::write(&pipe, "lab = 'maze'").unwrap();
    click(&mut window, "Moon");
    assert_eq!(constant(&window, "gravity"), 1.62);
}

#[test]
fn a_dropped_text_map_opens_as_a_maze() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = empty_box();
    drop_file(&mut window, &folder.path().join("lesson.toml.txt"), "lab = 'stack'");
    assert_eq!(session(&window).info().id, "stack");
    drop_file(&mut window, &folder.path().join("map.txt"), "#####\n#S*G#\n#####");
    assert_eq!((session(&window).info().id, session(&window).is_dirty()), ("maze", true));
}

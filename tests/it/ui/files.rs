//! Opening, saving, rescuing and exporting.

use std::{fs, path::Path};

use bricklab::{
    app::{Preferences, Workbench},
    preset,
};
use egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::{now, paused, play_to, series};
use crate::{support::parse, window::*};

#[test]
fn a_lesson_is_built_saved_and_paged_through() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = paused("sandbox/bouncing-ball");
    press_with_ctrl(&mut window, Key::M);
    click(&mut window, "Moon");
    press_with_ctrl(&mut window, Key::E);
    type_into(&mut window, "Title", "Trên Mặt Trăng");
    click(&mut window, "Change and hide");
    click(&mut window, "Students may change only what is ticked");
    type_into(&mut window, "Search values", "ball mass");
    click(&mut window, "Let students change Ball.mass");
    click(&mut window, "Done");
    press_with_ctrl(&mut window, Key::S);
    give_path(&mut window, &folder.path().join("lesson"));

    let mut window = open(preset::load(&folder.path().join("lesson.toml")).unwrap());
    assert_eq!(constant(&window, "gravity"), 9.81);
    press(&mut window, Key::PageDown);
    assert_eq!(
        (constant(&window, "gravity"), session(&window).presentation().title.as_str()),
        (1.62, "Trên Mặt Trăng")
    );
    assert!(window.query_by_label("Moon").is_none());
    window.get_by_role_and_label(Role::Slider, "Ball: Mass");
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

pub fn drop_file(window: &mut Window, path: &Path, text: &str) {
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
        || open_with(parse("lab = 'sandbox'").into(), Preferences::in_folder(Some(folder.path().to_owned())));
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
    click(&mut window, "All series as CSV…");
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
fn a_window_that_lost_its_graphics_hands_on_its_run_and_its_undo_and_says_so() {
    let mut lost = open_built_in("sandbox/wrecking-ball");
    click(&mut lost, "Moon");
    lost.run_steps(30);
    press(&mut lost, Key::P);
    let step = session(&lost).simulation.state().step;

    let mut window = open_built_in("maze/first-steps");
    *window.state_mut() = Some(Workbench::reopened(&window.ctx, lost.state_mut().take().unwrap()));
    settle(&mut window);
    window.get_by_label_contains("lost its context");
    assert!(step > 0 && session(&window).simulation.state().step == step);
    assert_eq!(constant(&window, "gravity"), 1.62);
    press_with_ctrl(&mut window, Key::Z);
    assert_eq!(constant(&window, "gravity"), 9.81);
}

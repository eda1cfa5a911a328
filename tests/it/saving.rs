//! Saves and exports, clicked in the window.

use std::{fs, path::Path};

use bricklab::{
    app::Preferences,
    lab::Score,
    preset::{self, Preset},
    schema::{Quantity, seconds},
};
use egui::{Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use crate::{
    support::{bits, parse, series},
    window::*,
};

const FALLING: &str = "lab = 'sandbox'\npaused = true\nformulas = ['kinetic']\nplots = ['A.y']\n\
                       [[bodies]]\nname = 'A'\nposition = [1, 3]";

/// Paused after 8 steps, with the Moon's gravity from the fifth on.
fn after_a_fall() -> Window {
    let mut window = open(parse(FALLING).into());
    (0..4).for_each(|_| press(&mut window, Key::Period));
    click(&mut window, "Moon");
    (0..4).for_each(|_| press(&mut window, Key::Period));
    assert_eq!(session(&window).simulation.now(), 8);
    window
}

fn choose(window: &mut Window, [menu, item]: [&str; 2], path: &Path) {
    click(window, menu);
    click(window, item);
    give_path(window, path);
}

fn wait_for_text(window: &mut Window, text: &str) {
    wait_until(window, |window| all_text(window).contains(text));
}

fn saved(window: &mut Window, item: &str) -> Preset {
    let folder = tempfile::tempdir().unwrap();
    choose(window, ["File", item], &folder.path().join("mine"));
    preset::load(&folder.path().join("mine.toml")).unwrap().slides.remove(0).preset
}

fn exported(window: &mut Window, item: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    choose(window, ["Export", item], &folder.path().join(name));
    wait_for_text(window, "Exported");
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_snapshot_starts_where_the_run_stands() {
    let mut window = after_a_fall();
    let snapshot = saved(&mut window, "Save snapshot…").setup;
    let shown = session(&window).simulation.state();
    for key in ["A.y", "A.vy"] {
        assert_eq!(series(&snapshot.start(), key), series(shown, key));
    }
    assert!(series(shown, "A.vy") < 0.0 && snapshot.constants == shown.run.constants());
    assert!(session(&window).is_dirty(), "the document itself is still to be saved");
}

#[test]
fn a_recording_replays_the_run() {
    let mut window = after_a_fall();
    let recording = saved(&mut window, "Save recording…").setup;
    assert_eq!((recording.events.len(), &recording.constants), (1, &parse(FALLING).setup.constants));
    assert_eq!(bits(&recording.state_at(8)), bits(session(&window).simulation.state()));
}

#[test]
fn json_holds_the_scene_as_it_stands() {
    let mut window = after_a_fall();
    let json = exported(&mut window, "Scene as JSON…", "scene.json");
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let height = series(session(&window).simulation.state(), "A.y");
    let number = |pointer| json.pointer(pointer).unwrap().as_f64().unwrap();
    assert_eq!(number("/constants/gravity"), 1.62);
    // serde_json may read a number one bit off.
    assert!((number("/time") - seconds(8)).abs() < 1e-15);
    assert!((number("/bodies/0/position/1") - height).abs() < 1e-15);
}

#[test]
fn the_open_formulas_are_copied_as_latex() {
    let mut window = after_a_fall();
    click(&mut window, "Export");
    window.get_by_label("Copy the open formulas as LaTeX").click();
    window.step();
    let [OutputCommand::CopyText(copied)] = &window.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    assert!(copied.starts_with("% Kinetic energy\n\\[") && copied.contains("0.145"), "{copied}");
    assert_eq!(*copied, session(&window).latex());
}

#[test]
fn a_film_has_twenty_frames_a_second_and_ends_at_the_present() {
    let gif = exported(&mut after_a_fall(), "Run as GIF…", "run.gif");
    let frames: Vec<_> = gif::Decoder::new(&gif[..]).unwrap().into_iter().map(Result::unwrap).collect();
    // Steps 0, 6 and 8.
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| (frame.width, frame.delay))), [(640, 5); 3]);
    assert_ne!(frames[0].buffer, frames[2].buffer);
}

#[test]
fn a_pictures_progress_shows_while_it_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = after_a_fall();
    click(&mut window, "Export");
    click(&mut window, "Viewport as PNG…");
    type_into(&mut window, "Path", folder.path().join("still").to_str().unwrap());
    window.key_press(Key::Enter);
    window.step();
    while window.query_by_label("Exporting").is_none() {
        window.step();
    }
    assert!(!folder.path().join("still.png").exists());
    wait_for_text(&mut window, "Exported");
    let png = fs::read(folder.path().join("still.png")).unwrap();
    assert_eq!(png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().width, 1920);
}

#[test]
fn a_failed_save_says_why_and_keeps_the_old_file_and_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let (home, path) = (folder.path().join("stick"), folder.path().join("stick/mine.toml"));
    fs::create_dir(&home).unwrap();
    let mut window = after_a_fall();
    choose(&mut window, ["File", "Save as…"], &path);
    let old = fs::read(&path).unwrap();
    enter(&mut window, "Gravity value", "3");
    // Saving on the way out must not go on to leave.
    let mut fails = |cause: &str| {
        click(&mut window, "Maze");
        click(&mut window, "Save");
        let text = all_text(&window);
        assert!(
            text.contains("Nothing was saved") && text.contains(&format!("mine.toml: {cause}")),
            "{text}"
        );
        click(&mut window, "Close");
        assert!(session(&window).is_dirty() && session(&window).info().id == "sandbox");
    };

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    fails("the file is read-only");
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&home).unwrap().count()), (old.clone(), 1));

    let away = folder.path().join("unplugged");
    fs::rename(&home, &away).unwrap();
    fails("its folder does not exist");
    assert_eq!(fs::read(away.join("mine.toml")).unwrap(), old);
}

#[test]
fn a_failed_export_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = after_a_fall();
    choose(&mut window, ["Export", "Run as GIF…"], &folder.path().join("nowhere/run.gif"));
    wait_for_text(&mut window, "Nothing was exported");
    assert!(all_text(&window).contains("run.gif: its folder does not exist"));
}

#[test]
fn a_file_that_changes_while_a_question_is_open_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.toml");
    fs::write(&path, "lab = 'sandbox'").unwrap();
    let mut window = after_a_fall();
    choose(&mut window, ["File", "Open…"], &path);
    fs::write(&path, "lab = 'sandbox'\nconstants.gravity = 3").unwrap();
    click(&mut window, "Don't save");
    assert_eq!(constant(&window, "gravity"), 3.0);
}

#[test]
fn best_results_outlive_a_second_window_and_damaged_settings() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Preferences::in_folder(Some(folder.path().to_owned()));
    let points = |value: f64| Score::high_wins(Quantity::new("score", "Score", "", ""), value);
    let (mut first, mut second) = (start(), start());
    assert_eq!(second.record("runner"), None);
    first.submit_score("runner", points(9.0));
    second.submit_score("runner", points(4.0));
    second.submit_score("drop", points(2.0));
    fs::write(folder.path().join("settings.json"), "{ damaged").unwrap();
    let mut third = start();
    third.set_dark(Some(false));
    assert_eq!([third.record("runner"), third.record("drop")], [Some(9.0), Some(2.0)]);
    assert!(!start().is_dark(None));
}

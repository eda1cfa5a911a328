//! What people do with a snapshot. That every lab's goes on as its run would have is in `every_lab_snapshots`.

use bricklab::{
    preset::{Document, Preset},
    simulation::{Input, Simulation},
};

use crate::support::{bits, built_in, parse, series, set};

/// The text that `export --seconds` writes.
fn snapshot_text(preset: &Preset, step: u64) -> String {
    let state = preset.setup.state_at(step);
    Document::from(preset.resumed(preset.setup.resumed(&state, step), step)).to_toml()
}

fn replace_line(text: &str, start: &str, line: &str) -> String {
    text.replacen(text.lines().find(|it| it.starts_with(start)).unwrap(), line, 1)
}

const CORRIDOR: &str = "lab = 'maze'\nmap = ['...............']\n";
const BREAKER: &str = "lab = 'breaker'\nconstants.autoplay = true";

#[test]
fn a_key_that_the_file_holds_stays_down_until_its_release() {
    let events = "events = [{ at = 0, press = 'forward' }, { at = 3, release = 'forward' }]";
    let preset = parse(&[CORRIDOR, events].concat());
    let snapshot = parse(&snapshot_text(&preset, 120)).setup;
    assert!(series(&snapshot.state_at(120), "x") > series(&snapshot.start(), "x") + 1.0);
    assert_eq!(bits(&snapshot.state_at(360)), bits(&preset.setup.state_at(480)));
}

#[test]
fn a_key_that_the_person_holds_is_let_go() {
    let setup = parse(CORRIDOR).setup;
    let forward = setup.lab.info().buttons.iter().position(|button| button.key == "forward").unwrap();
    let mut simulation = Simulation::new(setup);
    simulation.input(Input::Press(forward));
    simulation.seek(60);
    let snapshot = simulation.snapshot();
    assert!(series(simulation.state(), "x") > 1.0);
    assert_eq!(series(&snapshot.state_at(60), "x"), series(simulation.state(), "x"));
    assert!(!Simulation::new(snapshot).counts_for_record());
}

#[test]
fn a_live_constant_keeps_the_progress_and_another_start_does_not() {
    let text = snapshot_text(&parse(BREAKER), 900);
    let broken = |preset: &Preset| series(&preset.setup.start(), "broken");
    let edited = |start, line| parse(&replace_line(&text, start, line));
    let score = broken(&parse(&text));
    assert!(score > 0.0);
    assert_eq!(broken(&edited("paddle_width =", "paddle_width = 200")), score);
    assert_eq!(broken(&edited("seed =", "seed = 2")), 0.0);
    assert_eq!(series(&edited("ball =", "ball = [100, 90]").setup.start(), "ball_y"), 90.0);
    assert_eq!(series(&edited("lives =", "lives = 7").setup.start(), "lives"), 7.0);

    let mut preset = parse(&text);
    set(&mut preset, "balls", "5");
    assert_eq!((series(&preset.setup.start(), "lives"), broken(&preset)), (5.0, 0.0));
    set(&mut preset, "balls", "3");
    assert_eq!(broken(&preset), score);
}

#[test]
fn a_fault_in_the_progress_is_named() {
    let text = snapshot_text(&parse(BREAKER), 10);
    for (line, message) in [
        ("lives = 70", "`progress.lives`: 70 is out of range; use 0 to 9"),
        ("lives = 'many'", "`progress.lives`: a whole number is needed"),
        ("lifes = 2", "`lifes` is not one of its keys"),
    ] {
        let problems =
            Document::parse("test", &replace_line(&text, "lives =", line)).unwrap_err().to_string();
        assert!(problems.contains(message), "{problems}");
    }
}

#[test]
fn a_lesson_of_snapshots_is_saved_again_as_it_was() {
    let duel = built_in("cannon/duel");
    let mut lesson = Document::from(duel.clone());
    lesson.lesson = Some("Shots".to_owned());
    lesson.slides.extend([200, 400].map(|step| parse(&snapshot_text(&duel, step)).into()));
    let text = lesson.to_toml();
    let mut opened = Document::parse("test", &text).unwrap();
    assert!(opened.presets().eq(lesson.presets()));
    assert_eq!(opened.to_toml(), text);

    opened.slides[1].preset = lesson.slides[2].preset.clone();
    opened.slides[2].preset = duel;
    assert!(Document::parse("test", &opened.to_toml()).unwrap().presets().eq(opened.presets()));
}

/// These files are never edited. Renaming a stored field, or changing how a scene is hashed, would lose their progress.
#[test]
fn stored_snapshots_resume_whole() {
    let files =
        Vec::from_iter(std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots")).unwrap());
    assert!(!files.is_empty());
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        let setup = parse(&std::fs::read_to_string(&path).unwrap()).setup;
        let resumed = setup.start().run.progress();
        for (key, stored) in setup.progress.0.iter().filter(|(key, _)| *key != "taken_with") {
            assert_eq!(resumed[key], *stored, "`{key}` of {}", path.display());
        }
    }
}

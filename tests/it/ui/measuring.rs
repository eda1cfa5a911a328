//! Importing measurements, keeping them, and fitting a constant to them.

use bricklab::{
    export::{Progress, fit::ParameterFit},
    lab::Entry,
    platform::tasks::block_on,
    preset::{Document, builtin},
    render::colour,
    schema::{Data, Field, Ink, List},
};
use egui::{Key, Shape, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::{files::drop_file, now, play_to};
use crate::{graphs::DROP, support::parse, window::*};

/// `DROP` with a restitution of 0.7, in centimetres, filmed from 2 s before it was let go.
fn film() -> String {
    let (landing, speed) = ((1.0_f64 / 9.81).sqrt(), 9.81_f64.sqrt());
    let row = |frame: i32| {
        let time = f64::from(frame) / 20.0;
        let (start, speed, flight) =
            if time < landing { (0.5, 0.0, time.max(0.0)) } else { (0.0, 0.7 * speed, time - landing) };
        let height = start + speed * flight - 4.905 * flight * flight;
        format!("{:.2};7;{:.2}\n", time + 2.0, 100.0 * height).replace('.', ",")
    };
    "Our ball, m = 60 g\nt (s);frame;h (cm)\n".to_owned() + &(-2..=12).map(row).collect::<String>()
}

fn dots(window: &Window) -> usize {
    let plot = window.get_by_label("Ball: Height against time").rect();
    let ink = colour(session(window).view.theme.ink(Ink::Orange));
    let is_dot =
        |shape: &Shape| matches!(shape, Shape::Circle(it) if it.fill == ink && plot.contains(it.center));
    window.output().shapes.iter().filter(|it| is_dot(&it.shape)).count()
}

fn imported() -> Window {
    let (folder, mut window) =
        (tempfile::tempdir().unwrap(), open(parse(&format!("{DROP}plots = ['Ball.height']")).into()));
    drop_file(&mut window, &folder.path().join("film.csv"), &film());
    click(&mut window, "Import");
    assert!(all_text(&window).contains("Choose a series"));
    click(&mut window, "What h measures");
    window.get_by_role_and_label(Role::Button, "Ball: Height").click();
    settle(&mut window);
    enter(&mut window, "The run starts at the table's time (s)", "2");
    click(&mut window, "Import");
    window
}

#[test]
fn keeping_what_was_built_keeps_every_dot() {
    let mut window = imported();
    play_to(&mut window, 30);
    click(&mut window, "Wall");
    press_with_ctrl(&mut window, Key::S);
    click(&mut window, "Keep it");
    click(&mut window, "Cancel");
    let measured = &session(&window).preset().measurements[0];
    assert!(measured.since_start().len() < 13);
    assert_eq!((measured.points.len(), dots(&window)), (13, 13));
}

#[test]
fn a_dropped_table_becomes_dots_that_survive_undo_slides_and_saving() {
    let mut window = imported();
    assert_eq!(session(&window).preset().measurements[0].points[2].to_array(), [0.1, 0.4509]);
    assert_eq!((dots(&window), session(&window).is_dirty()), (13, true));
    press_with_ctrl(&mut window, Key::Z);
    assert_eq!((dots(&window), session(&window).is_dirty()), (0, false));
    press_with_ctrl(&mut window, Key::Y);
    press_with_ctrl(&mut window, Key::M);
    click(&mut window, "Fit…");
    click(&mut window, "Remove the measurements");

    let mut window = open(Document::parse("saved", &session(&window).document_as_seen().to_toml()).unwrap());
    assert_eq!(dots(&window), 13);
    press(&mut window, Key::PageDown);
    assert_eq!(dots(&window), 0);
}

#[test]
fn fit_finds_the_restitution_runs_with_it_and_can_be_undone() {
    let mut window = imported();
    let session_mut = &mut window.state_mut().as_mut().unwrap().session;
    session_mut
        .edit("test", |preset| preset.presentation.controls = Some(vec!["restitution".into()]))
        .unwrap();
    click(&mut window, "Fit…");
    click(&mut window, "Fit");
    wait_until(&mut window, |window| all_text(window).contains("misses the 13 points") && now(window) == 72);
    assert!((constant(&window, "restitution") - 0.7).abs() < 1e-3);
    press_with_ctrl(&mut window, Key::Z);
    assert!(constant(&window, "restitution") == 0.5 && !all_text(&window).contains("misses"));
}

#[test]
fn a_long_fit_is_cancelled_and_changes_nothing() {
    let list = "plots = ['Ball.y']\nmeasurements = [{ series = 'Ball.y', points = [[0, 1], [900000, 1]] }]";
    let mut window = open(parse(&format!("{DROP}{list}")).into());
    click(&mut window, "Fit…");
    click(&mut window, "Fit");
    click(&mut window, "Cancel");
    assert!(window.query_by_label("Fitting").is_none() && !session(&window).is_dirty());
}

#[test]
fn the_menu_imports_a_table_whose_columns_are_named_after_series() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), open(parse(DROP).into()));
    let path = folder.path().join("tracker.txt");
    std::fs::write(&path, "mass_A\nt\tx\ty\n0\t3\t0.6\n0.1\t3\t0.55\n").unwrap();
    click(&mut window, "File");
    click(&mut window, "Import measurements…");
    give_path(&mut window, &path);
    click(&mut window, "Import");
    let session = session(&window);
    let keys: Vec<&String> = session.preset().measurements.iter().map(|it| &it.series).collect();
    assert!(keys == ["Ball.x", "Ball.y"] && keys.iter().all(|key| session.plots.contains(key)));
}

#[test]
fn measurements_hide_with_their_series_and_keep_their_body_from_being_deleted() {
    let list = "plots = ['Ball.height']\nhidden = ['Ball.height']\n\
        measurements = [{ series = 'Ball.height', points = [[0, 1], [1, 1]] }]";
    let mut window = open(parse(&format!("{DROP}{list}")).into());
    assert!(dots(&window) == 0 && window.query_by_label("Fit…").is_none());
    press(&mut window, Key::V);
    assert_eq!(dots(&window), 2);

    let session = &mut window.state_mut().as_mut().unwrap().session;
    let ball = Entry { list: "bodies", index: 0 };
    assert!(session.edit_entry(ball, |list| list.delete(0)).unwrap_err().contains("has measurements"));
    let name = |list: &mut dyn List| {
        let field = Field::find(list.item(0).fields(), "name").unwrap();
        list.item_mut(0).slot_mut(field).set(Data::Text("Orb".to_owned()));
    };
    session.edit_entry(ball, name).unwrap();
    assert_eq!(session.preset().measurements[0].series, "Orb.height");
}

#[test]
fn the_lessons_films_give_the_restitutions_that_they_were_made_with() {
    let lesson = builtin::find("lessons/measure-a-bounce").unwrap().document();
    for (slide, restitution) in [(4, 0.76), (5, 0.63)] {
        let preset = &lesson.slides[slide].preset;
        let series =
            preset.setup.start().series().into_iter().find(|it| preset.measured(it).is_some()).unwrap();
        let (parameter, points) =
            (preset.parameter("restitution").unwrap(), preset.measurements[0].points.clone());
        let fit = ParameterFit { parameter, from: 0.0, to: 1.0, series, points, digits: 4 };
        let best = block_on(fit.run(&preset.setup, &Progress::default())).unwrap();
        assert!((best.value - restitution).abs() < 0.005 && best.rms < 0.007, "{best:?}");
    }
}

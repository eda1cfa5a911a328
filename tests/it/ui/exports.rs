//! Tables and pictures that are fit for a handout.

use std::fs;

use bricklab::{draw::Theme, schema::Ink};
use egui::{Key, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::{
    report::{DROP, words},
    support::parse,
    window::*,
};

const BALL: &str =
    "lab = 'sandbox'\npaused = true\nbodies = [{ name = 'A', radius = 0.2, position = [1, 2] }]\n";

fn export(window: &mut Window, item: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    click(window, "Export");
    click(window, item);
    give_path(window, &path);
    wait_until(window, |window| all_text(window).contains(&format!("Exported {}", path.display())));
    fs::read(path).unwrap()
}

#[test]
fn a_csv_has_each_plotted_series_once_and_no_meter_unless_all_are_asked_for() {
    let mut window =
        open(parse(&format!("{BALL}plots = ['A.vy', 'A.y vs A.x', 'A.y', 'frame_time']")).into());
    let mut headings = |item| {
        let text = String::from_utf8(export(&mut window, item, "series.csv")).unwrap();
        text.trim_start_matches('\u{feff}').lines().next().unwrap().to_owned()
    };
    assert_eq!(headings("Plotted series as CSV…"), "time (s),A.vy (m/s),A.y (m),A.x (m)");
    assert!(headings("All series as CSV…").contains("total_energy (J)"));

    let mut window = open(parse(&format!("{BALL}plots = []")).into());
    click(&mut window, "Export");
    assert!(window.get_by_label("Plotted series as CSV…").accesskit_node().is_disabled());
}

#[test]
fn a_picture_is_on_white_by_choice_and_shows_the_ruler() {
    let mut window = open(parse(&format!("{BALL}overlays = []")).into());
    click(&mut window, "Export");
    click(&mut window, "Pictures on white");
    press(&mut window, Key::Escape);
    click(&mut window, "Ruler");
    let viewport = window.get_by_role_and_label(Role::Canvas, "Viewport").rect();
    drag(&mut window, viewport.lerp_inside([0.3, 0.4]), viewport.lerp_inside([0.7, 0.8]));
    let picture =
        image::load_from_memory(&export(&mut window, "Viewport as PNG…", "a.png")).unwrap().to_rgb8();
    let count = |rgb: [u8; 3]| picture.pixels().filter(|pixel| pixel.0 == rgb).count();
    assert!(count([255; 3]) > picture.pixels().len() / 2);
    assert!(count(Theme::WHITE.ink(Ink::Orange).0) > 500);
    assert_eq!(session(&window).view.theme, &Theme::DARK);
}

#[test]
fn the_windows_report_gives_no_answer_before_the_window_has() {
    let reported = |replies: &str| {
        let mut window = open(parse(&format!("{DROP}{replies}")).into());
        words(&String::from_utf8(export(&mut window, "Report or worksheet…", "a.html")).unwrap())
    };
    let unchecked = reported("reply = '7'");
    assert!(unchecked.contains("It has not been checked.") && !unchecked.contains("4.9"), "{unchecked}");
    assert!(reported("reply = '7'\nchecked = true").contains("4.9 m/s"));

    let mut window = open(parse(&DROP.replace(r#"answer = "Ball.speed""#, "reply = 'Fast'")).into());
    let shows_gravity = |window: &mut Window| {
        words(&String::from_utf8(export(window, "Report or worksheet…", "a.html")).unwrap()).contains("9.8")
    };
    assert!(!shows_gravity(&mut window));
    press(&mut window, Key::V);
    assert!(shows_gravity(&mut window));
}

#[test]
fn the_window_draws_while_a_long_report_is_made_and_cancel_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(parse(&format!("{BALL}pause_at = 3600")).into());
    click(&mut window, "Export");
    click(&mut window, "Report or worksheet…");
    give_path(&mut window, &folder.path().join("long"));
    wait_until(&mut window, |window| window.query_by_label("Exporting").is_some());
    window.run_steps(5);
    click(&mut window, "Cancel");
    assert!(window.query_by_label("Exporting").is_none());
    wait_until(&mut window, |_| fs::read_dir(folder.path()).unwrap().count() == 0);
}

#[test]
fn cancel_stops_a_picture_that_is_being_drawn_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    // The CPU takes far more than a few frames' share over this one.
    let mut window = open(
        parse("lab = 'field'\npaused = true\nconstants = { grid_size = 50, depth_test = false }").into(),
    );
    click(&mut window, "Export");
    click(&mut window, "Viewport as PNG…");
    give_path(&mut window, &folder.path().join("field"));
    wait_until(&mut window, |window| window.query_by_label("Exporting").is_some());
    click(&mut window, "Cancel");
    assert!(window.query_by_label("Exporting").is_none());
    wait_until(&mut window, |_| fs::read_dir(folder.path()).unwrap().count() == 0);
}

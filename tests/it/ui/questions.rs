//! A student predicts, runs and hands in; a teacher writes the questions.

use std::fs;

use bricklab::preset::{self, Document};
use egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::now;
use crate::{questions::CARTS, window::*};

fn carts() -> Window {
    open(Document::parse("carts", CARTS).unwrap())
}

/// A reply in words has a field of several lines.
fn type_lines(window: &mut Window, label: &str, text: &str) {
    window.get_by_role_and_label(Role::MultilineTextInput, label).focus();
    window.run_steps(2);
    window.get_by_role_and_label(Role::MultilineTextInput, label).type_text(text);
    settle(window);
}

fn wait_for(window: &mut Window, text: &str) {
    wait_until(window, |window| window.query_by_label(text).is_some());
}

fn play_to_the_stop(window: &mut Window) {
    press(window, Key::P);
    wait_until(window, |window| now(window) == 60);
    settle(window);
}

#[test]
fn a_prediction_is_judged_after_the_run_and_the_first_one_is_kept_and_saved() {
    let (mut window, folder) = (carts(), tempfile::tempdir().unwrap());
    enter(&mut window, "Reply 1", "0,75");
    assert!(session(&window).is_dirty() && !all_text(&window).contains("The answer"));
    click(&mut window, "Run and check");
    press(&mut window, Key::P);
    enter(&mut window, "Reply 1", "1.5");
    window.get_by_label("Your first prediction is kept: 0,75");
    assert!(now(&window) < 60 && !all_text(&window).contains("The answer"));
    play_to_the_stop(&mut window);
    type_lines(&mut window, "Reply 2", "They swap.");
    press_with_ctrl(&mut window, Key::S);
    give_path(&mut window, &folder.path().join("mine.toml"));

    let assert_answered = |window: &mut Window| {
        wait_for(window, "✗ Your prediction of 0,75 did not hold.");
        window.get_by_label("✓ Your new reply is right.");
        window.get_by_label("The answer is 1.5 m/s.");
        assert!(session(window).view.hidden.0.is_empty() && !session(window).is_dirty());
        assert_eq!(session(window).questions()[1].reply, "They swap.");
    };
    assert_answered(&mut window);
    assert_answered(&mut open(preset::load(&folder.path().join("mine.toml")).unwrap()));
}

#[test]
fn a_run_with_no_prediction_shows_no_answer_and_a_reply_after_reveal_says_so() {
    let mut window = carts();
    window.state_mut().as_mut().unwrap().session.plots = vec!["B.vx".to_owned(), "momentum_x".to_owned()];
    play_to_the_stop(&mut window);
    enter(&mut window, "Reply 1", "fast");
    window.get_by_label("`fast` is not a number");
    enter(&mut window, "Reply 1", " ");
    assert!(!all_text(&window).contains("1.5"), "{}", all_text(&window));
    assert!(!session(&window).is_dirty());
    press(&mut window, Key::V);
    wait_for(&mut window, "The answer is 1.5 m/s.");
    enter(&mut window, "Reply 1", "1.5");
    click(&mut window, "Check");
    window.get_by_label("You replied after Reveal.");
}

#[test]
fn a_slider_does_not_change_what_a_prediction_is_judged_by() {
    for (is_moved_first, is_reopened) in [(true, false), (true, true), (false, true)] {
        let mut window = carts();
        let mut steps = [("Reply 1", "1.5"), ("A: Mass value", "6")];
        steps.rotate_left(usize::from(is_moved_first));
        steps.into_iter().for_each(|(field, text)| enter(&mut window, field, text));
        if is_reopened {
            wait_until(&mut window, |window| session(window).questions()[0].outcome.is_some());
            window = open(Document::parse("saved", &session(&window).document_as_seen().to_toml()).unwrap());
        }
        click(&mut window, "Run and check");
        wait_for(&mut window, "✓ Your prediction of 1.5 held.");
        wait_for(&mut window, "That is for the slide as it was set. With your changes it is 2.25 m/s.");
    }
}

#[test]
fn undo_takes_back_no_prediction_but_does_take_back_clearing_them() {
    let mut window = carts();
    enter(&mut window, "A: Mass value", "6");
    press_with_ctrl(&mut window, Key::M);
    press(&mut window, Key::PageUp);
    enter(&mut window, "Reply 1", "9");
    play_to_the_stop(&mut window);
    (0..2).for_each(|_| press_with_ctrl(&mut window, Key::Z));
    assert_eq!((constant(&window, "A.mass"), session(&window).questions()[0].prediction()), (2.0, "9"));
    click(&mut window, "Lesson");
    click(&mut window, "Clear all replies");
    assert!(!session(&window).is_dirty());
    press_with_ctrl(&mut window, Key::Z);
    wait_for(&mut window, "✗ Your prediction of 9 did not hold.");
}

#[test]
fn each_run_is_noted_as_a_row_which_keeps_what_is_hidden() {
    let mut window = carts();
    for mass in ["2", "6", "4"] {
        enter(&mut window, "A: Mass value", mass);
        play_to_the_stop(&mut window);
        click(&mut window, "Note this run");
    }
    click(&mut window, "Remove trial 3");
    assert!(window.query_by_label("2.25").is_none() && session(&window).is_dirty());
    press(&mut window, Key::V);
    window.get_by_label("2.25");
    let trials = &session(&window).preset().worksheet.trials;
    assert_eq!(preset::TrialColumn::rows(trials), [["2", "1.5"], ["6", "2.25"]]);
}

#[test]
fn a_starting_value_stays_in_view_unless_it_is_what_is_asked() {
    for (time, is_shown) in [("", true), ("at = 0", false)] {
        let text = CARTS.replace(r#"["A.mass"]"#, "['B.vx']").replace("# they swap", &format!("\n{time}"));
        let window = open(Document::parse("carts", &text).unwrap());
        assert_eq!(window.query_by_label("B: Velocity x value").is_some(), is_shown);
    }
}

#[test]
fn exports_leave_out_what_is_hidden_and_what_gives_it_away() {
    let (mut window, folder) = (carts(), tempfile::tempdir().unwrap());
    play_to_the_stop(&mut window);
    for is_revealed in [false, true] {
        let export = |window: &mut Window, clicks: &[&str], name: &str| {
            let path = folder.path().join(format!("{is_revealed}-{name}"));
            for label in clicks {
                wait_for(window, label);
                click(window, label);
            }
            give_path(window, &path);
            wait_until(window, |_| path.exists());
            fs::read_to_string(path).unwrap()
        };
        let series = export(&mut window, &["Export", "All series as CSV…"], "series.csv");
        let scene = export(&mut window, &["Export", "Scene as JSON…"], "scene.json");
        let sweep = export(&mut window, &["Sweep", "Run", "Save as CSV…"], "sweep.csv");
        for key in ["B.vx", "B.speed", "B.px", "momentum_x", ",kinetic_energy", "total_energy"] {
            assert_eq!([series.contains(key), sweep.contains(key)], [is_revealed; 2], "{key}");
        }
        let scene: serde_json::Value = serde_json::from_str(&scene).unwrap();
        assert!(series.contains("A.vx") && scene["bodies"][0]["velocity"].is_array());
        assert_eq!(scene["bodies"][1]["velocity"].is_array(), is_revealed);
        click(&mut window, "Close window");
        press(&mut window, Key::V);
    }
}

#[test]
fn a_teacher_writes_a_question_which_follows_its_body_and_holds_it_in_the_scene() {
    let mut window = open(
        Document::parse("carts", &CARTS[..CARTS.find("# Ask").unwrap()].replace("pause_at", "#")).unwrap(),
    );
    for label in ["Lesson", "Edit questions…", "Add a question"] {
        click(&mut window, label);
    }
    type_lines(&mut window, "Ask 1", "How fast?");
    type_lines(&mut window, "Answer 1", "B.vx");
    enter(&mut window, "Stop at", "0.5");
    enter(&mut window, "Within 1", "10%");
    click(&mut window, "Change and hide");
    assert!(window.query_by_label("Hide B.vx").is_some() && window.query_by_label("Hide friction").is_none());
    type_into(&mut window, "Search values", "friction");
    click(&mut window, "Note friction in the trials");
    click(&mut window, "Done");
    enter(&mut window, "Reply 1", "1.4");
    click(&mut window, "Run and check");
    wait_for(&mut window, "✓ Your prediction of 1.4 held.");

    let session = &mut window.state_mut().as_mut().unwrap().session;
    session.select_tool("build");
    session.view.selection = session.simulation.state().run.find("B");
    assert!(session.delete_entry().unwrap_err().contains("`B.vx`"));
    settle(&mut window);
    enter(&mut window, "Name", "Cart");
    let saved = crate::support::parse(&self::session(&window).document_as_seen().to_toml());
    assert_eq!(saved.worksheet.questions[0].answer.as_deref(), Some("Cart.vx"));
}

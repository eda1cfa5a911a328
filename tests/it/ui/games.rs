//! Playing a game by keys.

use bricklab::{
    app::Preferences,
    lab::{Game, Phase},
};
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use super::series;
use crate::{support::built_in, window::*};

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
fn only_the_controls_that_apply_are_offered() {
    let offered = |window: &Window| ["Raise", "Fire"].map(|label| window.query_by_label(label).is_some());
    let mut window = open_built_in("cannon/duel");
    assert_eq!(offered(&window), [true, true]);
    click(&mut window, "Autoplay");
    assert_eq!(offered(&window), [false, false]);
    // With no cannon to fire, Space is the workbench's again.
    press(&mut window, Key::Space);
    assert!(!session(&window).is_playing());
    // The range has no autoplay, whatever the match was set to.
    click(&mut window, "Range");
    assert_eq!((offered(&window), session(&window).view.tool), ([false, true], "fire"));
    click(&mut window, "Show");
    assert!(window.query_by_label("The last blast").is_none());

    for (name, rebuilds) in [("field/pyramid", true), ("field/single", false)] {
        assert_eq!(open_built_in(name).query_by_label("Rebuild").is_some(), rebuilds);
    }
}

#[test]
fn a_lost_game_is_played_again_by_key_or_by_its_card_and_may_set_a_record() {
    let mut window = open_built_in("drop/play");
    let lose = |window: &mut Window| {
        let mut dealt = Vec::new();
        while series(window, "over") == 0.0 {
            dealt.push(series(window, "kind"));
            // Until the game is over, Enter does nothing.
            press(window, Key::Enter);
            press(window, Key::Space);
        }
        dealt
    };
    let first = lose(&mut window);
    press(&mut window, Key::Comma);
    press(&mut window, Key::Enter);
    let second = lose(&mut window);
    assert!(
        session(&window).simulation.counts_for_record(),
        "the rewind of the first game counts against the second"
    );
    click(&mut window, "Play again");
    let third = lose(&mut window);
    assert!(third.len() > 5 && first != second && second != third);
}

#[test]
fn a_card_stays_above_the_play_field() {
    for name in ["breaker/play", "drop/play", "platformer/meadow", "racer/lakeside", "cannon/duel"] {
        let window = open_built_in(name);
        let Some(Game { phase: Phase::Ready(task), .. }) = session(&window).simulation.state().run.game()
        else {
            panic!("{name} does not wait for its player");
        };
        let reach = window.get_by_label(task).rect().bottom() - window.get_by_label("Viewport").rect().top();
        assert!(f64::from(reach) <= session(&window).view.headroom, "{name}: {reach}");
    }
}

#[test]
fn a_game_waits_behind_a_prompt() {
    let mut window = open_built_in("runner/play");
    press(&mut window, Key::Space);
    press(&mut window, Key::F1);
    assert!(!session(&window).is_playing());
}

#[test]
fn brick_drops_record_is_its_level_and_a_stored_record_in_rows_stays_one_in_rows() {
    let folder = tempfile::tempdir().unwrap();
    let stored = folder.path().join(format!("record-{}.json", built_in("drop/play").scene_id()));
    std::fs::write(&stored, "57.0").unwrap();
    let open =
        || open_with(built_in("drop/play").into(), Preferences::in_folder(Some(folder.path().to_owned())));
    let mut window = open();
    assert!(!all_text(&window).contains("Record level"));
    while series(&window, "over") == 0.0 {
        press(&mut window, Key::Space);
    }
    settle(&mut window);
    let text = all_text(&open());
    assert!(text.contains("Record level = 1") && text.contains("Most rows = 57"), "{text}");
    assert_eq!(std::fs::read_to_string(stored).unwrap(), "57.0");
}

//! Undo, slides and rewinding together, with no window.

use bricklab::{
    formula::Formula,
    lab::Entry,
    preset::{Document, Preset, builtin},
    schema::Data,
    session::Session,
};

use crate::support::{bits, parse, series};

fn open(name: &str) -> Session {
    let mut session = Session::new(builtin::find(name).unwrap().document());
    session.pause();
    session
}

fn go_to(session: &mut Session, step: u64) {
    session.seek(step);
    session.tick(0.0);
    while session.is_busy() {
        session.tick(0.0);
    }
}

fn set(session: &mut Session, key: &str, value: f64) {
    session.set_parameter(&session.preset().parameter(key).unwrap(), value).unwrap();
    session.end_gesture();
}

fn gravity(session: &Session) -> f64 {
    session.parameter_value(&session.preset().parameter("gravity").unwrap(), &session.constants()).unwrap()
}

fn reopened(session: &Session) -> Document {
    Document::parse("saved", &session.document_as_seen().to_toml()).unwrap()
}

#[test]
fn undo_after_a_rewind_takes_back_just_its_own_change() {
    let mut session = open("sandbox/bouncing-ball");
    go_to(&mut session, 50);
    set(&mut session, "gravity", 3.0);
    session.edit("title", |preset| preset.presentation.title = "New".to_owned()).unwrap();
    go_to(&mut session, 10);
    session.undo();
    assert_eq!((gravity(&session), session.simulation.end()), (9.81, 50));
    session.undo();
    go_to(&mut session, 60);
    assert_eq!((gravity(&session), session.is_dirty()), (9.81, false));
    session.redo();
    assert_eq!(gravity(&session), 3.0);
}

#[test]
fn undoing_a_move_of_slides_crosses_labs() {
    let mut session =
        Session::new(Document::parse("test", "slides = [{ lab = 'maze' }, { lab = 'sandbox' }]").unwrap());
    session.move_slide(0, 1);
    session.switch_slide(0);
    session.undo();
    assert_eq!((session.info().id, session.is_dirty()), ("maze", false));
}

#[test]
fn a_slide_keeps_its_arrangement_when_it_is_left() {
    let mut session = open("lessons/energy");
    session.plots = vec!["Ball.y".to_owned()];
    session.switch_slide(1);
    assert!(!session.is_dirty());
    assert_eq!(reopened(&session).slides[0].preset.presentation.plots, Some(vec!["Ball.y".to_owned()]));
}

#[test]
fn controls_and_plots_follow_a_renamed_body_and_come_back_with_undo() {
    let mut session = open("sandbox/two-carts");
    let before = reopened(&session);
    let rename = |list: &mut dyn bricklab::schema::List| {
        list.item_mut(0).slot_mut(0).set(Data::Text("Cart".to_owned()));
    };
    session.edit_entry(Entry { list: "bodies", index: 0 }, rename).unwrap();
    let staging = reopened(&session).slides.remove(0).preset.presentation;
    assert!(
        staging.controls.unwrap().contains(&"Cart.mass".to_owned())
            && staging.plots.unwrap().contains(&"Cart.vx".to_owned())
    );
    session.undo();
    assert!(reopened(&session) == before);
}

#[test]
fn a_past_impact_is_still_worked_out_after_selecting_or_rewinding() {
    let mut session = open("sandbox/two-carts");
    go_to(&mut session, 150);
    session.view.selection = session.simulation.state().run.find("B");
    for step in [150, 125] {
        go_to(&mut session, step);
        assert_eq!(session.probe_log().get("impulse").unwrap().subjects, ["A", "B"]);
    }
}

#[test]
fn a_restart_after_a_change_keeps_the_run_to_compare_with() {
    let mut session = open("sandbox/bouncing-ball");
    go_to(&mut session, 20);
    session.start_again();
    assert!(session.ghost.is_none());
    go_to(&mut session, 20);
    set(&mut session, "gravity", 1.62);
    session.start_again();
    assert_eq!(session.ghost.unwrap().simulation.end(), 20);
}

#[test]
fn a_new_value_wins_over_an_event_at_time_zero() {
    let text = "lab = 'sandbox'\nevents = [{ at = 0, set = { gravity = 1 } }]\nbodies = [{ name = 'A', position = [1, 3] }]";
    let mut session = Session::new(parse(text).into());
    set(&mut session, "gravity", 6.0);
    assert!((series(&reopened(&session).slides[0].preset.setup.state_at(60), "A.vy") + 3.0).abs() < 1e-4);
}

#[test]
fn playing_again_deals_a_new_game_that_replays_and_restart_gives_the_first_back() {
    for lab in ["stack", "breaker", "drop", "runner", "platformer", "cannon", "maze"] {
        let mut session = Session::new(parse(&format!("lab = '{lab}'\nconstants.autoplay = true")).into());
        let play = |session: &mut Session| {
            let seek = |second: u64| {
                session.simulation.seek(120 * second);
                bits(session.simulation.state())
            };
            (1..=5).map(seek).collect::<Vec<_>>()
        };
        let first = play(&mut session);
        let mut games = vec![first.clone()];
        for _ in 0..2 {
            session.play_again();
            let game = play(&mut session);
            assert!(!games.contains(&game), "{lab} dealt a game again");
            let recording = Preset { setup: session.simulation.recording(), ..session.preset().clone() };
            assert_eq!(
                bits(&parse(&Document::from(recording).to_toml()).setup.state_at(600)),
                game[4],
                "{lab}"
            );
            games.push(game);
            session.start_again();
            assert_eq!(play(&mut session), first, "{lab}");
        }
        assert!(!session.is_dirty());
    }
}

#[test]
fn reset_still_leads_to_the_lessons_value_after_a_visit_to_another_slide() {
    let mut session = open("lessons/energy");
    session.switch_slide(4);
    set(&mut session, "gravity", 3.0);
    session.switch_slide(5);
    session.switch_slide(4);
    assert_eq!(
        (gravity(&session), session.reset_value(&session.preset().parameter("gravity").unwrap())),
        (3.0, Some(1.62))
    );
}

#[test]
fn a_run_stops_three_seconds_after_its_game_and_can_be_played_on() {
    let mut session = Session::new(
        parse("lab = 'runner'\nevents = [{ at = 0, press = 'jump' }, { at = 0.1, release = 'jump' }]").into(),
    );
    let play_a_minute = |session: &mut Session| (0..3600).for_each(|_| session.tick(1.0 / 60.0));
    play_a_minute(&mut session);
    let (stop, setup) = (session.simulation.now(), &session.preset().setup);
    assert_eq!([360, 359].map(|back| series(&setup.state_at(stop - back), "crashed")), [0.0, 1.0]);
    session.play();
    play_a_minute(&mut session);
    assert!(session.is_playing());
}

#[test]
fn the_formulas_do_not_stay_with_the_ramp_that_was_built_last() {
    let bodies = "[{ name = 'Ball', position = [1, 3] }, { name = 'Ramp', position = [4, 1], fixed = true }]";
    let mut session = Session::new(parse(&format!("lab = 'sandbox'\nbodies = {bodies}")).into());
    session.select_tool("build");
    session.view.selection = session.simulation.state().run.find("Ramp");
    go_to(&mut session, 10);
    go_to(&mut session, 20);
    let follows_the_ball =
        |formula: &Formula| session.probe_log().get(formula.key()).is_some_and(|it| it.subjects == ["Ball"]);
    assert!(session.info().all_formulas().any(follows_the_ball));
}

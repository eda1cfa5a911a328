//! Stepping, rewinding and comparing runs.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::{now, paused, play_to, series};
use crate::{support, window::*};

#[test]
fn the_transport_steps_seeks_and_rests() {
    let mut window = paused("sandbox/bouncing-ball");
    play_to(&mut window, 40);
    let (end, height) = (now(&window), series(&window, "Ball.y"));
    click(&mut window, "Step back");
    assert_eq!(now(&window), end - 1);
    slide(&mut window, "Timeline", 0.0);
    assert_eq!(now(&window), 0);
    slide(&mut window, "Timeline", 1.0);
    assert_eq!((now(&window), series(&window, "Ball.y")), (end, height));
    click(&mut window, "Restart");
    assert_eq!(session(&window).simulation.end(), 0);
    // This panics if the window goes on asking for frames.
    window.remove_cursor();
    window.run_steps(30);
    window.run();
}

#[test]
fn a_change_in_the_past_leaves_the_earlier_run_as_a_ghost() {
    let mut window = paused("sandbox/bouncing-ball");
    play_to(&mut window, 50);
    slide(&mut window, "Timeline", 0.0);
    click(&mut window, "Moon");
    play_to(&mut window, 50);
    let ghost = session(&window).ghost.as_ref().unwrap().simulation.state();
    assert_eq!(ghost.step, now(&window));
    let ratio = support::series(ghost, "Ball.vy") / series(&window, "Ball.vy");
    assert!((ratio - 9.81 / 1.62).abs() < 1e-3, "{ratio}");
}

#[test]
fn one_click_compares_the_solvers() {
    let mut window = paused("sandbox/tall-stack-stable");
    click(&mut window, "Compare with Simple");
    wait_until(&mut window, |window| now(window) >= 120);
    let simple = session(&window).ghost.as_ref().unwrap().simulation.state();
    assert!(support::series(simple, "Top.height") < series(&window, "Top.height") - 0.05);
}

#[test]
fn next_impact_stops_just_before_it_and_works_it_out() {
    let mut window = paused("sandbox/two-carts");
    click(&mut window, "Next impact");
    wait_until(&mut window, |window| !session(window).is_playing());
    window.step();
    assert_eq!(series(&window, "B.vx"), 0.0);
    window.get_by_label("Impulse applied: 4 N·s");
    click(&mut window, "Step forward");
    assert!((series(&window, "B.vx") - 1.0).abs() < 1e-4);
    click(&mut window, "Inside the step");
    press(&mut window, Key::Period);
    window.get_by_label("Iteration 2 of 10");
}

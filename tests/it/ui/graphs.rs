//! Reading slopes, areas and curves off plots and sweeps.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::now;
use crate::{graphs::DROP, support::parse, window::*};

fn shows(window: &mut Window, text: &str) {
    wait_until(window, |window| all_text(window).contains(text));
}

/// After 0.3 s of free fall.
fn fallen(keys: &str) -> Window {
    let mut window = open(parse(&format!("{DROP}{keys}")).into());
    window.state_mut().as_mut().unwrap().session.seek(36);
    wait_until(&mut window, |window| now(window) == 36);
    window
}

fn read(window: &mut Window) {
    press(window, Key::G);
    shows(window, "Point at the graph");
}

#[test]
fn the_pointer_finds_a_slope_and_a_drag_an_area() {
    let mut window = fallen("plots = ['Ball.height', 'Ball.vy']");
    window.hover_at(window.get_by_label("Ball: Velocity y against time").rect().center());
    settle(&mut window);
    click(&mut window, "Read");
    shows(&mut window, "Exponential");
    let plot = window.get_by_label("Graph").rect();
    window.hover_at(plot.center());
    shows(&mut window, "Slope ≈ −9.81 m/s²");

    click(&mut window, "Area");
    shows(&mut window, "Area ≈ −0.441 m");
    drag(&mut window, plot.center(), plot.lerp_inside([0.01, 0.5]));
    shows(&mut window, "Area ≈ −0.110 m");
    enter(&mut window, "End of the stretch", "1/5");
    shows(&mut window, "Area ≈ −0.196 m");
    click(&mut window, "Close");
    assert!(now(&window) == 36 && !session(&window).is_dirty());
}

#[test]
fn a_parabola_gives_half_of_gravity_but_not_while_that_is_hidden() {
    let mut window = fallen("plots = ['Ball.height']\nhidden = ['gravity', 'Ball.vy']");
    read(&mut window);
    enter(&mut window, "Tangent at", "0.2");
    shows(&mut window, "Slope ≈ ? m/s");
    click(&mut window, "Parabola");
    shows(&mut window, "≈ ? m/s²");
    click(&mut window, "Reveal hidden values");
    shows(&mut window, "≈ −4.905");
    shows(&mut window, "≈ 1.0000");
}

#[test]
fn a_hidden_series_cannot_be_read() {
    let mut window = fallen("plots = ['Ball.height']\nhidden = ['Ball.y']");
    press(&mut window, Key::G);
    assert!(all_text(&window).contains("nothing to read") && window.query_by_label("Tangent").is_none());
}

#[test]
fn a_line_through_a_sweep_of_gravity_has_the_time_as_its_slope() {
    let mut window = fallen("plots = ['Ball.vy']\ncontrols = ['gravity']");
    click(&mut window, "Sweep");
    for (field, text) in [("From", "9"), ("To", "1"), ("Runs", "3"), ("Seconds", "0.25")] {
        enter(&mut window, field, text);
    }
    click(&mut window, "Run");
    shows(&mut window, "Point at the graph");
    window.get_by_role_and_label(Role::Button, "Line").click();
    shows(&mut window, "≈ −0.25");
}

//! Forces that are typed as formulas.

use bricklab::{
    preset::{Document, Preset},
    simulation::Simulation,
};

use crate::support::{parse, series};

const G: f64 = 9.81;
const SPACE: &str = "lab = 'sandbox'\nconstants = { walls = false, floor = false, gravity = 0 }\n";
const BALL: &str = "bodies = [{ name = 'A', radius = 0.05, mass = 2, position = [1, 0] }]\n";

fn scene(rest: &str) -> Preset {
    parse(&format!("{SPACE}{rest}"))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, share: f64) {
    assert!((actual - expected).abs() <= share * expected.abs(), "{actual} is not {expected}");
}

#[test]
fn drag_gives_the_hyperbolic_tangent_alone_and_in_a_crowd() {
    let drag = "sliders = [{ name = 'c', value = 0.2, range = [0, 1] }]\nforces = [{ fy = '-c vy speed' }]\n";
    let crowd = "groups = [{ kind = 'rain', at = [5, 0], columns = 20, rows = 20, radius = 0.05, mass = 2 }]";
    for (solver, more) in [("rigid", ""), ("stable", ""), ("rigid", crowd)] {
        let constants = SPACE.replace("gravity = 0", &format!("solver = '{solver}'"));
        let (setup, terminal) =
            (parse(&format!("{constants}{BALL}{drag}{more}")).setup, (2.0 * G / 0.2).sqrt());
        for step in [30, 120, 360] {
            let state = setup.state_at(step);
            assert_near(
                series(&state, "A.speed"),
                terminal * libm::tanh(G * step as f64 / 120.0 / terminal),
                1e-3,
            );
            assert!(series(&state, "energy_error").abs() < 1e-3 * series(&state, "kinetic_energy"));
        }
    }
}

#[test]
fn a_typed_spring_has_the_springs_period_however_stiff() {
    for stiffness in [40.0_f64, 40_000.0] {
        let setup = scene(&format!("{BALL}forces = [{{ on = 'A', fx = '-{stiffness} x' }}]")).setup;
        let (state, rate) = (setup.state_at(240), (stiffness / 2.0).sqrt());
        assert!((series(&state, "A.x") - libm::cos(2.0 * rate)).abs() < 2e-5 * rate);
    }
}

#[test]
fn a_force_between_two_bodies_keeps_their_momentum() {
    let pair =
        "bodies = [{ name = 'A', mass = 1, position = [0, 0] }, { name = 'B', mass = 3, position = [1, 1] }]
        forces = [{ on = 'A', fx = '3 (B.x - x)' }, { on = 'B', fx = '3 (A.x - x)' }]";
    let state = scene(pair).setup.state_at(120);
    assert!(series(&state, "momentum_x").abs() < 1e-12);
    assert_near(series(&state, "B.x") - series(&state, "A.x"), libm::cos(2.0), 1e-5);
}

#[test]
fn a_timed_push_starts_a_resting_body_and_goes_on_in_a_snapshot() {
    let mut simulation =
        Simulation::new(scene(&format!("{BALL}forces = [{{ fx = 'if(t > 1 and t < 2, 6, 0)' }}]")).setup);
    simulation.seek(180);
    assert_near(series(&simulation.snapshot().state_at(180), "A.vx"), 3.0, 1e-9);
}

#[test]
fn a_force_with_no_value_stops_the_run_and_says_where() {
    let mut simulation =
        Simulation::new(scene(&format!("{BALL}forces = [{{ name = 'Pull', fx = '-10 - sqrt(x)' }}]")).setup);
    simulation.seek(240);
    let message = simulation.state().check().unwrap_err().to_string();
    assert!(message.contains("The formula of Pull has no value for A near x = 0.0"), "{message}");
}

#[test]
fn a_formula_is_saved_as_typed_and_a_slip_in_it_is_named() {
    let text = format!("{SPACE}{BALL}forces = [{{ fx = '-mass  vx', fy = '1/2' }}]");
    let preset = parse(&text);
    assert_eq!(parse(&Document::from(preset.clone()).to_toml()), preset);
    let problems = Document::parse("test", &text.replace("mass  vx", "maas vx")).unwrap_err().to_string();
    assert!(problems.contains("`fx`") && problems.contains("maas"), "{problems}");
}

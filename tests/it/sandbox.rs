//! The sandbox as a lab: the simple solver's rules, the hand, and what it measures.

use bricklab::{
    draw::{Figure, Text},
    formula::{Probe, ProbeLog},
    preset::Preset,
    simulation::{Simulation, State},
};

use crate::support::{built_in, monkey, parse, picture, series, set};

fn scene(constants: &str, rest: &str) -> Preset {
    parse(&format!("lab = 'sandbox'\nconstants = {{ {constants} }}\n{rest}"))
}

fn close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

fn result(probe_log: &ProbeLog, key: &str) -> f64 {
    probe_log.get(key).unwrap_or_else(|| panic!("`{key}` has not fired")).result.number()
}

const HEAD_ON: &str = "bodies = [
    { name = 'A', studs = 4, position = [1.0, 2.0], velocity = [3.0, 0.0] },
    { name = 'B', studs = 2, position = [1.31, 2.0], velocity = [-1.0, 0.0] },
]";

#[test]
fn the_first_impulse_of_a_head_on_hit_is_the_one_worked_by_hand() {
    let mut simulation = Simulation::new(scene("solver = 'simple', gravity = 9.5", HEAD_ON).setup);
    simulation.step();
    // v_n = −1 − 3 = −4 m/s and w = 1/4 + 1/2, so j = (1 + 0.22) · 4 / 0.75.
    let by_hand = 6.506_666_666_666_667;
    close(result(simulation.probe_log(), "impulse"), by_hand, 1e-12);
    close(series(simulation.state(), "A.vx"), 3.0 - by_hand / 4.0, 1e-12);
    close(series(simulation.state(), "B.vx"), -1.0 + by_hand / 2.0, 1e-12);
    // They had closed 4/120 m of a 0.01 m gap, and 0.8 of that less the slop is pushed out.
    close(result(simulation.probe_log(), "push"), 0.8 * (4.0 / 120.0 - 0.01 - 0.0015) / 0.75, 1e-12);
}

#[test]
fn under_stable_the_applied_impulse_stands_beside_the_textbooks() {
    let mut simulation = Simulation::new(scene("gravity = 0", HEAD_ON).setup);
    simulation.step();
    close(result(simulation.probe_log(), "impulse"), 1.22 * 4.0 / 0.75, 1e-5);
    close(result(simulation.probe_log(), "impulse_gap"), 0.0, 1e-4);
    let table = simulation.probe_log().table("worked_impact").unwrap();
    let both = &table.lines.iter().find(|line| line.label == "p, both").unwrap().values;
    both.iter().for_each(|momentum| close(momentum.number(), 10.0, 1e-4));
}

#[test]
fn the_simple_floor_bounces_stops_and_drags() {
    let after_a_step = |body: &str| {
        scene("solver = 'simple', gravity = 9.6", &format!("bodies = [{{ name = 'A', {body} }}]"))
            .setup
            .state_at(1)
    };
    let brick = after_a_step("position = [1, 0.06], velocity = [2, -2.92]");
    close(series(&brick, "A.vy"), 0.18 * 3.0, 1e-12);
    close(series(&brick, "A.vx"), 0.97 * 2.0, 1e-12);
    close(
        series(&after_a_step("radius = 0.1, position = [1, 0.1], velocity = [0, -2.92]"), "A.vy"),
        0.35 * 3.0,
        1e-12,
    );
    close(series(&after_a_step("position = [1, 0.06], velocity = [0, -1.4]"), "A.vy"), 0.0, 0.0);
    close(series(&after_a_step("position = [1, 2], velocity = [50, 0.08]"), "A.vx"), 13.0, 1e-9);
}

#[test]
fn a_push_reaches_the_next_body_within_the_same_sweep() {
    let row = "bodies = [{ position = [1, 2], velocity = [12, 0] }, { position = [1.205, 2] }, { name = 'C', position = [1.43, 2] }]";
    let state =
        scene("solver = 'simple', gravity = 0, solver_iterations = 1, correction = 1", row).setup.state_at(1);
    assert!(series(&state, "contacts") == 2.0 && series(&state, "C.vx") > 1.0);
}

#[test]
fn a_tall_stack_sinks_under_simple_and_stands_under_stable() {
    let sunk = |name: &str| 19.0 * 0.12 - series(&built_in(name).setup.state_at(480), "Top.height");
    assert!(sunk("sandbox/tall-stack-simple") > 0.12);
    assert!(sunk("sandbox/tall-stack-stable") < 0.005);
}

#[test]
fn simple_sweeps_only_a_sample_of_a_heap_that_was_born_in_one_place_and_pushes_it_apart() {
    const COUNT: usize = 600;
    let bodies = "[[bodies]]\nposition = [3, 2]\n".repeat(COUNT);
    let setup = scene("solver = 'simple', width = 40, height = 20", &bodies).setup;
    let [start, first, later] = [0, 1, 60].map(|step| setup.state_at(step));
    assert!(series(&first, "contacts") < 20.0 * COUNT as f64);
    assert!(series(&later, "potential_energy") > 1.2 * series(&start, "potential_energy"));
}

#[test]
fn a_thrown_body_keeps_the_hands_velocity_and_nothing_leaves_the_box() {
    let events = "events = [{ at = 0, action = 'grab', x = 1, y = 2 }, { at = 0, action = 'drag', x = 1.5, y = 2 }, { at = 0.01, action = 'let_go' }]";
    for solver in ["simple", "stable"] {
        let preset = scene(
            &format!("solver = '{solver}'"),
            &format!("{events}\nbodies = [{{ name = 'A', position = [1, 2] }}]"),
        );
        close(series(&preset.setup.state_at(1), "A.vy"), 0.0, 0.0);
        close(series(&preset.setup.state_at(5), "A.vx"), 16.0 * 0.5, 1e-5);

        let squeeze = "events = [{ at = 0, action = 'grab', x = 1, y = 0.06 }, { at = 0, action = 'drag', x = -5, y = -5 }]
            bodies = [{ position = [1, 0.06] }, { name = 'B', position = [0.5, 0.06] }]";
        let squeezed = scene(&format!("solver = '{solver}'"), squeeze).setup.state_at(240);
        assert!(series(&squeezed, "B.x") > 0.09 && series(&squeezed, "B.height") > -0.01, "{solver}");
    }
}

fn bars(preset: &Preset, state: &State) -> Vec<f64> {
    picture(preset, state, Probe::OFF).bars.iter().map(|bar| bar.value).collect()
}

#[test]
fn the_energy_bars_add_up_and_the_error_is_small() {
    let small = ["bouncing-ball", "sliding", "two-carts"].map(|name| (name, 1e-3));
    for (name, tolerance) in small.into_iter().chain([("wrecking-ball", 0.02), ("dominoes", 0.02)]) {
        let preset = built_in(&format!("sandbox/{name}"));
        let (start, end) = (preset.setup.start(), preset.setup.state_at(360));
        let supplied = series(&start, "total_energy");
        // The last bar, the numerical error, is whatever the others leave, so it stays out of the sum.
        let bars = bars(&preset, &end);
        close(bars[..bars.len() - 1].iter().sum(), supplied, tolerance * supplied);
    }
    // Each loss is the textbook's: μ m g d for sliding, and the share 1 − e² of m g h for a bounce.
    let slid = scene(
        "friction = 0.2",
        "bodies = [{ mass = 2, position = [1, 0.06], velocity = [3, 0], name = 'A' }]",
    );
    let slid = slid.setup.state_at(120);
    close(series(&slid, "lost_to_friction"), 0.2 * 2.0 * 9.81 * (series(&slid, "A.x") - 1.0), 0.01);
    let bounced = scene("restitution = 0.5", "bodies = [{ mass = 2, radius = 0.1, position = [1, 2.1] }]");
    close(series(&bounced.setup.state_at(120), "lost_in_impacts"), 0.75 * 2.0 * 9.81 * 2.0, 0.01);
    // What sliders and the hand put in is not the solver's error.
    let preset = built_in("sandbox/bouncing-ball");
    let played = monkey(&preset, 11, 200, true);
    let parts = bars(&preset, played.state());
    close(parts[4], 0.0, 0.05 * parts.iter().map(|part| part.abs()).sum::<f64>());
}

#[test]
fn the_textbook_twin_and_the_peaks_agree_with_closed_forms() {
    let mut preset = built_in("sandbox/bouncing-ball");
    set(&mut preset, "restitution", "0.5");
    // It lands after √(2 · 2 / g) = 0.6386 s, and rises to a quarter of 2 m.
    let state = preset.setup.state_at(120);
    let (landed, rebound) = ((4.0_f64 / 9.81).sqrt(), 0.5 * (4.0_f64 * 9.81).sqrt());
    let height = rebound * (1.0 - landed) - 9.81 / 2.0 * (1.0 - landed).powi(2);
    close(series(&state, "Ball.textbook_height"), height, 1e-9);
    close(series(&state, "Ball.height"), height, 1e-3);
    close(series(&state, "Ball.last_peak"), 0.5, 1e-4);
    close(
        series(&built_in("sandbox/sliding").setup.state_at(120), "Brick.textbook_vx"),
        3.0 - 0.2 * 9.81,
        1e-9,
    );
}

#[test]
fn an_opened_step_ends_where_the_step_does_and_its_error_falls() {
    let setup = built_in("sandbox/tall-stack-simple").setup;
    let iterations = setup.state_at(20).run.iterations();
    assert_eq!(iterations.len(), 10);
    assert!(iterations[9].1 < iterations[0].1);
    assert!(*iterations[9].0.snapshot() == *setup.state_at(21).run.snapshot());
}

#[test]
fn an_hour_stays_within_the_budget() {
    const HOUR: u64 = 3600 * 120;
    // A sixteenth of the real budget, so that a small scene meets it.
    let mut simulation =
        Simulation::with_budget(built_in("sandbox/bouncing-ball").setup, Simulation::BUDGET / 16);
    simulation.seek(HOUR);
    assert!(
        (Simulation::BUDGET / 64..=Simulation::BUDGET / 16).contains(&simulation.bytes()),
        "{}",
        simulation.bytes()
    );
    let height = simulation.columns().iter().find(|series| series.key() == "Ball.height").unwrap();
    let plot = simulation.trace(height, 0..=HOUR, 300);
    assert!(plot.len() <= 602 && plot.iter().any(|&(_, height)| height > 1.99));
}

#[test]
fn a_named_body_keeps_its_forces_and_its_log_in_a_crowd() {
    let crowd = "overlays = ['forces']
        bodies = [{ name = 'A', studs = 4, position = [0.5, 0.3] }]
        groups = [{ kind = 'wall', at = [2, 0], columns = 500, rows = 4 }]";
    let preset = scene("width = 210", crowd);
    let mut simulation = Simulation::new(preset.setup.clone());
    (0..60).for_each(|_| simulation.step());
    assert!(series(simulation.state(), "contacts") > 3000.0);
    close(result(simulation.probe_log(), "normal_force"), 4.0 * 9.81, 0.01);

    let probe_log = ProbeLog::default();
    let drawing = simulation.state().run.draw(&preset.view(simulation.state()), probe_log.probe(60, None));
    let normal_force = drawing.overlay.iter().find_map(|mark| match &mark.figure {
        Figure::Label { text: Text::Reading(name, reading), .. } if name == "Fₙ" => Some(reading.value),
        _ => None,
    });
    close(normal_force.unwrap(), 4.0 * 9.81, 0.01);
    assert!(probe_log.table("bounces").unwrap().lines.iter().any(|line| line.label.ends_with("impact")));
}

#[test]
fn a_scene_in_which_nothing_can_move_has_no_centre_of_mass() {
    let state = parse("lab = 'sandbox'\nbodies = [{ position = [1, 1], fixed = true }]").setup.start();
    assert!(series(&state, "centre_x").is_nan() && series(&state, "centre_y").is_nan());
}

#[test]
fn a_thrown_body_has_no_peak_until_it_has_made_one() {
    let setup =
        parse("lab = 'sandbox'\nbodies = [{ name = 'A', position = [1, 1], velocity = [0, 2] }]").setup;
    assert!(series(&setup.state_at(12), "A.last_peak").is_nan());
    let rise = series(&setup.state_at(36), "A.last_peak") - series(&setup.start(), "A.height");
    assert!((rise - 2.0 * 2.0 / (2.0 * 9.81)).abs() < 1e-6, "{rise}");
}

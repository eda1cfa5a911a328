//! The sandbox's textbook formulas: each against what the engine does, and only where its assumptions hold.

use bricklab::{
    app::Typesetter,
    formula::{Evaluation, Term, Worked},
    preset::Preset,
    schema::{DT, Hidden},
    simulation::Simulation,
};

use crate::support::{built_in, parse, series, set};

/// A built-in preset, with changes such as `friction=0 Bob.mass=3`.
fn preset(name: &str, changes: &str) -> Preset {
    let mut preset = built_in(&format!("sandbox/{name}"));
    for (key, value) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        set(&mut preset, key, value);
    }
    preset
}

fn scene(text: &str) -> Preset {
    parse(&format!("lab = 'sandbox'\n{text}"))
}

fn paused_at(preset: &Preset, step: u64) -> Simulation {
    let mut simulation = Simulation::new(preset.setup.clone());
    simulation.seek(step);
    simulation
}

fn shown(run: &Simulation, key: &str) -> Evaluation {
    let evaluation = run.preview().get(key).unwrap_or_else(|| panic!("`{key}` is not shown"));
    let worked = Worked::new(&evaluation.formula, "", Some(&evaluation), &Hidden::default(), &|_, tex| tex);
    worked.lines.iter().flatten().for_each(|tex| _ = Typesetter::default().layout(tex));
    evaluation
}

fn result(run: &Simulation, key: &str) -> f64 {
    shown(run, key).result.number()
}

#[track_caller]
fn close(shown: f64, measured: f64) {
    assert!((shown - measured).abs() <= 1e-3 * measured.abs() + 1e-9, "{shown} is shown for {measured}");
}

#[track_caller]
fn assert_absent(run: &Simulation, keys: &[&str]) {
    keys.iter().for_each(|key| assert!(run.preview().get(key).is_none(), "`{key}` is shown"));
}

fn acceleration(run: &Simulation, body: &str) -> f64 {
    let [x, y] = ["ax", "ay"].map(|part| series(run.state(), &format!("{body}.{part}")));
    libm::hypot(x, y)
}

/// How fast a series changes over the next step.
fn rate(run: &Simulation, key: &str) -> f64 {
    (series(&run.peek(), key) - series(run.state(), key)) / DT
}

/// Twice the time until a series that starts at zero comes back to it.
fn period(preset: &Preset, key: &str) -> f64 {
    let mut run = paused_at(preset, 2);
    loop {
        let before = series(run.state(), key);
        run.step();
        let after = series(run.state(), key);
        if before * after <= 0.0 {
            return 2.0 * DT * (run.now() as f64 - after / (after - before));
        }
        assert!(run.now() < 2000, "{key} does not oscillate");
    }
}

const PLANK: &str = "constants = { rotation = true }
    bodies = [{ name = 'Plank', size = [0.1, 1], position = [3, 2], angle = 40 }]
    joints = [{ kind = 'pin', a = 'Plank', at = [2.7, 2.4] }]";

const TABLE: &str = "constants = { friction = 0.2 }
    bodies = [
        { name = 'Cart', mass = 3, on = 'Table', along = 0.5 },
        { name = 'Table', size = [3, 2], on = 'floor', along = 1.5, fixed = true },
        { name = 'Wheel', radius = 0.1, position = [3.1, 1.96], fixed = true },
        { name = 'Weight', mass = 2, position = [3.2, 1.5] },
    ]
    joints = [{ name = 'Rope', kind = 'rope', a = 'Cart', b = 'Weight', over = 'Wheel' }]";

#[test]
fn the_net_force_is_the_engines() {
    for (name, changes, body) in [
        ("atwood", "", "Heavy"),
        ("pendulum", "", "Bob"),
        ("spring", "Spring.damping=3", "Mass"),
        ("push", "Push.fx=30", "Crate"),
        ("push", "", "Crate"),
        ("rolling", "", "Sphere"),
        ("loop", "", "Ball"),
        ("orbit", "", "Planet"),
    ] {
        let run = paused_at(&preset(name, changes), 20);
        for (&part, key) in
            shown(&run, "second_law").result.parts().iter().zip(["net_force_x", "net_force_y"])
        {
            close(part, series(run.state(), &format!("{body}.{key}")));
        }
    }
}

#[test]
fn the_net_torque_gives_the_change_of_spin() {
    let run = paused_at(&preset("rolling", ""), 10);
    close(result(&run, "torque_law"), 0.4 * 0.04 * rate(&run, "Sphere.spin").to_radians());
    close(result(&run, "spin_momentum"), 0.4 * 0.04 * series(run.state(), "Sphere.spin").to_radians());
    // About a pin, only the weight has a moment.
    let run = paused_at(&scene(PLANK), 0);
    close(result(&run, "torque_law"), -0.3 * result(&run, "weight"));
    let couple = "constants = { rotation = true, gravity = 0 }\nbodies = [{ position = [2, 2] }]
        forces = [{ torque = 0.5, fy = 2, at = [0.1, 0] }]";
    close(result(&paused_at(&scene(couple), 0), "torque_law"), 0.7);
}

#[test]
fn a_slope_gives_each_case_its_own_acceleration() {
    for changes in ["", "friction=0.2", "friction=0.2 Brick.speed=-1", "friction=0.9 Brick.speed=1"] {
        let run = paused_at(&preset("ramp", changes), 3);
        close(result(&run, "ramp_acceleration").abs(), acceleration(&run, "Brick"));
        for key in ["normal_force", "friction_force"] {
            close(result(&run, key), series(run.state(), &format!("Brick.{key}")));
        }
    }
    let held = paused_at(&preset("ramp", ""), 0);
    close(result(&held, "slope_pull"), series(held.state(), "Brick.friction_force"));
    for step in [0, 10] {
        let run = paused_at(&preset("rolling", ""), step);
        close(result(&run, "rolling_acceleration"), acceleration(&run, "Sphere"));
        assert_absent(&run, &["ramp_acceleration"]);
        let slipping = paused_at(&preset("rolling", "friction=0.05"), step);
        close(result(&slipping, "ramp_acceleration"), acceleration(&slipping, "Sphere"));
        assert_absent(&slipping, &["rolling_acceleration"]);
    }
}

#[test]
fn a_rope_over_a_wheel_has_the_engines_acceleration_and_tension() {
    for (preset, falls, tension) in [
        (preset("atwood", ""), "Heavy", "Rope.force"),
        (preset("atwood", "Wheel.mass=4"), "Heavy", "Rope.force"),
        (preset("atwood", "Light.mass=5"), "Light", "Rope.force_b"),
        (scene(TABLE), "Weight", "Rope.force_b"),
    ] {
        let run = paused_at(&preset, 10);
        close(result(&run, "atwood_acceleration"), acceleration(&run, falls));
        close(result(&run, "atwood_tension"), series(run.state(), tension));
        assert_eq!(shown(&run, "atwood_tension").subjects[0], falls);
    }
    let landed = paused_at(&preset("atwood", "Heavy.y=0.18"), 10);
    let stuck = paused_at(&scene(&TABLE.replace("0.2", "0.9")), 0);
    [landed, stuck].iter().for_each(|run| assert_absent(run, &["atwood_acceleration", "atwood_tension"]));
}

#[test]
fn periods_are_those_that_the_engine_keeps() {
    for (preset, key, watched) in [
        (preset("spring", ""), "spring_period", "Mass.vy"),
        (preset("spring", "Spring.damping=6"), "spring_period", "Mass.vy"),
        (preset("pendulum", ""), "swing_period", "Bob.vx"),
        (preset("pendulum", "Bob.x=3.05"), "pendulum_period", "Bob.vx"),
        (scene(PLANK), "swing_period", "Plank.spin"),
        (preset("orbit", ""), "orbit_period", "Planet.vx"),
    ] {
        close(result(&paused_at(&preset, 25), key), period(&preset, watched));
    }
    assert_absent(&paused_at(&preset("pendulum", "Bob.vx=12 Bob.vy=9"), 1), &["pendulum_period"]);
    assert_absent(&paused_at(&preset("spring", "Mass.vx=1"), 1), &["spring_period"]);
    assert_absent(&paused_at(&preset("spring", "Spring.damping=30"), 1), &["spring_period"]);
    assert_absent(&paused_at(&preset("orbit", "Planet.speed=2.1"), 1), &["orbit_period"]);
}

#[test]
fn a_spring_has_the_engines_force_and_energy() {
    let run = paused_at(&preset("spring", ""), 30);
    close(result(&run, "hooke"), -series(run.state(), "Spring.force"));
    close(result(&run, "elastic_energy"), series(run.state(), "spring_energy"));
    let run = paused_at(&preset("sliding", ""), 0);
    assert!((result(&run, "power") / rate(&run, "kinetic_energy") - 1.0).abs() < 0.005);
}

#[test]
fn only_a_circle_has_a_centripetal_force() {
    let run = paused_at(&preset("pendulum", ""), 40);
    let cosine = (3.2 - series(run.state(), "Bob.y")) / 2.0;
    close(result(&run, "centripetal"), series(run.state(), "Rod.force") - 2.0 * 9.81 * cosine);
    let run = paused_at(&preset("loop", ""), 50);
    close(result(&run, "normal_force"), series(run.state(), "Ball.normal_force"));
    close(shown(&run, "normal_force").arguments[0].number(), result(&run, "centripetal"));

    let ellipse = paused_at(&preset("orbit", ""), 0);
    assert_absent(&ellipse, &["centripetal", "weight"]);
    close(result(&ellipse, "gravitation"), acceleration(&ellipse, "Planet"));
    let launched = |key| paused_at(&preset("orbit", &format!("Planet.speed={}", result(&ellipse, key))), 60);
    let circle = launched("orbit_speed");
    close(result(&circle, "centripetal"), acceleration(&circle, "Planet"));
    assert!(series(launched("escape_speed").state(), "total_energy").abs() < 1e-4);
}

#[test]
fn a_collision_balances_and_is_dated_by_its_instant() {
    let run = paused_at(&preset("two-carts", "restitution=0.5 B.x=2.05"), 90);
    let balance = shown(&run, "momentum_balance");
    close(balance.result.number(), series(run.state(), "momentum_x"));
    close(balance.arguments[4].number(), series(run.state(), "A.vx"));
    close(balance.arguments[5].number(), series(run.state(), "B.vx"));
    close(result(&run, "restitution_law"), 0.5);
    close(balance.time, 0.5);
    close(run.preview().table("worked_impact").unwrap().time, 0.5);
    assert_absent(&paused_at(&preset("bouncing-ball", ""), 90), &["momentum_balance"]);
}

#[test]
fn what_no_longer_applies_is_no_longer_shown() {
    let dropped =
        scene("constants = { restitution = 0 }\nbodies = [{ position = [1, 0.3], velocity = [0, 1] }]");
    let flight = ["fall", "fall_gap", "flight_top"];
    flight.iter().for_each(|key| _ = shown(&paused_at(&dropped, 5), key));
    assert_absent(&paused_at(&dropped, 90), &flight);
    assert_absent(&paused_at(&dropped, 90), &["stopping_distance", "ramp_acceleration"]);
    assert_absent(&paused_at(&preset("pendulum", ""), 100), &flight);
}

#[test]
fn the_textbooks_path_ends_where_something_else_acts() {
    let over_table = scene(
        "bodies = [{ name = 'A', position = [1, 1.5] }, { size = [1, 1], position = [1, 0.5], fixed = true }]",
    );
    let falling = over_table.setup.state_at(30);
    close(series(&falling, "A.textbook_height"), series(&falling, "A.height"));
    assert!(series(&over_table.setup.state_at(40), "A.textbook_height").is_nan());
    for (name, body) in [("pendulum", "Bob"), ("push", "Crate"), ("orbit", "Planet")] {
        assert!(series(&preset(name, "").setup.state_at(1), &format!("{body}.textbook_vx")).is_nan());
    }
}

#[test]
fn no_formula_shows_the_value_of_a_hidden_series() {
    let mut leaks = std::collections::BTreeSet::new();
    for (name, changes, step) in [
        ("atwood", "Heavy.mass=3.14159", 23),
        ("pendulum", "Rod.length=1.5", 23),
        ("spring", "", 23),
        ("push", "Push.fx=30.12345 Push.fy=1 Crate.mass=4.12345", 23),
        ("rolling", "", 23),
        ("loop", "Ball.mass=3", 23),
        ("orbit", "Planet.mass=3", 23),
        ("ramp", "friction=0.2", 23),
        ("ramp", "", 1),
        ("two-carts", "A.vx=1.523456", 83),
    ] {
        let run = paused_at(&preset(name, changes), step);
        for key in run.state().series().iter().map(|it| it.key()) {
            let (secret, hidden) = (series(run.state(), &key).abs(), Hidden(vec![key.clone()]));
            // A round number may turn up by chance.
            if (secret * 1e3 - (secret * 1e3).round()).abs() < 1e-4 || key.contains("textbook") {
                continue;
            }
            let owner = key.split_once('.').map(|(owner, _)| owner.to_owned());
            let is_about_it =
                |it: &Evaluation| owner.as_ref().is_none_or(|owner| it.subjects.contains(owner));
            for evaluation in run.preview().all().into_iter().filter(is_about_it) {
                for term in evaluation.tree().terms().into_iter().chain([Term::Result]) {
                    let is_secret = |part: &f64| (part.abs() - secret).abs() < 1e-7 * secret;
                    if evaluation.value(term).parts().iter().any(is_secret)
                        && !evaluation.is_hidden(term, &hidden)
                    {
                        leaks.insert(format!("{name}: {key} as {}", evaluation.quantity(term).key));
                    }
                }
            }
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}

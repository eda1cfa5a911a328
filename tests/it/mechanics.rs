//! Joints, forces and shapes as a person writes them in a file.

use bricklab::{
    draw::Figure,
    formula::Probe,
    preset::{Document, Preset},
    session::Session,
    simulation::{Simulation, State},
};

use crate::support::{built_in, parse, picture, series, set};

const G: f64 = 9.81;

fn text(constants: &str, rest: &str) -> String {
    format!("lab = 'sandbox'\nconstants = {{ {constants} }}\n{rest}")
}

fn scene(constants: &str, rest: &str) -> Preset {
    parse(&text(constants, rest))
}

#[track_caller]
fn assert_series(state: &State, key: &str, expected: f64) {
    let actual = series(state, key);
    assert!((actual - expected).abs() <= 1e-5 * expected.abs().max(1.0), "{key} is {actual}, not {expected}");
}

const RAMP: &str = "bodies = [
    { name = 'Block', mass = 4, on = 'Ramp', along = 3.5, speed = -1 },
    { name = 'Ramp', shape = 'wedge', base = 4, slope = 30, fixed = true, on = 'floor', along = 3 },
]";

#[test]
fn a_block_follows_its_ramp_and_has_the_right_forces_from_time_0() {
    let mut preset = scene("friction = 0.2, rotation = true", RAMP);
    for degrees in [30.0_f64, 20.0] {
        set(&mut preset, "Ramp.slope", &degrees.to_string());
        let (sin, cos) = (libm::sin(degrees.to_radians()), libm::cos(degrees.to_radians()));
        assert_series(&preset.setup.start(), "Block.x", 1.0 + 3.5 * cos - 0.06 * sin);
        for state in [preset.setup.start(), preset.setup.state_at(60)] {
            assert_series(&state, "Block.normal_force", 4.0 * G * cos);
            assert_series(&state, "Block.friction_force", 0.2 * 4.0 * G * cos);
            assert_series(&state, "Block.ax", -G * (sin - 0.2 * cos) * cos);
            assert_series(&state, "Block.net_force_y", -4.0 * G * (sin - 0.2 * cos) * sin);
            assert_series(&state, "energy_error", 0.0);
        }
    }
}

#[test]
fn a_block_that_slides_uphill_gets_the_uphill_formula() {
    for (speed, sign) in [("2", 1.0), ("-2", -1.0)] {
        let mut preset = scene("friction = 0.2", RAMP);
        set(&mut preset, "Block.speed", speed);
        let mut simulation = Simulation::new(preset.setup);
        simulation.step();
        let shown = simulation.probe_log().get("ramp_acceleration").unwrap().result.number();
        assert!((shown - G * (0.5 + sign * 0.2 * 0.75_f64.sqrt())).abs() < 1e-9, "{shown}");
    }
}

#[test]
fn atwoods_preset_has_the_textbooks_tensions() {
    let mut preset = built_in("sandbox/atwood");
    set(&mut preset, "Wheel.mass", "4");
    for state in [preset.setup.start(), preset.setup.state_at(100)] {
        assert_series(&state, "Heavy.ay", -G / 7.0);
        assert_series(&state, "Rope.force", 3.0 * G * 6.0 / 7.0);
        assert_series(&state, "Rope.force_b", 2.0 * G * 8.0 / 7.0);
    }
}

#[test]
fn a_changed_rod_moves_its_bob_and_a_snapshot_goes_on_the_same() {
    let mut preset = built_in("sandbox/pendulum");
    set(&mut preset, "Rod.length", "1");
    assert_series(&preset.setup.start(), "Bob.x", 3.6);
    for preset in [preset, built_in("sandbox/atwood"), built_in("sandbox/spring"), built_in("sandbox/loop")] {
        let mut simulation = Simulation::new(preset.setup.clone());
        simulation.seek(50);
        let resumed = simulation.snapshot().state_at(50);
        assert_series(&resumed, "centre_y", series(&preset.setup.state_at(100), "centre_y"));
    }
}

#[test]
fn energy_is_booked_by_source() {
    let mut spring = built_in("sandbox/spring");
    set(&mut spring, "Spring.damping", "4");
    let rested = spring.setup.state_at(1800);
    // It settles m g / k lower. Half of what gravity gave is in the spring, and the damper has the rest.
    let half = 0.5 * 2.0 * G * 2.0 * G / 40.0;
    assert_series(&rested, "spring_energy", half);
    assert_series(&rested, "lost_to_damping", half);

    let mut push = built_in("sandbox/push");
    set(&mut push, "Push.fx", "30");
    let pushed = push.setup.state_at(120);
    let distance = (30.0 / 4.0 - 0.4 * G) / 2.0;
    assert_series(&pushed, "applied_work", 30.0 * distance);
    assert_series(&pushed, "lost_to_friction", 0.4 * 4.0 * G * distance);
    assert_series(&pushed, "lost_in_impacts", 0.0);
}

#[test]
fn a_ball_is_a_sphere_but_in_format_1_a_disc() {
    let rolling =
        text("rotation = true", &RAMP.replace("mass = 4", "radius = 0.1").replace(", speed = -1", ""));
    for (format, inertia) in [("", 0.4), ("format = 2\n", 0.4), ("format = 1\n", 0.5)] {
        let document = Document::parse("test", &format!("{format}{rolling}")).unwrap();
        for preset in [document.slides[0].preset.clone(), parse(&document.to_toml())] {
            assert_series(&preset.setup.state_at(60), "Block.speed", G / 4.0 / (1.0 + inertia));
        }
    }
}

#[test]
fn a_half_buried_body_starts_on_the_floor_and_that_is_said() {
    let setup = scene("", "bodies = [{ name = 'A', shape = 'ball', position = [3, 0] }]").setup;
    assert_series(&setup.start(), "A.height", 0.0);
    assert_series(&setup.state_at(240), "total_energy", 14.0 * G * 0.15);
    assert!(setup.remarks()[0].message.contains("moved 0.15 m"));
}

#[test]
fn a_pivots_force_is_drawn_at_the_pivot() {
    let lever = "overlays = ['forces']\nbodies = [
        { name = 'Plank', size = [4, 0.1], position = [3.5, 0.55] },
        { size = [0.02, 0.5], position = [3.5, 0.25], fixed = true },
    ]";
    let preset = scene("rotation = true", lever);
    let overlay = picture(&preset, &preset.setup.state_at(10), Probe::OFF).overlay;
    let tip = overlay.iter().find_map(|mark| match &mark.figure {
        Figure::Arrow { from, to } if to.y > from.y + 0.1 => Some(to.x),
        _ => None,
    });
    assert!((tip.unwrap() - 3.5).abs() < 1e-6);
}

#[test]
fn the_hand_pulls_a_bob_aside_and_the_rod_holds() {
    let events =
        "events = [{ at = 0, action = 'grab', x = 3, y = 1 }, { at = 0, action = 'drag', x = 5, y = 2 }]
        bodies = [{ name = 'Bob', radius = 0.1, position = [3, 1] }]
        joints = [{ name = 'Rod', kind = 'rod', a = 'Bob', b_at = [3, 2] }]";
    let held = scene("", events).setup.state_at(600);
    assert_series(&held, "Rod.length", 1.0);
    assert!(series(&held, "Bob.x") > 3.999 && series(&held, "energy_error").abs() < 0.5);
}

#[test]
fn what_cannot_work_is_refused_with_the_cure() {
    let pair = "bodies = [{ name = 'A', position = [2, 2] }, { name = 'B', position = [3, 2] }]\n";
    for (constants, rest, cure) in [
        ("", "joints = [{ kind = 'pin', a = 'A' }]", "rotation = true"),
        ("", "forces = [{ torque = 1 }]", "rotation = true"),
        ("solver = 'simple'", "joints = [{ kind = 'rod', a = 'A', b = 'B' }]", "solver = \"rigid\""),
        ("solver = 'simple'", "forces = [{ fx = 1 }]", "solver = \"rigid\""),
        ("solver = 'simple', attraction = 1", "", "solver = \"rigid\""),
        ("", "joints = [{ kind = 'rod', a = 'A', b = 'C' }]", "no body has the name `C`"),
        ("", "joints = [{ kind = 'rod', a = 'A' }]", "`b_at`"),
        ("", "joints = [{ kind = 'rod', a = 'A', b = 'B', stiffness = 3 }]", "no `stiffness`"),
        ("", "joints = [{ kind = 'rope', a = 'A', b_at = [1, 1], over = 'B' }]", "must name a ball"),
        ("", "joints = [{ name = 'a', kind = 'rod', a = 'A', b = 'B' }]", "already called"),
        (
            "",
            "joints = [{ kind = 'rod', a = 'A', b = 'B' }, { kind = 'rope', a = 'A', b = 'B', length = 0.5 }]",
            "cannot be moved to fit",
        ),
    ] {
        let problems = Document::parse("test", &text(constants, &format!("{pair}{rest}"))).unwrap_err();
        assert!(problems.to_string().contains(cure), "{problems}");
    }
    let circle = text("", "bodies = [{ name = 'A', on = 'B' }, { name = 'B', on = 'A' }]");
    assert!(Document::parse("test", &circle).unwrap_err().to_string().contains("in turn rests on it"));
}

#[test]
fn a_run_that_cannot_be_simulated_stops_and_says_why() {
    let clothesline = text("", "bodies = [{ name = 'Coat', position = [3, 2] }]
        joints = [{ kind = 'rope', a = 'Coat', b_at = [1, 2] }, { kind = 'rope', a = 'Coat', b_at = [5, 2] }]");
    let mut session = Session::new(Document::parse("test", &clothesline).unwrap());
    (0..20).for_each(|_| session.tick(0.02));
    assert!(!session.is_playing() && session.simulation.now() < 3);
    let halted = session.simulation.state().check().unwrap_err();
    assert!(halted.to_string().contains("Coat is held too stiffly"), "{halted}");
    session.simulation.seek(100);
    assert_eq!(session.simulation.now(), halted.step);
}

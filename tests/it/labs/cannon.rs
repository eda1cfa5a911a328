//! The range against the textbook, and the rules of a match.

use bricklab::{
    draw::{Gesture, Instances, Touch},
    export::{Progress, sweep::ParameterSweep},
    formula::Probe,
    lab::Phase,
    platform::tasks::block_on,
    preset::Preset,
    session::Session,
    simulation::State,
};
use glam::dvec3;

use super::player::Player;
use crate::support::{bits, built_in, parse, picture, series, set};

fn range(settings: &[(&str, f64)]) -> Preset {
    let mut preset = built_in("cannon/range");
    settings.iter().for_each(|(key, value)| set(&mut preset, key, &value.to_string()));
    preset
}

/// Two people on the given ground, with no wind. Red fires at once.
fn duel(scene: &str, constants: &str, angle: f64, speed: f64) -> Preset {
    parse(&format!(
        "lab = 'cannon'\n{scene}\n\
         events = [{{ at = 0, action = 'aim', angle = {angle}, speed = {speed} }}, {{ at = 0, action = 'fire' }}]\n\
         [constants]\nstrongest_wind = 0\nblue_automatic = false\n{constants}"
    ))
}

fn landed(preset: &Preset) -> State {
    let mut state = preset.setup.start();
    while series(&state, "landed") == 0.0 {
        preset.setup.advance(&mut state).unwrap();
        assert!(state.step < 4000, "the shell never came down");
    }
    state
}

#[test]
fn the_range_is_the_textbooks() {
    for (speed, gravity) in [(0.05, 9.81), (1.0, 100.0), (30.0, 9.81), (100.0, 25.0), (10.0, 1.62)] {
        for angle in [0.0, 0.5, 15.0, 45.0, 72.0, 90.0] {
            let state = landed(&range(&[("muzzle_speed", speed), ("gravity", gravity), ("angle", angle)]));
            let expected = speed * speed * libm::sin(2.0 * angle.to_radians()) / gravity;
            assert!(
                (series(&state, "range") - expected).abs() <= 1e-9 * expected + 1e-12,
                "{speed} m/s at {angle}°"
            );
            assert_eq!(
                (series(&state, "shell_x"), series(&state, "shell_y")),
                (series(&state, "range"), 0.0)
            );
        }
    }
}

#[test]
fn a_sweep_of_the_angle_peaks_at_45_degrees() {
    let preset = range(&[]);
    let sweep = ParameterSweep {
        until: None,
        series: Vec::new(),
        parameter: preset.parameter("angle").unwrap(),
        from: 0.0,
        to: 90.0,
        count: 91,
        steps: 7 * 120,
    };
    let outcome = block_on(sweep.run(&preset.setup, &Progress::default())).unwrap();
    let column = outcome.columns.iter().position(|series| series.key() == "range").unwrap();
    assert_eq!(outcome.rows.iter().max_by(|a, b| a[column].total_cmp(&b[column])).unwrap()[0], 45.0);
}

#[test]
fn extremes_give_no_nan_and_every_turn_ends() {
    for (speed, gravity, drag) in
        [(0.0, 9.81, 0.0), (0.0, 0.0, 0.0), (100.0, 0.0, 0.0), (100.0, 9.81, 10.0), (100.0, 0.0, 10.0)]
    {
        let preset = range(&[("muzzle_speed", speed), ("gravity", gravity), ("drag", drag)]);
        let in_match = landed(&duel("", &format!("gravity = {gravity}\ndrag = {drag}"), 80.0, speed));
        assert_eq!(series(&in_match, "turn"), 2.0);
        for state in [preset.setup.state_at(600), in_match] {
            let is_result = |key: &str| ["range", "impact_speed"].contains(&key);
            let mut values = state.series().into_iter().zip(bits(&state));
            assert!(values.all(|(it, value)| f64::from_bits(value).is_finite() || is_result(&it.key())));
            assert!(
                series(&state, "shell_x") >= 0.0
                    && picture(&preset, &state, Probe::OFF).camera.matrix().is_finite()
            );
        }
    }
}

#[test]
fn a_shell_at_top_speed_hits_a_wall_one_pixel_thick() {
    for wall in [60.0, 60.2, 60.4, 60.6, 61.0] {
        let far = wall + 0.2;
        let ground = format!("ground = [[{wall}, 10], [{wall}, 70], [{far}, 70], [{far}, 10]]");
        assert!((series(&landed(&duel(&ground, "", 10.0, 100.0)), "shell_x") - wall).abs() < 1e-9);
    }
}

#[test]
fn a_direct_hit_does_the_stated_damage() {
    let state = landed(&duel("ground = [[0, 10]]", "gravity = 0", 0.0, 40.0));
    let expected = 0.01 * 0.5 * 5.0 * 40.0 * 40.0 + 100.0 * (1.0 - 2.6 / 7.0);
    assert!((150.0 - series(&state, "Blue.health") - expected).abs() < 1e-9);
    assert_eq!(series(&state, "Red.health"), 150.0);
}

#[test]
fn a_cannon_falls_through_a_crater_with_no_bottom_and_is_skipped() {
    let scene = "ground = [[0, 2]]\ncannons = [{ x = 20 }, { x = 60 }, { x = 140 }]";
    let state = duel(scene, "centre_damage = 0\ndamage_per_joule = 0", 45.0, 20.0).setup.state_at(600);
    assert_eq!(["Blue.health", "survivors", "turn"].map(|key| series(&state, key)), [0.0, 2.0, 3.0]);
}

#[test]
fn a_cannon_walks_up_a_gentle_slope_and_not_a_steep_one() {
    let text = "lab = 'cannon'\nground = [[22, 10], [36, 16], [40, 16], [44, 40]]\nevents = [{ at = 0, press = 'right' }]";
    let state = parse(text).setup.state_at(12 * 120);
    assert!(
        (38.0..40.5).contains(&series(&state, "Red.x")) && (15.9..17.5).contains(&series(&state, "Red.y"))
    );
}

#[test]
fn a_crater_redraws_only_the_tiles_that_it_touches() {
    let preset = duel("ground = [[0, 30]]", "", 45.0, 20.0);
    let mut state = preset.setup.start();
    let terrain = |state: &State| {
        let batches = picture(&preset, state, Probe::OFF).world.into_iter();
        let solids = batches.filter_map(|batch| {
            if let Instances::Solids(solids) = batch.instances { Some(solids) } else { None }
        });
        solids.take(39).collect::<Vec<_>>()
    };
    let before = terrain(&state);
    (0..480).for_each(|_| preset.setup.advance(&mut state).unwrap());
    let changed =
        before.iter().zip(terrain(&state)).filter(|(old, new)| !std::sync::Arc::ptr_eq(old, new)).count();
    assert!((1..=6).contains(&changed), "{changed}");
}

#[test]
fn the_wind_changes_every_twenty_seconds() {
    let setup = built_in("cannon/duel").setup;
    let [first, still, second] = [1, 2399, 2401].map(|step| series(&setup.state_at(step), "wind_x"));
    assert!(first == still && first != second);
}

#[test]
fn an_automatic_match_ends() {
    for (seed, players) in [(1, "2"), (2, "3"), (3, "4"), (4, "4")] {
        let mut preset = built_in("cannon/four-players");
        set(&mut preset, "players", players);
        preset.setup.seed = seed;
        let mut state = preset.setup.start();
        while !matches!(state.run.game().unwrap().phase, Phase::Over(_)) {
            preset.setup.advance(&mut state).unwrap();
            assert!(state.step < 600 * 120, "seed {seed}");
        }
        assert!(series(&state, "survivors") <= 1.0);
    }
}

#[test]
fn every_level_shot_on_the_range_counts_as_an_impact() {
    let mut game = Player::of(range(&[("angle", 0.0)]));
    game.wait(0.1);
    assert_eq!(game.value("landed"), 0.0);
    game.tap("fire");
    assert_eq!(game.value("landed"), 1.0);
}

#[test]
fn a_shell_moves_only_while_it_flies() {
    let motion =
        |state: &State| ["shell_vx", "shell_vy", "shell_ax", "shell_ay"].map(|key| series(state, key));
    assert_eq!(motion(&built_in("cannon/duel").setup.start()), [0.0; 4]);
    for preset in [range(&[("muzzle_speed", 10.0)]), duel("ground = [[0, 10]]", "", 45.0, 10.0)] {
        assert!(series(&preset.setup.state_at(10), "range").is_nan());
        let mut state = landed(&preset);
        let [vx, vy, ..] = motion(&state);
        // Energy is kept, down to wherever it hit.
        let drop = series(&preset.setup.start(), "shell_y") - series(&state, "shell_y");
        assert!((vx * vx + vy * vy - 100.0 - 2.0 * 9.81 * drop).abs() < 1e-2 && vy < 0.0);
        assert!((series(&state, "peak") - 50.0 / (2.0 * 9.81)).abs() < 1e-9);
        preset.setup.advance(&mut state).unwrap();
        assert_eq!(motion(&state), [0.0; 4]);
        assert_eq!(series(&state, "impact_speed"), (vx * vx + vy * vy).sqrt());
    }
}

#[test]
fn a_shell_that_leaves_the_field_has_no_range() {
    let state = duel("ground = [[0, 10]]", "", 135.0, 60.0).setup.state_at(120);
    assert!(["range", "impact_speed", "shell_x", "shell_vy"].iter().all(|key| series(&state, key).is_nan()));
}

#[test]
fn the_acceleration_is_the_rate_of_change_of_the_velocity() {
    let setup = range(&[("drag", 0.004), ("muzzle_speed", 50.0)]).setup;
    for step in [0, 200, 500] {
        let [now, next] = [step, step + 1].map(|step| setup.state_at(step));
        for (velocity, acceleration) in [("shell_vx", "shell_ax"), ("shell_vy", "shell_ay")] {
            let rate = 120.0 * (series(&next, velocity) - series(&now, velocity));
            assert!((rate / series(&now, acceleration) - 1.0).abs() < 0.002, "{acceleration} at {step}");
        }
    }
}

#[test]
fn painted_ground_stops_a_shell_and_a_dug_tunnel_lets_it_through() {
    let wall = "{ points = [[80, 0], [80, 60]], radius = 2 }";
    let shot = |strokes: &str| {
        let scene = format!("ground = [[0, 10]]\nstrokes = [{strokes}]");
        series(&landed(&duel(&scene, "gravity = 0", 0.0, 40.0)), "shell_x")
    };
    assert!((shot(wall) - 78.0).abs() < 0.21);
    assert!(shot(&format!("{wall}, {{ points = [[70, 13], [90, 13]], radius = 1, digs = true }}")) > 130.0);
}

#[test]
fn a_drag_paints_one_stroke_that_is_saved_and_can_be_undone() {
    let session = &mut Session::new(parse("lab = 'cannon'\nground = [[0, 10]]").into());
    session.view.tool = "ground";
    let camera = session.simulation.state().run.draw(&session.view, Probe::OFF).camera;
    let [from, to] = [10.0, 30.0].map(|x| camera.on_screen(dvec3(x, 40.0, 0.0)).unwrap());
    session.gesture(Gesture { touch: Touch::Press, at: from }).unwrap();
    session.gesture(Gesture { touch: Touch::Drag { by: to - from }, at: to }).unwrap();
    let saved = parse(&session.document().to_toml());
    assert!((series(&saved.setup.state_at(60), "Red.y") - 44.0).abs() < 0.21);
    session.undo();
    assert!((series(session.simulation.state(), "Red.y") - 10.0).abs() < 0.01);
}

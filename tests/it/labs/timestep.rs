//! What each game loop does at different frame rates.

use std::collections::BTreeMap;

use bricklab::{preset::Preset, simulation::State};

use crate::support::{built_in, series, set};

fn with(settings: &[(&str, &str)]) -> Preset {
    let mut preset = built_in("timestep/slow-computer");
    settings.iter().for_each(|(key, value)| set(&mut preset, key, value));
    preset
}

fn steady(fps: &str, integrator: &str) -> State {
    with(&[("fps", fps), ("jitter", "0"), ("long_frame", "0"), ("integrator", integrator)])
        .setup
        .state_at(360)
}

#[test]
fn the_fixed_lane_is_the_same_at_every_frame_rate() {
    // The height at each reading of the lane's own clock, to the bit.
    let (mut heights, mut compared) = (BTreeMap::new(), 0);
    for fps in ["240", "144", "60", "37.5", "10"] {
        let setup = with(&[("fps", fps)]).setup;
        let mut state = setup.start();
        let mut own = BTreeMap::new();
        for _ in 0..700 {
            setup.advance(&mut state).unwrap();
            own.insert(series(&state, "fixed.clock").to_bits(), series(&state, "fixed.height"));
        }
        for (clock, height) in own {
            compared += u32::from(heights.contains_key(&clock));
            assert_eq!(*heights.entry(clock).or_insert(height), height, "at {fps} frames a second");
        }
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn the_per_frame_lane_is_as_fast_as_the_frame_rate() {
    for fps in [10.0, 30.0, 60.0, 144.0, 240.0] {
        let state = steady(&fps.to_string(), "verlet");
        assert!((series(&state, "per_frame.x") - 2.0 * 3.0 * fps / 60.0).abs() < 1e-9, "{fps}");
        assert!((series(&state, "scaled.x") - 2.0 * 3.0).abs() < 1e-9);
    }
}

#[test]
fn energy_drifts_as_the_theory_says() {
    let drift = 180.0 * 0.5 * (9.81_f64 / 60.0).powi(2);
    for (integrator, sign) in [("explicit_euler", 1.0), ("semi_implicit_euler", -1.0), ("verlet", 0.0)] {
        let energy = series(&steady("60", integrator), "scaled.energy");
        assert!((energy - (9.81 * 2.0 + sign * drift)).abs() < 1e-9, "{integrator}");
    }
    assert!(series(&steady("10", "verlet"), "scaled.error") < 1e-9);
}

#[test]
fn the_first_two_loops_are_plainly_wrong_within_five_seconds() {
    let state = with(&[]).setup.state_at(600);
    // At half speed it falls behind by a metre a second, and the RMS of such a ramp is its end over √3.
    assert!(series(&state, "per_frame.error") > 5.0 / 3.0_f64.sqrt());
    assert!(series(&state, "scaled.energy") < 0.5 * series(&state, "fixed.energy"));
    assert!(series(&state, "fixed.error") < 0.3);
}

#[test]
fn the_error_ranks_the_loops_as_their_steps_do_at_every_moment() {
    for (fps, integrator) in
        [("30", "semi_implicit_euler"), ("15", "explicit_euler"), ("144", "semi_implicit_euler")]
    {
        let setup = with(&[("fps", fps), ("integrator", integrator)]).setup;
        let mut state = setup.state_at(60);
        while state.step < 720 {
            let [per_frame, scaled, fixed] =
                ["per_frame", "scaled", "fixed"].map(|it| series(&state, &format!("{it}.error")));
            assert!(
                fixed < scaled && fixed < per_frame,
                "{fps} Hz, step {}: {per_frame}, {scaled}, {fixed}",
                state.step
            );
            setup.advance(&mut state).unwrap();
        }
    }
}

#[test]
fn waiting_for_a_whole_step_is_no_error_and_the_start_is_no_frame() {
    let setup = built_in("timestep/accumulator").setup;
    assert!(series(&setup.start(), "last_frame").is_nan());
    assert!(series(&setup.state_at(500), "fixed.error") < 1e-9);
}

//! Islands that pass between the two solvers.

use bricklab_physics::JointKind::{Rod, Rope};
use glam::DVec2;

use super::bench::{Bench, G, centre, hook};

#[test]
fn a_wrecking_ball_on_a_rope_hits_five_hundred_bricks() {
    let mut bench = Bench::rigid(true).without_walls();
    bench.ball(0.4, -4.5, 5.0).mass = 500.0;
    bench.join(Rope { length: 4.0 }, centre(0), hook(-0.5, 5.0));
    (0..500).for_each(|brick| _ = bench.lay(2, 0.1 + 0.2 * f64::from(brick % 25), brick / 25));
    let (swing, mut least) = (500.0 * G * 4.0, bench.energy());
    let (mut was_rigid, mut hand_overs) = (true, 0);
    for _ in 0..600 {
        let before = bench.bodies[0].clone();
        let is_rigid = bench.step().rigid_bodies == 1;
        if is_rigid != std::mem::replace(&mut was_rigid, is_rigid) {
            hand_overs += 1;
            let (ball, dt) = (&bench.bodies[0], bench.settings.dt);
            let expected = before.position + (before.velocity + ball.velocity) * dt / 2.0;
            // The step may hold the first impact, at any time within it.
            assert!(ball.position.distance(expected) <= ball.velocity.distance(before.velocity) * dt / 2.0);
        }
        assert!(bench.joint_error(&bench.joints[0]) < 0.01 * 4.0);
        assert!(bench.energy() < least + 0.001 * swing, "{} after {least}", bench.energy());
        least = least.min(bench.energy());
    }
    assert!(hand_overs > 0 && bench.total.impacts > 100);
}

#[test]
fn a_swing_goes_on_unchanged_when_it_changes_hands() {
    let mut steady = Bench::rigid(true);
    steady.ball(0.1, 1.0, 3.0).mass = 500.0;
    steady.join(Rope { length: 2.0 }, centre(0), hook(3.0, 3.0));
    let mut passed = steady.clone();
    for step in 0..240 {
        passed.settings.rigid = step / 20 % 2 == 0;
        _ = [&mut steady, &mut passed].map(Bench::step);
        assert!(passed.last().velocity.distance(steady.last().velocity) < 1e-3, "at step {step}");
    }
}

#[test]
fn a_pendulum_beside_a_pile_is_as_exact_as_one_alone() {
    let mut alone = Bench::rigid(true);
    alone.ball(0.05, 0.5, 2.0);
    alone.join(Rod { length: 0.5 }, centre(0), hook(1.0, 2.0));
    let mut beside = alone.clone();
    (0..100).for_each(|brick| _ = beside.lay(2, 3.1 + 0.2 * f64::from(brick % 10), brick / 10));
    for bench in [&mut alone, &mut beside] {
        (0..240).for_each(|_| assert_eq!(bench.step().rigid_bodies, 1));
    }
    assert_eq!(alone.bodies[0], beside.bodies[0]);
}

#[test]
fn a_heap_that_has_come_to_rest_is_rigid_again() {
    let mut bench = Bench::rigid(true);
    (0..24).for_each(|brick| _ = bench.lay(2, 3.1 + 0.2 * f64::from(brick % 4), brick / 4));
    let ball = bench.ball(0.15, 1.0, 0.4);
    (ball.mass, ball.velocity) = (30.0, DVec2::X * 12.0);
    let start = bench.balance();
    let counts: Vec<_> = (0..1200).map(|_| bench.step().rigid_bodies).collect();
    assert!(counts.iter().any(|&count| count < 25) && counts[1199] == 25, "{counts:?}");
    assert!((bench.balance() - start).abs() < 0.01 * start);
}

//! Applied forces, static friction and attraction.

use std::f64::consts::TAU;

use bricklab_physics::BodyType;
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, both_solvers, every_mode};

#[test]
fn a_push_must_overcome_static_friction_and_then_meets_kinetic() {
    for mut bench in every_mode() {
        (bench.settings.friction, bench.settings.static_friction) = (0.4, 0.7);
        bench.lay(4, 1.0, 0);
        // The soft contacts need a moment to take the weight.
        bench.run(if bench.settings.rigid { 0.0 } else { 0.5 });
        let (limit, margin) = (0.7 * 4.0 * G, if bench.settings.rigid { 1e-4 } else { 0.05 });
        let mut under = bench.clone();
        under.push(0, DVec2::X * limit * (1.0 - margin), 0.0);
        under.run(10.0);
        assert!(
            (under.last().position.x - 1.0).abs() <= if bench.settings.rigid { 0.0 } else { 1e-4 },
            "{:?} {:?}",
            under.last(),
            bench.settings
        );

        bench.push(0, DVec2::X * limit * (1.0 + margin), 0.0);
        let (a, seconds) =
            (limit * (1.0 + margin) / 4.0 - 0.4 * G, if bench.settings.rigid { 1.0 / 120.0 } else { 1.0 });
        let start = bench.balance();
        bench.run(seconds);
        assert_within(bench.last().velocity.x, a * seconds, if bench.settings.rigid { 0.002 } else { 0.01 });
        assert!((bench.balance() - start).abs() < 0.002 * bench.total.applied_work);
    }
}

#[test]
fn a_brick_that_slides_to_a_stop_against_a_push_is_caught_by_static_friction() {
    let mut bench = Bench::rigid(true);
    (bench.settings.friction, bench.settings.static_friction) = (0.2, 0.6);
    bench.lay(4, 3.0, 0).velocity.x = 2.0;
    bench.push(0, DVec2::NEG_X * 0.5 * 4.0 * G, 0.0);
    bench.run(2.0);
    assert_within(bench.last().position.x - 3.0, 2.0 / (0.7 * G), 1e-5);
}

#[test]
fn a_force_and_a_torque_give_their_accelerations_and_book_their_work() {
    for mut bench in both_solvers().map(Bench::in_space) {
        bench.settings.gravity = 0.0;
        let inertia = bench.block([1.0, 0.5], 2.0, 0.0, 0.0).moment_of_inertia();
        bench.push(0, dvec2(6.0, -1.0), 0.5);
        bench.run(1.0);
        assert_within(bench.last().position.x, 1.5, 1e-4);
        assert_within(bench.last().spin, 0.5 / inertia, 1e-4);
        assert_within(bench.total.applied_work, bench.energy(), 1e-4);
    }
}

#[test]
fn an_eccentric_orbit_closes_a_hundred_times() {
    let mut bench = Bench::rigid(true).in_space();
    // A semi-major axis of 1 m and a period of 10 s, from the far end.
    let pull = TAU * TAU / 100.0;
    (bench.settings.gravity, bench.settings.attraction) = (0.0, pull);
    bench.ball(0.05, 0.0, 0.0).body_type = BodyType::Static;
    bench.ball(0.01, 1.8, 0.0).velocity.y = (pull * 0.2 / 1.8).sqrt();
    let start = bench.energy();
    bench.watch(1000.0, |bench| assert_within(bench.energy(), start, 1e-4));
    let (at, velocity) = (bench.last().position, bench.last().velocity);
    // The Laplace-Runge-Lenz vector points at the near end.
    let near_end = -velocity.perp() * at.perp_dot(velocity) - pull * at.normalize();
    assert!(near_end.angle_to(DVec2::NEG_X).to_degrees().abs() < 0.2, "{near_end}");
}

#[test]
fn two_free_bodies_circle_their_centre_of_mass() {
    for mut bench in both_solvers().map(Bench::in_space) {
        (bench.settings.gravity, bench.settings.attraction) = (0.0, 1.0);
        // 3 kg and 1 kg, 1 m apart, go round at 2 rad/s.
        let heavy = bench.ball(0.05, -0.25, 0.0);
        (heavy.mass, heavy.velocity.y) = (3.0, -0.5);
        bench.ball(0.05, 0.75, 0.0).velocity.y = 1.5;
        assert_within(bench.period(10.0, |it| it.last().position.x), TAU / 2.0, 1e-4);
    }
}

//! Scenes of a few bodies that soft contacts, or impacts taken in turn, get wrong.

use bricklab_physics::{BodyType, Halt};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, both_solvers};

#[test]
fn a_brick_that_lands_flat_while_skidding_stays_flat() {
    for (mut bench, restitution) in both_solvers().into_iter().flat_map(|it| [(it.clone(), 0.0), (it, 0.22)])
    {
        bench.settings.restitution = restitution;
        bench.brick(2, 1.0, 1.06).velocity.x = 3.0;
        bench.watch(2.0, |bench| assert!(bench.last().angle.abs() < 0.01, "{:?}", bench.last()));
    }
}

#[test]
fn a_plank_that_lands_on_two_supports_at_once_bounces_level() {
    // Across a seam, off its middle; and on two posts.
    for (x, width, supports) in [(0.85, 0.4, [0.6, 1.0]), (3.0, 1.0, [2.5, 3.5])] {
        let mut bench = Bench::rigid(true);
        bench.settings.restitution = 0.8;
        bench.block([width, 0.12], 1.0, x, 1.18);
        supports.into_iter().for_each(|x| bench.lay(4, x, 0).body_type = BodyType::Static);
        bench.watch(3.0, |bench| {
            assert!(bench.bodies[0].angle.abs() + (bench.bodies[0].position.x - x).abs() < 1e-6)
        });
        assert!(bench.total.impacts >= 6);
    }
}

#[test]
fn a_brick_dropped_on_a_resting_one_obeys_newtons_law() {
    for restitution in [0.0, 0.5] {
        let mut bench = Bench::rigid(false);
        bench.settings.restitution = restitution;
        bench.lay(2, 3.0, 0);
        bench.brick(2, 3.0, 2.18).mass = 20.0;
        bench.run(0.65);
        let mut highest = 0.0_f64;
        bench.watch(1.0, |bench| highest = highest.max(bench.last().position.y - 0.18));
        assert!((highest - 2.0 * restitution * restitution).abs() < 1e-4, "{highest}");
        assert_within(bench.bodies[0].position.y, 0.06, 1e-6);
    }
}

#[test]
fn a_ball_that_hits_two_at_once_sends_them_off_as_mirror_images() {
    let mut bench = Bench::rigid(false);
    (bench.settings.gravity, bench.settings.restitution, bench.settings.friction) = (0.0, 1.0, 0.0);
    bench.ball(0.15, 1.0, 1.8).velocity.x = 2.0;
    bench.ball(0.15, 2.0, 1.95);
    bench.ball(0.15, 2.0, 1.65);
    bench.run(0.5);
    let side = 0.4 * 3.0_f64.sqrt();
    for (body, expected) in bench.bodies.iter().zip([dvec2(-0.4, 0.0), dvec2(1.2, side), dvec2(1.2, -side)]) {
        assert!(body.velocity.abs_diff_eq(expected, 1e-8), "{body:?}");
    }
}

#[test]
fn slow_carts_on_the_level_still_bounce() {
    let mut bench = Bench::rigid(false);
    (bench.settings.restitution, bench.settings.friction) = (1.0, 0.0);
    bench.lay(2, 1.0, 0).velocity.x = 0.15;
    bench.lay(2, 1.4, 0);
    bench.run(2.0);
    assert_within(bench.last().velocity.x, 0.15, 1e-9);
}

#[test]
fn a_plank_rocks_on_a_log_for_ever() {
    let (mut bench, tilt) = (Bench::rigid(true), 10.0_f64.to_radians());
    bench.ball(0.5, 3.0, 1.0).body_type = BodyType::Static;
    let along = DVec2::from_angle(tilt);
    let at = dvec2(3.0, 1.0) + along.perp() * 0.525 + along * 0.5 * tilt;
    bench.block([2.0, 0.05], 1.0, at.x, at.y).angle = tilt;
    bench.run(57.0);
    let mut widest = 0.0_f64;
    bench.watch(3.0, |bench| widest = widest.max(bench.last().angle));
    assert_within(widest, tilt, 1e-3);
    assert_eq!(bench.total.impact_loss, 0.0);

    // What soft contacts lose of it is their own error.
    (bench.settings.rigid, bench.total) = (false, Default::default());
    let start = bench.energy();
    bench.run(30.0);
    assert!(bench.total.impact_loss < 0.01 * (start - bench.energy()).abs(), "{:?}", bench.total);
}

#[test]
fn a_thin_crooked_column_stands() {
    let mut bench = Bench::rigid(true);
    (0..29).for_each(|layer| _ = bench.lay(1, if layer % 2 == 0 { 3.0005 } else { 2.9995 }, layer));
    bench.run(30.0);
    assert!(bench.last().position.distance(dvec2(3.0005, 3.42)) < 1e-9);
}

#[test]
fn more_iterations_never_give_a_worse_stopping_distance() {
    for mut bench in super::bench::every_mode() {
        bench.settings.friction = 0.2;
        bench.lay(4, 1.0, 0).velocity.x = 3.0;
        let errors = [1, 3, 10, 20, 30, 60, 100].map(|iterations| {
            let mut bench = bench.clone();
            bench.settings.iterations = iterations;
            bench.run(2.0);
            (bench.last().position.x - 1.0 - 9.0 / (0.4 * G)).abs()
        });
        // Below a millimetre, single precision decides.
        assert!(errors.is_sorted_by(|fewer, more| *more <= fewer.max(1e-3)), "{errors:?}");
    }
}

#[test]
fn a_ball_at_ten_kilometres_a_second_keeps_its_energy_or_stops_the_run() {
    let [mut rigid, mut stable] = both_solvers().map(|mut bench| {
        (bench.settings.restitution, bench.settings.friction) = (1.0, 0.0);
        bench.ball(0.1, 3.0, 2.0).velocity = dvec2(8000.0, 6000.0);
        bench
    });
    let start = rigid.energy();
    rigid.watch(0.5, Bench::assert_contained);
    assert_within(rigid.energy(), start, 1e-7);
    assert!(matches!(
        stable.solver.step(&mut stable.world, &stable.settings, None),
        Err(Halt::TooFast { .. })
    ));
}

#[test]
fn two_blocks_and_a_wall_count_the_digits_of_pi() {
    let mut bench = Bench::rigid(false);
    (bench.settings.restitution, bench.settings.friction, bench.settings.arena.size.x) = (1.0, 0.0, 100.0);
    bench.lay(2, 1.0, 0).mass = 1.0;
    let heavy = bench.lay(2, 2.0, 0);
    (heavy.mass, heavy.velocity.x) = (10_000.0, -1.0);
    bench.run(8.0);
    assert_eq!(bench.total.impacts, 314);
}

//! Flight and impacts.

use bricklab_physics::{BodyType, Shape};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::bench::{Bench, G, assert_within, every_mode};

const BALL: Shape = Shape::Ball { radius: 0.06, inertia: 0.5 };
const BRICK: Shape = Shape::Brick { half_size: dvec2(0.1, 0.06) };

#[test]
fn a_thrown_body_follows_the_parabola() {
    for world in every_mode() {
        for velocity in [DVec2::ZERO, dvec2(3.0, 8.0)] {
            let (mut world, start) = (world.clone().without_walls(), dvec2(1.0, 10.0));
            world.add(BRICK, 2.0, start).velocity = velocity;
            world.run(1.0);
            let (travel, speed) = (velocity - dvec2(0.0, G / 2.0), velocity - dvec2(0.0, G));
            assert!((world.last().position - start).distance(travel) < 0.002 * travel.length());
            assert!(world.last().velocity.distance(speed) < 0.002 * speed.length());
        }
    }
}

/// The heights of the first peaks after a drop from 1 m.
fn peaks(mut world: Bench, shape: Shape, count: usize) -> Vec<f64> {
    world.add(shape, 1.0, dvec2(3.0, 1.06));
    let mut peaks = Vec::new();
    for _ in 0..120 * count {
        let rising = world.last().velocity.y > 0.0;
        world.step();
        let (height, speed) = (world.last().position.y - 0.06, world.last().velocity.y);
        if rising && speed <= 0.0 {
            // The peak itself fell between two steps.
            peaks.push(height + speed * speed / (2.0 * G));
        }
    }
    assert!(peaks.len() >= count, "only {peaks:?}");
    peaks[..count].to_vec()
}

#[test]
fn an_elastic_body_bounces_back_to_its_height_a_hundred_times() {
    for mut world in every_mode() {
        (world.settings.restitution, world.settings.friction) = (1.0, 0.0);
        for shape in [BALL, BRICK] {
            let peaks = peaks(world.clone(), shape, 100);
            for &peak in &peaks {
                assert_within(peak, peaks[0], 0.01);
                assert!(peak < 1.001, "{shape:?} rose to {peak}");
            }
        }
    }
}

#[test]
fn each_peak_is_e_squared_times_the_last() {
    for mut world in every_mode() {
        for restitution in [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9] {
            world.settings.restitution = restitution;
            for shape in [BALL, BRICK] {
                let mut last = 1.0;
                for peak in peaks(world.clone(), shape, 3) {
                    assert_within(peak / last, restitution * restitution, 0.02);
                    last = peak;
                }
            }
        }
    }
}

#[test]
fn two_bodies_part_at_the_textbook_velocities() {
    for mut world in every_mode().map(Bench::without_walls) {
        world.settings.gravity = 0.0;
        for (shape, e) in [(BALL, 1.0), (BALL, 0.22), (BRICK, 0.0), (BRICK, 0.22), (BRICK, 0.9)] {
            for (m1, m2) in [(1.0, 1.0), (1.0, 10.0), (10.0, 1.0), (1.0, 1000.0), (1000.0, 1.0)] {
                for speed in [0.01, 0.3, 5.0, 50.0] {
                    let mut world = world.clone();
                    world.settings.restitution = e;
                    world.add(shape, m1, dvec2(0.0, 1.0)).velocity.x = speed;
                    world.add(shape, m2, dvec2(2.0 * shape.half_size().x + 0.0437 * speed, 1.0));
                    world.run(0.1);
                    let [v1, v2] = [0, 1].map(|index| world.bodies[index].velocity.x);
                    // One of the two can stop dead, and half a percent of nothing is too much to ask.
                    let expected = (m1 - e * m2) / (m1 + m2) * speed;
                    assert!(
                        (v1 - expected).abs() <= 0.005 * expected.abs() + 1e-6 * speed,
                        "{v1} for {expected}"
                    );
                    assert_within(v2, (1.0 + e) * m1 / (m1 + m2) * speed, 0.005);
                    assert_within(m1 * v1 + m2 * v2, m1 * speed, 0.0001);
                }
            }
        }
    }
}

#[test]
fn a_ball_that_grazes_a_wall_reflects() {
    for mut world in every_mode() {
        world.settings.gravity = 0.0;
        for closing in [0.005, 0.05, 0.5] {
            let mut world = world.clone();
            world.ball(0.1, 0.1 + 0.21 * closing, 0.5).velocity = dvec2(-closing, 3.0);
            world.run(0.5);
            assert_within(world.last().velocity.x, 0.22 * closing, 0.005);
            assert!((world.last().position.x - 0.1 - 0.22 * closing * 0.29).abs() < 5e-5);
        }
    }
}

#[test]
fn an_off_centre_blow_spins_a_brick_as_the_textbook_says() {
    let mut world = Bench::stable(true);
    (world.settings.gravity, world.settings.friction, world.settings.restitution) = (0.0, 0.0, 1.0);
    world.ball(0.05, 3.15, 1.0).velocity.y = 2.0;
    let inertia = world.brick(4, 3.0, 1.5).moment_of_inertia();
    world.run(0.25);
    let impulse = 2.0 * 2.0 / (1.0 + 1.0 / 4.0 + 0.15 * 0.15 / inertia);
    assert_within(world.last().velocity.y, impulse / 4.0, 0.005);
    assert_within(world.last().spin, impulse * 0.15 / inertia, 0.005);
}

#[test]
fn a_blow_passes_down_newtons_cradle() {
    for mut world in every_mode().map(Bench::without_walls) {
        world.settings.restitution = 1.0;
        // Afloat, and on an icy floor.
        for (gravity, friction, height) in [(0.0, 0.55, 1.0), (G, 0.0, 0.1)] {
            for speed in [0.5, 2.0, 30.0] {
                let mut world = world.clone();
                (world.settings.gravity, world.settings.friction) = (gravity, friction);
                world.ball(0.1, 0.8 - 0.13 * speed, height).velocity.x = speed;
                for place in 0..5 {
                    world.ball(0.1, 1.0 + 0.2 * f64::from(place), height);
                }
                world.run(0.3);
                assert_within(world.last().velocity.x, speed, 0.02);
            }
        }
    }
}

#[test]
fn a_blow_passes_down_a_cradle_that_stands_on_a_rough_floor() {
    for mut world in every_mode().map(Bench::without_walls) {
        world.settings.restitution = 1.0;
        for speed in [0.5, 2.0, 30.0] {
            let mut world = world.clone();
            world.ball(0.1, 0.8 - 0.01 * speed, 0.1).velocity.x = 1.2 * speed;
            for place in 0..5 {
                world.ball(0.1, 1.0 + 0.2 * f64::from(place), 0.1);
            }
            // The floor slows both the first ball and the last, so the speeds are those at the blow.
            let impacts: Vec<_> = (0..3).flat_map(|_| world.traced_step().1.impacts).collect();
            let last = impacts.iter().find(|impact| impact.b == world.last().id).expect("the last is struck");
            assert_within(last.after[1].velocity.x, impacts[0].closing_speed, 0.02);
        }
    }
}

#[test]
fn tumbling_elastic_bricks_keep_their_energy() {
    for haste in [1.0, 4.0] {
        let mut world = Bench::stable(true);
        (world.settings.gravity, world.settings.friction, world.settings.restitution) = (0.0, 0.0, 1.0);
        world.jumble(60);
        world.bodies.iter_mut().for_each(|body| body.velocity *= haste);
        let start = world.energy();
        world.watch(20.0, |world| assert_within(world.energy(), start, 0.01));
    }
}

#[test]
fn a_gas_keeps_its_energy_for_a_minute() {
    for mut world in every_mode() {
        (world.settings.gravity, world.settings.friction, world.settings.restitution) = (0.0, 0.0, 1.0);
        let mut random = Pcg32::seed_from_u64(1);
        for index in 0..200 {
            let ball =
                world.ball(0.06, 0.2 + 0.29 * f64::from(index % 20), 0.3 + 0.33 * f64::from(index / 20));
            ball.velocity = dvec2(random.random_range(-3.0..3.0), random.random_range(-3.0..3.0));
        }
        let start = world.energy();
        world.watch(60.0, |world| assert_within(world.energy(), start, 0.01));
        world.assert_contained();
    }
}

#[test]
fn nothing_passes_through_at_a_hundred_metres_a_second() {
    let mut random = Pcg32::seed_from_u64(2);
    for mut world in every_mode() {
        world.settings.gravity = 0.0;
        for shape in [BALL, BRICK] {
            for mass in [1.0, 14.0, 1000.0] {
                // A loose brick, a fixed one, one that comes head-on, and a row of three.
                for (motion, speed, count) in [
                    (BodyType::Dynamic, 0.0, 1),
                    (BodyType::Static, 0.0, 1),
                    (BodyType::Dynamic, -100.0, 1),
                    (BodyType::Dynamic, 0.0, 3),
                ] {
                    let mut world = world.clone();
                    world.add(shape, mass, dvec2(random.random_range(0.5..1.5), 1.0)).velocity.x = 100.0;
                    for place in 0..count {
                        let target = world.brick(1, 3.0 + 0.3 * f64::from(place), 1.0);
                        (target.body_type, target.velocity.x) = (motion, speed);
                    }
                    world.watch(0.25, |world| {
                        world.assert_contained();
                        let in_order = world.bodies.is_sorted_by_key(|body| body.position.x);
                        assert!(in_order, "{:#?} {:?}", world.bodies, world.settings);
                    });
                }
            }
        }
    }
}

#[test]
fn nothing_leaves_the_box_at_a_hundred_metres_a_second() {
    for world in every_mode() {
        for degrees in (0..360).step_by(17) {
            for shape in [BALL, BRICK] {
                let mut world = world.clone();
                world.add(shape, 2.0, dvec2(3.0, 2.0)).velocity =
                    100.0 * DVec2::from_angle(f64::from(degrees).to_radians());
                let start = world.energy();
                world.watch(0.3, Bench::assert_contained);
                assert!(world.energy() < start);
            }
        }
    }
}

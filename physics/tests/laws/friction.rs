//! Sliding, sticking and rolling.

use bricklab_physics::{BodyType, Shape};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, every_mode};

/// A brick sliding from x = 0 over the floor, or over a row of fixed bricks.
fn slider(world: &Bench, speed: f64, over_bricks: bool) -> Bench {
    let mut world = world.clone().without_walls();
    for place in (-2..60).filter(|_| over_bricks) {
        world.lay(2, 0.2 * f64::from(place), 0).body_type = BodyType::Static;
    }
    world.lay(4, 0.0, over_bricks.into()).velocity.x = speed;
    world
}

#[test]
fn a_sliding_brick_stops_where_the_textbook_says() {
    for world in every_mode() {
        for (speed, friction) in [(2.0, 0.55), (2.0, 0.1), (5.0, 0.55), (10.0, 1.0)] {
            for over_bricks in [false, true] {
                let mut world = slider(&world, speed, over_bricks);
                world.settings.friction = friction;
                world.run(2.5);
                assert_within(world.last().position.x, speed * speed / (2.0 * friction * G), 0.01);
                assert!(world.top_speed() < 1e-4);
            }
        }
    }
}

#[test]
fn without_friction_a_brick_never_slows() {
    for mut world in every_mode() {
        world.settings.friction = 0.0;
        for speed in [2.0, 10.0] {
            for over_bricks in [false, true] {
                let mut world = slider(&world, speed, over_bricks);
                world.watch(11.0 / speed, |world| assert_within(world.last().velocity.x, speed, 1e-4));
            }
        }
    }
}

#[test]
fn a_bodys_own_friction_replaces_the_global_one() {
    for (own, ground, expected) in
        [(Some(0.2), None, 0.2), (None, Some(0.8), 0.8), (Some(0.2), Some(0.8), 0.4)]
    {
        let mut world = slider(&Bench::stable(false), 2.0, true);
        world.bodies.iter_mut().for_each(|body| {
            body.material.friction = if body.body_type == BodyType::Dynamic { own } else { ground }
        });
        world.run(1.5);
        assert_within(world.last().position.x, 2.0 / (expected * G), 0.01);
    }
}

/// A body at rest on a long fixed ramp.
fn on_ramp(world: &Bench, angle: f64, shape: Shape) -> Bench {
    let mut world = world.clone().without_walls();
    let centre = dvec2(0.0, 20.0);
    let ramp = world.add(Shape::Brick { half_size: dvec2(10.0, 0.1) }, 1.0, centre);
    (ramp.body_type, ramp.angle) = (BodyType::Static, angle);
    let up = DVec2::from_angle(angle).perp();
    world.add(shape, 4.0, centre + up * (0.1 + shape.half_size().y)).angle = angle;
    world
}

#[test]
fn a_brick_holds_on_a_ramp_until_the_slope_is_mu() {
    let brick = Shape::Brick { half_size: dvec2(0.2, 0.06) };
    for mut world in every_mode() {
        for friction in [0.2, 0.55, 1.0] {
            world.settings.friction = friction;
            let mut gentle = on_ramp(&world, libm::atan(0.98 * friction), brick);
            let start = gentle.last().position;
            gentle.run(5.0);
            assert!(gentle.last().position.distance(start) < 1e-3 && gentle.top_speed() < 1e-4);

            for steepness in [1.05, 1.5, 2.5] {
                let angle = libm::atan(steepness * friction);
                let mut steep = on_ramp(&world, angle, brick);
                steep.run(1.0);
                assert_within(steep.top_speed(), G * (libm::sin(angle) - friction * libm::cos(angle)), 0.02);
                assert_within(steep.last().angle, angle, 1e-3);
            }
        }
    }
}

#[test]
fn a_disc_rolls_down_a_ramp_at_two_thirds_of_the_sliding_rate() {
    let mut world = on_ramp(&Bench::stable(true), 0.4, Shape::Ball { radius: 0.1, inertia: 0.5 });
    world.run(1.0);
    assert_within(world.top_speed(), 2.0 / 3.0 * G * libm::sin(0.4), 0.005);
    assert_within(world.last().spin * 0.1, world.top_speed(), 0.005);
}

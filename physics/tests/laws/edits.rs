//! Changes made between steps, which the solver must notice by itself.

use bricklab_physics::{BodyType, Shape};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, every_mode};

const DT: f64 = 1.0 / 120.0;

fn resting_columns() -> [Bench; 4] {
    every_mode().map(|mut world| {
        world.column(4, 5);
        world.run(2.0);
        world
    })
}

#[test]
fn bodies_born_overlapping_part_gently() {
    for world in every_mode() {
        for (gravity, height) in [(0.0, 1.0), (G, 0.06)] {
            for offset in [DVec2::ZERO, dvec2(0.05, 0.02), dvec2(0.18, 0.0)] {
                for balls in 0..3 {
                    let mut world = world.clone();
                    world.settings.gravity = gravity;
                    for (index, place) in [DVec2::ZERO, offset].into_iter().enumerate() {
                        let (x, y) = (3.0 + place.x, height + place.y);
                        if index < balls {
                            world.ball(0.06, x, y)
                        } else {
                            world.brick(2, x, y)
                        };
                    }
                    let apart = |world: &Bench| world.bodies[0].position.distance(world.bodies[1].position);
                    let mut last = apart(&world);
                    for _ in 0..240 {
                        if world.step().max_penetration > 0.0 || gravity == 0.0 {
                            assert!(apart(&world) - last < 0.5 * DT || last > 0.12 && gravity > 0.0);
                        }
                        last = apart(&world);
                    }
                    assert!(world.step().max_penetration < 1e-4 && last > 0.119);
                }
            }
        }
    }
}

#[test]
fn a_pile_falls_as_soon_as_its_support_goes() {
    for mut world in resting_columns() {
        world.bodies.remove(0);
        world.step();
        let mean = world.bodies.iter().map(|body| body.velocity.y).sum::<f64>() / 4.0;
        assert_within(mean, -G * DT, 0.01);
        assert!(world.last().velocity.y < -0.5 * G * DT);
    }
}

#[test]
fn a_pile_feels_a_change_of_gravity_on_the_next_step() {
    for world in resting_columns() {
        let floor_force = |gravity: f64| {
            let mut world = world.clone();
            world.settings.gravity = gravity;
            let contacts = world.traced_step().1.contacts;
            contacts
                .iter()
                .filter(|contact| contact.b.0 == 0)
                .map(|contact| contact.normal_impulse / DT)
                .sum::<f64>()
        };
        assert_within(floor_force(G), 20.0 * G, 0.001);
        assert!(floor_force(2.0 * G) > 1.5 * 20.0 * G);
        assert!(floor_force(1.62) < 0.5 * 20.0 * G);
    }
}

#[test]
fn a_leaning_pile_slips_as_soon_as_friction_goes() {
    for mut world in every_mode() {
        for layer in 0..4 {
            let up = DVec2::from_angle(0.2).perp() * 0.12 * f64::from(layer);
            world.brick(8, 3.0 + up.x, 1.0 + up.y).angle = 0.2;
        }
        world.bodies[0].body_type = BodyType::Static;
        world.run(2.0);
        assert!(world.top_speed() < 1e-4);
        world.settings.friction = 0.0;
        world.step();
        assert_within(world.last().velocity.length(), G * libm::sin(0.2) * DT, 0.05);
    }
}

#[test]
fn adding_a_body_does_not_disturb_a_pile() {
    for mut world in resting_columns() {
        world.lay(2, 1.0, 0);
        world.watch(0.1, |world| assert!(world.bodies[4].velocity.length() < 1e-4));
    }
}

#[test]
fn taking_a_great_weight_off_a_pile_does_not_launch_it() {
    for mut world in resting_columns() {
        world.lay(4, 3.0, 5).mass = 1000.0;
        world.run(3.0);
        world.bodies.pop();
        world.watch(0.5, |world| assert!(world.last().position.y < 0.56, "{:?}", world.last()));
    }
}

#[test]
fn a_body_that_is_put_elsewhere_collides_there() {
    for mut world in resting_columns() {
        world.lay(2, 1.0, 0);
        world.run(0.1);
        world.bodies[5].position = dvec2(3.0, 0.7);
        world.run(1.0);
        assert_within(world.last().position.y, 0.66, 0.001);
    }
}

#[test]
fn a_brick_that_becomes_a_ball_still_bears_the_pile() {
    for mut world in resting_columns() {
        world.bodies[0].shape = Shape::Ball { radius: 0.06, inertia: 0.5 };
        world.run(0.2);
        assert_within(world.last().position.y, 0.54, 0.001);
    }
}

#[test]
fn a_held_brick_carries_a_pile() {
    for mut world in resting_columns() {
        (world.bodies[0].body_type, world.bodies[0].velocity) = (BodyType::Kinematic, dvec2(0.0, 0.5));
        world.run(2.0);
        assert_eq!(world.bodies[0].velocity, dvec2(0.0, 0.5));
        assert_within(world.bodies[0].position.y, 1.06, 1e-4);
        assert_within(world.last().position.y, 1.54, 0.001);
    }
}

#[test]
fn a_hand_pushes_nothing_out_of_the_box() {
    for world in every_mode() {
        for restitution in [0.22, 1.0] {
            for pointer in [dvec2(9.0, 0.06), dvec2(4.0, -3.0), dvec2(7.0, -1.0)] {
                let mut world = world.clone();
                world.settings.restitution = restitution;
                for place in 0..18 {
                    world.lay(4, 3.8 + 0.4 * f64::from(place % 6), place / 6);
                }
                world.ball(0.15, 3.0, 0.3).body_type = BodyType::Kinematic;
                for _ in 0..120 {
                    world.bodies[18].velocity = 16.0 * (pointer - world.last().position);
                    world.step();
                    world.assert_contained();
                }
            }
        }
    }
}

#[test]
fn without_rotation_a_tilted_brick_keeps_its_angle() {
    let mut world = Bench::stable(true);
    world.brick(4, 3.0, 1.0).spin = 3.0;
    world.run(0.2);
    world.settings.rotation = false;
    world.run(2.0);
    assert_within(world.last().angle, 0.6, 1e-4);
    assert_within(world.last().position.y, world.last().half_extents().y, 0.001);
}

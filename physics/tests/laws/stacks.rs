//! Things at rest on each other.

use bricklab_physics::{BodyType, Shape};
use glam::dvec2;

use super::bench::{BRICK_HEIGHT, Bench, every_mode, stable_modes};

fn sag(world: &Bench) -> f64 {
    (world.bodies.len() as f64 - 0.5) * BRICK_HEIGHT - world.last().position.y
}

fn assert_column_stands(rotation: bool, studs: u32, layers: u32) {
    let mut world = Bench::stable(rotation).without_walls();
    world.column(studs, layers);
    world.run(5.0);
    world.watch(55.0, |world| {
        assert!(world.top_speed() < 1e-3, "moving at {}", world.top_speed());
        assert!(sag(world).abs() < 0.01 * f64::from(layers) * BRICK_HEIGHT, "sank by {}", sag(world));
    });
    assert!((world.last().position.x - 3.0).abs() < 0.01);
}

#[test]
fn a_column_of_thirty_stands_for_a_minute() {
    for rotation in [false, true] {
        assert_column_stands(rotation, 2, 30);
        assert_column_stands(rotation, 4, 30);
    }
}

#[test]
fn a_column_of_a_hundred_stands_without_rotation() {
    assert_column_stands(false, 2, 100);
}

#[test]
fn a_crooked_column_of_thirty_comes_to_rest_too() {
    let mut world = Bench::stable(true).without_walls();
    for layer in 0..30 {
        world.lay(2, 3.0 + 0.01 * libm::sin(f64::from(layer * layer)), layer);
    }
    world.run(10.0);
    assert!(world.top_speed() < 1e-3, "moving at {}", world.top_speed());
    assert!(sag(&world) < 0.036);
}

#[test]
fn more_iterations_make_a_stack_stiffer() {
    for world in stable_modes() {
        let sags = [1, 2, 5, 10, 30, 100].map(|iterations| {
            let mut world = world.clone();
            world.settings.iterations = iterations;
            world.column(8, 20);
            world.run(5.0);
            sag(&world)
        });
        assert!(sags[0] > 0.03, "too little to see: {sags:?}");
        assert!(sags.is_sorted_by(|soft, stiff| *soft > 3.0 * stiff), "{sags:?}");
    }
}

#[test]
fn a_light_brick_bears_one_a_thousand_times_heavier() {
    for mut world in every_mode() {
        world.lay(2, 3.0, 0).mass = 1.0;
        world.lay(2, 3.0, 1).mass = 1000.0;
        world.run(5.0);
        assert!(world.top_speed() < 1e-3, "moving at {}", world.top_speed());
        let [light, heavy] = [0, 1].map(|index| world.bodies[index].position.y);
        let overlaps = [BRICK_HEIGHT / 2.0 - light, BRICK_HEIGHT - (heavy - light)];
        assert!(overlaps.iter().all(|&overlap| overlap < 0.005), "{overlaps:?}");
    }
}

/// Whether bricks stay put on a table when each juts out by a share of the most that it could.
fn overhang_stands(count: u32, share: f64) -> bool {
    let mut world = Bench::stable(true);
    world.lay(10, 1.5, 8).body_type = BodyType::Static;
    let mut edge = 2.0;
    for layer in 1..=count {
        edge += share * 0.4 / f64::from(2 * (count + 1 - layer));
        world.lay(4, edge - 0.2, 8 + layer);
    }
    let start = world.last().position;
    world.run(10.0);
    let moved = world.last().position.distance(start);
    assert!(!(0.005..0.05).contains(&moved), "{count} bricks neither stood nor fell: {moved}");
    moved < 0.005
}

#[test]
fn an_overhang_stands_up_to_the_harmonic_limit() {
    for count in 1..=10 {
        assert!(overhang_stands(count, 0.9), "{count} bricks fell");
        assert!(!overhang_stands(count, 1.1), "{count} bricks stood");
    }
}

#[test]
fn a_jumble_comes_to_rest() {
    for mut world in every_mode() {
        world.jumble(100);
        world.run(15.0);
        let bricks = world.bodies.iter().filter(|body| body.mass > 1.0);
        let fastest = bricks.map(|body| body.velocity.length()).fold(0.0, f64::max);
        assert!(fastest < 1e-3, "moving at {fastest}");
        assert!(world.step().max_penetration < 0.001);
    }
}

#[test]
fn a_plank_that_rocks_slowly_on_a_ball_gains_no_energy() {
    for (radius, spin) in [(0.1, 0.1), (0.1, 1.0), (0.5, 0.1), (0.5, 1.0)] {
        let mut world = Bench::stable(true);
        world.ball(radius, 3.0, 1.0).body_type = BodyType::Static;
        let plank = world.block([0.3, 0.04], 1.0, 3.0, 1.02 + radius);
        (plank.spin, plank.velocity.x) = (spin, -0.02 * spin);
        world.run(10.0);
        world.watch(2.0, |world| assert!(world.last().spin.abs() < spin, "{:?}", world.last()));
    }
}

#[test]
fn a_row_of_dominoes_falls_to_the_end() {
    let mut world = Bench::stable(true);
    for place in 0..15 {
        let shape = Shape::Brick { half_size: dvec2(0.03, 0.2) };
        world.add(shape, 1.0, dvec2(1.0 + 0.25 * f64::from(place), 0.2));
    }
    (world.bodies[0].spin, world.bodies[0].velocity.x) = (-3.0, 0.6);
    world.run(6.0);
    assert!(world.bodies.iter().all(|domino| domino.angle < -1.0));
}

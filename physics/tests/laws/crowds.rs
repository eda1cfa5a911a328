//! The laws where there are so many bodies that the solver works through them a part at a time.

use glam::dvec2;

use super::bench::{BRICK_HEIGHT, Bench, G, assert_within, stable_modes};

#[test]
fn a_blow_passes_down_a_row_of_forty_thousand() {
    const COUNT: u32 = 40_000;
    for (world, speed) in stable_modes().into_iter().zip([1.0, -1.0]) {
        let mut world = world.without_walls();
        (world.settings.gravity, world.settings.restitution) = (0.0, 1.0);
        // Made out of order, and struck from either end.
        let place = |index: u32| index * 7 % COUNT;
        let (first, last) = if speed > 0.0 { (0, COUNT - 1) } else { (COUNT - 1, 0) };
        for index in 0..COUNT {
            let ball = world.ball(0.125, 0.25 * f64::from(place(index)), 1.0);
            ball.velocity.x = if place(index) == first { speed } else { 0.0 };
        }
        world.run(0.02);
        for (index, ball) in (0..).zip(&world.bodies) {
            let expected = if place(index) == last { speed } else { 0.0 };
            assert!((ball.velocity.x - expected).abs() < 0.001, "{ball:?}");
        }
    }
}

/// Three layers of bricks in a running bond, so that every part of the wall leans on the next.
fn long_wall(rotation: bool) -> Bench {
    let mut world = Bench::stable(rotation);
    world.settings.arena.size = dvec2(5000.0, 3.0);
    for layer in 0..3 {
        for index in 0..12_000 - layer {
            world.lay(4, 1.0 + 0.41 * (f64::from(index) + 0.5 * f64::from(layer)), layer);
        }
    }
    world
}

#[test]
fn a_long_wall_rests_its_weight_on_the_floor_even_after_an_edit() {
    for mut world in [false, true].map(long_wall) {
        world.run(0.25);
        // Every seam between the parts moves.
        world.bodies.retain(|body| body.position.x > 100.0 || body.position.y < BRICK_HEIGHT);
        let mut untraced = world.clone();
        let (report, trace) = world.traced_step();
        assert_eq!(report, untraced.step());
        assert!(world.bodies == untraced.bodies);

        let on_floor = trace.contacts.iter().filter(|contact| contact.point.y < 0.01);
        let force = 120.0 * on_floor.map(|contact| contact.normal_impulse).sum::<f64>();
        assert_within(force, 4.0 * G * world.bodies.len() as f64, 0.001);
        assert!(world.top_speed() < 0.001, "{}", world.top_speed());
    }
}

#[test]
fn a_beam_that_spans_all_the_parts_rests_on_them() {
    let mut world = long_wall(false);
    world.lay(48_000, 2460.0, 3).mass = 100.0;
    world.run(0.25);
    assert_within(world.last().position.y, 3.5 * BRICK_HEIGHT, 0.001);
    assert!(world.top_speed() < 0.001, "{}", world.top_speed());
}

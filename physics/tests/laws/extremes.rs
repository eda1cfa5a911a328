//! The ends of every range.

use bricklab_physics::Halt;
use glam::dvec2;

use super::bench::{Bench, assert_within, every_mode};

#[test]
fn every_corner_of_the_settings_stays_finite_and_in_the_box() {
    for corner in 0..64 {
        let high = |bit: u32| corner >> bit & 1 == 1;
        let mut world = Bench::stable(high(0));
        world.settings.gravity = if high(1) { 100.0 } else { 0.0 };
        world.settings.iterations = if high(2) { 100 } else { 1 };
        world.settings.friction = if high(3) { 2.0 } else { 0.0 };
        world.settings.restitution = if high(4) { 1.0 } else { 0.0 };
        world.jumble(24);
        for (index, body) in world.bodies.iter_mut().enumerate().filter(|_| high(5)) {
            body.mass = [0.001, 1e6, 1.0][index % 3];
        }
        let start = world.energy();
        for _ in 0..if high(2) { 48 } else { 360 } {
            // A gram that is caught between a wall and a thousand tonnes can truly pass the speed limit.
            if let Err(halt) = world.solver.step(&mut world.world, &world.settings, None) {
                assert!(
                    high(5) && matches!(halt, Halt::TooFast { .. } | Halt::SpinsTooFast { .. }),
                    "{halt:?}"
                );
                break;
            }
            world.assert_contained();
        }
        assert!(
            world.energy() < 1.05 * start,
            "{} from {start} at {:?} {}",
            world.energy(),
            world.settings,
            high(5)
        );
    }
}

#[test]
fn thousands_of_bodies_born_in_one_place_stay_finite_and_small() {
    for mut world in every_mode() {
        for index in 0..2000 {
            world.brick(2, 3.0 + 0.001 * f64::from(index % 40), 0.3 + 0.001 * f64::from(index / 40));
        }
        world.watch(0.5, Bench::assert_contained);
        // A pair for every two of them would take 270 MB.
        assert!(world.solver.bytes() < 5_000_000, "{} bytes", world.solver.bytes());
    }
}

#[test]
fn a_plank_bears_more_bricks_than_there_are_common_colours() {
    for mut world in every_mode().map(Bench::without_walls) {
        world.lay(300, 0.0, 0);
        for place in -50..50 {
            world.lay(2, 0.25 * f64::from(place), 1);
        }
        world.run(0.5);
        assert_eq!(world.step().contacts, 101);
        assert!(world.top_speed() < 1e-3);
    }
}

#[test]
fn a_stack_far_from_the_origin_rests_as_well_as_one_near_it() {
    for mut world in every_mode().map(Bench::without_walls) {
        world.column(4, 10);
        let mut far = world.clone();
        far.bodies.iter_mut().for_each(|body| body.position += dvec2(1e6, 0.0));
        world.run(1.0);
        far.run(1.0);
        assert_within(far.last().position.y, world.last().position.y, 1e-6);
    }
}

#[test]
fn an_empty_world_steps() {
    assert_eq!(Bench::stable(true).step().contacts, 0);
}

#[test]
fn a_heavy_body_that_has_left_the_floor_leaves_it_as_it_was() {
    for (studs, power) in (1..=8).flat_map(|studs| (0..=50).map(move |power| (studs, power))) {
        let mut world = Bench::stable(true);
        // Enough to fill a batch, so that the lane which is emptied writes last.
        (0..15).for_each(|place| _ = world.lay(2, 1.0 + 0.25 * f64::from(place), 0));
        let leaving = world.lay(studs, 5.4, 0);
        (leaving.mass, leaving.velocity.y) = (1.5_f64.powi(power), 4.0);
        world.run(0.2);
        let resting = &world.bodies[0];
        assert!(resting.position.distance(dvec2(1.0, 0.06)) < 1e-4, "{studs}, 1.5^{power} kg: {resting:?}");
    }
}

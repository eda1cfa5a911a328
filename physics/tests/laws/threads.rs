//! Scenes of several tiles, on any number of threads.

use bricklab_physics::{Body, BodyType, JointKind::Rod, Processor, trace::Trace};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::bench::{Bench, assert_within, centre, hook, stable_modes};

/// Nine thousand bricks and balls, thrown about in a wide box.
fn crowd(mut bench: Bench, speed: f64) -> Bench {
    let mut random = Pcg32::seed_from_u64(3);
    bench.settings.arena.size = dvec2(75.0, 20.0);
    for index in 0..9000 {
        let (x, y) = (0.25 + 0.5 * f64::from(index % 150), 0.15 + 0.25 * f64::from(index / 150));
        let body = if random.random() { bench.ball(0.1, x, y) } else { bench.brick(4, x, y) };
        body.velocity = DVec2::ZERO.map(|_| random.random_range(-speed..speed));
    }
    bench
}

#[test]
fn any_number_of_threads_gives_the_same_bodies_reports_and_traces() {
    for (mut start, has_chain) in stable_modes().map(|it| crowd(it, 3.0)).into_iter().zip([true, false]) {
        // From one side to the other, so that it crosses every seam.
        for body in (0..150).filter(|_| has_chain) {
            start.join(
                Rod { length: 0.5 },
                centre(body),
                body.checked_sub(1).map_or(hook(0.25, 0.65), centre),
            );
        }
        let [one, two, three] = [1, 2, 3].map(|threads| {
            let (mut bench, processor) =
                (start.clone(), Processor { threads: Some(threads), ..Processor::default() });
            let (mut trace, mut reports) = (Trace::default(), Vec::new());
            for step in 0..30 {
                let trace = (step == 29).then_some(&mut trace);
                reports.push(
                    bench.solver.step_with(processor, &mut bench.world, &bench.settings, trace).unwrap(),
                );
            }
            (bench.world, reports, trace)
        });
        assert!(one.2.impacts.len() > 100 && one.2.impacts.len() == one.1[29].impacts as usize);
        assert!(one == two && one == three);
    }
}

#[test]
fn a_gas_that_mixes_across_the_seams_keeps_its_energy_and_momentum() {
    let mut bench = crowd(Bench::stable(false), 10.0).in_space();
    (bench.settings.gravity, bench.settings.friction, bench.settings.restitution) = (0.0, 0.0, 1.0);
    let momentum = |bench: &Bench| bench.bodies.iter().map(|it| it.velocity * it.mass).sum::<DVec2>();
    let start = (bench.energy(), momentum(&bench));
    for _ in 0..120 {
        assert!(bench.step().max_penetration < 0.01);
    }
    assert!(bench.total.impacts > 100_000);
    assert_within(bench.energy(), start.0, 1e-4);
    assert!(momentum(&bench).distance(start.1) < 0.1, "{} from {}", momentum(&bench), start.1);
}

#[test]
fn bodies_that_are_added_held_and_removed_anywhere_still_collide() {
    for mut bench in stable_modes() {
        bench.settings.arena.size = dvec2(2500.0, 3.0);
        (0..5000).for_each(|place| _ = bench.lay(4, 0.5 * f64::from(place) + 0.25, 0));
        let mut random = Pcg32::seed_from_u64(4);
        for edit in 0..40 {
            // The same body twice over would be no test.
            let index = 120 * edit + random.random_range(0..60);
            let Body { position, .. } = bench.bodies[index];
            bench.lay(2, position.x, 2);
            match edit % 3 {
                0 => bench.bodies[index].body_type = BodyType::Kinematic,
                1 => bench.bodies[index].mass = 7.0,
                _ => _ = bench.bodies.remove(index),
            }
            bench.step();
        }
        bench.run(1.0);
        for (edit, added) in bench.bodies[bench.bodies.len() - 40..].iter().enumerate() {
            assert_within(added.position.y, if edit % 3 == 2 { 0.06 } else { 0.18 }, 0.001);
        }
    }
}

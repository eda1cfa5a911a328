//! What the solver tells of a step, and that it tells the same everywhere.

use bricklab_physics::trace::{Party, Trace};
use bricklab_physics::{BodyId, Processor, Side};
use fearless_simd::{Level, Simd};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, every_mode, stable_modes};

/// The energy lost in impacts and to friction over a run, and what neither accounts for.
fn losses(world: &mut Bench, steps: u32) -> [f64; 3] {
    let start = world.energy();
    let (mut impacts, mut friction) = (0.0, 0.0);
    for _ in 0..steps {
        let report = world.step();
        (impacts, friction) = (impacts + report.impact_loss, friction + report.friction_loss);
    }
    [impacts, friction, start - world.energy() - impacts - friction]
}

#[test]
fn the_energy_that_goes_is_accounted_for() {
    for world in every_mode() {
        let mut dropped = world.clone();
        dropped.ball(0.1, 3.0, 1.1);
        let [impacts, friction, _] = losses(&mut dropped, 240);
        assert_within(impacts, G, 0.001);
        assert!(friction.abs() < 1e-6);

        let mut sliding = world.clone();
        sliding.lay(2, 1.0, 0).velocity.x = 3.0;
        let [impacts, friction, _] = losses(&mut sliding, 240);
        assert_within(friction, 9.0, 1e-4);
        assert!(impacts < 0.001, "{impacts}");

        let mut jumbled = world.clone();
        jumbled.jumble(60);
        let [impacts, friction, error] = losses(&mut jumbled, 600);
        assert!(error.abs() < 0.01 * (impacts + friction), "{error} of {impacts} and {friction}");
    }
}

#[test]
fn an_impact_is_traced_with_the_numbers_of_its_formula() {
    for mut world in stable_modes() {
        world.settings.gravity = 0.0;
        let ball = world.ball(0.1, 3.0, 0.11);
        (ball.velocity, ball.mass, ball.material.restitution) = (dvec2(10.0, -2.0), 4.0, Some(0.5));
        let (report, trace) = world.traced_step();
        assert_eq!(
            (report.impacts, report.contacts, trace.contacts.len(), trace.iterations.len()),
            (1, 1, 1, 10)
        );
        assert_eq!(trace.iterations[9].bodies, world.bodies);
        let impact = trace.impacts[0];
        assert_eq!((impact.a, impact.b, impact.normal), (Party::Side(Side::Floor), BodyId(0), DVec2::Y));
        assert!(impact.point.distance(dvec2(3.05, 0.0)) < 2e-4);
        assert_within(impact.time, 0.005, 0.005);
        assert_eq!((impact.closing_speed, impact.restitution, impact.inverse_mass), (2.0, 0.5, 0.25));
        assert_within(impact.normal_impulse, 12.0, 1e-6);
        assert_within(impact.friction_impulse, 0.55 * 12.0, 1e-6);
        assert_eq!(impact.after[1].velocity, world.last().velocity);
    }
}

#[test]
fn a_contact_is_traced_with_its_forces_where_they_act() {
    let mut world = Bench::stable(true);
    world.lay(4, 1.0, 0).velocity.x = 3.0;
    world.run(0.2);
    let contact = world.traced_step().1.contacts[0];
    assert_within(contact.normal_impulse * 120.0, 4.0 * G, 0.001);
    assert_within(contact.friction_impulse, 0.55 * contact.normal_impulse, 0.001);
    // Friction would tip the brick forward, so the floor pushes ahead of its centre.
    assert_within(contact.point.x - world.last().position.x, 0.55 * 0.06, 0.01);
}

#[test]
fn tracing_and_cloning_change_nothing() {
    for (mut world, count) in
        every_mode().into_iter().flat_map(|it| (36..44).map(move |count| (it.clone(), count)))
    {
        world.jumble(count);
        world.run(0.3);
        let mut traced = world.clone();
        for _ in 0..120 {
            let (report, trace) = traced.traced_step();
            assert_eq!(report, world.step());
            assert_eq!(trace.impacts.len(), report.impacts as usize);
            assert_eq!(traced.bodies, world.bodies);
        }
    }
}

#[test]
fn a_trace_of_some_bodies_is_their_part_of_the_whole_trace() {
    for mut world in stable_modes() {
        world.jumble(40);
        let only = [3, 4, 13, 30].map(BodyId);
        let concerns = |a: Party, b: BodyId| only.iter().any(|&id| a == Party::Body(id) || b == id);
        let mut seen = (0, 0);
        for _ in 0..180 {
            let (mut copy, mut part) =
                (world.clone(), Trace { only: Some(only.to_vec()), ..Trace::default() });
            copy.solver.step(&mut copy.world, &copy.settings, Some(&mut part)).unwrap();
            let mut whole = world.traced_step().1;
            whole.impacts.retain(|impact| concerns(impact.a, impact.b));
            whole.contacts.retain(|contact| concerns(contact.a, contact.b));
            assert_eq!(part.impacts, whole.impacts);
            assert_eq!(part.contacts.len(), whole.contacts.len());
            assert!(part.contacts.iter().all(|contact| whole.contacts.contains(contact)));
            seen = (seen.0 + part.impacts.len(), seen.1 + part.contacts.len());
        }
        assert!(seen.0 > 10 && seen.1 > 100, "{seen:?}");
    }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let narrower = [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let narrower = [None];
    narrower.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

/// A change to the solver's arithmetic changes these hashes. A change of machine must not.
#[test]
fn every_instruction_set_gives_the_same_state() {
    for level in levels() {
        let hashes = every_mode().map(|mut world| {
            world.jumble(60);
            for _ in 0..180 {
                world
                    .solver
                    .step_with(Processor { level, threads: None }, &mut world.world, &world.settings, None)
                    .unwrap();
            }
            let numbers = world.bodies.iter().flat_map(|body| {
                [body.position.x, body.position.y, body.velocity.x, body.velocity.y, body.angle, body.spin]
            });
            numbers.fold(0_u64, |hash, number| {
                (hash.rotate_left(5) ^ number.to_bits()).wrapping_mul(0x0100_0000_01b3)
            })
        });
        assert_eq!(
            hashes,
            [2157629018360623496, 863548920605475535, 14405329644711990190, 17512335089180413861],
            "with {level:?}"
        );
    }
}

#[test]
fn every_instruction_set_agrees_on_a_scene_that_is_solved_in_parts() {
    for mut world in stable_modes() {
        world.settings.arena.size.y = 1100.0;
        world.jumble(35_000);
        let mut ends = levels().into_iter().map(|level| {
            let mut world = world.clone();
            for _ in 0..6 {
                world
                    .solver
                    .step_with(Processor { level, threads: None }, &mut world.world, &world.settings, None)
                    .unwrap();
            }
            world.world.bodies
        });
        let first = ends.next().unwrap();
        assert!(ends.all(|bodies| bodies == first));
    }
}

//! Rods, ropes, springs, pins and pulleys.

use std::f64::consts::{PI, TAU};

use bricklab_physics::{
    Attachment, BodyType, Halt,
    JointKind::{Rod, Rope, Spring},
};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, both_solvers, centre, hook};

/// A bob on a rod of 1 m from (3, 2), and the energy of its swing.
fn pendulum(mut bench: Bench, degrees: f64) -> (Bench, f64) {
    let at = dvec2(3.0, 2.0) + DVec2::from_angle((degrees - 90.0).to_radians());
    bench.ball(0.05, at.x, at.y);
    bench.join(Rod { length: 1.0 }, centre(0), hook(3.0, 2.0));
    (bench, G * (at.y - 1.0))
}

/// By the arithmetic-geometric mean.
fn exact_period(degrees: f64) -> f64 {
    let means = (0..8).fold((1.0, libm::cos(degrees.to_radians() / 2.0)), |(a, b): (f64, f64), _| {
        (a.midpoint(b), (a * b).sqrt())
    });
    TAU / G.sqrt() / means.0
}

fn assert_keeps_energy(bench: &mut Bench, seconds: f64, tolerance: f64) {
    let start = bench.energy();
    bench.watch(seconds, |bench| {
        assert!((bench.energy() - start).abs() <= tolerance, "{} of {tolerance}", bench.energy() - start)
    });
}

#[test]
fn a_pendulum_has_its_exact_period_and_keeps_its_energy_for_ten_minutes() {
    for degrees in [5.0, 90.0] {
        let (mut bench, swing) = pendulum(Bench::rigid(true), degrees);
        assert_within(
            bench.clone().period(10.0, |it| it.last().position.x - 3.0),
            exact_period(degrees),
            1e-5,
        );
        assert_keeps_energy(&mut bench, 600.0, 2e-5 * swing);
        assert_eq!(bench.total.impact_loss, 0.0);

        let (mut swept, _) = pendulum(Bench::stable(true), degrees);
        assert_within(swept.period(10.0, |it| it.last().position.x - 3.0), exact_period(degrees), 1e-3);
    }
}

#[test]
fn a_pendulums_tension_is_that_of_the_instant() {
    let (mut bench, _) = pendulum(Bench::rigid(true), 90.0);
    for _ in 0..100 {
        let tension = bench.traced_step().1.joints[0].tension[0];
        let expected = G * (2.0 - bench.last().position.y) + bench.last().velocity.length_squared();
        assert!((tension - expected).abs() < 1e-6 * G, "{tension} for {expected}");
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    let mut bench = Bench::rigid(true).in_space();
    bench.ball(0.01, 1.0, 0.0);
    bench.ball(0.01, 2.0, 0.0);
    bench.join(Rod { length: 1.0 }, centre(0), hook(0.0, 0.0));
    bench.join(Rod { length: 1.0 }, centre(1), centre(0));
    assert_keeps_energy(&mut bench, 60.0, 2e-4 * 3.0 * G);
}

#[test]
fn a_spring_has_its_period_and_its_decay() {
    for (stiffness, damping) in [(40.0, 0.0), (4000.0, 0.0), (40.0, 0.8)] {
        let mut bench = Bench::rigid(true).in_space();
        bench.block([0.2, 0.2], 2.0, 0.0, -1.1 - 2.0 * G / stiffness);
        bench.join(Spring { length: 1.0, stiffness, damping }, centre(0), hook(0.0, 0.0));
        let (rest, decay) = (bench.last().position.y + 0.1, damping / 4.0);
        let (rate, start) = ((stiffness / 2.0 - decay * decay).sqrt(), bench.balance());
        assert_within(bench.period(10.0, |it| it.last().position.y - rest), TAU / rate, 1e-5);
        let (x, v) = (bench.last().position.y - rest, bench.last().velocity.y);
        let amplitude = |x: f64, v: f64| dvec2(x, (v + decay * x) / rate).length();
        assert_within(amplitude(x, v), amplitude(0.1, 0.0) * libm::exp(-10.0 * decay), 1e-3);
        assert!((bench.balance() - start).abs() < 1e-4 * 0.5 * stiffness * 0.01);
    }
}

fn assert_first_step(bench: &mut Bench, body: usize, acceleration: f64, tensions: [f64; 2]) {
    for _ in 0..40 {
        let (now, before) = (bench.forces_now(), bench.bodies[body].velocity.y);
        (0..2).for_each(|end| assert_within(now.joints[0].tension[end], tensions[end], 1e-4));
        bench.step();
        assert_within((before - bench.bodies[body].velocity.y) * 120.0, acceleration, 1e-4);
    }
}

#[test]
fn atwoods_machine_is_right_from_the_first_step() {
    for (mut bench, wheel) in both_solvers()
        .into_iter()
        .flat_map(|it| [None, Some(0.001), Some(10.0)].map(|mass| (it.clone(), mass)))
    {
        bench.block([0.1, 0.1], 3.0, 2.8, 1.5);
        bench.ball(0.2, 3.0, 3.0).mass = wheel.unwrap_or(1.0);
        bench.block([0.1, 0.1], 2.0, 3.2, 1.5);
        match wheel {
            Some(_) => bench.pin(1, 3.0, 3.0),
            None => bench.bodies[1].body_type = BodyType::Static,
        }
        bench.rope_over([0, 1, 2]);
        bench.joints.reverse();
        let a = G / (5.0 + wheel.unwrap_or(0.0) / 2.0);
        if bench.settings.rigid {
            assert_first_step(&mut bench, 0, a, [3.0 * (G - a), 2.0 * (G + a)]);
        } else {
            bench.run(0.5);
            assert_within(bench.bodies[0].velocity.y, -a / 2.0, 1e-3);
        }
    }
}

#[test]
fn a_hanging_mass_pulls_a_block_along_a_table() {
    let mut bench = Bench::rigid(true);
    bench.settings.friction = 0.2;
    bench.block([0.3, 0.2], 3.0, 1.0, 2.1);
    bench.ball(0.1, 3.2, 2.0).body_type = BodyType::Static;
    bench.block([0.1, 0.1], 2.0, 3.3, 1.5);
    bench.block([3.0, 2.0], 1.0, 1.5, 1.0).body_type = BodyType::Static;
    bench.rope_over([0, 1, 2]);
    let a = G * (2.0 - 0.2 * 3.0) / 5.0;
    assert_first_step(&mut bench, 2, a, [2.0 * (G - a); 2]);
}

#[test]
fn a_lever_with_hung_weights_stays_level() {
    let mut bench = Bench::rigid(true);
    bench.block([4.0, 0.1], 2.0, 3.0, 2.0);
    bench.pin(0, 3.0, 2.0);
    for (body, arm, mass) in [(1, -0.75, 4.0), (2, 1.5, 2.0)] {
        bench.block([0.2, 0.2], mass, 3.0 + arm, 1.2);
        bench.join(Rope { length: 0.8 }, centre(body), Attachment { at: dvec2(arm, 0.0), ..centre(0) });
    }
    assert_within(bench.forces_now().joints[0].tension[0], 8.0 * G, 1e-4);
    bench.watch(60.0, |bench| assert!(bench.bodies[0].angle.abs() < 1e-6));
    assert_within(bench.traced_step().1.joints[0].forces[0].y, 8.0 * G, 1e-4);
}

#[test]
fn a_rope_goes_slack_in_a_vertical_circle_at_the_textbook_angle() {
    let mut bench = Bench::rigid(true);
    bench.ball(0.05, 3.0, 1.0).velocity.x = (3.5 * G).sqrt();
    bench.join(Rope { length: 1.0 }, centre(0), hook(3.0, 2.0));
    let start = bench.energy();
    while bench.traced_step().1.joints[0].tension[0] > 0.0 {
        assert!((bench.energy() - start).abs() < 0.002 * 1.75 * G);
    }
    // Its speed at the height h above the centre obeys v² = g h and v² = 3.5 g − 2 g (1 + h), so h is a half.
    // It has since flown freely for part of a step, which keeps its horizontal speed.
    let height = libm::cbrt(bench.last().velocity.x * bench.last().velocity.x / G);
    assert!((libm::asin(height).to_degrees() - 30.0).abs() < 0.5);
    // The jerk when it goes taut again is an impact.
    bench.run(1.5);
    assert!(bench.total.impact_loss > 1.0 && (bench.balance() - start).abs() < 1e-3);
}

#[test]
fn newtons_cradle_on_strings_clicks_for_a_minute() {
    let mut bench = Bench::rigid(true);
    bench.settings.restitution = 1.0;
    for body in 0..5 {
        let x = 2.6 + 0.2 * f64::from(body);
        let at = dvec2(x, 2.0) + if body == 0 { DVec2::from_angle(PI * 4.0 / 3.0) } else { DVec2::NEG_Y };
        bench.ball(0.1, at.x, at.y);
        bench.join(Rope { length: 1.0 }, centre(body), hook(x, 2.0));
    }
    let rise = bench.bodies[0].position.y - 1.0;
    assert_keeps_energy(&mut bench, 57.0, 1e-3 * G * rise);
    let mut highest = [0.0_f64; 5];
    bench.watch(3.0, |bench| {
        highest = std::array::from_fn(|ball| highest[ball].max(bench.bodies[ball].position.y - 1.0))
    });
    assert_within(highest[0], rise, 1e-3);
    assert_within(highest[4], rise, 1e-3);
    assert!(highest[1..4].iter().all(|&height| height < 1e-6), "{highest:?}");
}

#[test]
fn a_ballistic_pendulum_rises_as_momentum_says() {
    let mut bench = Bench::rigid(true);
    (bench.settings.restitution, bench.settings.friction) = (0.0, 2.0);
    bench.block([0.4, 0.2], 2.0, 3.0, 1.0);
    for x in [-0.15, 0.15] {
        bench.join(Rope { length: 2.0 }, Attachment { at: dvec2(x, 0.0), ..centre(0) }, hook(3.0 + x, 3.0));
    }
    let bullet = bench.ball(0.01, 2.5, 1.0);
    (bullet.mass, bullet.velocity.x) = (0.01, 300.0);
    let mut highest = 0.0_f64;
    bench.watch(1.0, |bench| highest = highest.max(bench.bodies[0].position.y - 1.0));
    assert_within(highest, (3.0 / 2.01) * (3.0 / 2.01) / (2.0 * G), 1e-3);
}

#[test]
fn a_ball_that_strikes_a_pinned_rod_keeps_the_angular_momentum_about_the_pin() {
    let mut bench = Bench::rigid(true);
    (bench.settings.gravity, bench.settings.restitution) = (0.0, 1.0);
    let inertia = bench.block([0.04, 1.0], 3.0, 3.0, 2.0).moment_of_inertia() + 3.0 * 0.25;
    bench.pin(0, 3.0, 2.5);
    bench.ball(0.05, 2.5, 1.7).velocity.x = 4.0;
    bench.run(0.15);
    assert_within(bench.bodies[0].spin, 2.0 * 4.0 * 0.8 / (inertia + 0.64), 1e-3);
    assert_within(bench.energy(), 8.0, 1e-3);
}

#[test]
fn a_chain_of_twenty_rods_swings_a_thousand_times_a_link() {
    let mut bench = Bench::rigid(true).in_space();
    for link in 0..20 {
        bench.ball(0.01, 0.1 * f64::from(link + 1), 0.0).mass = if link == 19 { 1000.0 } else { 1.0 };
        bench.join(Rod { length: 0.1 }, centre(link), link.checked_sub(1).map_or(hook(0.0, 0.0), centre));
    }
    bench.watch(5.0, |bench| {
        let stretch: f64 = bench.joints.iter().map(|joint| bench.joint_error(joint)).sum();
        assert!(stretch < 1e-5 * 2.0, "{stretch}");
        assert!(bench.energy().abs() < 0.02 * 1000.0 * G * 2.0, "{}", bench.energy());
    });
}

#[test]
fn redundant_rods_share_their_load() {
    let mut bench = Bench::rigid(true);
    bench.ball(0.05, 3.0, 1.0);
    for x in [2.0, 3.0, 4.0] {
        bench.join(Rod { length: dvec2(x - 3.0, 1.0).length() }, centre(0), hook(x, 2.0));
    }
    bench.run(10.0);
    for (load, share) in bench.forces_now().joints.iter().zip([0.125_f64.sqrt(), 0.5, 0.125_f64.sqrt()]) {
        assert_within(load.tension[0], share * G, 1e-6);
    }
}

#[test]
fn bodies_that_share_a_pin_pass_through_each_other() {
    for mut bench in both_solvers() {
        bench.settings.gravity = 0.0;
        bench.block([1.0, 0.1], 1.0, 3.0, 2.0).spin = 2.0;
        bench.block([1.0, 0.1], 1.0, 3.0, 2.0);
        bench.join(bricklab_physics::JointKind::Pin, centre(0), centre(1));
        bench.run(2.0);
        assert_within(bench.bodies[0].angle, 4.0, 1e-4);
        assert_eq!(bench.bodies[1].angle, 0.0);
    }
}

#[test]
fn what_is_too_stiff_stops_the_run_and_changes_nothing() {
    for mut bench in both_solvers() {
        bench.ball(0.05, 3.0, 2.0);
        let mut sprung = bench.clone();
        sprung.join(Spring { length: 0.9, stiffness: 1e12, damping: 0.0 }, centre(0), hook(3.0, 3.0));
        // Two rods in one line can bear a weight across it only with an infinite tension.
        [2.0, 4.0].into_iter().for_each(|x| bench.join(Rod { length: 1.0 }, centre(0), hook(x, 2.0)));
        for mut bench in [sprung, bench] {
            let halt = (0..10).find_map(|_| {
                let before = bench.world.clone();
                let halt = bench.solver.step(&mut bench.world, &bench.settings, None).err();
                halt.inspect(|_| assert_eq!(bench.world, before))
            });
            assert!(
                matches!(halt, Some(Halt::TooStiff { .. })),
                "{halt:?} {:?} {:?} {:?}",
                bench.world,
                bench.settings,
                bench.total
            );
        }
    }
}

//! Wedges, arcs, and balls of every inertia.

use std::f64::consts::{PI, TAU};

use bricklab_physics::{BodyType, Shape};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, both_solvers};

const SLOPE: f64 = PI / 6.0;

/// A wedge with its tip at x = 1, and a body resting 3 m up it.
fn on_wedge(bench: &mut Bench, wedge: BodyType, shape: Shape) {
    let (rise, up) = (3.0 * libm::tan(SLOPE), DVec2::from_angle(SLOPE));
    bench.add(Shape::Wedge { base: 3.0, rise }, 5.0, dvec2(3.0, rise / 3.0)).body_type = wedge;
    bench.add(shape, 2.0, DVec2::X + 3.0 * up + up.perp() * shape.half_size().y).angle = SLOPE;
}

fn tolerance(bench: &Bench) -> f64 {
    if bench.settings.rigid { 1e-6 } else { 0.005 }
}

#[test]
fn a_sphere_a_shell_a_disc_and_a_hoop_roll_down_a_wedge() {
    for inertia in [0.4, 2.0 / 3.0, 0.5, 1.0] {
        for mut bench in both_solvers() {
            on_wedge(&mut bench, BodyType::Static, Shape::Ball { radius: 0.1, inertia });
            bench.run(1.0);
            assert_within(bench.top_speed(), G / 2.0 / (1.0 + inertia), tolerance(&bench));
        }
    }
}

#[test]
fn a_block_pushes_a_free_wedge_back() {
    for mut bench in both_solvers() {
        bench.settings.friction = 0.0;
        on_wedge(&mut bench, BodyType::Dynamic, Shape::Brick { half_size: dvec2(0.1, 0.06) });
        bench.run(0.5);
        assert_within(
            bench.bodies[0].velocity.x,
            0.5 * 2.0 * G * 0.5 * libm::cos(SLOPE) / (5.0 + 2.0 * 0.25),
            tolerance(&bench),
        );
    }
}

#[test]
fn a_brick_and_a_ball_ride_from_the_floor_up_a_wedges_tip() {
    for shape in [Shape::Brick { half_size: dvec2(0.1, 0.06) }, Shape::Ball { radius: 0.06, inertia: 0.4 }] {
        for mut bench in both_solvers() {
            (bench.settings.friction, bench.settings.restitution) = (0.0, 0.0);
            bench.add(Shape::Wedge { base: 3.0, rise: 0.6 }, 1.0, dvec2(4.0, 0.2)).body_type =
                BodyType::Static;
            bench.add(shape, 1.0, dvec2(1.0, 0.06)).velocity.x = 3.0;
            let mut highest = 0.0_f64;
            bench.watch(2.5, |bench| highest = highest.max(bench.last().position.y - 0.06));
            // The corner takes the speed across the slope, and leaves cos² θ of the energy.
            assert_within(highest, 9.0 / 1.04 / (2.0 * G), 0.03);
        }
    }
}

fn arc(bench: &mut Bench, radius: f64, degrees: [f64; 2]) {
    let [from, to] = degrees.map(f64::to_radians);
    bench.add(Shape::Arc { radius, from, to }, 1.0, dvec2(3.0, 2.0)).body_type = BodyType::Static;
}

#[test]
fn a_ball_leaves_the_inside_of_a_loop_at_the_textbook_angle() {
    let mut bench = Bench::rigid(true);
    bench.settings.friction = 0.0;
    arc(&mut bench, 1.1, [0.0, 360.0]);
    bench.ball(0.1, 3.0, 1.0).velocity.x = (3.5 * G).sqrt();
    let start = bench.energy();
    while bench.traced_step().1.contacts.iter().any(|it| it.normal_impulse > 0.0) {
        assert!((bench.energy() - start).abs() < 0.002 * 1.75 * G);
    }
    // At the height h above the centre v² = g h, and the horizontal part of that speed, v h, stays.
    let height = libm::cbrt(bench.last().velocity.x * bench.last().velocity.x / G);
    assert!((libm::asin(height).to_degrees() - 30.0).abs() < 0.5, "{height}");
}

#[test]
fn a_sphere_rolls_to_and_fro_in_a_bowl() {
    for mut bench in both_solvers() {
        arc(&mut bench, 1.1, [180.0, 360.0]);
        let at = dvec2(3.0, 2.0) + DVec2::from_angle(0.02 - PI / 2.0) * 1.0;
        bench.add(Shape::Ball { radius: 0.1, inertia: 0.4 }, 1.0, at);
        assert_within(
            bench.period(10.0, |it| it.last().position.x - 3.0),
            TAU * (1.4 / G).sqrt(),
            1e-4_f64.max(tolerance(&bench)),
        );
    }
    let mut wide = Bench::rigid(true);
    arc(&mut wide, 1.1, [180.0, 360.0]);
    wide.ball(0.1, 3.6, 1.2);
    let start = wide.energy();
    wide.watch(60.0, |bench| assert!((bench.energy() - start).abs() < 1e-4 * 0.2 * G));
}

#[test]
fn a_brick_slides_round_a_bowl_and_off_its_end() {
    let mut bench = Bench::rigid(true).in_space();
    bench.settings.friction = 0.0;
    arc(&mut bench, 1.0, [180.0, 270.0]);
    // Upright against the wall, with both corners on it.
    let depth = (1.0_f64 - 0.0025).sqrt() - 0.02;
    let at = dvec2(3.0, 2.0) + DVec2::from_angle(PI + 0.1) * depth;
    bench.block([0.04, 0.1], 1.0, at.x, at.y).angle = 0.1;
    let start = bench.balance();
    bench.run(1.0);
    assert!(bench.last().position.x > 4.0 && (bench.balance() - start).abs() < 1e-3);
    assert_within(bench.last().velocity.x, (2.0 * G * (at.y - 2.0 + depth)).sqrt(), 0.01);
}

#[test]
fn a_brick_leaves_a_table_exactly_at_its_edge() {
    let mut bench = Bench::rigid(false).in_space();
    bench.settings.friction = 0.0;
    bench.block([2.0, 1.0], 1.0, 0.0, -0.5).body_type = BodyType::Static;
    bench.block([0.2, 0.2], 1.0, 0.0, 0.1).velocity.x = 3.7;
    bench.run(0.5);
    assert_within(-bench.last().velocity.y, G * (0.5 - 1.1 / 3.7), 1e-4);
}

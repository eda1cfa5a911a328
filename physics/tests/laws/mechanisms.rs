//! Joints as the solver for piles takes them.

use bricklab_physics::{
    Attachment,
    JointKind::{Rod, Rope},
};
use glam::{DVec2, dvec2};

use super::bench::{Bench, G, assert_within, centre, hook};

/// For ten seconds. The energy is to stay within a share of that of a fall through one metre.
#[track_caller]
fn assert_holds_together(bench: &mut Bench, share: f64) {
    let (start, weight) = (bench.energy(), bench.bodies.iter().map(|it| it.mass * G).sum::<f64>());
    bench.watch(10.0, |bench| {
        assert!(bench.joints.iter().all(|joint| bench.joint_error(joint) < 1e-6));
        assert!((bench.energy() - start).abs() < share * weight, "{}", (bench.energy() - start) / weight);
    });
}

#[test]
fn a_plank_on_three_parallel_rods_or_ropes_swings_as_a_pendulum() {
    for kind in [Rod { length: 1.0 }, Rope { length: 1.0 }] {
        let mut bench = Bench::stable(true).in_space();
        bench.block([1.0, 0.1], 2.0, 0.6, -0.8);
        for x in [-0.4, 0.0, 0.4] {
            bench.join(kind, Attachment { at: dvec2(x, 0.0), ..centre(0) }, hook(x, 0.0));
        }
        assert_holds_together(&mut bench, 1e-4);
        let (tensions, plank) = (bench.traced_step().1.joints, bench.last());
        let expected = 2.0 * (plank.velocity.length_squared() - G * plank.position.y);
        assert_within(tensions.iter().map(|it| it.tension[0]).sum(), expected, 0.02);
    }
}

#[test]
fn a_frame_with_a_brace_too_many_bears_no_stress_of_its_own() {
    let mut bench = Bench::stable(true).in_space();
    bench.settings.gravity = 0.0;
    let corners = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    for (body, corner) in (0..).zip(corners) {
        bench.ball(0.05, corner.x, corner.y).velocity = 2.0 * corner.perp();
        (0..body).for_each(|other| {
            bench.join(Rod { length: corner.distance(corners[other as usize]) }, centre(body), centre(other))
        });
    }
    assert_holds_together(&mut bench, 1e-4);
    // Each corner needs 4 N inward, and the sides and the diagonal that meet there share that equally.
    for load in bench.traced_step().1.joints {
        let is_diagonal = bench.joints[load.joint].kind == Rod { length: 2.0 };
        assert_within(load.tension[0], if is_diagonal { 2.0 } else { 2.0_f64.sqrt() }, 0.001);
    }
}

#[test]
fn without_rotation_a_turned_ball_keeps_its_joint_where_it_is() {
    let mut bench = Bench::stable(false).in_space();
    bench.ball(0.1, 0.0, -1.1).angle = std::f64::consts::FRAC_PI_2;
    bench.join(Rod { length: 1.0 }, Attachment { at: dvec2(0.1, 0.0), ..centre(0) }, hook(0.0, 0.0));
    assert_holds_together(&mut bench, 1e-6);
}

#[test]
fn a_hub_swings_with_forty_spokes() {
    let mut bench = Bench::stable(true).in_space();
    bench.ball(0.05, 1.0, 0.0).mass = 30.0;
    bench.join(Rod { length: 1.0 }, centre(0), hook(0.0, 0.0));
    for spoke in 1..=40 {
        let length = 0.3 + 0.01 * f64::from(spoke);
        let at = DVec2::X + DVec2::from_angle(0.157 * f64::from(spoke)) * length;
        bench.ball(0.002, at.x, at.y);
        bench.join(Rod { length }, centre(spoke), centre(0));
    }
    assert_holds_together(&mut bench, 1e-3);
}

#[test]
fn a_weight_that_falls_into_three_ropes_ends_on_the_shortest() {
    let mut bench = Bench::stable(true).in_space();
    bench.ball(0.05, 0.0, -0.9);
    for x in [-1.0, 0.0, 1.0] {
        bench.join(Rope { length: dvec2(x, 1.0).length() + 1e-4 * x * x }, centre(0), hook(x, 0.0));
    }
    bench.run(1.0);
    let tensions: Vec<_> = bench.traced_step().1.joints.iter().map(|it| it.tension[0]).collect();
    assert_eq!((tensions[0], tensions[2]), (0.0, 0.0));
    assert_within(tensions[1], G, 1e-4);
}

#[test]
fn each_link_of_a_hanging_chain_bears_what_is_below_it() {
    let mut bench = Bench::stable(true).in_space();
    for link in 0..200 {
        bench.ball(0.01, 0.0, -0.1 * f64::from(link + 1));
        let kind = if link % 2 == 0 { Rod { length: 0.1 } } else { Rope { length: 0.1 } };
        bench.join(kind, centre(link), link.checked_sub(1).map_or(hook(0.0, 0.0), centre));
    }
    for load in bench.traced_step().1.joints {
        assert_within(load.tension[0], (200 - load.joint) as f64 * G, 1e-4);
    }
}

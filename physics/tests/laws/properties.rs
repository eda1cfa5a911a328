//! What holds for any small scene, however it is put together.

use bricklab_physics::{Attachment, BodyId, BodyType, ForceLaw, JointKind, Pulley, Shape, settle};
use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::bench::{Bench, G, centre, hook};

/// Up to six bodies of any shape, each in a cell of its own, with joints and a push.
fn scene(seed: u64) -> Bench {
    let (mut random, mut bench) = (Pcg32::seed_from_u64(seed), Bench::rigid(true));
    let mut between = |low: f64, high: f64| random.random_range(low..high);
    (bench.settings.restitution, bench.settings.friction) =
        (between(-0.2, 1.2).clamp(0.0, 1.0), between(-0.2, 1.0).max(0.0));
    bench.settings.static_friction = between(0.0, 1.0);
    let count = between(2.0, 7.0) as u32;
    for index in 0..count {
        let shape = match between(0.0, 7.0) as u32 {
            0..3 => Shape::Brick { half_size: dvec2(between(0.05, 0.35), between(0.05, 0.2)) },
            3..5 => Shape::Ball { radius: between(0.05, 0.3), inertia: between(0.4, 1.0) },
            5 => Shape::Wedge { base: between(0.2, 0.5), rise: between(0.1, 0.4) },
            _ => Shape::Arc { radius: 0.4, from: between(2.0, 4.0), to: between(5.0, 7.0) },
        };
        let cell = dvec2(1.9 + 1.1 * f64::from(index % 3), 0.6 + 1.1 * f64::from(index / 3));
        let body = bench.add(
            shape,
            libm::exp(between(-2.0, 3.0)),
            cell + dvec2(between(-0.1, 0.1), between(-0.1, 0.1)),
        );
        body.angle = between(-3.0, 3.0);
        if matches!(shape, Shape::Arc { .. }) {
            body.body_type = BodyType::Static;
        } else {
            (body.velocity, body.spin) = (dvec2(between(-3.0, 3.0), between(-3.0, 3.0)), between(-5.0, 5.0));
        }
    }
    // Each body is joined to at most one earlier one, so that no joint fights another.
    for index in 0..count {
        let own = Attachment { at: dvec2(between(-0.04, 0.04), between(-0.04, 0.04)), ..centre(index) };
        let other = if index > 0 && between(0.0, 1.0) < 0.5 {
            centre(index - 1)
        } else {
            hook(between(2.0, 4.0), 3.2)
        };
        let place = |end: Attachment| {
            end.body.map_or(end.at, |id| bench.bodies[id.0 as usize].pose().to_world(end.at))
        };
        let (at, length) = (place(own), place(own).distance(place(other)));
        match between(0.0, 8.0) as u32 {
            _ if bench.bodies[index as usize].body_type == BodyType::Static => {}
            0 => bench.join(JointKind::Rod { length }, own, other),
            1 => bench.join(JointKind::Rope { length: length + between(0.0, 0.3) }, own, other),
            2 => bench.join(
                JointKind::Spring { length, stiffness: between(5.0, 300.0), damping: between(0.0, 1.0) },
                own,
                other,
            ),
            3 => bench.pin(index, at.x, at.y),
            4 => bench.push(index, dvec2(between(-2.0, 2.0), between(-2.0, 2.0)), 0.0),
            _ => {}
        }
    }
    if between(0.0, 1.0) < 0.25 {
        bench.block([0.1, 0.1], between(0.5, 3.0), 0.5, 1.5).velocity.x = between(-1.0, 1.0);
        bench.ball(0.2, 0.7, 3.0);
        bench.block([0.1, 0.1], between(0.5, 3.0), 0.9, 1.4);
        bench.pin(count + 1, 0.7, 3.0);
        bench.rope_over([count, count + 1, count + 2]);
    }
    settle(&mut bench.world, &bench.settings);
    bench
}

const FLIP: DVec2 = dvec2(-1.0, 1.0);

fn mirrored(bench: &Bench) -> Bench {
    let (mut image, across) = (bench.clone(), DVec2::X * bench.settings.arena.size.x);
    for body in &mut image.bodies {
        (body.position, body.velocity) = (body.position * FLIP + across, body.velocity * FLIP);
        (body.angle, body.spin) = (-body.angle, -body.spin);
        match &mut body.shape {
            Shape::Wedge { rise, .. } => *rise = -*rise,
            Shape::Arc { from, to, .. } => {
                (*from, *to) = (std::f64::consts::PI - *to, std::f64::consts::PI - *from)
            }
            Shape::Brick { .. } | Shape::Ball { .. } => {}
        }
    }
    for end in image.joints.iter_mut().flat_map(|joint| &mut joint.ends) {
        end.at = end.at * FLIP + if end.body.is_none() { across } else { DVec2::ZERO };
    }
    for force in &mut image.forces {
        if let ForceLaw::Constant { force, .. } = &mut force.law {
            *force *= FLIP;
        }
    }
    rewound(image, |id| id)
}

fn reversed(bench: &Bench) -> Bench {
    let (mut other, last) = (bench.clone(), bench.last().id.0);
    let renamed = |id: BodyId| BodyId(last - id.0);
    other.bodies.reverse();
    other.bodies.iter_mut().for_each(|body| body.id = renamed(body.id));
    other.joints.reverse();
    other
        .joints
        .iter_mut()
        .flat_map(|joint| &mut joint.ends)
        .for_each(|end| end.body = end.body.map(renamed));
    other.forces.iter_mut().for_each(|force| force.on = force.on.map(renamed));
    rewound(other, renamed)
}

/// Lays each rope round its wheel afresh.
fn rewound(mut bench: Bench, renamed: impl Fn(BodyId) -> BodyId) -> Bench {
    for index in 0..bench.joints.len() {
        let joint = bench.joints[index];
        if let JointKind::Pulley(Pulley { wheel, .. }) = joint.kind {
            let (wheel, ends) = (renamed(wheel), joint.points(&bench.poses(&joint)));
            let wheel = bench.body(wheel).unwrap().clone();
            bench.joints[index].kind =
                JointKind::Pulley(Pulley::new(&wheel, ends, None).gripping(ends, &wheel.pose()));
        }
    }
    bench
}

#[test]
fn a_mirrored_or_reordered_scene_goes_the_same_way_through_its_first_impacts() {
    for seed in 0..150 {
        let mut bench = scene(seed);
        let (mut image, mut other) = (mirrored(&bench), reversed(&bench));
        for _ in 0..120 {
            _ = [&mut bench, &mut image, &mut other].map(Bench::step);
            if bench.total.impacts >= 3 {
                break;
            }
        }
        for same in [mirrored(&image), reversed(&other)] {
            for (a, b) in bench.bodies.iter().zip(&same.bodies) {
                let apart = a.position.distance(b.position)
                    + a.velocity.distance(b.velocity)
                    + 0.1 * (a.spin - b.spin).abs();
                assert!(apart < 1e-6, "seed {seed}: {apart} between {a:?} and {b:?}");
            }
        }
    }
}

#[test]
fn a_random_scene_stays_finite_gains_nothing_and_repeats_from_a_clone() {
    for (seed, rigid) in (0..60).map(|seed| (seed, seed % 4 != 0)) {
        let mut bench = scene(seed);
        bench.settings.rigid = rigid;
        let dynamic = bench.bodies.iter().filter(|body| body.body_type == BodyType::Dynamic);
        // The energy of a fall through one metre.
        let (scale, start) = (dynamic.map(|body| body.mass * G).sum::<f64>(), bench.balance());
        let (mut least, mut clone) = (bench.energy(), None);
        for step in 0..480 {
            if step == 400 {
                clone = Some(bench.clone());
            }
            bench.step();
            let own = bench.energy() - bench.total.applied_work;
            assert!(
                own <= least + if rigid { 1e-3 } else { 0.03 } * scale,
                "seed {seed}, step {step}: {own} after {least}"
            );
            least = least.min(own);
        }
        bench.assert_contained();
        assert!(
            !rigid || (bench.balance() - start).abs() <= 1e-3 * scale,
            "seed {seed}: {} of {scale}",
            bench.balance() - start
        );
        let mut clone = clone.unwrap();
        (0..80).for_each(|_| _ = clone.traced_step());
        assert!(clone.world == bench.world, "seed {seed}");
    }
}

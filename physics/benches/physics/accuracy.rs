//! Errors on problems with joints whose answers are known. `docs/physics.md` has the table.

use std::f64::consts::TAU;

use bricklab_physics::{JointKind, World};
use glam::{DVec2, dvec2};

use crate::{
    engines::{Engine, Ours, box2d::Box2d},
    scenes::{self, DT, GRAVITY, HOOK, Scene},
};

/// The world at the start and after each step.
type History = Vec<World>;

fn history(scene: &Scene, engine: &mut dyn Engine) -> History {
    let mut world = World { bodies: scene.bodies.clone(), joints: scene.joints.clone(), forces: Vec::new() };
    let mut history = vec![world.clone()];
    for _ in 0..scene.steps {
        engine.step();
        engine.read_poses(&mut world.bodies);
        history.push(world.clone());
    }
    history
}

/// The largest change of energy, as a share of `scale`.
fn energy_error(history: &History, scale: f64) -> f64 {
    let energy = |world: &World| {
        let each = world
            .bodies
            .iter()
            .map(|it| it.mass * (it.velocity.length_squared() / 2.0 + GRAVITY * it.position.y));
        each.sum::<f64>() + world.spring_energy()
    };
    history.iter().map(|world| (energy(world) - energy(&history[0])).abs() / scale).fold(0.0, f64::max)
}

/// Of the first swing through `centre` along an axis.
fn period_error(history: &History, axis: usize, centre: f64, exact: f64) -> f64 {
    let values: Vec<_> = history.iter().map(|world| world.bodies[0].position[axis] - centre).collect();
    let falls = (0..).zip(values.windows(2)).filter(|(_, pair)| pair[0] > 0.0 && pair[1] <= 0.0);
    let times: Vec<_> =
        falls.map(|(step, pair)| (f64::from(step) + pair[0] / (pair[0] - pair[1])) * DT).take(2).collect();
    ((times[1] - times[0]) / exact - 1.0).abs()
}

fn row(name: &str, scene: &Scene, error: impl Fn(&History) -> f64) {
    let engines: [Box<dyn Engine>; 3] = [
        Box::new(Ours::new(scene, true, 10, 1)),
        Box::new(Box2d::new(scene, true, 4, 1)),
        Box::new(Box2d::new(scene, true, 20, 1)),
    ];
    let [ours, default, finer] = engines.map(|mut engine| error(&history(scene, &mut *engine)));
    println!("  {name:<44} {ours:>9.1e} {default:>9.1e} {finer:>9.1e}");
}

pub fn print() {
    println!("\n  {:<44} {:>9} {:>9} {:>9}", "relative error", "ours", "Box2D 4", "Box2D 20");
    let rod = |length| JointKind::Rod { length };
    let pendulum = scenes::chain(&[1.0], DVec2::X, rod(1.0), 60.0);
    // The arithmetic-geometric mean of 1 and cos 45°.
    let exact = TAU / GRAVITY.sqrt() / 0.847_213_084_793_979;
    row("pendulum from 90°: period", &pendulum, |it| period_error(it, 0, HOOK.x, exact));
    row("its energy, 60 s", &pendulum, |it| energy_error(it, GRAVITY));
    let double = scenes::chain(&[1.0; 2], DVec2::X, rod(1.0), 60.0);
    row("double pendulum: energy, 60 s", &double, |it| energy_error(it, 3.0 * GRAVITY));

    let spring = scenes::chain(
        &[2.0],
        DVec2::NEG_Y,
        JointKind::Spring { length: 1.0, stiffness: 40.0, damping: 0.0 },
        60.0,
    );
    let sag = 2.0 * GRAVITY / 40.0;
    row("mass on a spring: period", &spring, |it| {
        period_error(it, 1, HOOK.y - 1.0 - sag, TAU / 20.0_f64.sqrt())
    });
    row("its energy, 60 s", &spring, |it| energy_error(it, 20.0 * sag * sag));

    let mut chain =
        scenes::chain(&[[1.0; 19].as_slice(), &[1000.0]].concat(), dvec2(0.1, 0.0), rod(0.1), 5.0);
    // Room to fall, for a chain that stretches.
    chain.arena.size.y = 106.0;
    chain.bodies.iter_mut().for_each(|body| body.position.y += 100.0);
    chain.joints[0].ends[1].at.y += 100.0;
    let stretch =
        |world: &World| world.joints.iter().map(|joint| world.joint_error(joint)).sum::<f64>() / 2.0;
    row("20 rods, end mass 1,000 times a link: stretch", &chain, |it| {
        it.iter().map(stretch).fold(0.0, f64::max)
    });
    row("its energy, 5 s", &chain, |it| energy_error(it, 2000.0 * GRAVITY));
}

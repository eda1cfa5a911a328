//! Ours with more threads, more bodies, and edits.

use bricklab_physics::{Body, BodyId, BodyType, World};

use crate::{
    comparison::{Curve, DEFAULT_ITERATIONS},
    engines::{Engine, Ours},
    scenes::{self, Scene},
    trial::{Case, Kind, Trial, seconds_of},
};

fn best_of_three(case: Case, threads: usize) -> Trial {
    let mut trial = Trial::new(case, Kind::Bricklab, DEFAULT_ITERATIONS, threads);
    (0..2).for_each(|_| trial.repeat(case));
    trial
}

/// For the scenes that are large enough to be shared out.
pub fn threads(scenes: &[Scene]) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    println!("\n| {threads} threads, rotation on | ours, one thread | ours | gain | Box2D | speed-up |");
    for scene in scenes.iter().filter(|scene| scene.bodies.len() >= 5000) {
        let case = Case { scene, rotation: true };
        let [one, all] = [1, threads].map(|threads| best_of_three(case, threads));
        let mut peer = Curve::of_peer(case, Kind::Box2D, threads, all.sag);
        peer.repeat(case);
        let (one, ours, peer) = (one.milliseconds(), all.milliseconds(), peer.at(all.sag).1);
        println!(
            "| {} | {one:.2} | {ours:.2} | {:.2} | {peer:.2} | {:.1} |",
            scene.name,
            one / ours,
            peer / ours
        );
    }
}

pub fn bodies() {
    println!("\n| bodies of rain, rotation off | ms a step | bytes a body |");
    for scene in [10_000, 100_000].map(scenes::rain) {
        let (trial, count) = (best_of_three(Case { scene: &scene, rotation: false }, 1), scene.bodies.len());
        let bytes = settled(&scene, false).solver.bytes() / count + size_of::<Body>();
        println!("| {count} | {:.2} | {bytes} |", trial.milliseconds());
    }
}

fn settled(scene: &Scene, rotation: bool) -> Ours {
    let mut ours = Ours::new(scene, rotation, DEFAULT_ITERATIONS, 1);
    (0..scene.steps).for_each(|_| ours.step());
    ours
}

pub fn edits() {
    let mut ours = settled(&scenes::rain(10_000), true);
    let mut row = |name: &str, edit: fn(&mut World, usize)| {
        let step_after = |index| {
            edit(&mut ours.world, index);
            seconds_of(|| ours.step())
        };
        let seconds = (0..8).map(|turn| 5000 + 25 * turn).map(step_after).fold(f64::INFINITY, f64::min);
        println!("| {name} | {:.2} |", 1e3 * seconds);
    };
    println!("\n| the step after, in a pile of 10,000 with rotation | ms |");
    row("nothing", |_, _| {});
    row("adding a body", |world, index| {
        let (like, id) = (&world.bodies[index], BodyId(world.bodies.len() as u32));
        world.bodies.push(Body { id, position: like.position.with_y(18.0), ..like.clone() });
    });
    row("grabbing one", |world, index| world.bodies[index].body_type = BodyType::Kinematic);
    row("removing one", |world, index| _ = world.bodies.remove(index));
}

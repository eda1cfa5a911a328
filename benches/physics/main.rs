//! Times our solver beside Box2D and rapier2d. `docs/performance-physics.md` has the method.
//!
//! `cargo bench --features peers --bench physics [-- wall rain smash small mixed accuracy forces scale]`
#![expect(clippy::disallowed_methods, reason = "a benchmark reads its arguments")]

mod accuracy;
mod engines;
mod forces;
mod quality;
mod scenes;

use bricklab::physics::Body;
use cpu_time::ThreadTime;
use engines::box2d::Box2d;
use engines::rapier::Rapier;
use engines::{Engine, Ours};
use quality::Quality;
use scenes::{DT, Scene};

/// Every run of a setting does the same work, so each step's least time is the one least disturbed.
const REPEATS: usize = 3;
const STEPS_BETWEEN_SAMPLES: usize = 20;
const DEFAULT_ITERATIONS: u32 = 10;
const DEFAULT_PEER_SUB_STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Ours,
    Box2d,
    Rapier,
}

/// One engine at one setting, on one scene.
struct Trial {
    kind: Kind,
    sub_steps: u32,
    seconds: Vec<f64>,
    /// The mean over the second half of the run.
    quality: Quality,
}

impl Trial {
    fn new(kind: Kind, sub_steps: u32, scene: &Scene) -> Self {
        Self { kind, sub_steps, seconds: vec![f64::INFINITY; scene.steps], quality: Quality::default() }
    }

    fn start(&self, scene: &Scene, rotation: bool) -> Box<dyn Engine> {
        match self.kind {
            Kind::Ours => Box::new(Ours::new(scene, rotation, self.sub_steps)),
            Kind::Box2d => Box::new(Box2d::new(scene, rotation, self.sub_steps)),
            Kind::Rapier => Box::new(Rapier::new(scene, rotation, self.sub_steps)),
        }
    }

    fn run(&mut self, engine: &mut dyn Engine, scene: &Scene) {
        let (mut bodies, mut samples) = (scene.bodies.clone(), Vec::new());
        for (step, least) in (1..).zip(&mut self.seconds) {
            let start = ThreadTime::now();
            engine.step();
            *least = least.min(start.elapsed().as_secs_f64());
            if step > scene.steps / 2 && step % STEPS_BETWEEN_SAMPLES == 0 {
                engine.read_poses(&mut bodies);
                samples.push(Quality::of(&bodies));
            }
        }
        let mean = |part: fn(&Quality) -> f64| samples.iter().map(part).sum::<f64>() / samples.len() as f64;
        self.quality =
            Quality { sag: mean(|sample| sample.sag), penetration: mean(|sample| sample.penetration) };
    }

    fn milliseconds(&self) -> f64 {
        1e3 * self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }
}

/// Prints a scene's table, and gives our speed-up over the fastest peer at no worse quality.
fn compare(scene: &Scene, rotation: bool) -> Option<f64> {
    let settings: [(Kind, &[u32]); 3] = [
        (Kind::Box2d, &[1, 2, 4]),
        (Kind::Rapier, &[1, 2, 4]),
        (Kind::Ours, &[1, 2, 3, 4, DEFAULT_ITERATIONS]),
    ];
    let mut trials: Vec<_> = settings
        .iter()
        .flat_map(|&(kind, counts)| counts.iter().map(move |&count| Trial::new(kind, count, scene)))
        .collect();
    for _ in 0..REPEATS {
        for trial in &mut trials {
            trial.run(&mut *trial.start(scene, rotation), scene);
        }
    }

    println!("\n{}, {} bodies, rotation {}", scene.name, scene.bodies.len(), on_or_off(rotation));
    println!("  engine  sub-steps  ms a step     sag mm  penetration mm");
    for trial in &trials {
        let (name, Quality { sag, penetration }) = (format!("{:?}", trial.kind), trial.quality);
        let (count, time) = (trial.sub_steps, trial.milliseconds());
        println!("  {name:<6} {count:>10} {time:>10.4} {:>10.2} {:>15.2}", 1e3 * sag, 1e3 * penetration);
    }
    let find = |kind, count| trials.iter().find(|trial| (trial.kind, trial.sub_steps) == (kind, count));
    let at_defaults = find(Kind::Box2d, DEFAULT_PEER_SUB_STEPS)?.milliseconds()
        / find(Kind::Ours, DEFAULT_ITERATIONS)?.milliseconds();
    println!("  each at its default: {at_defaults:.2} times as fast as Box2d");

    let (ours, peers): (Vec<_>, Vec<_>) = trials.iter().partition(|trial| trial.kind == Kind::Ours);
    let peer = peers.iter().min_by(|a, b| a.milliseconds().total_cmp(&b.milliseconds()))?;
    let Some(equal) = ours.iter().find(|trial| trial.quality.is_no_worse_than(&peer.quality)) else {
        println!("  no setting of ours matches {:?} at {}", peer.kind, peer.sub_steps);
        return None;
    };
    let speed_up = peer.milliseconds() / equal.milliseconds();
    println!(
        "  ours at {} is {speed_up:.2} times as fast as {:?} at {}",
        equal.sub_steps, peer.kind, peer.sub_steps
    );
    Some(speed_up)
}

/// Prints the time and memory of ever more bodies at the default settings.
fn scale() {
    println!("\nrain at the default settings\n   bodies  ms a step  of real time  bytes a body");
    let mut sizes = [10_000, 100_000]
        .map(scenes::rain)
        .map(|scene| (Trial::new(Kind::Ours, DEFAULT_ITERATIONS, &scene), scene, 0));
    for _ in 0..REPEATS {
        for (trial, scene, bytes) in &mut sizes {
            let mut ours = Ours::new(scene, false, DEFAULT_ITERATIONS);
            trial.run(&mut ours, scene);
            *bytes = ours.solver.bytes() / scene.bodies.len() + size_of::<Body>();
        }
    }
    for (trial, scene, bytes) in &sizes {
        let (count, time) = (scene.bodies.len(), trial.milliseconds());
        println!("  {count:>7} {time:>10.2} {:>13.2} {bytes:>13}", time / (1e3 * DT));
    }
    let [small, large] = sizes.map(|(trial, ..)| trial.milliseconds());
    println!("  ten times the bodies take {:.1} times as long", large / small);
}

fn on_or_off(rotation: bool) -> &'static str {
    if rotation { "on" } else { "off" }
}

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let headline = [scenes::wall(), scenes::rain(10_000), scenes::smash()];
    let others = [scenes::small(), scenes::mixed()];
    for rotation in [false, true] {
        let speed_ups: Vec<_> = headline
            .iter()
            .filter(|scene| wanted(scene.name))
            .filter_map(|scene| compare(scene, rotation))
            .collect();
        if speed_ups.len() == headline.len() {
            let mean = libm::cbrt(speed_ups.iter().product());
            println!("\ngeometric mean of wall, rain and smash, rotation {}: {mean:.2}", on_or_off(rotation));
        }
        for scene in others.iter().filter(|scene| wanted(scene.name)) {
            compare(scene, rotation);
        }
    }
    if wanted("accuracy") {
        accuracy::print();
    }
    if wanted("forces") {
        forces::print();
    }
    if wanted("scale") {
        scale();
    }
}

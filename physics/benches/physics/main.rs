//! Times our solver beside Box2D and rapier2d. `physics/benches/run` builds it, and `docs/performance-physics.md`
//! has the method.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads its arguments, and writes its plot")]

mod accuracy;
mod comparison;
mod engines;
mod sag;
mod scenes;
mod trial;

use comparison::Comparison;
use trial::{Case, Kind, Trial};

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let has = |name: &str| names.iter().any(|wanted| wanted == name);
    let threads = if has("t2") { 2 } else { 1 };
    for rotation in [false, true] {
        if has(if rotation { "off" } else { "on" }) {
            continue;
        }
        for scene in
            scenes::all().iter().filter(|scene| has(scene.name) && (rotation || !scene.needs_rotation()))
        {
            let case = Case { scene, rotation };
            if has("peers") {
                let it = Comparison::run(case, &[Kind::Box2D]);
                println!("{rotation} {}", it.row());
                for trial in it.peers.iter().flat_map(|it| &it.0) {
                    println!(
                        "   {:?} {} {:.4} {:.3}",
                        trial.kind,
                        trial.sub_steps,
                        trial.milliseconds(),
                        trial.sag
                    )
                }
            } else if has("curve") {
                for kind in [Kind::Box2D, Kind::Rapier] {
                    if kind == Kind::Rapier && !has("rapier") {
                        continue;
                    }
                    for n in [8, 16, 32] {
                        let trial = Trial::new(case, kind, n, threads);
                        println!(
                            "{} {rotation} {:?} {} {:.4} {:.3}",
                            scene.name,
                            trial.kind,
                            trial.sub_steps,
                            trial.milliseconds(),
                            trial.sag
                        )
                    }
                }
            } else {
                let mut trial = Trial::new(case, Kind::Bricklab, 10, threads);
                if has("twice") {
                    trial.repeat(case)
                }
                println!("{} {rotation} {:.4} {:.3}", scene.name, trial.milliseconds(), trial.sag);
            }
        }
    }
    if has("accuracy") {
        accuracy::print();
    }
}

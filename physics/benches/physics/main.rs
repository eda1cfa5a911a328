//! Times our solver beside Box2D and rapier2d. `physics/benches/run` builds it, and `docs/performance-physics.md`
//! has the method.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads its arguments, and writes its plot")]

mod accuracy;
mod comparison;
mod engines;
mod plot;
mod sag;
mod scaling;
mod scenes;
mod trial;

use comparison::Comparison;
use trial::{Case, Kind};

const PLOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/time-against-sag.svg");

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let (wanted, scenes) =
        (|name: &str| names.is_empty() || names.iter().any(|it| it == name), scenes::all());
    let chosen: Vec<_> = scenes.iter().filter(|scene| wanted("scenes") || wanted(scene.name)).collect();
    for rotation in [false, true].into_iter().filter(|_| !chosen.is_empty()) {
        println!(
            "\n| rotation {} | sag | ours | Box2D | rapier2d | speed-up |",
            if rotation { "on" } else { "off" }
        );
        let mut comparisons = Vec::new();
        for &scene in chosen.iter().filter(|scene| rotation || !scene.needs_rotation()) {
            let comparison = Comparison::run(Case { scene, rotation }, &[Kind::Box2D, Kind::Rapier]);
            println!("{}", comparisons.push_mut(comparison).row());
        }
        let product: f64 = comparisons.iter().map(Comparison::speed_up).product();
        println!(
            "| geometric mean | | | | | {:.2} |",
            libm::pow(product, (comparisons.len() as f64).recip())
        );
        if rotation && comparisons.len() == scenes.len() {
            std::fs::write(PLOT, plot::svg(&comparisons)).expect("the plot can be written");
        }
    }
    if wanted("threads") {
        scaling::threads(&scenes);
    }
    for (name, print) in
        [("scale", scaling::bodies as fn()), ("edits", scaling::edits), ("accuracy", accuracy::print)]
    {
        if wanted(name) {
            print();
        }
    }
}

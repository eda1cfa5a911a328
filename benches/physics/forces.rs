//! What a typed force adds to a step of a large pile.

use std::sync::Arc;

use bricklab::{
    formula::{Expression, Scope},
    physics::{Force, ForceLaw, TypedForce},
    schema::Quantity,
};
use cpu_time::ThreadTime;
use glam::DVec2;

use crate::{
    DEFAULT_ITERATIONS, REPEATS,
    engines::{Engine, Ours},
    scenes,
};

fn drag() -> Force {
    let scope = Scope::new(["x", "y", "vx", "vy", "speed"].map(|key| Quantity::new(key, "", "", "").into()));
    let parts = ["-0.02 * speed * vx", "-0.02 * speed * vy", "0"]
        .map(|text| Expression::parse(text, &scope, "").expect("it parses"));
    let typed = TypedForce { parts: Arc::new(parts), time: 0.0, constants: Vec::new(), others: Vec::new() };
    Force { on: None, at: DVec2::ZERO, law: ForceLaw::Typed(typed) }
}

pub fn print() {
    let scene = scenes::rain(10_000);
    println!("| rotation | no force (ms) | typed drag (ms) | added |\n| --- | --- | --- | --- |");
    for rotation in [false, true] {
        let mut least = [(); 2].map(|()| vec![f64::INFINITY; scene.steps]);
        for _ in 0..REPEATS {
            for (forces, least) in [Vec::new(), vec![drag()]].into_iter().zip(&mut least) {
                let mut ours = Ours::new(&scene, rotation, DEFAULT_ITERATIONS);
                ours.world.forces = forces;
                for least in least {
                    let start = ThreadTime::now();
                    ours.step();
                    *least = least.min(start.elapsed().as_secs_f64());
                }
            }
        }
        let [plain, typed] = least.map(|steps| 1e3 * steps.iter().sum::<f64>() / steps.len() as f64);
        println!("| {rotation} | {plain:.2} | {typed:.2} | {:.0}% |", 100.0 * (typed / plain - 1.0));
    }
}

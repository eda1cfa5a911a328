//! Times typed formulas beside exmex. `docs/formulas.md` has the method.
//!
//! `cargo bench --features peers --bench formula`

use std::hint::black_box;

use bricklab::{
    formula::{Column, Expression, Scope},
    lab::{Random, Stream},
    schema::Quantity,
};
use cpu_time::ThreadTime;
use exmex::Express;

const VALUES: usize = 10_000;
const REPEATS: usize = 200;

/// Both read the same text. Every variable differs from value to value, so nothing can be worked out once for all.
const FORMULAS: [(&str, &str); 6] = [
    ("drag", "-c*v*sqrt(u*u+v*v)"),
    ("spring", "-k*(x-3)-c*v"),
    ("inverse square", "-k*x/(x^2+y^2)^1.5"),
    ("polynomial", "((0.3*x+1.2)*x-0.7)*x+y"),
    ("wave", "0.5+0.5*sin(k*sqrt(x*x+y*y)-2*t)"),
    ("damped", "exp(-c*t)*cos(k*t)"),
];

/// The least time of all repeats, in nanoseconds a value.
fn time(results: &mut [f64], mut evaluate: impl FnMut(&mut [f64])) -> f64 {
    let once = |_| {
        let start = ThreadTime::now();
        evaluate(black_box(&mut *results));
        start.elapsed().as_secs_f64()
    };
    (0..REPEATS).map(once).fold(f64::INFINITY, f64::min) * 1e9 / VALUES as f64
}

fn main() {
    let mut random = Random::new(1, Stream::Rules);
    println!("| formula | exmex (ns) | one at a time (ns) | many at a time (ns) | speed-up |");
    println!("| --- | --- | --- | --- | --- |");
    for (name, text) in FORMULAS {
        let peer = exmex::parse::<f64>(text).expect("exmex reads it");
        let variable = |name: &String| Quantity::new(name.clone().leak(), "", "", "").into();
        let ours = Expression::parse(text, &Scope::new(peer.var_names().iter().map(variable)), "")
            .expect("it parses");

        // Each gets the layout that suits it.
        let width = peer.var_names().len();
        let rows: Vec<f64> = (0..width * VALUES).map(|_| random.between(0.1, 5.0)).collect();
        let columns: Vec<Vec<f64>> =
            (0..width).map(|at| rows[at..].iter().step_by(width).copied().collect()).collect();
        let by_rows = |results: &mut [f64], evaluate: &dyn Fn(&[f64]) -> f64| {
            results.iter_mut().zip(rows.chunks(width)).for_each(|(result, row)| *result = evaluate(row));
        };

        let (mut expected, mut results) = (vec![0.0; VALUES], vec![0.0; VALUES]);
        let exmex = time(&mut expected, |results| {
            by_rows(results, &|row| peer.eval(row).expect("it has its variables"));
        });
        let one = time(&mut results, |results| by_rows(results, &|row| ours.value(|index| row[index])));
        let many = time(&mut results, |results| ours.values(|index| Column::Each(&columns[index]), results));
        let agree = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-11 * b.abs().max(1.0);
        assert!(results.iter().zip(&expected).all(agree), "{name}: the results differ");
        println!("| {name} | {exmex:.1} | {one:.1} | {many:.1} | {:.1}× |", exmex / many);
    }
}

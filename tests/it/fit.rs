//! Measured data, and fits to it.

use std::fs;

use bricklab::platform::tasks::block_on;
use bricklab::{
    export::fit::{CurveFit, CurveKind},
    lab::{Random, Stream},
    preset::Measurements,
};
use glam::{DVec2, dvec2};

use crate::cli::{last_row, printed_in, refused_in};

fn points(text: &str, column: &str) -> Result<Vec<DVec2>, String> {
    let table = Measurements::parse(text)?;
    table.column(column)?.against(table.time_column(), "m")
}

#[test]
fn tables_as_programs_save_them_give_the_same_points() {
    for (text, column) in [
        ("mass_A\nt\ty\tv_{y}\n0.000E0\t1.250E0\t\n5.000E-1\t-2.5E-1\t1\n", "y"),
        ("\tmass A\t\nt\ty\n0,000E0\t1,250E0\n5,000E−1\t−2,5E−1\n", "y"),
        ("#multi:\n,mass A,mass B\nt,y,y\n0,9,1.25\n0.5,9,-0.25", "3"),
        ("\"Time (s)\",\"Distance (cm)\"\n0E0,1.25E2\n5E-1,-2.5E1\n", "distance"),
        ("\"Latest: Time (s)\",\"Latest: Position (m)\"\r\n0,1.25\r\n0.5,-0.25\r\n", "Position"),
        (
            "Vernier Format 2\nball.cmbl\nLatest\nTime\tPosition\nt\tx\ns\tmm\n\n0\t1250\n0.5\t-250\n",
            "Position",
        ),
        ("Ball, 2 m;;\n;;\nHöhe in m;Zeit [ms];\n1,250;0;\n;;\n;100;\n-0,25;500;\n", "Höhe"),
        ("Mass,0.2\nt,h,note\n(s),(cm),\n0,125,let go\n0.2,#N/A,\n0.5,-25,", "h (cm)"),
        ("t / s,s / m\n\"0,0\",\"1,25\"\n\"0,5\",\"-0,25\"", "s"),
        ("t, y\n0, 1.25\n0.5, -0.25", "y"),
        ("  0,0   1,25\n  0,5  -0,25\n", "2"),
    ] {
        let found = points(text, column).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        let expected = [dvec2(0.0, 1.25), dvec2(0.5, -0.25)];
        assert!(
            found.len() == 2 && (0..2).all(|at| found[at].abs_diff_eq(expected[at], 1e-12)),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused_with_its_cause() {
    for (text, cause) in [
        ("t;y\n\n1;1,250\n2;1,500", "line 3, column `y`: `1,250` could mean 1.25 or 1250"),
        ("t;y\r\n0,5;1.250\r\n", "line 2, column `y`: `1.250` could mean"),
        ("t,y\n0,5,1,25", "line 2 has 4 cells, and there are 2 headings"),
        ("t,y\n0,1\nMean,1", "line 3, column `t`: `Mean` is not a number"),
        ("t,y (px)\n0,1", "px, which does not convert to m"),
        ("t,y,y\n0,1,2", "several columns"),
        ("t,x\n0,1", "use one of t, x"),
        ("Dear class", "no table"),
        (&format!("t,y{}\n{}", ",z".repeat(998), "0,1\n".repeat(2001)), "limit of 2000000 cells"),
        (&"1,".repeat(6000), "limit of 10000 bytes"),
    ] {
        let message = points(text, "y").unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn mutated_tables_never_panic() {
    let mut random = Random::new(4, Stream::Rules);
    let pieces =
        ["", "\n", "\r", "\t", ";", ",", " ", "\"", "(", "]", "/", "−", "1e999", "t", "Vernier Format\n"];
    let mut accepted = 0;
    for _ in 0..500 {
        let mut text = "Ball\nt (s);y\n0;1,5\n0,5;2\n1;3\n".to_owned();
        for _ in 0..=random.below(4) {
            let from = text.floor_char_boundary(random.below(text.len()));
            text.replace_range(from..text.floor_char_boundary(from + random.below(3)), random.pick(&pieces));
        }
        accepted += usize::from(points(&text, "2").is_ok());
    }
    assert!((50..490).contains(&accepted), "{accepted} were accepted");
}

/// The height of a ball that is dropped from 1 m, by the textbook.
fn bouncing_height(restitution: f64, mut time: f64) -> f64 {
    let (mut height, mut speed) = (1.0, 0.0_f64);
    loop {
        let landing_speed = (speed * speed + 2.0 * 9.81 * height).sqrt();
        let flight = (speed + landing_speed) / 9.81;
        if time <= flight {
            return height + speed * time - 9.81 * time * time / 2.0;
        }
        (height, speed, time) = (0.0, restitution * landing_speed, time - flight);
    }
}

#[test]
fn a_fit_recovers_restitution_from_noisy_data() {
    let folder = tempfile::tempdir().unwrap();
    let ball = "lab = 'sandbox'\n[[bodies]]\nname = 'Ball'\nradius = 0.1\nposition = [1, 1.1]";
    fs::write(folder.path().join("ball.toml"), ball).unwrap();
    let mut random = Random::new(6, Stream::Rules);
    let command = "fit ball.toml --data film.txt --match Ball.height=y";
    let restitution = 0.737;
    // At 25 frames a second, so between steps, and up to 3 cm out.
    let row = |frame: u8| {
        let time = f64::from(frame) / 25.0;
        let height = bouncing_height(restitution, time) + random.between(-0.03, 0.03);
        format!("{time:.2};{:.1}\n", 100.0 * height).replace('.', ",")
    };
    let rows: String = (0..38).map(row).collect();
    fs::write(folder.path().join("film.txt"), format!("Ball\nt (s);y (cm)\n{rows}")).unwrap();
    let csv = printed_in(folder.path(), &format!("{command} --vary restitution=0:1"));
    let [found, rms] = last_row(&csv)[..] else { panic!("{csv}") };
    assert!(csv.starts_with("restitution,rms (m)\n") && (found - restitution).abs() < 0.005, "{csv}");
    assert!((rms - 0.03 / 3.0_f64.sqrt()).abs() < 0.004, "{csv}");
    fs::write(folder.path().join("film.txt"), "t,y (m)\n0,1\n0.02,1").unwrap();
    for (options, cause) in [
        ("--vary Ball.x=1:2", "makes no difference"),
        ("--vary solver=stable:simple", "not a number"),
        ("--vary restitution=0:1 --match time=y", "does not convert to s"),
        ("--vary restitution=0:1 --out film.txt", "would replace the input"),
    ] {
        let message = refused_in(folder.path(), &format!("{command} {options}"), 1);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn each_curve_gives_back_its_coefficients() {
    type Case<'a> = (CurveKind, fn(f64) -> f64, &'a [(f64, &'a str)]);
    let cases: [Case; 4] = [
        (CurveKind::Line, |t| 2.0 * t - 3.0, &[(2.0, "m/s"), (-3.0, "m")]),
        (CurveKind::Parabola, |t| -4.9 * t * t + 3.0 * t + 1.0, &[(-4.9, "m/s²"), (3.0, "m/s"), (1.0, "m")]),
        (CurveKind::Exponential, |t| 5.0 - 8.0 * (-0.7 * t).exp(), &[(-8.0, "m"), (-0.7, "1/s"), (5.0, "m")]),
        (
            CurveKind::Sine,
            |t| 0.4 * (17.0 * t - 2.0).sin() + 1.0,
            &[(0.4, "m"), (17.0, "rad/s"), (-2.0, "rad"), (1.0, "m")],
        ),
    ];
    for (kind, curve, expected) in cases {
        let points: Vec<DVec2> =
            (40..200).map(|index| f64::from(index) / 30.0).map(|t| dvec2(t, curve(t))).collect();
        let fit = block_on(CurveFit::new(kind, &points)).unwrap();
        let found = fit.coefficients("s", "m");
        assert_eq!(found.len(), expected.len());
        for (found, &(value, unit)) in found.iter().zip(expected) {
            assert!((found.value - value).abs() < 1e-6 && found.unit == unit, "{kind:?}: {found:?}");
        }
        assert!(fit.r_squared > 1.0 - 1e-12 && (fit.at(3.21) - curve(3.21)).abs() < 1e-6, "{fit:?}");
        assert!(block_on(CurveFit::new(kind, &points[..expected.len() - 1])).is_err());
    }
}

#[test]
fn r_squared_is_the_share_of_the_variance_that_is_explained() {
    // The line y = 0.8 x + 0.3 leaves 1.8 of the 5 about the mean.
    let points = [(0.0, 0.0), (1.0, 2.0), (1.5, f64::NAN), (2.0, 1.0), (3.0, 3.0)].map(DVec2::from);
    let fit = block_on(CurveFit::new(CurveKind::Line, &points)).unwrap();
    assert!((fit.r_squared - 0.64).abs() < 1e-12 && (fit.at(0.0) - 0.3).abs() < 1e-12, "{fit:?}");
}

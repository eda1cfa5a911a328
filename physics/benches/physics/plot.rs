//! Time against sag, as an SVG of one small plot for each comparison.

use crate::{comparison::Comparison, trial::Kind};

const COLUMNS: usize = 4;
const PANEL: [f64; 2] = [240.0, 190.0];
/// From a panel's corner to its axes, and their lengths.
const INSET: [f64; 2] = [50.0, 30.0];
const AXES: [f64; 2] = [175.0, 130.0];
const HEADER: f64 = 56.0;
/// In millimetres. Less than this is drawn at it.
const LEAST_SAG: f64 = 0.01;

/// Its colour, and its dashes.
fn style(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Bricklab => ("#c4410c", "none"),
        Kind::Box2D => ("#1f66b3", "6 3"),
        Kind::Rapier => ("#5c6670", "2 3"),
    }
}

pub fn svg(comparisons: &[Comparison]) -> String {
    let (width, height) =
        (PANEL[0] * COLUMNS as f64, HEADER + PANEL[1] * comparisons.len().div_ceil(COLUMNS) as f64);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11">
<rect width="{width}" height="{height}" fill="white"/>
<text x="14" y="22" font-size="15">Milliseconds a step (up) against sag in millimetres (across), with rotation. Lower and further left is better.</text>
<text x="400" y="44" font-size="12">Each dot is a number of sub-steps. The ring is Bricklab's default.</text>
"#
    );
    for (place, kind) in [14, 140, 266].into_iter().zip([Kind::Bricklab, Kind::Box2D, Kind::Rapier]) {
        let (colour, dashes) = style(kind);
        svg += &format!(
            r#"<path d="M{place} 40h36" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
        );
        svg += &format!("<text x=\"{}\" y=\"44\" font-size=\"12\">{kind:?}</text>\n", place + 42);
    }
    for (index, comparison) in comparisons.iter().enumerate() {
        let corner = [index % COLUMNS, index / COLUMNS].map(|cell| cell as f64);
        let (x, y) = (corner[0] * PANEL[0] + INSET[0], HEADER + corner[1] * PANEL[1] + INSET[1]);
        svg += &format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", panel(comparison));
    }
    svg + "</svg>\n"
}

fn panel(comparison: &Comparison) -> String {
    let curves = || comparison.peers.iter().chain([&comparison.ours]);
    let logarithms = |sag: f64, time: f64| [sag.max(LEAST_SAG), time].map(libm::log10);
    let all = || curves().flat_map(|curve| &curve.0).map(|trial| logarithms(trial.sag, trial.milliseconds()));
    let decades = [0, 1].map(|axis| {
        let values = || all().map(|point| point[axis]);
        (values().fold(f64::MAX, f64::min).floor(), values().fold(f64::MIN, f64::max).ceil())
    });
    let place = |axis: usize, value: f64| {
        let share = (value - decades[axis].0) / (decades[axis].1 - decades[axis].0);
        AXES[axis] * if axis == 0 { share } else { 1.0 - share }
    };

    let (name, [width, height]) = (comparison.case.scene.name, AXES);
    let mut svg = format!(
        "<text y=\"-8\" font-size=\"13\" font-weight=\"bold\">{name}: {:.1}×</text>\n",
        comparison.speed_up()
    );
    for (axis, (first, last)) in decades.into_iter().enumerate() {
        for power in first as i32..=last as i32 {
            let label = match power {
                // Of sag, whose labels have no room for more digits.
                3.. => format!("{} m", 10_f64.powi(power - 3)),
                _ => format!("{:.*}", (-power).max(0) as usize, 10_f64.powi(power)),
            };
            let at = place(axis, power.into());
            svg += &match axis {
                0 => format!(
                    r##"<path d="M{at:.1} 0v{height}" stroke="#ddd"/><text x="{at:.1}" y="{}" text-anchor="middle">{label}</text>"##,
                    height + 14.0
                ),
                _ => format!(
                    r##"<path d="M0 {at:.1}h{width}" stroke="#ddd"/><text x="-6" y="{:.1}" text-anchor="end">{label}</text>"##,
                    at + 4.0
                ),
            };
        }
    }
    for curve in curves() {
        let ((colour, dashes), mut line) = (style(curve.0[0].kind), String::new());
        for trial in &curve.0 {
            let [x, y] = [0, 1].map(|axis| place(axis, logarithms(trial.sag, trial.milliseconds())[axis]));
            line += &format!("{x:.1},{y:.1} ");
            svg += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#);
            if std::ptr::eq(trial, comparison.default()) {
                svg += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="6" fill="none" stroke="{colour}"/>"#);
            }
        }
        svg += &format!(
            "\n<polyline points=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.5\" stroke-dasharray=\"{dashes}\"/>\n"
        );
    }
    svg
}

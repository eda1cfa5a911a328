//! What the sandbox draws of a body's forces, and the numbers beside them.

use bricklab::{
    draw::{Drawing, Figure, Mark, Text},
    formula::Probe,
    labs,
    preset::Preset,
    schema::{DT, Hidden, Reading},
    simulation::State,
};
use glam::{DVec2, dvec2};

use crate::support::{built_in, light_presets, parse, series, set};

fn draw(preset: &Preset, state: &State, name: &str, overlays: &[&'static str]) -> Drawing {
    let mut view = preset.view(state);
    (view.selection, view.overlays) = (state.run.find(name), overlays.to_vec());
    state.run.draw(&view, Probe::OFF)
}

fn readings(marks: &[Mark]) -> impl Iterator<Item = (&str, &Reading)> {
    marks.iter().filter_map(|mark| match &mark.figure {
        Figure::Label { text: Text::Reading(name, reading), .. } => Some((name.as_str(), reading)),
        _ => None,
    })
}

fn reads(marks: &[Mark], wanted: &str, expected: f64) {
    let (_, reading) =
        readings(marks).find(|(name, _)| *name == wanted).unwrap_or_else(|| panic!("no {wanted}"));
    assert!((reading.value - expected).abs() < 1e-4, "{wanted} is {} and not {expected}", reading.value);
}

/// The tail and the newtons of each force's arrow on one body. The largest one's label gives the scale.
fn drawn_forces(preset: &Preset, state: &State, name: &str) -> Vec<(DVec2, DVec2)> {
    let marks = draw(preset, state, name, &["slope_components"]).overlay;
    let arrows = marks.iter().filter_map(|mark| match mark.figure {
        Figure::Arrow { from, to } if mark.width == 3.0 => Some((from.truncate(), (to - from).truncate())),
        _ => None,
    });
    let longest = arrows.clone().map(|(_, arrow)| arrow.length()).fold(0.0, f64::max);
    let forces = readings(&marks).filter(|(_, it)| it.series.quantity.unit == "N");
    let largest = forces.map(|(_, it)| it.value).fold(0.0, f64::max);
    arrows.map(|(at, arrow)| (at, arrow * largest / longest)).collect()
}

#[test]
fn drawn_forces_sum_to_m_a_and_their_torques_to_i_alpha_in_every_preset() {
    let (mut moved, mut turned) = (0, 0);
    let sandbox = labs::ALL.iter().find(|lab| lab.info().id == "sandbox").unwrap();
    for (title, mut preset) in light_presets(*sandbox) {
        preset.presentation.hidden.clear();
        preset.camera = Default::default();
        let mut state = preset.setup.start();
        let names: Vec<_> = state
            .series()
            .into_iter()
            .filter(|it| it.quantity.key == "ax")
            .filter_map(|it| it.owner)
            .collect();
        for step in (0..=62).take_while(|_| !names.is_empty()) {
            let before = state.clone();
            preset.setup.advance(&mut state).unwrap();
            for name in names.iter().filter(|_| step % 30 == 2) {
                let of = |state: &State, key: &str| series(state, &format!("{name}.{key}"));
                let forces = drawn_forces(&preset, &before, name);
                let size: f64 = forces.iter().map(|(_, force)| force.length()).sum();
                // The rigid solver's forces are those of the instant, and the others' are means over the next step.
                let is_exact = series(&before, "rigid_bodies") > 0.0;
                let (then, tolerance) = if is_exact { (&before, 1e-3) } else { (&state, 0.02) };
                let m_a = dvec2(of(then, "net_force_x"), of(then, "net_force_y"));
                let sum: DVec2 = forces.iter().map(|(_, force)| *force).sum();
                assert!(
                    sum.distance(m_a) <= tolerance * size + 1e-6,
                    "{title}, {name}, step {step}: {sum} is not {m_a}"
                );
                moved += usize::from(m_a.length() > 0.1);

                // I comes from the energy of the spin, and α from the step's change of it.
                let spin = of(&state, "spin").to_radians();
                if !is_exact || spin.abs() < 1e-3 || series(&state, "impacts") > 0.0 {
                    continue;
                }
                let travel = of(&state, "px") * of(&state, "vx") + of(&state, "py") * of(&state, "vy");
                let inertia = (2.0 * of(&state, "kinetic_energy") - travel) / (spin * spin);
                let i_alpha = inertia * (spin - of(&before, "spin").to_radians()) / DT;
                let torques = [&before, &state].map(|state| {
                    let centre = dvec2(of(state, "x"), of(state, "y"));
                    let arms = drawn_forces(&preset, state, name)
                        .into_iter()
                        .map(|(at, force)| (at - centre).perp_dot(force));
                    let marks = draw(&preset, state, name, &["slope_components"]).overlay;
                    arms.chain(readings(&marks).filter(|(name, _)| *name == "τ").map(|(_, it)| it.value))
                        .sum::<f64>()
                });
                let torque = torques[0].midpoint(torques[1]);
                let allowed = 0.01 * i_alpha.abs() + 1e-4 * size + (torques[0] - torques[1]).abs() / 2.0;
                assert!(
                    (torque - i_alpha).abs() <= allowed,
                    "{title}, {name}, step {step}: {torque} is not {i_alpha}"
                );
                turned += usize::from(i_alpha.abs() > 0.01);
            }
        }
    }
    assert!(moved > 20 && turned > 8, "{moved} moved and {turned} turned");
}

const RAMP: &str = "lab = 'sandbox'\nconstants = { friction = 0.2, rotation = true }\nbodies = [
    { name = 'Block', size = [0.5, 0.3], mass = 4, on = 'Ramp', along = 1 },
    { name = 'Ramp', shape = 'wedge', base = 4, slope = -30, on = 'floor', along = 3, fixed = true },
]";
const DIAGRAM: &[&str] = &["free_body", "slope_components", "net_force", "torques"];

#[test]
fn a_block_on_a_ramp_has_the_textbooks_diagram() {
    let preset = parse(RAMP);
    let card = draw(&preset, &preset.setup.start(), "Block", DIAGRAM).inset;
    let (along, across) = (4.0 * 9.81 * 0.5, 4.0 * 9.81 * 0.75_f64.sqrt());
    let net = along - 0.2 * across;
    for (name, value) in
        [("Weight W", 39.24), ("W∥", along), ("W⊥", across), ("ΣF", net), ("a", net / 4.0), ("↺ Στ", 0.0)]
    {
        reads(&card, name, value);
    }
}

#[test]
fn a_hidden_force_shows_in_no_length_component_or_sum() {
    let card = |friction: &str| {
        let mut preset = parse(RAMP);
        preset.presentation.hidden =
            ["Block.friction_force", "Block.normal_force", "Block.ax"].map(String::from).into();
        set(&mut preset, "friction", friction);
        let hidden = Hidden(preset.presentation.hidden.clone());
        let marks = draw(&preset, &preset.setup.start(), "Block", DIAGRAM).inset;
        let shown: Vec<_> =
            readings(&marks).filter(|(_, it)| !hidden.covers(&it.series)).map(|(name, _)| name).collect();
        assert_eq!(shown, ["Weight W"]);
        let length = |mark: &Mark| match mark.figure {
            Figure::Arrow { from, to } => Some((1e6 * from.distance(to)).round()),
            _ => None,
        };
        marks.iter().filter_map(length).collect::<Vec<_>>()
    };
    assert_eq!(card("0.2"), card("0.4"));
}

#[test]
fn torques_are_taken_about_the_pin_or_a_chosen_point() {
    let mut preset = parse(
        "lab = 'sandbox'\nconstants.rotation = true\njoints = [{ kind = 'pin', a = 'Bar', at = [2, 2] }]
        bodies = [{ name = 'Bar', size = [2, 0.1], mass = 3, position = [3, 2] }]",
    );
    let marks = |preset: &Preset| draw(preset, &preset.setup.start(), "Bar", &["torques"]).overlay;
    reads(&marks(&preset), "↺ Στ", -3.0 * 9.81);
    for (key, value) in [("torques_about", "point"), ("pivot_x", "5"), ("pivot_y", "1")] {
        set(&mut preset, key, value);
    }
    reads(&marks(&preset), "τ of W", 2.0 * 3.0 * 9.81);
}

#[test]
fn a_resting_body_can_have_no_potential_energy() {
    let mut preset = parse(
        "lab = 'sandbox'\nconstants.potential_zero = 'resting'\nbodies = [
            { name = 'A', size = [0.4, 0.3], on = 'floor', along = 1 },
            { name = 'B', shape = 'wedge', base = 1, on = 'floor', along = 3 },
            { name = 'C', radius = 0.2, mass = 2, position = [5, 2.2] },
        ]",
    );
    let state = preset.setup.state_at(20);
    assert_eq!(
        ["A.potential_energy", "B.potential_energy", "A.height"].map(|key| series(&state, key)),
        [0.0; 3]
    );
    assert!((series(&state, "total_energy") - 2.0 * 9.81 * 2.0).abs() < 1e-6);
    set(&mut preset, "zero_height", "2");
    assert_eq!(series(&preset.setup.start(), "C.potential_energy"), 0.0);
    assert_eq!(series(&preset.setup.state_at(20), "energy_error"), 0.0);
}

#[test]
fn the_energy_bars_keep_clear_of_the_box() {
    let preset = built_in("sandbox/wrecking-ball");
    let drawing = draw(&preset, &preset.setup.start(), "", &["energy"]);
    let right_wall = drawing.camera.on_screen(glam::dvec3(6.0, 0.0, 0.0)).unwrap().x;
    assert!((1.0 - right_wall) * 640.0 > bricklab::draw::BARS_WIDTH + 24.0);
}

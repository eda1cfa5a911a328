//! What several tests need: presets, random play, and ways to compare runs.

use bricklab::{
    draw::{Drawing, Gesture, Touch},
    formula::Probe,
    lab::{AnyAction, AnyIntent, AnyLab, Random, Stream},
    labs,
    preset::{Document, Preset, builtin},
    schema::{Effect, Field, Kind, Row},
    simulation::{Input, Setup, Simulation, State},
};
use glam::dvec2;

pub fn parse(text: &str) -> Preset {
    Document::parse("test", text).unwrap_or_else(|problems| panic!("{problems}")).slides.remove(0).preset
}

pub fn built_in(name: &str) -> Preset {
    builtin::find(name).expect("a built-in preset").document().slides.remove(0).preset
}

/// A lab's built-in presets, its first one first, without those that are there to be heavy.
pub fn light_presets(lab: &dyn AnyLab) -> Vec<(String, Preset)> {
    const HEAVY_BYTES: usize = 100_000;
    let mut own: Vec<_> =
        builtin::all().into_iter().filter(|preset| preset.folder == lab.info().id).collect();
    own.sort_by_key(|preset| preset.stem != lab.info().first_preset);
    let presets = own.iter().map(|preset| (preset.name(), built_in(&preset.name())));
    presets.filter(|(_, preset)| preset.setup.start().run.bytes() < HEAVY_BYTES).collect()
}

/// All of them, or with `LAB=maze cargo test every_lab` just one.
pub fn chosen_labs() -> impl Iterator<Item = &'static dyn AnyLab> {
    let only = std::env::var("LAB").ok().map(|id| labs::find(&id).expect("LAB names a lab"));
    labs::ALL.iter().copied().filter(move |&lab| only.is_none_or(|only| only == lab))
}

pub fn each_preset(mut test: impl FnMut(&str, &Preset)) {
    chosen_labs().flat_map(light_presets).for_each(|(name, preset)| test(&name, &preset));
}

/// The series, to the bit.
pub fn bits(state: &State) -> Vec<u64> {
    let mut row = Row::default();
    state.sample(&mut row);
    row.values.iter().map(|value| value.to_bits()).collect()
}

pub fn series(state: &State, key: &str) -> f64 {
    let column = state.series().iter().position(|series| series.key() == key);
    f64::from_bits(bits(state)[column.unwrap_or_else(|| panic!("no series `{key}`"))])
}

pub fn set(preset: &mut Preset, key: &str, text: &str) {
    let parameter = preset.parameter(key).unwrap();
    parameter.set(&mut preset.setup, parameter.field.parse(text).unwrap());
}

/// With every overlay on and the pointer in view.
pub fn picture(preset: &Preset, state: &State, probe: Probe) -> Drawing {
    let mut view = preset.view(state);
    view.overlays = preset.setup.lab.info().overlays.iter().map(|overlay| overlay.key).collect();
    view.pointer = Some(dvec2(0.1, -0.1));
    state.run.draw(&view, probe)
}

/// Values to try for a constant: its range's ends, or all its options.
pub fn extremes(field: &Field) -> Vec<f64> {
    field.options().map_or_else(
        || vec![field.min, field.max],
        |options| (0..options.len()).map(|index| index as f64).collect(),
    )
}

/// Plays at random through the lab's own buttons and gestures, and with `sliders` changes its live constants too.
pub fn monkey(preset: &Preset, seed: u64, steps: u64, sliders: bool) -> Simulation {
    let (lab, mut random) = (preset.setup.lab, Random::new(seed, Stream::Rules));
    let mut simulation = Simulation::new(preset.setup.clone());
    let (mut view, mut pressed) = (preset.view(simulation.state()), false);
    while simulation.now() < steps && simulation.state().check().is_ok() {
        let at = dvec2(random.between(-0.9, 0.9), random.between(-0.9, 0.9));
        let mut touches = Vec::new();
        match random.below(60) {
            0..4 if !lab.info().buttons.is_empty() => {
                let button = random.below(lab.info().buttons.len());
                let is_held = simulation.state().buttons.held(button);
                simulation.input(if is_held { Input::Release(button) } else { Input::Press(button) });
            }
            4..6 if pressed => touches.push(Touch::Drag { by: at * 0.1 }),
            4 => touches.push(Touch::Hover),
            6 if std::mem::take(&mut pressed) => touches.push(Touch::Release { tap: false }),
            7 | 8 if !pressed => {
                // A second press at once often takes hold of what the first one made.
                touches.extend([Touch::Press, Touch::Release { tap: true }, Touch::Press]);
                pressed = true;
            }
            9 if simulation.now() > steps / 2 && random.below(3) == 0 && !lab.actions().is_empty() => {
                let action = random.below(lab.actions().len());
                if lab.actions()[action].button.is_some() {
                    simulation.input(Input::Act(AnyAction { index: action, arguments: Vec::new() }));
                }
            }
            10 if sliders => {
                let constant = random.below(lab.constants().len());
                let field = &lab.constants()[constant];
                let value = match field.kind {
                    Kind::Number => random.between(field.min, field.max),
                    _ => random.pick(&extremes(field)),
                };
                let mut changed = preset.setup.clone();
                changed.constants[constant] = value;
                // The window has no slider for a constant that the sandbox's solver refuses.
                let is_refused = lab.info().id == "sandbox" && !changed.faults().is_empty();
                if field.effect == Effect::Live && !is_refused {
                    simulation.input(Input::Set { constant, value });
                }
            }
            _ => {}
        }
        for touch in touches {
            if let AnyIntent::Act(action) = simulation.state().run.gesture(&mut view, Gesture { touch, at }) {
                simulation.input(Input::Act(action));
            }
        }
        simulation.step();
    }
    simulation
}

/// The preset as it is, and then with a monkey's play as its events.
pub fn plain_and_played(preset: &Preset, steps: u64) -> impl Iterator<Item = Setup> {
    let played = (0..2).map(move |seed| monkey(preset, seed, steps, false).recording());
    std::iter::once(preset.setup.clone()).chain(played)
}

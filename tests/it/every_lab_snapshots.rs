//! Every lab's snapshot opens again, and goes on as its run would have.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bricklab::{
    formula::Probe,
    lab::{
        AnyAction, NEW_GAME,
        saving::{SavedValue, record_text, save_record},
    },
    preset::{Document, Preset},
    schema::Series,
    simulation::{Input, InputEvent, RunProgress, Setup, Simulation, State},
};

use crate::support::{bits, chosen_labs, each_preset, light_presets, monkey, parse, picture};

#[test]
fn a_snapshot_opens_again() {
    each_preset(|name, preset| {
        let played = monkey(preset, 2, 240, false);
        let snapshot = Document::from(preset.resumed(played.snapshot(), played.now()));
        assert!(
            Document::parse(name, &snapshot.to_toml()).unwrap_or_else(|problems| panic!("{problems}"))
                == snapshot,
            "{name}"
        );
    });
}

/// Runs a snapshot beside its original. Every so often it is replaced by a snapshot of itself, read from its text.
fn assert_snapshots_go_on(name: &str, preset: &Preset, steps: u64) {
    const INTERVAL: u64 = 131;
    // A file has no −0, and one empty value equals another.
    let value = |bits: u64| Some(f64::from_bits(bits)).filter(|value| !value.is_nan());
    let values = |state: &State| Vec::from_iter(bits(state).into_iter().map(value));
    let (mut original, mut copy) =
        (Simulation::new(preset.setup.clone()), Simulation::new(preset.setup.clone()));
    while original.now() < steps {
        let now = original.now();
        if now % INTERVAL == 17 {
            let text = Document::from(preset.resumed(copy.snapshot(), now)).to_toml();
            copy = Simulation::new(parse(&text).setup);
        }
        let (a, b) = (original.state(), copy.state());
        assert_eq!(values(a), values(b), "{name}: the series differ at step {now}");
        assert_eq!(a.run.game(), b.run.game(), "{name}: the games differ at step {now}");
        // The bouncing circle's arrow shows where its run began, which for a snapshot is where it was taken.
        if now % INTERVAL == 18 && name != "geometry/bouncing-circle" {
            let [a, b] = [a, b].map(|state| picture(preset, state, Probe::OFF));
            assert!(a == b, "{name}: the pictures differ at step {now}");
        }
        original.step();
        copy.step();
    }
}

/// For a lab whose files round angles to degrees, and leave out the forces inside a pile. Tumbling bodies magnify
/// that, so each snapshot is followed for only a short time.
fn assert_snapshots_go_on_closely(name: &str, preset: &Preset, steps: u64) {
    let named = |state: &State| {
        BTreeMap::from_iter(
            state.series().iter().map(Series::key).zip(bits(state).into_iter().map(f64::from_bits)),
        )
    };
    let mut original = Simulation::new(preset.setup.clone());
    for now in (17..steps).step_by(262) {
        original.seek(now);
        if original.state().check().is_err() {
            return;
        }
        let text = Document::from(preset.resumed(original.snapshot(), now)).to_toml();
        let mut copy = Simulation::new(parse(&text).setup);
        let compare = |original: &State, copy: &State, tolerance: f64| {
            let (a, b) = (named(original), named(copy));
            let energy = a["total_energy"].abs() + a["lost_in_impacts"] + a["lost_to_friction"] + 1.0;
            for series in copy.series() {
                let (key, scale) = (series.key(), if series.quantity.unit == "J" { energy } else { 1.0 });
                // An overlap is measured by a step.
                let is_known = key != "max_penetration" || copy.step > 0;
                if is_known && ["m", "J"].contains(&series.quantity.unit) || key == "bodies" {
                    let (was, is) = (a[&key], b[&key]);
                    let agrees = (was - is).abs() <= scale * tolerance || was.is_nan() && is.is_nan();
                    assert!(agrees, "{name}, {} steps after {now}: `{key}` is {is} for {was}", copy.step);
                }
            }
        };
        compare(original.state(), copy.state(), 1e-6);
        // Bodies that are crushed together, or hit each other hundreds of times a second, magnify it at once.
        let start = named(original.state());
        if start["max_penetration"] > 0.01 || start["kinetic_energy"] > 1e4 {
            continue;
        }
        // One run may be with `stable`, which takes an impact without its joints, while the other is rigid.
        let (mut is_exact, has_joints) = (true, text.contains("[[joints]]"));
        for _ in 0..12 {
            original.step();
            copy.step();
            is_exact &= [&original, &copy].map(|it| named(it.state())).iter().all(|it| {
                it["rigid_bodies"] == it["bodies"]
                    || it["max_penetration"] == 0.0 && !(has_joints && it["impacts"] > 0.0)
            });
        }
        compare(original.state(), copy.state(), if is_exact { 1e-4 } else { 0.05 });
    }
}

#[test]
fn a_snapshot_goes_on_as_the_run_would_have() {
    const STEPS: u64 = 1200;
    for lab in chosen_labs() {
        let assert_snapshots_go_on =
            if lab.info().id == "sandbox" { assert_snapshots_go_on_closely } else { assert_snapshots_go_on };
        for (name, preset) in light_presets(lab) {
            assert_snapshots_go_on(&name, &preset, STEPS);
            let mut setup = monkey(&preset, 6, STEPS, true).recording();
            if let Some(index) = lab.actions().iter().position(|action| action.key == NEW_GAME) {
                let input = Input::Act(AnyAction { index, arguments: vec![1.0] });
                setup.events.push(InputEvent { step: 2 * STEPS / 3, input, by_person: false });
                setup.events.sort_by_key(|event| event.step);
            }
            assert_snapshots_go_on(&name, &Preset { setup, ..preset }, STEPS);
        }
    }
}

/// The JSON pointer of each value in a stored one. A list's first two items stand for the rest.
fn pointers(value: &SavedValue, pointer: String, found: &mut Vec<String>) {
    let keys = value.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
    let items = value.as_array().into_iter().flatten().take(2).enumerate();
    keys.chain(items.map(|(index, inner)| (index.to_string(), inner)))
        .for_each(|(key, inner)| pointers(inner, format!("{pointer}/{key}"), found));
    found.push(pointer);
}

#[test]
fn mistyped_progress_is_refused_or_runs() {
    let (mut tried, mut refused) = (BTreeSet::new(), 0);
    each_preset(|name, preset| {
        let snapshot = monkey(preset, 7, 400, false).snapshot();
        let (progress, mut found) = (SavedValue::from(snapshot.progress.0.clone()), Vec::new());
        pointers(&progress, String::new(), &mut found);
        for pointer in found.into_iter().filter(|it| tried.insert((snapshot.lab.info().id, it.clone()))) {
            let wrong: Vec<SavedValue> = match progress.pointer(&pointer).unwrap() {
                SavedValue::Number(_) => [-1_000_000, 0, 7, 1_000_000_000].map(Into::into).into(),
                SavedValue::Array(_) => vec![SavedValue::Array(Vec::new())],
                _ => Vec::new(),
            };
            for value in wrong {
                println!("{name}: {pointer} = {value}");
                let mut edited = progress.clone();
                *edited.pointer_mut(&pointer).unwrap() = value;
                let progress = Arc::new(RunProgress(edited.as_object().unwrap().clone()));
                let setup = Setup { progress, ..snapshot.clone() };
                if setup.faults().is_empty() {
                    let state = setup.state_at(3);
                    bits(&state);
                    picture(preset, &state, Probe::OFF);
                } else {
                    refused += 1;
                }
            }
        }
    });
    assert!(refused > 0 || tried.len() == 1);
}

/// Saved snapshots hold a hash of this text.
#[test]
fn a_scenes_text_is_its_tree_as_json() {
    each_preset(|name, preset| {
        let (scene, blank) = (&*preset.setup.scene, preset.setup.lab.default_scene());
        assert_eq!(record_text(scene, &*blank), save_record(scene, &*blank).to_string(), "{name}");
    });
}

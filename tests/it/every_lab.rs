//! Tests that walk the list of labs, so that a new lab is tested with no new test.

use std::collections::BTreeSet;

use bricklab::{
    app::Typesetter,
    draw::{Figure, Text},
    formula::{Probe, Term, Worked, evaluate},
    lab::{AnyLab, ControlId, Random, Stream, meters},
    labs,
    preset::{Document, Preset, builtin},
    schema::{Effect, Hidden, Quantity, Series, ValueRef},
    session::Session,
    simulation::{Parameter, Setup, Simulation, State},
};

use crate::support::{
    bits, chosen_labs, each_preset, extremes, light_presets, monkey, parse, picture, plain_and_played, set,
};

/// How long a preset gets to show a formula or the effect of a constant.
const PATIENCE: u64 = 20 * bricklab::schema::STEPS_PER_SECOND;

fn assert_same(name: &str, preset: &Preset, a: &State, b: &State) {
    assert_eq!(bits(a), bits(b), "{name}: the series differ at step {}", a.step);
    assert!(
        picture(preset, a, Probe::OFF) == picture(preset, b, Probe::OFF),
        "{name}: the pictures differ at step {}",
        a.step
    );
}

#[test]
fn declarations_are_sound() {
    for lab in chosen_labs() {
        let (info, fields) = (lab.info(), lab.constants());
        for (field, default) in fields.iter().zip(lab.default_constants()) {
            assert_eq!(field.check(default), Ok(default), "{}", field.key());
            assert!(!field.logarithmic || field.min > 0.0, "{} cannot be logarithmic", field.key());
            Typesetter::default().layout(field.quantity.symbol);
        }
        for condition in fields
            .iter()
            .filter_map(|it| it.condition)
            .chain(info.sections.iter().filter_map(|it| it.condition))
            .chain(info.visibility.iter().map(|it| it.condition))
        {
            let field = fields
                .iter()
                .find(|field| field.key() == condition.key)
                .expect("a condition names a constant");
            condition.values.iter().for_each(|value| _ = field.parse(value).unwrap());
        }
        for control in info.visibility.iter().flat_map(|it| it.controls) {
            let exists = match *control {
                ControlId::Button(key) => info.buttons.iter().any(|it| it.key == key),
                ControlId::Action(key) => lab.actions().iter().any(|it| it.key == key),
                ControlId::Tool(key) => info.tools.iter().any(|it| it.key == key),
                ControlId::Overlay(key) => info.overlays.iter().any(|it| it.key == key),
            };
            assert!(exists, "{}: unknown {control:?}", info.id);
        }
        let formulas: Vec<_> = info.foldable().collect();
        assert!(info.formulas.iter().all(|key| formulas.contains(key)), "{}: unknown formula", info.id);
        assert!(
            formulas.iter().all(|key| fields.iter().all(|field| field.key() != *key)),
            "{}: a key is used twice",
            info.id
        );
        let series = Setup::new(lab).start().series();
        let is_known = |key: &&str| {
            series.iter().any(|it| it.key() == *key) || meters::ALL.iter().any(|it| it.key == *key)
        };
        assert!(
            info.plots.iter().chain(info.breakpoint.as_ref().map(|it| &it.series)).all(is_known),
            "{}: unknown series",
            info.id
        );
        assert!(
            info.buttons.iter().flat_map(|button| button.keys).all(|key| egui::Key::from_name(key).is_some())
        );
        assert!(lab.actions().iter().all(|action| action.button.is_none() || action.arguments.is_empty()));
    }
}

/// Every quantity that a run shows now: in its series, its picture, its formulas and its tables.
fn quantities_shown(preset: &Preset, simulation: &Simulation) -> Vec<Quantity> {
    let (info, probe_log) = (preset.setup.lab.info(), simulation.probe_log().clone());
    let state = simulation.state();
    let inside_step = state.run.iterations().pop().map(|(run, _)| State { run, ..state.clone() });
    let mut readings = Vec::new();
    for state in inside_step.iter().chain([state]) {
        let drawing = picture(preset, state, probe_log.probe(simulation.now(), None));
        let labels = drawing.overlay.into_iter().chain(drawing.inset).filter_map(|mark| match mark.figure {
            Figure::Label { text: Text::Reading(_, reading), .. } => Some(reading),
            _ => None,
        });
        readings.extend(labels.chain(drawing.readouts).chain(drawing.bars).map(|reading| reading.series));
    }
    let terms = info.all_formulas().flat_map(|formula| formula.arguments.iter().chain([&formula.result]));
    let lines = info.tables.iter().filter_map(|spec| probe_log.table(spec.key)).flat_map(|table| table.lines);
    let series = readings.into_iter().chain(state.series()).map(|series| series.quantity);
    series.chain(terms.copied()).chain(lines.map(|line| line.quantity)).collect()
}

/// Everything that a preset could hide in a run.
fn hideable_values(simulation: &Simulation) -> Vec<ValueRef> {
    let setup = simulation.snapshot();
    let parameters = Parameter::all(&setup)
        .into_iter()
        .map(|parameter| (parameter.series, ValueRef::Constant as fn(_) -> _));
    let series = simulation.state().series().into_iter().map(|it| (it, ValueRef::Computed as fn(_) -> _));
    let mut values: Vec<ValueRef> = setup.lab.info().foldable().map(ValueRef::Computed).collect();
    for (Series { owner, quantity }, unowned) in parameters.chain(series) {
        match owner {
            Some(owner) => {
                values.extend([
                    ValueRef::Own(quantity.key),
                    ValueRef::Any(quantity.key),
                    ValueRef::Named(owner.leak(), quantity.key),
                ]);
            }
            None => values.push(unowned(quantity.key)),
        }
    }
    values
}

/// A misspelt reference would leave a quantity in view that gives a hidden value away.
#[test]
fn every_revealed_value_exists() {
    let (mut stated, mut found) = (BTreeSet::new(), BTreeSet::new());
    for &lab in labs::ALL {
        let (mut quantities, mut values) = (Vec::new(), BTreeSet::new());
        for (_, preset) in light_presets(lab) {
            let mut simulation = Simulation::new(preset.setup.clone());
            for step in [0, 120] {
                simulation.seek(step);
                quantities.extend(quantities_shown(&preset, &simulation));
                values.extend(hideable_values(&simulation));
            }
        }
        for quantity in quantities {
            for &value in quantity.reveals {
                // A shared formula may name a series that only some of its labs have, but no such constant.
                let scope = if matches!(value, ValueRef::Constant(_)) { lab.info().id } else { "any lab" };
                let reference = (scope, quantity.key, value);
                stated.insert(reference);
                found.extend(values.contains(&value).then_some(reference));
            }
        }
    }
    assert!(!stated.is_empty());
    assert_eq!(Vec::from_iter(stated.difference(&found)), Vec::<&_>::new(), "these name nothing");
}

#[test]
fn every_lab_has_three_presets_that_say_what_to_try() {
    for lab in chosen_labs() {
        let own: Vec<_> =
            builtin::all().into_iter().filter(|preset| preset.folder == lab.info().id).collect();
        assert!(own.len() >= 3, "{lab:?}");
        assert_eq!(builtin::first(lab).slides[0].preset.setup.lab, lab);
        for preset in own {
            let builtin::BuiltinSummary { title, notes, .. } = preset.summary();
            assert!(!title.is_empty() && notes.contains('?'), "{} asks no question", preset.name());
        }
    }
}

#[test]
fn save_load_save_gives_the_same_bytes() {
    for preset in builtin::all() {
        let document = preset.document();
        // With its own text to keep, and with none.
        for document in [document.clone(), document.slides[0].preset.clone().into()] {
            let saved = document.to_toml();
            let loaded =
                Document::parse(&preset.name(), &saved).unwrap_or_else(|problems| panic!("{problems}"));
            assert!(loaded == document, "{} changed", preset.name());
            assert_eq!(loaded.to_toml(), saved);
        }
    }
}

#[test]
fn a_recording_replays_from_its_file_with_no_probe() {
    each_preset(|name, preset| {
        let mut played = monkey(preset, 1, 360, true);
        played.step();
        let recording = Document::from(Preset { setup: played.recording(), ..preset.clone() });
        let loaded = parse(&recording.to_toml());
        let mut replay = loaded.setup.state_at(played.now());
        let mut original = played.state().clone();
        // The window has already applied the present step's events.
        loaded.setup.advance(&mut replay).unwrap();
        Setup { events: Vec::new(), ..loaded.setup }.advance(&mut original).unwrap();
        assert_same(name, preset, &original, &replay);
    });
}

#[test]
fn a_seek_equals_the_forward_run_even_after_thinning() {
    const STEPS: u64 = 480;
    each_preset(|name, preset| {
        let setup = monkey(preset, 3, STEPS, true).recording();
        let room_for_a_few = 8 * (setup.start().run.bytes() + 200);
        let mut simulation = Simulation::with_budget(setup, room_for_a_few);
        let mut forward = Vec::new();
        for _ in 0..STEPS {
            forward.push(simulation.state().clone());
            simulation.step();
        }
        let mut random = Random::new(4, Stream::Rules);
        for _ in 0..6 {
            let step = random.below(forward.len());
            simulation.seek(step as u64);
            assert_same(name, preset, simulation.state(), &forward[step]);
        }
    });
}

#[test]
fn the_frame_rate_changes_nothing() {
    for lab in chosen_labs() {
        let (name, mut preset) = light_presets(lab).remove(0);
        preset.setup = monkey(&preset, 5, 170, true).recording();
        (preset.presentation.paused, preset.presentation.pause_at) = (false, Some(2.0));
        let expected = preset.setup.state_at(240);
        for rate in [30.0, 60.0, 240.0] {
            let mut session = Session::new(preset.clone().into());
            while session.is_playing() {
                session.tick(1.0 / rate);
            }
            assert_same(&name, &preset, session.simulation.state(), &expected);
        }
    }
}

#[test]
fn every_formula_fires_prints_and_checks_out() {
    let mut typesetter = Typesetter::default();
    for lab in chosen_labs() {
        let listed: BTreeSet<&str> = lab.info().all_formulas().map(|formula| formula.key()).collect();
        let mut fired = BTreeSet::new();
        for (name, preset) in light_presets(lab) {
            for setup in plain_and_played(&preset, PATIENCE) {
                let mut simulation = Simulation::new(setup);
                while simulation.now() < PATIENCE
                    && (simulation.now() < 120 || fired != listed)
                    && simulation.state().check().is_ok()
                {
                    simulation.seek(simulation.now() + 7);
                    let probe_log = simulation.probe_log().clone();
                    picture(&preset, simulation.state(), probe_log.probe(simulation.now(), None));
                    for evaluation in probe_log.all() {
                        let formula = evaluation.formula;
                        assert!(
                            listed.contains(formula.key()),
                            "{name}: `{}` is in no section",
                            formula.key()
                        );
                        let value = evaluate(evaluation.tree(), &|term: Term| evaluation.value(term));
                        let agree = |a: f64, b: f64| a == b || (a - b).abs() <= 1e-9 * (1.0 + a.abs());
                        assert!(
                            value.matches(&evaluation.result, agree),
                            "{name}: `{}` gives {value:?}, not {:?}",
                            formula.key(),
                            evaluation.result
                        );
                        if fired.insert(formula.key()) {
                            let worked = Worked::new(
                                &formula,
                                lab.info().unit(&formula.result),
                                Some(&evaluation),
                                &Hidden::default(),
                                &|_, tex| tex,
                            );
                            assert!(
                                worked
                                    .lines
                                    .iter()
                                    .flatten()
                                    .chain([&worked.symbol])
                                    .all(|tex| typesetter.layout(tex).width() > 0.0)
                            );
                        }
                    }
                }
                if fired == listed {
                    break;
                }
            }
        }
        assert_eq!(
            listed.difference(&fired).collect::<Vec<_>>(),
            Vec::<&&str>::new(),
            "these never fire in {lab:?}"
        );
    }
}

/// The preset with the constant made to apply, unless its scene cannot bear that.
fn where_it_applies(preset: &Preset, constant: usize) -> Option<Preset> {
    let (mut preset, fields) = (preset.clone(), preset.setup.lab.constants());
    if let Some(condition) =
        fields[constant].condition.filter(|it| !it.holds(fields, &preset.setup.constants))
    {
        set(&mut preset, condition.key, condition.values[0]);
    }
    preset.setup.faults().is_empty().then_some(preset)
}

fn with_constant(setup: &Setup, constant: usize, value: f64) -> Option<Setup> {
    let mut changed = setup.clone();
    changed.constants[constant] = value;
    (changed.constants != setup.constants && changed.faults().is_empty()).then_some(changed)
}

fn shows_a_difference(preset: &Preset, usual: &Setup, changed: &Setup, is_display: bool) -> bool {
    let (mut a, mut b, mut differs) = (usual.start(), changed.start(), false);
    while a.step < PATIENCE && !(differs && (!is_display || a.step >= 120)) {
        let series_differ = bits(&a) != bits(&b);
        assert!(!(is_display && series_differ), "a display constant of {:?} changed a series", usual.lab);
        differs |= series_differ
            || a.step % 15 == 0 && picture(preset, &a, Probe::OFF) != picture(preset, &b, Probe::OFF);
        usual.advance(&mut a).unwrap();
        changed.advance(&mut b).unwrap();
    }
    differs
}

fn has_an_effect(lab: &'static dyn AnyLab, scripts: &[(Preset, Vec<Setup>)], constant: usize) -> bool {
    let field = &lab.constants()[constant];
    scripts.iter().any(|(preset, setups)| {
        setups
            .iter()
            .filter_map(|setup| {
                where_it_applies(&Preset { setup: setup.clone(), ..preset.clone() }, constant)
            })
            .any(|usual| {
                let mut changed = extremes(field)
                    .into_iter()
                    .filter_map(|value| with_constant(&usual.setup, constant, value));
                changed.any(|changed| {
                    shows_a_difference(preset, &usual.setup, &changed, field.effect == Effect::Display)
                })
            })
    })
}

#[test]
fn every_constant_changes_the_run_or_the_picture() {
    for lab in chosen_labs() {
        let script =
            |(_, preset): (String, Preset)| (preset.clone(), plain_and_played(&preset, PATIENCE).collect());
        let scripts: Vec<_> = light_presets(lab).into_iter().map(script).collect();
        let idle = (0..lab.constants().len()).filter(|&constant| !has_an_effect(lab, &scripts, constant));
        assert_eq!(
            idle.map(|constant| lab.constants()[constant].key()).collect::<Vec<_>>(),
            Vec::<&str>::new(),
            "in {lab:?}"
        );
    }
}

/// Whether a series has no value at times, since there is nothing for it to measure.
fn may_be_empty(lab: &dyn AnyLab, key: &str) -> bool {
    match lab.info().id {
        // A prediction ends where its assumptions do.
        "sandbox" => key.starts_with("textbook_") || ["centre_x", "centre_y", "last_peak"].contains(&key),
        "drop" => ["piece_column", "piece_row"].contains(&key),
        "runner" | "stack" => key == "window",
        "timestep" => key == "last_frame",
        "cannon" => key.starts_with("shell_") || ["range", "impact_speed"].contains(&key),
        "racer" => ["lap_time", "best_lap", "place", "lead", "rival_speed"].contains(&key),
        _ => false,
    }
}

#[test]
fn range_ends_and_random_input_stay_finite() {
    for lab in chosen_labs() {
        let (name, first) = light_presets(lab).remove(0);
        for (constant, field) in lab.constants().iter().enumerate() {
            let Some(preset) = where_it_applies(&first, constant) else { continue };
            for setup in
                extremes(field).into_iter().filter_map(|value| with_constant(&preset.setup, constant, value))
            {
                let preset = Preset { setup, ..preset.clone() };
                let played = monkey(&preset, constant as u64, 150, true);
                let state = played.state();
                assert_eq!(
                    played.snapshot().faults(),
                    [],
                    "{name}: a snapshot at an end of `{}`",
                    field.key()
                );
                for (series, value) in state.series().iter().zip(bits(state)) {
                    let is_gone = series.owner.as_ref().is_some_and(|owner| state.run.find(owner).is_none());
                    let is_empty = may_be_empty(lab, series.quantity.key) && f64::from_bits(value).is_nan();
                    assert!(
                        f64::from_bits(value).is_finite() || is_gone || is_empty,
                        "{name}: `{}` at an end of `{}`",
                        series.key(),
                        field.key()
                    );
                }
                assert!(
                    picture(&preset, state, Probe::OFF).camera.matrix().is_finite(),
                    "{name}: `{}`",
                    field.key()
                );
            }
        }
    }
}

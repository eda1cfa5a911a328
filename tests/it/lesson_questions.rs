//! The lessons' questions: each is judged against the textbook's answer, and none gives that away.

use std::f64::consts::TAU;

use bricklab::preset::{Preset, builtin};

use crate::{
    lessons::{EARTH, G, assert_agrees},
    support::bits,
};

/// The answers to a lesson's questions that ask for a number, slide by slide, are the textbook's. None is on show
/// before the run as another series that runs the same course as a hidden one.
#[track_caller]
fn assert_answers(name: &str, textbook: &[&[f64]]) {
    let document = builtin::find(&format!("lessons/{name}")).unwrap().document();
    assert_eq!(document.slides.len(), textbook.len());
    for (index, (preset, expected)) in document.presets().zip(textbook).enumerate() {
        let (slide, questions) = (format!("{name} {}", index + 1), &preset.worksheet.questions);
        let answers: Vec<f64> = preset.solutions().into_iter().flatten().map(|it| it.value).collect();
        assert_eq!(answers.len(), questions.iter().filter(|it| it.answer.is_some()).count(), "{slide}");
        assert_eq!(answers.len(), expected.len(), "{slide}");
        answers
            .iter()
            .zip(*expected)
            .for_each(|(&answer, &expected)| assert_agrees(&slide, answer, expected));
        if let Some(last) = questions
            .iter()
            .filter(|it| it.answer.is_some())
            .filter_map(|it| it.step(&preset.presentation))
            .max()
        {
            assert_no_twin_shows(&slide, preset, last);
        }
    }
}

fn assert_no_twin_shows(slide: &str, preset: &Preset, steps: u64) {
    let mut state = preset.setup.start();
    let (all, hidden) = (state.series(), preset.view(&state).hidden);
    let mut courses = vec![Vec::new(); all.len()];
    for _ in 0..steps {
        preset.setup.advance(&mut state).unwrap();
        courses
            .iter_mut()
            .zip(bits(&state))
            .for_each(|(course, value)| course.push(f64::from_bits(value).abs()));
    }
    let are_alike = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-6);
    for (secret, course) in all.iter().zip(&courses).filter(|(series, _)| hidden.0.contains(&series.key())) {
        // A steady value may equal another by chance.
        let is_steady = course.iter().all(|value| (value - course[0]).abs() < 1e-3);
        for (shown, other) in all.iter().zip(&courses).filter(|(series, _)| !hidden.covers(series)) {
            assert!(
                is_steady || shown.quantity.unit != secret.quantity.unit || !are_alike(course, other),
                "{slide}: {} shows {}",
                shown.key(),
                secret.key()
            );
        }
    }
}

#[test]
fn every_lesson_asks_questions() {
    for lesson in builtin::all().into_iter().filter(|it| it.folder == "lessons") {
        let document = lesson.document();
        assert!(document.presets().any(|preset| !preset.worksheet.questions.is_empty()), "{}", lesson.name());
        assert!(!document.has_replies(), "{}", lesson.name());
    }
}

#[test]
fn answers_on_motion() {
    let (level, turn) = ((4.0 - 1.0) / (2.0 - 1.0), 4.0 / 2.0);
    assert_answers(
        "motion-graphs",
        &[
            &[1.0 + 2.0 * 3.0],
            &[(2.0 - 8.0) / 4.0],
            &[level, 1.0 + 2.0 * level],
            &[4.0],
            &[4.0 * 4.0 / 2.0, 2.0 * 2.0 / 2.0],
            &[turn, 1.0 + 4.0 * turn / 2.0],
            &[10.0 / G, 0.0, -G],
            &[2.0 * 3.0, 2.0 * (2.0 - 1.0)],
            &[],
        ],
    );
    let towed = 20.0 / (3.0 + 2.0);
    assert_answers(
        "newtons-laws",
        &[
            &[2.0, 0.0],
            &[2.0],
            &[10.0 / 2.0, 10.0 / 2.0 * 1.2],
            &[(10.0 - 4.0) / 2.0],
            &[4.0],
            &[G, G],
            &[50.0 * (G + 2.0)],
            &[12.0, 12.0 / 3.0],
            &[towed, 2.0 * towed],
        ],
    );
}

#[test]
fn answers_on_friction_and_ropes() {
    let weight = 5.0 * G;
    assert_answers(
        "friction-and-ramps",
        &[
            &[20.0],
            &[0.4 * weight, (35.0 - 0.4 * weight) / 5.0],
            &[weight - 20.0, (20.0 - 0.4 * (weight - 20.0)) / 5.0],
            &[weight * 0.75_f64.sqrt(), G * 0.5],
            &[weight * 0.8, weight * 0.6],
            &[libm::atan(0.5).to_degrees()],
            &[0.5 * weight * 0.8, G * (0.6 - 0.5 * 0.8) * 1.5],
            &[5.0 / (G * (0.6 + 0.5 * 0.8))],
        ],
    );
    let (atwood, table) = (G * (3.0 - 2.0) / 5.0, |friction: f64| G * (2.0 - friction * 3.0) / 5.0);
    assert_answers(
        "ropes-and-pulleys",
        &[
            &[2.0 * G],
            &[3.0 * G, 5.0 * G],
            &[2.0 * G / (2.0 * 0.5)],
            &[0.0, 2.0 * G],
            &[atwood, 2.0 * (G + atwood)],
            &[table(0.0), 2.0 * (G - table(0.0))],
            &[table(0.5), 2.0 * (G - table(0.5))],
            &[6.0 * G / 2.0],
            &[],
        ],
    );
}

#[test]
fn answers_on_swings_and_circles() {
    let (spring, energy) = (|mass: f64| TAU * (mass / 40.0).sqrt(), 50.0 * 0.8 * 0.8 / 2.0_f64);
    let together = 6.0 / (1.0 + 2.0);
    assert_answers(
        "springs-and-pendulums",
        &[
            &[2.0 * G / 40.0],
            &[spring(1.0)],
            &[spring(4.0)],
            &[spring(4.0)],
            &[energy, (2.0 * energy / 2.0).sqrt()],
            &[TAU / G.sqrt()],
            &[2.0],
            &[(2.0 * G * 1.8).sqrt()],
            &[together, together * together / (2.0 * G)],
        ],
    );
    assert_answers(
        "circles-and-orbits",
        &[
            &[2.0 * 3.0 * 3.0 / 1.5],
            &[2.0 * 6.0 * 6.0 / 1.5],
            &[],
            &[64.0 + G, 64.0 - 4.0 * G - G],
            &[(5.0 * G * 2.0).sqrt()],
            &[8.0 / (2.0 * 2.0), 2.0],
            &[8.0],
            &[3.0],
            &[5.0 * 5.0 / 2.0 - 18.0, 6.0],
        ],
    );
    let (upright, rolling) = ((6.0 * G * 2.0 + 4.0 * G) / 4.0, |share: f64| G * 0.5 / (1.0 + share));
    assert_answers(
        "torque-and-rolling",
        &[
            &[3.0 / 2.0],
            &[upright, 10.0 * G - upright],
            &[upright / 0.5],
            &[3.0 / 2.0 * 2.0],
            &[3.0 / 4.0 * 2.0],
            &[rolling(0.5) * 1.2, 3.0 * (5.0 - rolling(0.5))],
            &[rolling(0.4) * 1.2, rolling(1.0) * 1.2],
            &[7.0 * 5.0 / 7.0],
        ],
    );
}

#[test]
fn answers_on_collisions_and_energy() {
    let elastic = |a: f64, b: f64| [2.0 * (a - b) / (a + b), 2.0 * 2.0 * a / (a + b)];
    assert_answers(
        "collisions",
        &[
            &[2.0 * 1.5],
            &elastic(2.0, 2.0),
            &elastic(6.0, 2.0),
            &elastic(2.0, 6.0),
            &[],
            &[2.0 * 2.0 / 4.0],
            &[4.0 / 2.0],
            &[4.0 * 1.0 - 2.0 * 2.0, 0.0],
            &[1.5],
            &[],
        ],
    );
    let slide = |speed: f64| [speed * speed / (2.0 * 0.2 * EARTH)];
    assert_answers(
        "energy",
        &[
            &[G * 1.8, (2.0 * G * 1.8).sqrt()],
            &[],
            &[0.8 * 0.8 * 2.0],
            &[0.7],
            &[0.7 * 0.7 * 2.0],
            &slide(2.0),
            &slide(4.0),
            &[],
            &[libm::tan(25_f64.to_radians())],
            &[],
        ],
    );
    assert_answers("stacks", &[&[4.0 * EARTH], &[8.0 * EARTH], &[], &[], &[], &[], &[], &[], &[]]);
    assert_answers("measure-a-bounce", &[&[], &[-EARTH], &[0.5], &[], &[], &[], &[]]);
}

#[test]
fn answers_on_projectiles_and_vectors() {
    let to_the_top = 30.0 * libm::sin(50_f64.to_radians()) / EARTH;
    assert_answers(
        "projectiles",
        &[
            &[],
            &[to_the_top],
            &[10.0, 2.0, 2.0 * 20.0 * 0.75_f64.sqrt()],
            &[15.0 * 15.0 / EARTH],
            &[20.0 * 20.0 / EARTH],
            &[],
            &[],
            &[],
        ],
    );
    assert_answers(
        "vectors",
        &[
            &[-2.0 + 5.0, 3.0 + 1.0],
            &[5.0],
            &[2.0 * 6.0 + 4.0 * 2.0],
            &[],
            &[4.0, 3.0],
            &[],
            &[3.0 + 2.5 - 5.0],
            &[],
            &[],
        ],
    );
}

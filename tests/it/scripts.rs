//! Notes that run from right to left. Hebrew is in the bundled font, so no other need be installed.

use egui::{Pos2, Shape};

use crate::{support::parse, window::*};

#[test]
fn hebrew_runs_leftwards_and_downwards_and_its_numbers_rightwards() {
    let notes = format!("אחד **שתיים** 7 (שלוש) 89 {} סוף", "מילה ".repeat(30));
    let window = open(parse(&format!("lab = 'maze'\npaused = true\nnotes = '{notes}'")).into());
    let pieces = window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some((text.galley.text(), text.pos)),
        _ => None,
    });
    let pieces: Vec<(&str, Pos2)> = pieces.collect();
    let place = |text: &str| pieces.iter().find(|(shown, _)| *shown == text).expect(text).1;
    let first_line = pieces.iter().filter(|(_, at)| at.y == place("אחד").y).map(|(shown, _)| *shown);
    assert!(first_line.collect::<String>().contains("89 (שלוש) 7 שתיים אחד"));
    assert!(place("סוף").y > place("אחד").y && place("סוף").x < place("אחד").x);
    assert!(all_text(&window).contains("אחד שתיים"), "a screen reader gets the text in reading order");
}

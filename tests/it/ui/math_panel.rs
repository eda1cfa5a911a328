//! What the math panel lists, and how it sets it.

use bricklab::{preset::builtin, schema::STEPS_PER_SECOND, session::Session};
use egui::{Key, Rect, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use super::{paused, texts};
use crate::{support::parse, window::*};

fn row(window: &Window, title: &str) -> Option<Rect> {
    window.query_by_role_and_label(Role::Button, title).map(|row| row.rect())
}

#[test]
fn what_does_not_apply_is_behind_the_search_and_stays_once_it_is_opened() {
    let mut window = paused("breaker/seam");
    assert!(row(&window, "Stride").is_some() && row(&window, "Place on the paddle").is_none());
    type_into(&mut window, "Search the formulas", "PADDLE place");
    assert!(row(&window, "Stride").is_none());
    click(&mut window, "Place on the paddle");
    click(&mut window, "Clear the search");
    window.get_by_label("Place on the paddle formula");
    assert!(row(&window, "Stride").is_some() && row(&window, "Velocity off the paddle").is_none());
    click(&mut window, "All formulas");
    assert!(row(&window, "Velocity off the paddle").is_some());
}

#[test]
fn no_heading_is_repeated() {
    for lab in crate::support::chosen_labs() {
        let mut document = builtin::first(lab);
        let presentation = &mut document.slides[0].preset.presentation;
        presentation.paused = true;
        presentation.formulas = Some(lab.info().formulas.iter().map(|&key| key.to_owned()).collect());
        let mut window = open(document);
        click(&mut window, "All formulas");
        for section in lab.info().sections {
            assert!(
                window.query_all_by_label(&section.title.to_uppercase()).count() <= 1,
                "{}",
                section.title
            );
        }
    }
}

#[test]
fn a_formula_opens_in_place_and_is_scrolled_into_view() {
    let mut window = paused("sandbox/bouncing-ball");
    click(&mut window, "All formulas");
    let bottom = window.get_by_label("Timeline").rect().top();
    let mut titles = session(&window).info().all_formulas().map(|formula| formula.result.label);
    let is_lowest = |title: &&str| {
        let mut rows = window.query_all_by_role_and_label(Role::Button, title);
        rows.next().is_some_and(|row| (bottom - 90.0..bottom - 20.0).contains(&row.rect().bottom()))
    };
    let title = titles.find(is_lowest).unwrap();
    click(&mut window, title);
    window.run_steps(40);
    let formula = window.get_by_label_contains(&format!("{title} formula")).rect();
    assert!(formula.bottom() < bottom && row(&window, title).unwrap().top() > 400.0);
}

#[test]
fn a_rewind_shows_the_formulas_as_they_were_however_long_ago_they_ran() {
    // It bounces between the walls about every six seconds.
    let slow = "lab = 'sandbox'\nconstants = { gravity = 0, restitution = 1 }
        bodies = [{ name = 'A', shape = 'ball', position = [5, 2], velocity = [1, 0] }]";
    let mut session = Session::new(parse(slow).into());
    let shown = |session: &Session| {
        let all = session.simulation.probe_log().all();
        let mut all: Vec<_> =
            all.iter().map(|it| (it.formula.key(), it.step, format!("{:?}", it.result))).collect();
        all.sort();
        all
    };
    let mut forward = Vec::new();
    for _ in 0..8 {
        (0..STEPS_PER_SECOND + 7).for_each(|_| session.simulation.step());
        forward.push((session.simulation.now(), shown(&session)));
    }
    let impact = |index: usize| forward[index].1.iter().find(|(key, ..)| *key == "impulse").unwrap().1;
    assert!(impact(4) + 3 * STEPS_PER_SECOND < forward[4].0 && impact(7) > forward[4].0);
    for index in [4, 7, 0, 3] {
        session.seek(forward[index].0);
        while session.simulation.is_seeking() {
            session.tick(0.0);
        }
        assert_eq!(shown(&session), forward[index].1, "at step {}", forward[index].0);
    }
}

#[test]
fn a_broken_line_ends_in_its_operator() {
    let sum = "0.4 gravity + 0.6 gravity + 0.7 gravity + 0.8 gravity + 0.9 gravity";
    let mut window = open(
        parse(&format!("lab = 'sandbox'\npaused = true\nquantities = [{{ name = 'q', formula = '{sum}' }}]"))
            .into(),
    );
    resize(&mut window, vec2(1000.0, 720.0));
    let card = window.get_by_label_contains("q formula").rect();
    let glyphs: Vec<_> =
        texts(&window).filter(|text| card.contains(text.visual_bounding_rect().center())).collect();
    // A row begins where the type goes back to the left.
    let breaks = glyphs.windows(2).filter(|pair| pair[1].pos.x < pair[0].pos.x - 20.0);
    let broken: Vec<_> = breaks.filter(|pair| !["=", "≈"].contains(&pair[1].galley.text())).collect();
    assert!(!broken.is_empty());
    assert!(broken.iter().all(|pair| ["+", "⋅"].contains(&pair[0].galley.text())));
}

#[test]
fn a_slider_of_ones_own_is_not_explained_by_its_own_name() {
    let law =
        "lab = 'sandbox'\npaused = true\nformulas = ['force_law_x']\nsliders = [{ name = 'c', value = 1 }]
        bodies = [{ name = 'A', position = [1, 2] }]\nforces = [{ fx = '-c vx' }]";
    let mut window = open(parse(law).into());
    press(&mut window, Key::Period);
    let text = all_text(&window);
    assert!(text.contains("v_x is ") && !text.contains("c is c"), "{text}");
}

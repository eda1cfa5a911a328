//! The gallery of labs, presets and lessons.

use bricklab::{labs, preset::builtin};
use egui::{Key, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::paused;
use crate::window::*;

fn gallery() -> Window {
    let mut window = paused("sandbox/ramp");
    press_with_ctrl(&mut window, Key::B);
    window
}

/// Each card's title and place, in reading order.
fn cards(window: &Window) -> Vec<(String, egui::Rect)> {
    let buttons = window.query_all_by_role(Role::Button);
    buttons
        .filter_map(|it| Some((it.accesskit_node().label()?.strip_prefix("Open ")?.to_owned(), it.rect())))
        .collect()
}

fn titles(window: &Window) -> Vec<String> {
    cards(window).into_iter().map(|(title, _)| title).collect()
}

#[test]
fn every_lab_preset_and_lesson_has_one_card_and_every_topic_has_some() {
    let mut window = gallery();
    let presets = builtin::all().into_iter().map(|preset| preset.summary().title);
    let mut expected: Vec<_> =
        labs::ALL.iter().map(|lab| lab.info().title.to_owned()).chain(presets).collect();
    let mut shown = titles(&window);
    [&mut expected, &mut shown].into_iter().for_each(|titles| titles.sort());
    assert_eq!(shown, expected);

    let mut in_topics = 0;
    for topic in builtin::topics() {
        click(&mut window, &format!("Show {topic}"));
        assert!(!cards(&window).is_empty(), "{topic}");
        in_topics += cards(&window).len();
    }
    assert_eq!(in_topics, builtin::all().len());
    for member in builtin::TOPICS.iter().flat_map(|topic| topic.members) {
        assert!(builtin::find(member).is_some() || labs::find(member).is_some(), "{member}");
    }
}

#[test]
fn a_search_looks_in_every_topic_puts_titles_first_and_enter_opens_the_best() {
    let mut window = gallery();
    click(&mut window, "Show Games");
    type_into(&mut window, "Search", "zzzz");
    assert!(cards(&window).is_empty() && all_text(&window).contains("Nothing has all of these words"));
    type_into(&mut window, "Search", "ATWOOD");
    assert_eq!(titles(&window)[..2], ["Atwood's machine", "Ropes and pulleys"]);
    press(&mut window, Key::Enter);
    assert_eq!(session(&window).document().title(), "Atwood's machine");
}

#[test]
fn arrow_keys_walk_the_cards_and_keep_the_focused_one_in_view() {
    let mut window = gallery();
    let all = cards(&window);
    let columns = all.iter().filter(|(_, rect)| rect.top() == all[0].1.top()).count();
    for key in [Key::ArrowDown, Key::ArrowRight, Key::ArrowDown, Key::ArrowDown] {
        press(&mut window, key);
        window.run_steps(30);
    }
    let (title, rect) = cards(&window).swap_remove(2 * columns + 1);
    assert!(rect.bottom() < window.get_by_label("Close").rect().top(), "{rect:?}");
    press(&mut window, Key::Enter);
    assert_eq!(session(&window).info().title, title);
}

#[test]
fn it_fits_a_phone_and_adds_a_slide() {
    let mut window = paused("sandbox/ramp");
    click(&mut window, "Lesson");
    window.get_by_label_contains("Add a slide from the gallery").click();
    settle(&mut window);
    window.set_size(egui::vec2(390.0, 780.0));
    window.run_steps(6);
    for (title, rect) in cards(&window) {
        assert!(rect.left() >= 0.0 && rect.right() <= 390.0 && rect.width() > 130.0, "{title}: {rect:?}");
    }
    type_into(&mut window, "Search", "two vectors");
    click(&mut window, "Open Two vectors");
    let labs: Vec<_> =
        session(&window).document().presets().map(|preset| preset.setup.lab.info().id).collect();
    assert_eq!(labs, ["sandbox", "geometry"]);
}

#[test]
fn only_pictures_near_the_view_are_drawn() {
    let thumbnails = |window: &Window| {
        let textures = window.ctx.tex_manager();
        textures.read().allocated().filter(|(_, it)| it.name == "thumbnail" && it.resolution[0] > 1).count()
    };
    let mut window = gallery();
    assert!(thumbnails(&window) < labs::ALL.len());
    type_into(&mut window, "Search", "geometry/two-");
    let before = thumbnails(&window);
    // One more may have been under way when the search began.
    wait_until(&mut window, |window| thumbnails(window) >= before + 2);
    window.run_steps(60);
    assert!(thumbnails(&window) <= before + 3);
}

//! Sharing a link from the window, and opening one in it.

use bricklab::{
    app::Preferences,
    preset::{Document, builtin, link},
};
use egui::{Event, Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::{
    layout::{PHONE, TABLET},
    paused,
};
use crate::{
    links::{SITE, link_to},
    support::{parse, series},
    window::*,
};

fn with_site(document: Document) -> Window {
    let mut preferences = Preferences::unstored(true);
    preferences.set_site(&SITE.parse().unwrap());
    open_with(document, preferences)
}

/// What a press of the key puts on the clipboard.
fn copied_by(window: &mut Window, key: Key) -> Option<String> {
    let event = |pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Default::default(),
    };
    window.input_mut().events.extend([event(true), event(false)]);
    window.step();
    let mut commands = window.output().platform_output.commands.iter();
    let copied = commands
        .find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None });
    settle(window);
    copied
}

fn paste(window: &mut Window, text: &str) {
    window.input_mut().events.push(Event::Paste(text.to_owned()));
    settle(window);
}

#[test]
fn share_asks_for_the_site_once_and_copies_what_a_save_would_write() {
    let mut window = paused("sandbox/two-carts");
    slide(&mut window, "Restitution", 0.3);
    assert_eq!(copied_by(&mut window, Key::L), None);
    enter(&mut window, "Site", "school.example");
    window.get_by_label_contains("begins with https://");
    type_into(&mut window, "Site", SITE);
    let link = copied_by(&mut window, Key::Enter).unwrap();
    window.get_by_label("QR code of the link");
    assert!(link.starts_with(SITE) && link::open(&link).unwrap() == session(&window).document_as_seen());
    click(&mut window, "Close");
    assert_eq!(copied_by(&mut window, Key::L), Some(link));
    assert!(session(&window).is_dirty());
}

#[test]
fn one_slide_of_a_lesson_has_a_link_of_its_own() {
    let lesson = "[[slides]]\nlab = 'timestep'\n[[slides]]\ninherit = true\ntitle = 'Second'";
    let mut window = with_site(Document::parse("test", lesson).unwrap());
    press(&mut window, Key::PageDown);
    assert_eq!(link::open(&copied_by(&mut window, Key::L).unwrap()).unwrap().slides.len(), 2);
    window.get_by_label("Only this slide").focus();
    settle(&mut window);
    let slide = link::open(&copied_by(&mut window, Key::Space).unwrap()).unwrap();
    assert_eq!((slide.slides.len(), slide.title()), (1, "Second"));
}

#[test]
fn what_was_built_is_asked_about_and_then_shared() {
    let mut window = with_site(parse("lab = 'sandbox'\npaused = true").into());
    click(&mut window, "Wall");
    assert_eq!(copied_by(&mut window, Key::L), None);
    click(&mut window, "Keep it");
    click(&mut window, "Close");
    let shared = link::open(&copied_by(&mut window, Key::L).unwrap()).unwrap();
    assert!(series(&shared.slides[0].preset.setup.start(), "bodies") > 0.0);
}

#[test]
fn the_code_is_as_large_as_any_screen_allows() {
    let mut window = with_site(parse("lab = 'timestep'\npaused = true").into());
    press(&mut window, Key::L);
    for size in [PHONE, TABLET, PHONE.yx(), egui::vec2(1366.0, 650.0)] {
        resize(&mut window, size);
        settle(&mut window);
        let [code, close] = ["QR code of the link", "Close"].map(|label| window.get_by_label(label).rect());
        assert!(window.ctx.content_rect().contains_rect(code.union(close)), "{size}: {code} {close}");
        assert!(code.width() > 0.75 * size.min_elem() && !code.intersects(close), "{size}: {code}");
    }
}

#[test]
fn what_is_too_long_for_a_link_is_offered_as_a_file() {
    let notes: String = (0..6000_u64).map(|number| (number * number * number).to_string()).collect();
    let mut preset = parse("lab = 'timestep'");
    preset.presentation.title = "Long".to_owned();
    preset.presentation.notes = format!("<!-- {notes} -->");
    let mut window = with_site(preset.into());
    assert_eq!(copied_by(&mut window, Key::L), None);
    click(&mut window, "Save a file…");
    window.get_by_label("Save a file");
}

#[test]
fn a_pasted_link_opens_and_drops_no_work() {
    let ramp = builtin::find("sandbox/ramp").unwrap().document();
    let (link, mut window) = (link_to(&ramp), paused("sandbox/two-carts"));
    paste(&mut window, "no link");
    paste(&mut window, &link[..99]);
    window.get_by_label_contains("cut short");
    click(&mut window, "Close");
    slide(&mut window, "Restitution", 0.3);
    paste(&mut window, &link);
    click(&mut window, "Cancel");
    assert!(session(&window).is_dirty());
    press_with_ctrl(&mut window, Key::Z);
    click(&mut window, "File");
    click(&mut window, "Open a link…");
    enter(&mut window, "Link", &link);
    assert!(*session(&window).document() == ramp && !session(&window).is_dirty());
}

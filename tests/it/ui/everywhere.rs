//! What must hold in every lab and preset.

use bricklab::{
    lab::{Random, Stream},
    preset::{self, builtin},
};
use egui::{Event, Key, Modifiers, PointerButton, accesskit::Role, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{now, texts};
use crate::{support::parse, window::*};

#[test]
fn a_monkey_breaks_nothing() {
    let keys = [
        Key::P,
        Key::R,
        Key::N,
        Key::I,
        Key::V,
        Key::T,
        Key::F,
        Key::Comma,
        Key::Period,
        Key::Space,
        Key::Tab,
        Key::Enter,
        Key::Escape,
        Key::Delete,
        Key::ArrowUp,
        Key::ArrowLeft,
        Key::PageDown,
        Key::F5,
        Key::F1,
        Key::Home,
    ];
    for (seed, &lab) in bricklab::labs::ALL.iter().enumerate() {
        let (mut window, mut random) = (open(builtin::first(lab)), Random::new(seed as u64, Stream::Rules));
        let (mut size, mut steps_seen) = (vec2(1280.0, 720.0), 0);
        for _ in 0..150 {
            let pos = pos2(random.unit() as f32 * size.x, random.unit() as f32 * size.y);
            let button =
                |button, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
            window.hover_at(pos);
            match random.below(20) {
                0..9 => [true, false]
                    .into_iter()
                    .for_each(|pressed| window.event(button(PointerButton::Primary, pressed))),
                9..12 => window.event(button(
                    random.pick(&[PointerButton::Primary, PointerButton::Secondary]),
                    random.below(2) == 0,
                )),
                12..16 => window.key_press(random.pick(&keys)),
                16 => window.key_press_modifiers(
                    Modifiers::COMMAND,
                    random.pick(&[Key::Z, Key::Y, Key::B, Key::M, Key::D, Key::E]),
                ),
                17 => window.event(Event::Zoom(random.pick(&[1e-6, 0.5, 1e6]))),
                _ => {
                    size = random.pick(&[
                        vec2(1.0, 1.0),
                        vec2(90.0, 700.0),
                        vec2(800.0, 40.0),
                        vec2(390.0, 844.0),
                        vec2(1280.0, 720.0),
                        vec2(1920.0, 1080.0),
                        vec2(1280.0, 720.0),
                    ]);
                    window.set_size(size);
                }
            }
            window.step();
            // Whatever would write a file is turned down.
            if window.query_by_role_and_label(Role::TextInput, "Path").is_some() {
                press(&mut window, Key::Escape);
                press(&mut window, Key::Escape);
            }
            steps_seen = steps_seen.max(now(&window));
        }
        assert!(steps_seen > 0 || session(&window).presentation().paused, "{lab:?} never ran");
        let saved = session(&window).document_as_seen();
        assert!(
            preset::Document::parse("saved", &saved.to_toml())
                .unwrap_or_else(|problems| panic!("{problems}"))
                == saved
        );
    }
}

#[test]
fn the_labels_of_a_figure_never_overlap() {
    let crowded = "lab = 'geometry'\nconstants.topic = 'crossing_lines'\npoints = [{ name = 'A', position = [0, 0] }, \
        { name = 'B', position = [0.5, 0] }, { name = 'C', position = [0, 0] }, { name = 'D', position = [0.5, 0.5] }]";
    let presets = builtin::all().into_iter().filter(|preset| preset.folder == "geometry");
    let in_place =
        ["grid", "names", "masses", "velocity", "forces", "slope_components", "net_force", "torques"];
    let diagrams = ["pendulum", "atwood", "spring", "push", "rolling", "loop", "orbit", "ramp"].map(|name| {
        let mut document = builtin::find(&format!("sandbox/{name}")).unwrap().document();
        let presentation = &mut document.slides[0].preset.presentation;
        (presentation.paused, presentation.overlays) = (true, Some(in_place.map(String::from).into()));
        document
    });
    for document in presets.map(|preset| preset.document()).chain([parse(crowded).into()]).chain(diagrams) {
        let window = open(document);
        let viewport = window.get_by_label("Viewport").rect();
        let figure = viewport.with_min_y(viewport.top() + session(&window).view.headroom as f32);
        let labels: Vec<_> = texts(&window).filter(|text| figure.contains(text.pos)).collect();
        assert!(!labels.is_empty());
        for (index, a) in labels.iter().enumerate() {
            for b in &labels[..index] {
                let overlap = a.visual_bounding_rect().intersects(b.visual_bounding_rect());
                assert!(!overlap, "`{}` lies on `{}`", a.galley.text(), b.galley.text());
            }
        }
    }
}

#[test]
fn every_link_in_built_in_notes_names_a_constant() {
    for builtin in builtin::all() {
        for preset in builtin.document().presets() {
            for link in preset.presentation.notes.split("](#").skip(1) {
                let key = link.split(')').next().unwrap();
                assert!(preset.parameter(key).is_ok(), "{} links to `{key}`", builtin.name());
            }
        }
    }
}

#[test]
fn what_a_symbol_stands_for_is_a_constant_of_its_lab() {
    for lab in bricklab::labs::ALL {
        let symbols = lab.info().all_formulas().flat_map(|it| it.arguments.iter().chain([&it.result]));
        for key in symbols.filter_map(|symbol| symbol.stands_for) {
            assert!(lab.constants().iter().any(|it| it.key() == key), "{} has no `{key}`", lab.info().id);
        }
    }
}

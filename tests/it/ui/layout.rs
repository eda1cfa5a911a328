//! Nothing is clipped, cut short or covered, in any preset and at any size. `LAB=maze` narrows the walk to one lab.

use bricklab::{preset::builtin, schema::STEPS_PER_SECOND};
use egui::{Context, Key, Order, Rect, Shape, Vec2, WidgetRect, accesskit::Role, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

use crate::{support::chosen_labs, window::*};

pub const PHONE: Vec2 = vec2(390.0, 844.0);
pub const TABLET: Vec2 = vec2(820.0, 1180.0);
const LAPTOP: Vec2 = vec2(1280.0, 720.0);
const PROJECTOR: Vec2 = vec2(1920.0, 1080.0);
const TURNED_PHONE: Vec2 = vec2(844.0, 390.0);

/// Rounding to pixels, in points.
const SLACK: f32 = 1.5;

/// Something on screen, and the part of the screen that it is clipped to.
struct Placed {
    name: String,
    rect: Rect,
    clip: Rect,
}

/// The widgets of the dialog or menu that is in front, or else of the window itself.
fn front_widgets(context: &Context) -> Vec<WidgetRect> {
    let layers: Vec<_> =
        context.memory(|memory| memory.layer_ids().filter(|it| memory.areas().is_visible(it)).collect());
    let front = layers.into_iter().rfind(|layer| matches!(layer.order, Order::Foreground | Order::Middle));
    context.viewport(|viewport| {
        let all = viewport.prev_pass.widgets.layers();
        all.filter(|(layer, _)| front.is_none_or(|front| front == **layer))
            .flat_map(|(_, it)| it.to_vec())
            .collect()
    })
}

fn controls<T>(window: &Harness<T>) -> Vec<Placed> {
    use Role::{Button, CheckBox, ComboBox, MultilineTextInput, RadioButton, Slider, TextInput};
    let (widgets, screen) = (front_widgets(&window.ctx), window.ctx.content_rect());
    let nodes = window.root().children_recursive().filter(|node| {
        let role = node.accesskit_node().role();
        matches!(role, Button | CheckBox | ComboBox | MultilineTextInput | RadioButton | Slider | TextInput)
    });
    let place = |node: egui_kittest::Node| {
        let widget = widgets.iter().rfind(|widget| widget.rect == node.rect())?;
        let name = node.accesskit_node().label().unwrap_or_default();
        Some(Placed { name, rect: widget.rect, clip: widget.interact_rect.intersect(screen) })
    };
    nodes.filter_map(place).collect()
}

/// All type but the scene's own, and a formula's, which is set glyph by glyph. Each says whether it ends in an ellipsis.
fn words<T>(window: &Harness<T>) -> Vec<(Placed, bool)> {
    let scene = window.query_by_label("Viewport").map_or(Rect::NOTHING, |viewport| viewport.rect());
    let shapes = window.output().shapes.iter();
    let mut rows = Vec::new();
    for shape in shapes.filter(|shape| !scene.expand(SLACK).contains_rect(shape.clip_rect)) {
        let Shape::Text(text) = &shape.shape else { continue };
        for row in text.galley.rows.iter().filter(|row| row.text().trim().chars().count() > 1) {
            // The backgrounds of a paragraph's rows may touch. Only a lone row is ever turned.
            let upright = row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2());
            let upright = upright.shrink2(vec2(0.0, if text.galley.rows.len() > 1 { SLACK } else { 0.0 }));
            let rect = if text.angle == 0.0 { upright } else { text.visual_bounding_rect() };
            rows.push((
                Placed { name: text.galley.text().to_owned(), rect, clip: shape.clip_rect },
                text.galley.elided,
            ));
        }
    }
    rows
}

/// What a scroll bar can bring into view is not clipped.
fn clipped<T>(window: &Harness<T>, all: &[Placed]) -> Vec<String> {
    let bars: Vec<Rect> = window.query_all_by_role(Role::ScrollBar).map(|bar| bar.rect()).collect();
    let is_cut = |Placed { rect, clip, .. }: &&Placed| {
        let scrolls = |edge: f32, end: fn(&Rect) -> f32| {
            bars.iter().any(|bar| {
                bar.height() > bar.width() && bar.right() > rect.left() && (end(bar) - edge).abs() < 10.0
            })
        };
        rect.left() < clip.left() - SLACK
            || rect.right() > clip.right() + SLACK
            || rect.top() < clip.top() - SLACK && !scrolls(clip.top(), Rect::top)
            || rect.bottom() > clip.bottom() + SLACK && !scrolls(clip.bottom(), Rect::bottom)
    };
    all.iter().filter(is_cut).map(|it| format!("`{}` is clipped", it.name)).collect()
}

fn overlapping(all: &[Placed]) -> Vec<String> {
    let seen = |it: &Placed| it.rect.intersect(it.clip);
    let pairs = all.iter().enumerate().flat_map(|(index, a)| all[..index].iter().map(move |b| (a, b)));
    let overlapping = pairs.filter(|(a, b)| seen(a).intersect(seen(b)).size().min_elem() > SLACK);
    overlapping.map(|(a, b)| format!("`{}` lies on `{}`", a.name, b.name)).collect()
}

fn control_faults<T>(window: &Harness<T>) -> Vec<String> {
    let controls = controls(window);
    assert!(!controls.is_empty());
    [clipped(window, &controls), overlapping(&controls)].concat()
}

fn faults<T>(window: &Harness<T>) -> Vec<String> {
    let words = words(window);
    let cut_short =
        words.iter().filter(|(_, elided)| *elided).map(|(it, _)| format!("`{}` is cut short", it.name));
    let cut_short = cut_short.collect();
    let words: Vec<Placed> = words.into_iter().map(|(it, _)| it).collect();
    [control_faults(window), cut_short, clipped(window, &words), overlapping(&words)].concat()
}

#[test]
fn each_kind_of_fault_is_found() {
    let window = Harness::builder().with_size([300.0, 200.0]).build_ui(|ui| {
        let at = |x, y| Rect::from_min_size(egui::pos2(x, y), vec2(80.0, 20.0));
        for (name, x, y) in
            [("Under", 10.0, 10.0), ("Over", 20.0, 12.0), ("Right", 270.0, 40.0), ("Low", 10.0, 192.0)]
        {
            ui.place(at(x, y), egui::Button::new(name));
        }
        ui.place(at(10.0, 80.0), egui::Label::new("Far too long for its room").truncate());
        ui.place(at(10.0, 120.0), egui::Button::new("Fine"));
    });
    let mut found = faults(&window);
    found.sort();
    // A button is found as a control, and by its words.
    let twice = ["`Low` is clipped", "`Over` lies on `Under`", "`Right` is clipped"].map(|fault| [fault; 2]);
    assert_eq!(found, [&["`Far too long for its room` is cut short"], twice.as_flattened()].concat());
}

#[test]
fn every_preset_and_slide_fits_a_laptop_and_a_projector() {
    let mut found = Vec::new();
    for preset in builtin::all() {
        let mut document = preset.document();
        if !document.presets().any(|slide| chosen_labs().any(|lab| lab == slide.setup.lab)) {
            continue;
        }
        document.slides.iter_mut().for_each(|slide| slide.preset.presentation.paused = true);
        let (slides, mut window) = (document.slides.len(), open(document));
        // So that a game's are walked too.
        for panel in ["Plots", "Math"] {
            if window.get_by_role_and_label(Role::Button, panel).accesskit_node().toggled()
                != Some(true.into())
            {
                click(&mut window, panel);
            }
        }
        for slide in 0..slides {
            assert_eq!(session(&window).slide(), slide);
            let mut look = |window: &mut Window, size: Vec2, state: &str| {
                resize(window, size);
                let place = format!("{}, slide {}, {state} at {size}", preset.name(), slide + 1);
                found.extend(faults(window).into_iter().map(|fault| format!("{place}: {fault}")));
            };
            look(&mut window, PROJECTOR, "new");
            look(&mut window, LAPTOP, "new");
            if session(&window).simulation.state().run.bytes() < 100_000 {
                window.state_mut().as_mut().unwrap().session.simulation.seek(STEPS_PER_SECOND);
                look(&mut window, LAPTOP, "played");
            }
            // Present zooms either screen to about this.
            let zoomed = vec2(1200.0, 675.0);
            window.set_size(zoomed);
            window.key_press(Key::F5);
            look(&mut window, zoomed, "presented");
            window.key_press(Key::F5);
            press(&mut window, Key::PageDown);
        }
        assert!(!session(&window).is_dirty(), "{}", preset.name());
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_sample_fits_small_screens_in_every_tab() {
    let mut found = Vec::new();
    for name in [
        "lessons/collisions",
        "sandbox/two-carts",
        "cannon/duel",
        "maze/first-steps",
        "runner/under-the-chin",
    ] {
        let mut window = super::paused(name);
        for size in
            [vec2(1366.0, 650.0), vec2(1024.0, 768.0), vec2(900.0, 500.0), TABLET, PHONE, TURNED_PHONE]
        {
            resize(&mut window, size);
            let has_tabs = window.query_by_role_and_label(Role::Button, "Scene").is_some();
            assert_eq!(has_tabs, size.x < 900.0);
            for tab in if has_tabs {
                &["Controls", "Plots", "Math", "Menu", "Menu", "Scene"][..]
            } else {
                &["Plots"; 2]
            } {
                click(&mut window, tab);
                found.extend(
                    faults(&window).into_iter().map(|fault| format!("{name} at {size}, {tab}: {fault}")),
                );
                assert!(window.get_by_label("Timeline").rect().width() >= 100.0, "{name} at {size}");
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn menus_and_dialogs_fit_a_phone() {
    let mut found = Vec::new();
    let paths: [&[&str]; 14] = [
        &["Menu", "More labs"],
        &["Menu", "File"],
        &["Menu", "Export"],
        &["Menu", "Lesson"],
        &["Menu", "Shortcuts"],
        &["Menu", "Sweep"],
        &["Menu", "File", "Save as…"],
        &["Menu", "Share"],
        &["Menu", "Lesson", "Edit notes and controls…"],
        &["Menu", "Lesson", "Edit questions…"],
        &["Gallery"],
        &["Show"],
        &["Plots", "Choose plots"],
        &["Step forward", "Step forward", "Plots", "Read a graph"],
    ];
    for (size, path) in [PHONE, TURNED_PHONE].into_iter().flat_map(|size| paths.map(|path| (size, path))) {
        let mut window = super::paused("sandbox/bouncing-ball");
        resize(&mut window, size);
        path.iter().for_each(|label| click(&mut window, label));
        window.run_steps(3);
        found.extend(control_faults(&window).into_iter().map(|fault| format!("{path:?} at {size}: {fault}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_sweeps_tiny_values_keep_to_their_columns() {
    let mut window = super::paused("sandbox/bouncing-ball");
    click(&mut window, "Sweep");
    for (field, text) in [("From", "1.234e-7"), ("To", "9.876e-7"), ("Runs", "3"), ("Seconds", "0.01")] {
        enter(&mut window, field, text);
    }
    click(&mut window, "Run");
    wait_until(&mut window, |window| all_text(window).contains(" gives "));
    window.run_steps(3);
    let row = window.get_all_by_label_contains(" gives ").next().unwrap();
    let cells = row.accesskit_node().value().unwrap();
    let painted =
        super::texts(&window).filter(|text| cells.split(" gives ").any(|it| it == text.galley.text()));
    let places =
        painted.map(|text| text.visual_bounding_rect()).filter(|place| row.rect().contains_rect(*place));
    let places: Vec<Rect> = places.collect();
    assert!(places.len() >= 2 && !places[places.len() - 2].intersects(places[places.len() - 1]), "{cells}");
}

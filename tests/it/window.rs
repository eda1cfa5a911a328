//! Drives the workbench through egui_kittest, which has no OpenGL.

use std::{path::Path, time::Duration};

use bricklab::{
    app::{Preferences, Workbench},
    preset::{Document, builtin},
    session::Session,
};
use egui::{Key, Modifiers, Pos2, Vec2, accesskit::Role};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

pub type Window = Harness<'static, Option<Workbench>>;

/// Each frame lasts 1/60 s. Paths are typed, as on a system with no file dialog.
pub fn open(document: Document) -> Window {
    open_with(document, Preferences::unstored(true))
}

pub fn open_with(document: Document, preferences: Preferences) -> Window {
    let mut parts = Some((Session::new(document), preferences));
    let frame = move |ui: &mut egui::Ui, workbench: &mut Option<Workbench>| match parts.take() {
        None => workbench.as_mut().unwrap().ui(ui),
        // Its fonts are there from the next frame on.
        Some((session, preferences)) => {
            let created = workbench.insert(Workbench::new(ui.ctx(), session, preferences));
            created.files.paths_are_typed = true;
            created.start_recovery();
        }
    };
    let mut window =
        Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).build_ui_state(frame, None);
    window.run_steps(3);
    window
}

pub fn open_built_in(name: &str) -> Window {
    open(builtin::find(name).unwrap().document())
}

pub fn resize(window: &mut Window, size: Vec2) {
    window.set_size(size);
    window.run_steps(4);
}

pub fn session(window: &Window) -> &Session {
    &window.state().as_ref().unwrap().session
}

pub fn constant(window: &Window, key: &str) -> f64 {
    let session = session(window);
    session.parameter_value(&session.preset().parameter(key).unwrap(), &session.constants()).unwrap()
}

/// Lets a change take effect, and a file be read or written.
pub fn settle(window: &mut Window) {
    window.run_steps(3);
    while window.query_by_label("Saving").or(window.query_by_label("Opening")).is_some() {
        window.run_steps(3);
    }
}

pub fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    settle(window);
}

pub fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    settle(window);
}

pub fn press_with_ctrl(window: &mut Window, key: Key) {
    window.key_press_modifiers(Modifiers::COMMAND, key);
    settle(window);
}

/// Replaces a field's text, and does not enter it.
pub fn type_into(window: &mut Window, label: &str, text: &str) {
    window.get_by_role_and_label(Role::TextInput, label).focus();
    window.run_steps(2);
    press_with_ctrl(window, Key::A);
    window.get_by_role_and_label(Role::TextInput, label).type_text(text);
    window.run_steps(2);
}

pub fn enter(window: &mut Window, label: &str, text: &str) {
    type_into(window, label, text);
    press(window, Key::Enter);
}

pub fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    window.hover_at(from);
    window.run_steps(2);
    window.drag_at(from);
    for share in [0.0, 0.5, 1.0] {
        window.hover_at(from.lerp(to, share));
        window.run_steps(2);
    }
    window.drop_at(to);
    window.run_steps(3);
}

/// Drags a slider's rail from its middle to a share of its length.
pub fn slide(window: &mut Window, label: &str, share: f32) {
    let rail = window.get_by_role_and_label(Role::Slider, label).rect();
    drag(window, rail.center(), rail.lerp_inside([share, 0.5]));
}

/// Runs frames until work on another thread has had its effect.
pub fn wait_until(window: &mut Window, done: impl Fn(&Window) -> bool) {
    for _ in 0..3000 {
        if done(window) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
        window.step();
    }
    panic!("it never happened:\n{}", all_text(window));
}

pub fn give_path(window: &mut Window, path: &Path) {
    enter(window, "Path", path.to_str().unwrap());
    // A dialog keeps the focus from the window for a frame after it has closed.
    window.run_steps(2);
}

/// Everything that a screen reader could read out.
pub fn all_text(window: &Window) -> String {
    let nodes = window.root().children_recursive().map(|node| node.accesskit_node());
    nodes.flat_map(|node| [node.label(), node.value()]).flatten().collect::<Vec<_>>().join("\n")
}

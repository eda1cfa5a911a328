//! Drives the workbench through egui_kittest, which has no OpenGL.

use bricklab::{
    app::{Session, Settings, Workbench},
    preset::Document,
};
use egui_kittest::Harness;

pub type Window = Harness<'static, Option<Workbench>>;

/// Each frame lasts 1/60 s. Paths are typed, as on a system with no file dialog.
pub fn open(document: Document) -> Window {
    let mut session = Some(Session::new(document));
    let frame = move |ui: &mut egui::Ui, workbench: &mut Option<Workbench>| match (
        workbench.as_mut(),
        session.take(),
    ) {
        (Some(workbench), _) => workbench.ui(ui),
        // Its fonts are there from the next frame on.
        (None, session) => {
            let created =
                workbench.insert(Workbench::new(ui.ctx(), session.unwrap(), Settings::unstored(true)));
            created.files.paths_are_typed = true;
        }
    };
    let mut window =
        Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).build_ui_state(frame, None);
    window.run_steps(3);
    window
}

pub fn session(window: &Window) -> &Session {
    &window.state().as_ref().unwrap().session
}

pub fn constant(window: &Window, key: &str) -> f64 {
    let session = session(window);
    session.knob_value(&session.preset().knob(key).unwrap(), &session.constants()).unwrap()
}

//! The eframe window around the workbench.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use egui::{Context, IconData, ViewportBuilder, ViewportCommand};

use super::{Settings, Workbench, files, toolbar::LOGO};
use crate::{render, schema::toy, session::Session};

/// A driver that keeps losing its context is not going to get better.
const MOST_REOPENINGS: u32 = 3;

/// What outlives a window.
#[derive(Default)]
struct Desk {
    workbench: Option<Workbench>,
    context_is_lost: bool,
}

struct Window<'a> {
    workbench: &'a mut Workbench,
    context_is_lost: &'a mut bool,
    title: String,
}

impl eframe::App for Window<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        *self.context_is_lost |= frame.gl().is_some_and(|gl| render::is_lost(gl));
        if *self.context_is_lost {
            return ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        self.workbench.files.gl = frame.gl().filter(|gl| render::check_version(gl).is_ok()).cloned();
        self.workbench.ui(ui);
        let title = self.workbench.window_title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// The logo's brick.
fn icon() -> IconData {
    const SIDE: u32 = 64;
    let [red, green, blue] = toy::RED.0;
    let pixel = |index: u32| {
        let point = egui::pos2((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5) / SIDE as f32;
        [red, green, blue, if LOGO.iter().any(|part| part.contains(point)) { u8::MAX } else { 0 }]
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}

impl Desk {
    /// Returns when the window is closed.
    fn show(&mut self, make: impl FnOnce(&Context) -> Workbench) -> eframe::Result {
        let viewport = ViewportBuilder::default()
            .with_app_id("bricklab")
            .with_icon(icon())
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size(super::SMALLEST);
        let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
        let create = move |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App + '_>, _> {
            let Self { workbench, context_is_lost } = self;
            let workbench = workbench.insert(make(&creation.egui_ctx));
            Ok(Box::new(Window { workbench, context_is_lost, title: String::new() }))
        };
        eframe::run_native("Bricklab", options, Box::new(create))
    }
}

/// `path` is the file that the session came from. Returns when the window is closed.
pub fn open_window(session: Session, path: Option<PathBuf>) -> Result<()> {
    files::listen_for_missing_dialogs();
    let mut desk = Desk::default();
    let mut outcome = desk.show(|context| {
        let mut workbench = Workbench::new(context, session, Settings::load());
        workbench.belong_to(context, path);
        workbench.start_recovery();
        workbench
    });
    if desk.workbench.is_none() {
        return outcome.map_err(cannot_open);
    }
    for _ in 0..MOST_REOPENINGS {
        // Some drivers tell of a lost context only by failing to show a frame.
        let is_lost = desk.context_is_lost || outcome.is_err();
        let Some(lost) = desk.workbench.take().filter(|_| is_lost) else { break };
        desk.context_is_lost = false;
        outcome = desk.show(|context| Workbench::succeeding(context, lost));
    }
    if desk.context_is_lost || outcome.is_err() {
        bail!(
            "The graphics driver lost its context, and the window cannot be kept open.\n\
             Start Bricklab again: it will offer back any unsaved work."
        );
    }
    Ok(())
}

fn cannot_open(error: eframe::Error) -> anyhow::Error {
    let missing = match &error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            "there is no display to open it on, or its libraries are missing (on Debian: libxcursor1, libxi6 and \
             libxkbcommon-x11-0)"
                .to_owned()
        }
        other => format!("it needs OpenGL 2.0 or OpenGL ES 2.0 at the least ({other})"),
    };
    anyhow!(
        "Bricklab cannot open its window: {missing}.\n\
         These work without one: `bricklab list`, `run`, `sweep`, `export`, `check` and `render`."
    )
}

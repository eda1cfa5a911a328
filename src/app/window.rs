//! The eframe window around the workbench.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, anyhow, bail};
use egui::{Context, IconData, Vec2, ViewportBuilder, ViewportCommand, vec2};

use super::{preferences::Preferences, style::LOGO, workbench::Workbench};
use crate::{
    platform::{desktop, file_dialog},
    render,
    schema::toy,
    session::Session,
};

/// A driver that keeps losing its context is not going to get better.
const MOST_REOPENINGS: u32 = 3;

const SMALLEST: Vec2 = vec2(360.0, 360.0);
const USUAL_SIZE: Vec2 = vec2(1280.0, 720.0);
/// Room for a title bar and a task bar or dock, in points. winit cannot say what part of a screen is usable.
const DESKTOP_BARS: Vec2 = vec2(0.0, 80.0);

/// Holds the workbench outside eframe, so that it outlives a window whose OpenGL context is lost.
#[derive(Default)]
struct WindowOwner {
    workbench: Option<Workbench>,
    context_is_lost: bool,
}

struct WorkbenchApp<'a> {
    workbench: &'a mut Workbench,
    context_is_lost: &'a mut bool,
    title: String,
    is_fitted: bool,
}

impl eframe::App for WorkbenchApp<'_> {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        *self.context_is_lost |= frame.gl().is_some_and(|gl| render::is_lost(gl));
        if *self.context_is_lost {
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.workbench.files.gl = frame.gl().filter(|gl| render::check_version(gl).is_ok()).cloned();
        self.workbench.logic(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if *self.context_is_lost {
            return;
        }
        if !self.is_fitted
            && let Some(monitor) = ui.input(|input| input.viewport().monitor_size)
        {
            self.is_fitted = true;
            fit_to_monitor(ui.ctx(), monitor);
        }
        self.workbench.draw(ui);
        desktop::open_clicked_links(ui.ctx());
        let title = self.workbench.window_title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// Where the usual size might not fit, the window is maximised, which the desktop does within its usable area.
fn fit_to_monitor(context: &Context, monitor: Vec2) {
    // The window is centred, so a bar on one side needs the same room on the other.
    if (monitor - 2.0 * DESKTOP_BARS - USUAL_SIZE).min_elem() >= 0.0 {
        return;
    }
    context.send_viewport_cmd(ViewportCommand::Maximized(true));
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

impl WindowOwner {
    /// Returns when the window is closed.
    fn show(&mut self, make: impl FnOnce(&Context) -> Workbench) -> eframe::Result {
        let viewport = ViewportBuilder::default()
            .with_app_id("bricklab")
            .with_icon(icon())
            .with_inner_size(USUAL_SIZE)
            .with_min_inner_size(SMALLEST);
        let options = eframe::NativeOptions {
            viewport,
            centered: true,
            dithering: false,
            event_loop_builder: Some(Box::new(desktop::configure_event_loop)),
            ..Default::default()
        };
        let create = move |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App + '_>, _> {
            let Self { workbench, context_is_lost } = self;
            let workbench = workbench.insert(make(&creation.egui_ctx));
            workbench.files.window = creation.winit_window().map(Arc::downgrade).unwrap_or_default();
            Ok(Box::new(WorkbenchApp { workbench, context_is_lost, title: String::new(), is_fitted: false }))
        };
        eframe::run_native("Bricklab", options, Box::new(create))
    }
}

/// `path` is the file that the session came from. Returns when the window is closed.
pub fn open_window(session: Session, path: Option<PathBuf>) -> Result<()> {
    let has_no_console = desktop::close_own_console();
    run_window(session, path).inspect_err(|error| {
        if has_no_console {
            desktop::show_error(&format!("{error:#}"));
        }
    })
}

fn run_window(session: Session, path: Option<PathBuf>) -> Result<()> {
    file_dialog::listen_for_missing_dialogs();
    let mut owner = WindowOwner::default();
    let mut outcome = owner.show(|context| {
        let mut workbench = Workbench::new(context, session, Preferences::load());
        workbench.set_path(context, path);
        workbench.start_recovery();
        workbench
    });
    if owner.workbench.is_none() {
        return outcome.map_err(cannot_open);
    }
    for _ in 0..MOST_REOPENINGS {
        // Some drivers tell of a lost context only by failing to show a frame.
        let is_lost = owner.context_is_lost || outcome.is_err();
        let Some(lost) = owner.workbench.take().filter(|_| is_lost) else { break };
        owner.context_is_lost = false;
        outcome = owner.show(|context| Workbench::reopened(context, lost));
    }
    if owner.context_is_lost || outcome.is_err() {
        bail!(
            "The graphics driver lost its context, and the window cannot be kept open.\n\
             Start Bricklab again: it will offer back any unsaved work."
        );
    }
    Ok(())
}

fn cannot_open(error: eframe::Error) -> anyhow::Error {
    let cause = match &error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) if cfg!(target_os = "linux") => {
            "Bricklab cannot open its window: there is no display to open it on, or its libraries are missing (on \
             Debian: libxcursor1, libxi6 and libxkbcommon-x11-0)."
                .to_owned()
        }
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            format!("Bricklab cannot open its window ({error}).")
        }
        other => format!(
            "Bricklab cannot open its window: it needs OpenGL 2.0 or OpenGL ES 2.0 at the least ({other})."
        ),
    };
    anyhow!(
        "{cause}\nThese work without one: `bricklab list`, `run`, `sweep`, `export`, `check` and `render`."
    )
}

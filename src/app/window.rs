//! The eframe window around the workbench.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use egui::{IconData, ViewportBuilder, ViewportCommand};

use super::{Session, Settings, Workbench, files, toolbar::LOGO};
use crate::{kit::toy, render};

struct Window {
    workbench: Workbench,
    title: String,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.workbench.files.gl = frame.gl().cloned();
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

/// `path` is the file that the session came from. Returns when the window is closed.
pub fn open_window(session: Session, path: Option<PathBuf>) -> Result<()> {
    files::listen_for_missing_dialogs();
    let viewport = ViewportBuilder::default()
        .with_app_id("bricklab")
        .with_icon(icon())
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size(super::SMALLEST);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        render::check_version(creation.gl.as_ref().ok_or("OpenGL is missing")?)?;
        let mut workbench = Workbench::new(&creation.egui_ctx, session, Settings::load());
        workbench.belong_to(&creation.egui_ctx, path);
        workbench.start_recovery();
        Ok(Box::new(Window { workbench, title: String::new() }))
    };
    eframe::run_native("Bricklab", options, Box::new(create)).map_err(|error| {
        let missing = match &error {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => "there is no display to open it on".to_owned(),
            eframe::Error::AppCreation(cause) => cause.to_string(),
            other => format!("it needs OpenGL 3.3 or OpenGL ES 3.0 ({other})"),
        };
        anyhow!(
            "Bricklab cannot open its window: {missing}.\n\
             These work without one: `bricklab list`, `run`, `sweep`, `export` and `check`, and `render` where there is OpenGL."
        )
    })
}

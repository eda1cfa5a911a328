//! The window: the only user of egui's widgets.
//!
//! `Workbench` owns the session. Each panel and dialog owns its own state, is handed what it needs, and asks for
//! anything else with a `Request`.

mod command;
mod dialogs;
mod files;
mod input;
mod job;
mod panel_context;
mod panels;
mod plots;
mod preferences;
mod report;
mod request;
mod style;
mod widgets;
mod window;
mod workbench;

pub use self::{
    preferences::Preferences,
    report::{HtmlReport, scene_capture},
    widgets::typeset::Typesetter,
    window::open_window,
    workbench::Workbench,
};

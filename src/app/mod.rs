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
#[cfg(not(target_arch = "wasm32"))]
mod window;
mod workbench;

#[cfg(not(target_arch = "wasm32"))]
pub use self::window::open_window;
pub use self::{
    preferences::Preferences,
    report::{HtmlReport, scene_capture},
    widgets::typeset::Typesetter,
    workbench::Workbench,
};

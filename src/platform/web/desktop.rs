//! What the browser knows of its surroundings.

use anyhow::Result;

pub use super::page::{prefers_reduced_motion, site as own_site};

/// A page cannot read the system's fonts, and eframe keeps its way round that to the window's own context.
pub fn add_system_fonts(_: &egui::Context) {}

/// One HTML file that holds the program and this document.
pub fn web_page(document: &str) -> Result<String> {
    Ok(super::page::with_document(document.as_bytes()))
}

//! A drawing into pixels: its world through OpenGL or on the CPU, its overlay through egui's painter.

mod bars;
mod cpu;
mod fonts;
mod frame;
mod gl;
mod hud;
mod offscreen;
mod overlay;
mod viewport;

use egui::Color32;

pub use fonts::{BOLD, MATH_FACES, install_fonts};
pub use frame::DrawStats;
pub use gl::{Headless, check_version, is_lost};
pub use hud::{READOUTS_HEIGHT, paint_caption, paint_readouts};
pub use offscreen::Offscreen;
pub use viewport::Viewport;

use crate::schema::Rgb;

pub fn colour(Rgb([r, g, b]): Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// How much a frame may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// As little as it can: it is never multisampled.
    Draft,
    /// One of a stream: it is multisampled for as long as that keeps the motion smooth.
    Adaptive,
    Full,
}

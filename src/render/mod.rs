//! A drawing into pixels: its world through OpenGL or on the CPU, its overlay through egui's painter.

mod bars;
mod cpu;
mod fonts;
mod gl;
mod hud;
mod layer;
mod offscreen;
mod overlay;
mod viewport;

use egui::Color32;

pub use fonts::{BOLD, MATH_FACES, install_fonts, math_font};
#[cfg(not(target_arch = "wasm32"))]
pub use gl::Headless;
pub use gl::{check_version, is_lost};
pub use hud::{READOUTS_HEIGHT, paint_caption, paint_readouts, readout_text};
pub use layer::DrawStats;
pub use offscreen::Offscreen;
pub use viewport::Viewport;

use crate::schema::Rgb;

pub fn colour(Rgb([r, g, b]): Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// Whether a picture favours speed or looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Never multisampled. The CPU renderer lowers the resolution.
    Draft,
    /// For motion: multisampled while that keeps the frame rate up. The CPU renderer lowers the resolution.
    Adaptive,
    /// For stills: multisampled by OpenGL, and at full resolution.
    Full,
    /// The same, for a still that is drawn in parts: only the rows in the painter's clip rectangle are worked out.
    Strip,
}

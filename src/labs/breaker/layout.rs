//! What the picture and its overlay agree on: sizes around the court, and the colours of bricks.

use glam::IVec2;

use crate::schema::{Rgb, toy};

/// The thickness of the walls.
pub const RIM: f64 = 14.0;

/// The room on each side of the court.
pub const PANEL_WIDTH: f64 = 200.0;

/// Rows of the rainbow on the first level, and slanting stripes on later ones.
pub fn brick_colour(level: u32, cell: IVec2) -> Rgb {
    let stripe = cell.y + [0, cell.x / 2, (2 * cell.x - 9).abs() / 2][(level as usize - 1) % 3];
    toy::RAINBOW[stripe as usize % toy::RAINBOW.len()]
}

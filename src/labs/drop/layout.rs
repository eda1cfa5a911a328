//! The sizes that the board and the panels beside it agree on.

/// The thickness of the walls and the floor, in cells.
pub const RIM: f64 = 0.5;

/// The room on each side of the board, as a share of its height.
pub const PANEL_WIDTH: f64 = 0.6;

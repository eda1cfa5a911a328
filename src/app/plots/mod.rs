//! Drawing recorded series. The panel that arranges them is `panels::plots`.

pub mod chart;
mod legend;
pub mod line_plot;
pub mod picture;

//! Drawing recorded series. The panel that arranges them is `panels::plots`.

mod annotations;
pub mod chart;
mod legend;
pub mod line_plot;
pub mod picture;
pub mod reader;
mod readout;

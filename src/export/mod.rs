//! What leaves the program, for the window and the command line alike.

pub mod capture;
pub mod fit;
pub mod graph;
pub mod html;
pub mod json;
pub mod latex;
pub mod picture;
mod progress;
pub mod reference;
pub mod sweep;
pub mod table;
pub mod units;

pub use progress::{Cancelled, Progress};

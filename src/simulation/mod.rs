//! Time: a run is its setup plus its events, and any step of it can be reached again.

mod clock;
mod history;
mod keyframes;
mod parameter;
mod progress;
mod setup;
mod timeline;

pub use clock::Clock;
pub use history::History;
pub use parameter::Parameter;
pub use progress::{RunProgress, stable_hash};
pub use setup::{Input, InputEvent, Setup, State};
pub use timeline::Simulation;

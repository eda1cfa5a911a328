//! Time: a run is its setup plus its events, and any step of it can be reached again.

mod clock;
mod history;
mod keyframes;
mod parameter;
mod probe_history;
mod progress;
mod quantities;
mod run_formula;
mod setup;
mod setup_math;
mod timeline;
mod user_math;
mod variables;

pub use clock::Clock;
pub use history::History;
pub use parameter::Parameter;
pub use progress::{RunProgress, stable_hash};
pub use quantities::{Quantities, QuantityValues};
pub use run_formula::RunFormula;
pub use setup::{Halted, Input, InputEvent, Setup, State};
pub use timeline::Simulation;
pub use user_math::{QuantitySpec, SliderSpec, UserMath};

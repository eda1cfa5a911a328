//! The contract between a lab and the workbench.

mod action;
mod contract;
mod control;
mod erased;
mod game;
mod info;
pub mod meters;
mod origin;
mod random;

pub(crate) use action::actions;
pub use action::{ActionSpec, Actions, AnyAction, Button, Buttons};
pub use contract::{Edit, Entry, Fault, Import, Intent, Lab};
pub use control::{ControlId, VisibleWhen};
pub use erased::{AnyIntent, AnyLab, Run, erase};
pub use game::{Game, Phase, Score};
pub use info::{Breakpoint, Info, Overlay, Section, Tool};
pub use origin::{NEW_GAME, Origin};
pub use random::{Random, Stream};

//! The contract between a lab and the workbench.

mod action;
mod contract;
mod control;
mod editable;
mod erased;
mod fault;
mod game;
mod import;
mod info;
pub mod meters;
mod origin;
mod random;
mod resume;
mod saved;
mod saved_scene;

pub(crate) use action::actions;
pub use action::{ActionSpec, Actions, AnyAction, Button, Buttons};
pub use contract::{Edit, Entry, EntryForm, Import, Intent, Lab};
pub use control::{ControlId, VisibleWhen};
pub use editable::EditableFormula;
pub use erased::{AnyIntent, AnyLab, Run, erase};
pub use fault::Fault;
pub use game::{Game, Phase, Score};
pub use import::{
    CellRole, ColourUse, ImportContent, ImportFormat, Imported, ImportedMap, MapFormat, MapSource,
};
pub use info::{Breakpoint, Info, Overlay, Section, SectionKind, Tool};
pub use origin::{NEW_GAME, Origin};
pub use random::{Random, Stream};
pub(crate) use resume::resume;
pub(crate) use saved::{saved, saved_enum};

/// What it takes to store state in a snapshot by hand, where `saved!` and `resume!` do not fit.
pub mod saving {
    pub use super::{
        resume::Resume,
        saved::{Hexadecimal, LoadError, Loaded, Saved, SavedValue, check_keys, check_range},
        saved_scene::{record_text, save_data, save_record},
    };
}

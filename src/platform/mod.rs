//! All that a browser lacks: files, system dialogs, stored settings, threads and the wall clock.
//!
//! This is the native side. Each file can be replaced on its own, and none imports from the rest of the project.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "the bans send everyone else here")]

pub mod clock;
pub mod desktop;
pub mod file_dialog;
pub mod files;
pub mod recovery;
pub mod storage;
pub mod tasks;
pub mod watch;

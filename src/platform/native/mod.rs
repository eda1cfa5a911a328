//! Linux, Windows and macOS.

pub mod desktop;
pub mod file_dialog;
pub mod files;
pub mod recovery;
pub mod tasks;
pub mod watch;

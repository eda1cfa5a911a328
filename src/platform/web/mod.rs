//! A browser, through the functions of `web/page.js`.

pub mod desktop;
pub mod file_dialog;
pub mod files;
pub mod page;
pub mod recovery;
pub mod tasks;
pub mod watch;

//! All that differs between a desktop and a browser: files, system dialogs, stored settings, threads and the wall clock.
//!
//! `native` and `web` have the same modules, with the same items. Nothing here imports from the rest of the project.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the bans send everyone else here")]

pub mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod shared;
pub mod storage;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

/// Where a file cannot be opened by its path, so that there are no recent files and no typed paths.
pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

//! Bricklab: a workbench in which the math of graphics, physics and games runs live.
//!
//! `docs/architecture.md` says how the modules fit together.

pub mod app;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod draw;
pub mod export;
pub mod formula;
pub mod geometry;
pub mod lab;
pub mod labs;
pub mod platform;
pub mod preset;
pub mod render;
pub mod schema;
pub mod session;
pub mod simulation;
#[cfg(target_arch = "wasm32")]
mod web;

pub use bricklab_physics as physics;

//! Bricklab: a workbench in which the math of graphics, physics and games runs live.
//!
//! `docs/architecture.md` says how the modules fit together.

pub mod app;
pub mod cli;
pub mod export;
pub mod geometry;
pub mod kit;
pub mod labs;
pub mod physics;
pub mod preset;
pub mod render;
pub mod simulation;

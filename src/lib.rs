//! Bricklab: a workbench in which the math of graphics, physics and games runs live.

pub mod physics;

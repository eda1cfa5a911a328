//! The physics engine, against the textbook.

mod bounces;
mod broad_phase;
mod crowds;
mod edits;
mod extremes;
mod friction;
mod reports;
mod stacks;
mod world;

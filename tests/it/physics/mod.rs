//! The physics engine, against the textbook.

mod bounces;
mod crowds;
mod edits;
mod extremes;
mod friction;
mod pairs;
mod reports;
mod stacks;
mod world;

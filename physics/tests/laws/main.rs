//! The physics engine, against the textbook.

mod bench;
mod bounces;
mod broad_phase;
mod cases;
mod crowds;
mod edits;
mod extremes;
mod forces;
mod friction;
mod hand_over;
mod joints;
mod mechanisms;
mod properties;
mod reports;
mod shapes;
mod stacks;
mod threads;

//! The physics engine, against the textbook.

mod pairs;

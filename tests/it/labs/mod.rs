//! What each lab must show.

mod breaker;
mod drop;
mod field;
mod geometry;
mod maze;
mod maze_maps;
mod player;
mod runner;
mod stack;
mod timestep;

//! What each lab must show.

mod breaker;
mod cannon;
mod drop;
mod field;
mod field_meshes;
mod geometry;
mod maze;
mod maze_maps;
mod platformer;
mod player;
mod racer;
mod runner;
mod snapshots;
mod stack;
mod timestep;

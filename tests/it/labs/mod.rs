//! What each lab must show.

mod field;
mod geometry;
mod maze;
mod maze_maps;
mod timestep;

//! What each lab must show.

mod geometry;
mod timestep;

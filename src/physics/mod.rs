//! Rigid bricks and balls in a plane, in SI units with y up.

mod body;
pub mod material;
pub mod pairs;
mod prefetch;
pub mod stable;
pub mod trace;

pub use body::{Arena, Body, BodyId, Motion, Shape, Side};

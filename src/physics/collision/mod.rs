//! Collision detection: which bodies are near each other, and where they touch.

mod aabb;
pub(super) mod box_manifold;
mod broad_phase;

pub use aabb::Aabb;
pub use broad_phase::{SpatialHash, overlapping_pairs};

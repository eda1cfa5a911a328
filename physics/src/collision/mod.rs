//! Collision detection: which bodies are near each other, and where they touch.

mod aabb;
pub(super) mod box_manifold;
mod broad_phase;
mod collider;
mod feature;
mod manifold;

pub use aabb::Aabb;
pub use broad_phase::{SpatialHash, overlapping_pairs};
pub use collider::Collider;
pub use feature::{ContactPoint, FeaturePair};
pub use manifold::{LEAST_SHARED_LENGTH, collide};

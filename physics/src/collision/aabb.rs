//! Axis-aligned bounding boxes.

use glam::DVec2;

/// Boxes that share only an edge count as overlapping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    pub fn around(centre: DVec2, half_extents: DVec2) -> Self {
        Self { min: centre - half_extents, max: centre + half_extents }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it touches a side of the arena, given as a normal along an axis and an offset.
    pub fn reaches(&self, (normal, offset): (DVec2, f64)) -> bool {
        normal.dot(self.min).min(normal.dot(self.max)) <= offset
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        // Without short cuts, because the branches would be unpredictable.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}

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

    pub fn overlaps(&self, other: &Self) -> bool {
        // Without short cuts, because the branches would be unpredictable.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}

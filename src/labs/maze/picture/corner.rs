//! The corner of a wall that the formulas follow to its pixel.

use glam::{DMat4, DVec2, DVec3, IVec2, dvec3, ivec2};

use super::{
    frame::{MazeFrame, WALL_HEIGHT, above, on_ground},
    visibility,
};
use crate::{labs::maze::map::centre, schema::ObjectId};

#[derive(Clone, Copy)]
pub struct WallCorner {
    pub cell: IVec2,
    /// Bits 0, 1 and 2 are set for the greater x, y and z.
    corner: u8,
}

impl WallCorner {
    const TOP_FRONT_LEFT: u8 = 0b110;

    pub fn nearest(cell: IVec2, point: DVec3) -> Self {
        Self { cell, corner: point.cmpgt(above(centre(cell), WALL_HEIGHT / 2.0)).bitmask() as u8 }
    }

    /// `x,z`, or `x,z,corner`.
    pub fn named(name: &str) -> Option<Self> {
        let numbers: Vec<i16> =
            name.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
        let (x, z, corner) = match numbers[..] {
            [x, z] => (x, z, Self::TOP_FRONT_LEFT),
            [x, z, corner @ 0..8] => (x, z, corner as u8),
            _ => return None,
        };
        Some(Self { cell: ivec2(x.into(), z.into()), corner })
    }

    pub fn id(self) -> ObjectId {
        ObjectId(
            u64::from(self.cell.x as u16) << 32
                | u64::from(self.cell.y as u16) << 16
                | u64::from(self.corner),
        )
    }

    pub fn from_id(ObjectId(id): ObjectId) -> Self {
        Self { cell: ivec2(((id >> 32) as i16).into(), ((id >> 16) as i16).into()), corner: id as u8 }
    }

    /// Of the unit cube.
    pub fn vertex(self) -> DVec3 {
        DVec3::from([0, 1, 2].map(|axis| f64::from(self.corner >> axis & 1) - 0.5))
    }

    pub fn model(self) -> DMat4 {
        DMat4::from_translation(above(centre(self.cell), WALL_HEIGHT / 2.0))
            * DMat4::from_scale(dvec3(1.0, WALL_HEIGHT, 1.0))
    }
}

impl MazeFrame<'_> {
    /// The corner nearest to where a line of sight meets a wall, if it meets one.
    pub fn pick(&self, at: DVec2) -> Option<WallCorner> {
        let (map, ray) = (&self.maze.map, self.camera.ray(at));
        let from = if ray.origin.y > WALL_HEIGHT {
            self.ray_at_height(at, WALL_HEIGHT)
        } else {
            on_ground(ray.origin)
        };
        let (first, onwards) = (from.floor().as_ivec2(), on_ground(ray.direction));
        let cell =
            if map.walls.is_wall(first) { first } else { visibility::cast_ray(map, from, onwards).cell };
        let low = above(cell.as_dvec2(), 0.0);
        let distance =
            ray.enters(low, low + dvec3(1.0, WALL_HEIGHT, 1.0)).filter(|_| map.shows_wall(cell))?;
        Some(WallCorner::nearest(cell, ray.origin + ray.direction * distance))
    }
}

//! Cut gems, turning above their pads.

use std::{
    f64::consts::TAU,
    sync::{Arc, LazyLock},
};

use glam::{DQuat, DVec2, DVec3};

use super::frame::{MazeFrame, above};
use crate::{
    draw::{Batch, Mesh, Solid, Vertex},
    formula::{Probe, math::sin},
    labs::maze::{formulas, map::centre},
    schema::{Rgb, toy},
};

pub const GEM: Rgb = Rgb::hex(0x3ff0ac);
const DEEP: Rgb = Rgb::hex(0x0fa874);
const SIDES: u32 = 8;

/// Every second facet of a gem. Two of them, one side apart, make a whole gem whose facets alternate in shade.
static HALF_GEM: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corner = |side: u32, radius: f64, height: f64| {
        above(DVec2::from_angle(-TAU * f64::from(side) / f64::from(SIDES)) * radius, height)
    };
    let (girdle, table) = (|side| corner(side, 0.5, 0.2), |side| corner(side, 0.28, 0.5));
    let mut mesh = Mesh::default();
    for side in (0..SIDES).step_by(2) {
        for [a, b, c] in [
            [table(side + 1), table(side + 2), DVec3::Y / 2.0],
            [girdle(side), girdle(side + 1), table(side + 1)],
            [girdle(side), table(side + 1), table(side)],
            [girdle(side + 2), girdle(side + 1), DVec3::NEG_Y / 2.0],
        ] {
            let normal = (b - a).cross(c - a).normalize().as_vec3();
            mesh.vertices.extend([a, b, c].map(|position| Vertex { position: position.as_vec3(), normal }));
        }
    }
    mesh.indices = (0..mesh.vertices.len() as u32).collect();
    Arc::new(mesh)
});

/// `angle` is its turn about the upright axis. It glints as it turns.
fn gem(centre: DVec3, size: f64, angle: f64) -> [Solid; 2] {
    let glint = sin(3.0 * angle).max(0.0).powi(6);
    [(0.0, GEM.towards(toy::WHITE, 0.15 + 0.6 * glint)), (1.0, DEEP)].map(|(side, colour)| {
        let turn = DQuat::from_rotation_y(angle + side * TAU / f64::from(SIDES));
        Solid::new(centre, DVec3::new(1.0, 0.9, 1.0) * size, colour).turned(turn).glowing(0.6)
    })
}

impl MazeFrame<'_> {
    /// Those still to be found, and a small one on the gate for each.
    pub(super) fn gems(&self, probe: Probe) -> Batch {
        let height = formulas::gem_height(probe.only_if(!self.maze.gems.is_empty()), self.time);
        let loose = self.maze.gems.iter().map(|&cell| gem(above(centre(cell), height), 0.38, self.time));
        let locks = self.gate_locks().map(|place| gem(place, 0.1, 0.0));
        Batch::solids(HALF_GEM.clone(), loose.chain(locks).flatten().collect::<Vec<_>>())
    }
}

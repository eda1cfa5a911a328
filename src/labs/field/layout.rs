//! The one mesh, and where its copies stand.

use std::{
    f64::consts::TAU,
    sync::{Arc, LazyLock},
};

use glam::{DVec2, DVec3, dvec2, dvec3, vec3};

use super::constants::Layout;
use crate::kit::{Mesh, Random, Stream, toy};

pub const PITCH: f64 = 2.0;
/// From the middle of its underside.
pub const BODY: DVec3 = dvec3(1.96, 1.15, 1.96);

/// A box without its bottom, and four 12-sided studs: 154 triangles.
pub fn mesh() -> Arc<Mesh> {
    static MESH: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
        let size = BODY.as_vec3();
        let body = Mesh::default().with_box(vec3(0.0, size.y / 2.0, 0.0), size, &Mesh::FACES[..5]);
        let studs = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)];
        Arc::new(
            studs.into_iter().fold(body, |mesh, (x, z)| mesh.with_stud(vec3(x, size.y, z), 0.3, 0.2, 12)),
        )
    });
    MESH.clone()
}

/// One instance, as the shader gets it.
#[derive(Clone, Copy, Debug)]
pub struct Brick {
    /// On the ground.
    pub place: DVec3,
    pub layer: f64,
    pub yaw: f64,
    pub albedo: DVec3,
    pub random: f64,
}

impl From<[f32; 8]> for Brick {
    fn from(instance: [f32; 8]) -> Self {
        let [x, z, layer, yaw, red, green, blue, random] = instance.map(f64::from);
        Self { place: dvec3(x, 0.0, z), layer, yaw, albedo: dvec3(red, green, blue), random }
    }
}

pub struct Bricks {
    pub instances: Arc<Vec<[f32; 8]>>,
    /// The distance from the centre to the furthest brick, on the ground.
    pub radius: f64,
    pub height: f64,
    /// The brick that the formulas follow until another is picked.
    pub favourite: usize,
}

impl Bricks {
    pub fn new(layout: Layout, grid_size: u32, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Decoration);
        let (mut instances, mut radius, mut height) = (Vec::new(), 0.0_f64, 0.0_f64);
        let mut add = |at: DVec2, layer: u32, yaw: f64, hue: f64| {
            let albedo = rainbow(hue) * random.between(0.9, 1.0);
            instances.push(
                [at.x, at.y, layer.into(), yaw, albedo.x, albedo.y, albedo.z, random.unit()]
                    .map(|it| it as f32),
            );
            radius = radius.max(at.length() + PITCH);
            height = height.max(f64::from(layer + 1) * BODY.y);
        };
        match layout {
            Layout::Wave => square(grid_size)
                .for_each(|at| add(at, 0, 0.0, at.length() / (f64::from(grid_size) * PITCH * 0.68))),
            Layout::Pyramid => {
                let layers = grid_size.div_ceil(2);
                for layer in 0..layers {
                    // Only the shell: what is inside could never be seen.
                    let side = layers - layer;
                    let inner = (f64::from(side) - 2.0) * PITCH / 2.0;
                    let shell = square(side).filter(|at| at.abs().max_element() > inner);
                    shell.for_each(|at| add(at, layer, 0.0, f64::from(layer) / f64::from(layers)));
                }
            }
            Layout::Spiral => {
                const ARMS: u32 = 5;
                let (layers, reach) = (grid_size, grid_size.div_ceil(6));
                for (layer, arm) in (0..layers).flat_map(|layer| (0..ARMS).map(move |arm| (layer, arm))) {
                    let yaw = TAU * f64::from(arm) / f64::from(ARMS)
                        + 0.6 * f64::from(layer) / f64::from(reach + 1);
                    for step in 0..reach {
                        let at = DVec2::from_angle(yaw) * (f64::from(step) + 1.5) * PITCH;
                        add(at, layer, yaw, f64::from(layer) / f64::from(layers));
                    }
                }
            }
        }
        let favourite = match layout {
            Layout::Wave => (grid_size * 2 / 3 * (grid_size + 1)) as usize,
            Layout::Pyramid | Layout::Spiral => instances.len() - 1,
        };
        Self { instances: Arc::new(instances), radius, height, favourite }
    }

    pub fn get(&self, index: usize) -> Option<Brick> {
        self.instances.get(index).map(|&instance| instance.into())
    }
}

/// The centres of a square of bricks about the origin.
fn square(side: u32) -> impl Iterator<Item = DVec2> {
    let along = move |index: u32| (f64::from(index) - f64::from(side - 1) / 2.0) * PITCH;
    (0..side).flat_map(move |row| (0..side).map(move |column| dvec2(along(column), along(row))))
}

fn rainbow(share: f64) -> DVec3 {
    let last = toy::RAINBOW.len() - 1;
    let along = share.min(1.0) * last as f64;
    let from = (along as usize).min(last - 1);
    toy::RAINBOW[from].channels().lerp(toy::RAINBOW[from + 1].channels(), along - from as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_mesh_has_462_corners() {
        assert_eq!(super::mesh().indices.len(), 30 + 4 * 108);
    }
}

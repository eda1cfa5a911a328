//! Drawing without OpenGL: a software rasteriser with the same matrices, clipping, z-buffer, light and fog.

mod backend;
mod brickwork;
mod clip;
mod raster;
mod shade;

use egui::{Color32, ColorImage};
use glam::{DVec2, DVec3, DVec4, Vec3, dvec2};

pub use self::backend::CpuBackend;
use self::{
    clip::ClipVertex,
    raster::Triangle,
    shade::{Fragment, Shading},
};
use super::{
    colour,
    layer::{DrawStats, WorldLayer},
};
use crate::draw::{Batch, Instances, Solid, Surface};

/// The levels of OpenGL's z-buffer, so that z-fighting appears in the same places.
const DEPTH_LEVELS: f64 = ((1 << 24) - 1) as f64;

pub fn draw(layer: &WorldLayer, size: [usize; 2]) -> (ColorImage, DrawStats) {
    let mut rasteriser = Rasteriser {
        layer,
        shading: Shading::new(layer),
        size,
        colours: vec![colour(layer.background()); size[0] * size[1]],
        depths: vec![u32::MAX; size[0] * size[1]],
    };
    let mut stats = DrawStats::default();
    for (batch, opacity) in &layer.batches {
        if let Instances::Solids(solids) = &batch.instances {
            rasteriser.draw_solids(batch, solids, *opacity);
            stats.triangles += solids.len() * batch.mesh.triangles();
        }
    }
    (ColorImage::new(size, rasteriser.colours), stats)
}

struct Rasteriser<'a> {
    layer: &'a WorldLayer,
    shading: Shading<'a>,
    size: [usize; 2],
    colours: Vec<Color32>,
    depths: Vec<u32>,
}

impl Rasteriser<'_> {
    fn draw_solids(&mut self, batch: &Batch, solids: &[Solid], opacity: f32) {
        let (matrix, mut corners, mut polygon) = (self.layer.camera.matrix(), Vec::new(), Vec::new());
        for solid in solids {
            let solid = Solid { opacity: solid.opacity * opacity, ..*solid };
            corners.clear();
            corners.extend(batch.mesh.vertices.iter().map(|vertex| {
                let local = vertex.position * solid.size;
                let world = solid.centre.as_dvec3() + (solid.turn * local).as_dvec3();
                let normal = (vertex.normal / solid.size).normalize_or(vertex.normal);
                ClipVertex { clip: matrix * world.extend(1.0), local, normal }
            }));
            for indices in batch.mesh.indices.as_chunks::<3>().0 {
                let triangle = indices.map(|index| corners[usize::from(index)]);
                if self.layer.pipeline.surface == Surface::Wireframe {
                    let sides = (0..3).filter_map(|at| clip::line(triangle[at], triangle[(at + 1) % 3]));
                    sides.for_each(|ends| self.line(ends, &solid));
                    continue;
                }
                clip::triangle(triangle, &mut polygon);
                for last in 2..polygon.len() {
                    self.fill([polygon[0], polygon[last - 1], polygon[last]], batch, &solid);
                }
            }
        }
    }

    /// The perspective divide and the viewport transform: pixels from the top left, and depth from 0 to 1.
    fn on_screen(&self, clip: DVec4) -> DVec3 {
        let device = clip.truncate() / clip.w;
        let size = dvec2(self.size[0] as f64, self.size[1] as f64);
        (dvec2(1.0 + device.x, 1.0 - device.y) * size).extend(1.0 + device.z) / 2.0
    }

    fn fill(&mut self, corners: [ClipVertex; 3], batch: &Batch, solid: &Solid) {
        let places = corners.map(|corner| self.on_screen(corner.clip));
        let Some(triangle) = Triangle::new(places.map(DVec3::truncate)).filter(|it| it.is_anticlockwise)
        else {
            return;
        };
        let depths = DVec3::from(places.map(|place| place.z));
        let inverse_w = DVec3::from(corners.map(|corner| 1.0 / corner.clip.w));
        // Perspective-correct interpolation.
        let interpolate = |weights: DVec3, values: [Vec3; 3]| {
            let [a, b, c] = (weights * inverse_w / weights.dot(inverse_w)).as_vec3().to_array();
            values[0] * a + values[1] * b + values[2] * c
        };
        let (locals, normals) = (corners.map(|it| it.local), corners.map(|it| it.normal));
        triangle.scan([0, 0], self.size, |pixel, weights| {
            let depth = weights.dot(depths);
            self.plot(pixel, depth, solid.opacity, |shading| {
                let (local, normal) = (interpolate(weights, locals), interpolate(weights, normals));
                let fragment = Fragment { solid, local, normal, depth, clip_w: 1.0 / weights.dot(inverse_w) };
                let per_pixel = || triangle.steps.map(|step| interpolate(weights + step, locals) - local);
                shading.colour(&fragment, batch.brickwork, per_pixel)
            });
        });
    }

    fn line(&mut self, [from, to]: [ClipVertex; 2], solid: &Solid) {
        let (start, end) = (self.on_screen(from.clip), self.on_screen(to.clip));
        let steps = (end - start).truncate().abs().max_element().ceil().max(1.0);
        let last_pixel = dvec2(self.size[0] as f64, self.size[1] as f64) - 1.0;
        for step in 0..=steps as u32 {
            let share = f64::from(step) / steps;
            let in_world = share * from.clip.w / (share * from.clip.w + (1.0 - share) * to.clip.w);
            let (place, ClipVertex { clip, local, normal }) =
                (start.lerp(end, share), from.lerp(to, in_world));
            let pixel = place.truncate().clamp(DVec2::ZERO, last_pixel).to_array().map(|at| at as usize);
            let fragment = Fragment { solid, local, normal, depth: place.z, clip_w: clip.w };
            self.plot(pixel, place.z, solid.opacity, |shading| {
                shading.colour(&fragment, Default::default(), Default::default)
            });
        }
    }

    /// The colour is worked out only if the pixel passes the depth test.
    #[inline]
    fn plot(&mut self, [x, y]: [usize; 2], depth: f64, opacity: f32, colour: impl FnOnce(&Shading) -> Vec3) {
        let (index, level) = (y * self.size[0] + x, (depth * DEPTH_LEVELS + 0.5) as u32);
        if self.layer.pipeline.depth_test && level >= self.depths[index] {
            return;
        }
        self.depths[index] = level;
        let behind = self.colours[index];
        let behind = Vec3::new(behind.r().into(), behind.g().into(), behind.b().into());
        let mixed = behind.lerp(colour(&self.shading) * 255.0, opacity) + 0.5;
        self.colours[index] = Color32::from_rgb(mixed.x as u8, mixed.y as u8, mixed.z as u8);
    }
}

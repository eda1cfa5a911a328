//! Drawing without OpenGL: a software rasteriser with the same matrices, clipping, z-buffer, light and fog.

mod backend;
mod brickwork;
mod clip;
mod model;
mod raster;
mod shade;

use egui::{Color32, ColorImage};
use glam::{DVec2, DVec3, DVec4, Vec3, dvec2};

pub use self::backend::CpuBackend;
use self::{
    clip::ClipVertex,
    model::ShadedVertex,
    raster::Triangle,
    shade::{Fragment, Shading},
};
use super::{
    colour,
    layer::{DrawStats, WorldLayer},
};
use crate::draw::{Batch, Instances, Model, Solid, Surface};

/// The levels of OpenGL's z-buffer, so that z-fighting appears in the same places.
const DEPTH_LEVELS: f64 = ((1 << 24) - 1) as f64;

pub fn draw(layer: &WorldLayer, size: [usize; 2]) -> (ColorImage, DrawStats) {
    let mut rasteriser = Rasteriser {
        layer,
        shading: Shading::new(layer),
        size,
        polygon: Vec::new(),
        colours: vec![colour(layer.background()); size[0] * size[1]],
        depths: vec![u32::MAX; size[0] * size[1]],
    };
    let mut stats = DrawStats::default();
    for (batch, opacity) in &layer.batches {
        match &batch.instances {
            Instances::Solids(solids) => rasteriser.draw_solids(batch, solids, *opacity),
            Instances::Model(model) => rasteriser.draw_model(batch, model, *opacity),
            Instances::Shaded { .. } => continue,
        }
        stats.add(batch, 0);
    }
    (ColorImage::new(size, rasteriser.colours), stats)
}

struct Rasteriser<'a> {
    layer: &'a WorldLayer,
    shading: Shading<'a>,
    size: [usize; 2],
    /// What clipping leaves of a triangle. It is kept for its allocation.
    polygon: Vec<ClipVertex>,
    colours: Vec<Color32>,
    depths: Vec<u32>,
}

/// How to draw a triangle.
struct TriangleStyle<F> {
    opacity: f32,
    two_sided: bool,
    /// The fragment shader. It may ask how far `Fragment::local` moves for one pixel across and one down.
    colour: F,
}

trait FragmentShader: Fn(&Shading, &Fragment, &dyn Fn() -> [Vec3; 2]) -> Vec3 {}
impl<F: Fn(&Shading, &Fragment, &dyn Fn() -> [Vec3; 2]) -> Vec3> FragmentShader for F {}

impl Rasteriser<'_> {
    fn draw_solids(&mut self, batch: &Batch, solids: &[Solid], opacity: f32) {
        let (matrix, mut corners) = (self.layer.camera.matrix(), Vec::new());
        let frustum = self.layer.camera.frustum();
        let reach = batch.mesh.vertices.iter().fold(Vec3::ZERO, |reach, it| reach.max(it.position.abs()));
        let may_show = |solid: &&Solid| {
            let (centre, radius) = (solid.centre.as_dvec3().extend(1.0), (reach * solid.size).length());
            !frustum.iter().any(|plane| plane.dot(centre) < -f64::from(radius))
        };
        for solid in solids.iter().filter(may_show) {
            let solid = Solid { opacity: solid.opacity * opacity, ..*solid };
            corners.clear();
            corners.extend(batch.mesh.vertices.iter().map(|vertex| {
                let local = vertex.position * solid.size;
                let world = solid.centre.as_dvec3() + (solid.turn * local).as_dvec3();
                let normal = (vertex.normal / solid.size).normalize_or(vertex.normal);
                ClipVertex { clip: matrix * world.extend(1.0), local, normal }
            }));
            let is_wireframe = self.layer.pipeline.surface == Surface::Wireframe;
            let brickwork = if is_wireframe { Default::default() } else { batch.brickwork };
            let colour = |shading: &Shading, fragment: &Fragment, per_pixel: &dyn Fn() -> [Vec3; 2]| {
                shading.solid(&solid, fragment, brickwork, per_pixel)
            };
            let style = TriangleStyle { opacity: solid.opacity, two_sided: false, colour };
            batch
                .mesh
                .corners()
                .for_each(|indices| self.triangle(indices.map(|index| corners[index]), &style));
        }
    }

    fn draw_model(&mut self, batch: &Batch, model: &Model, opacity: f32) {
        let shade = |index| ShadedVertex::new(&self.shading, model, &batch.mesh, index);
        let vertices: Vec<_> = (0..batch.mesh.vertices.len()).map(shade).collect();
        for indices in batch.mesh.corners() {
            let corners = indices.map(|index| &vertices[index]);
            let colour = |shading: &Shading, fragment: &Fragment, _: &dyn Fn() -> [Vec3; 2]| {
                model::colour(shading, model, corners, fragment)
            };
            // Interpolated, the three axes become the corners' weights, whatever clipping cuts off.
            let weighted = [0, 1, 2].map(|at| ClipVertex {
                clip: corners[at].clip,
                local: Vec3::AXES[at],
                normal: Vec3::ZERO,
            });
            self.triangle(weighted, &TriangleStyle { opacity, two_sided: model.two_sided, colour });
        }
    }

    fn triangle(&mut self, corners: [ClipVertex; 3], style: &TriangleStyle<impl FragmentShader>) {
        if self.layer.pipeline.surface == Surface::Wireframe {
            let sides = (0..3).filter_map(|at| clip::line(corners[at], corners[(at + 1) % 3]));
            return sides.for_each(|ends| self.line(ends, style));
        }
        clip::triangle(corners, &mut self.polygon);
        for last in 2..self.polygon.len() {
            self.fill([0, last - 1, last].map(|at| self.polygon[at]), style);
        }
    }

    /// The perspective divide and the viewport transform: pixels from the top left, and depth from 0 to 1.
    fn on_screen(&self, clip: DVec4) -> DVec3 {
        let device = clip.truncate() / clip.w;
        let size = dvec2(self.size[0] as f64, self.size[1] as f64);
        (dvec2(1.0 + device.x, 1.0 - device.y) * size).extend(1.0 + device.z) / 2.0
    }

    fn fill(&mut self, corners: [ClipVertex; 3], style: &TriangleStyle<impl FragmentShader>) {
        let places = corners.map(|corner| self.on_screen(corner.clip));
        let Some(triangle) =
            Triangle::new(places.map(DVec3::truncate)).filter(|it| it.is_anticlockwise || style.two_sided)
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
            self.plot(pixel, depth, style.opacity, |shading| {
                let (local, normal) = (interpolate(weights, locals), interpolate(weights, normals));
                let fragment = Fragment { local, normal, depth, clip_w: 1.0 / weights.dot(inverse_w) };
                let per_pixel = || triangle.steps.map(|step| interpolate(weights + step, locals) - local);
                (style.colour)(shading, &fragment, &per_pixel)
            });
        });
    }

    fn line(&mut self, [from, to]: [ClipVertex; 2], style: &TriangleStyle<impl FragmentShader>) {
        let (start, end) = (self.on_screen(from.clip), self.on_screen(to.clip));
        let steps = (end - start).truncate().abs().max_element().ceil().max(1.0);
        let last_pixel = dvec2(self.size[0] as f64, self.size[1] as f64) - 1.0;
        for step in 0..=steps as u32 {
            let share = f64::from(step) / steps;
            let in_world = share * from.clip.w / (share * from.clip.w + (1.0 - share) * to.clip.w);
            let (place, ClipVertex { clip, local, normal }) =
                (start.lerp(end, share), from.lerp(to, in_world));
            let pixel = place.truncate().clamp(DVec2::ZERO, last_pixel).to_array().map(|at| at as usize);
            let fragment = Fragment { local, normal, depth: place.z, clip_w: clip.w };
            self.plot(pixel, place.z, style.opacity, |shading| {
                (style.colour)(shading, &fragment, &Default::default)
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

//! The world layer of one picture, as both renderers take it.

use glam::{DMat4, DVec3};

use crate::{
    draw::{Batch, Camera, Drawing, Fog, FogCurve, Lighting, Pipeline, Surface, Uniform},
    formula::TypedFunction,
    schema::Rgb,
};

/// A drawing's meshes, with all that decides their pixels, so that equal layers give equal pictures.
#[derive(Clone, PartialEq)]
pub struct WorldLayer {
    pub camera: Camera,
    pub sky: Rgb,
    pub lighting: Lighting,
    pub brightness: Option<TypedFunction>,
    pub fog: Option<Fog>,
    pub pipeline: Pipeline,
    /// Each with its opacity.
    pub batches: Vec<(Batch, f32)>,
    max_pixel_ratio: f64,
}

/// What was really drawn of the scene, for one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub triangles: usize,
}

impl DrawStats {
    pub(super) fn add(&mut self, batch: &Batch, draw_calls: usize) {
        if batch.is_counted {
            self.draw_calls += draw_calls;
            self.triangles += batch.count() * batch.mesh.triangles();
        }
    }
}

impl WorldLayer {
    pub fn new(drawing: &Drawing, ghost: Option<&Drawing>, ghost_opacity: f32) -> Self {
        let Drawing { camera, sky, lighting, fog, pipeline, max_pixel_ratio, .. } = *drawing;
        let own = drawing.world.iter().map(|batch| (batch.clone(), 1.0));
        let differing =
            ghost.iter().flat_map(|ghost| &ghost.world).filter(|batch| !drawing.world.contains(batch));
        let batches = own
            .chain(differing.map(|batch| (Batch { is_counted: false, ..batch.clone() }, ghost_opacity)))
            .filter(|(batch, _)| batch.count() > 0)
            .collect();
        Self {
            camera,
            sky,
            lighting,
            brightness: drawing.brightness.clone(),
            fog,
            pipeline,
            batches,
            max_pixel_ratio,
        }
    }

    /// Narrows the camera to the rows between two shares of the picture's height, counted from its top.
    pub fn crop(&mut self, [top, bottom]: [f64; 2]) {
        let to_middle = DMat4::from_translation(DVec3::Y * (top + bottom - 1.0));
        let stretch = DMat4::from_scale(DVec3::ONE.with_y(1.0 / (bottom - top)));
        self.camera.projection = stretch * to_middle * self.camera.projection;
    }

    /// The size to draw it at, for a viewport of so many pixels.
    pub fn size(&self, pixels: [i32; 2], pixels_per_point: f32) -> [i32; 2] {
        let scale = (self.max_pixel_ratio / f64::from(pixels_per_point)).min(1.0);
        pixels.map(|side| ((f64::from(side) * scale) as i32).max(1))
    }

    /// The clear colour. In the views that show depth as grey, it is the grey of the furthest depth.
    pub fn background(&self) -> Rgb {
        match self.pipeline.surface {
            Surface::Depth => Rgb([0; 3]),
            Surface::ZBuffer => Rgb([255; 3]),
            _ => self.sky,
        }
    }

    /// The preprocessor defines for every shader of this layer.
    pub fn defines(&self) -> Vec<&'static str> {
        let surface = match (self.pipeline.surface, self.fog.map(|fog| fog.curve)) {
            (Surface::Depth, _) => Some("SHOW_DEPTH"),
            (Surface::ZBuffer, _) => Some("SHOW_Z_BUFFER"),
            (Surface::Normals, _) => Some("SHOW_NORMALS"),
            (_, Some(FogCurve::Depth)) => Some("FOG_BY_DEPTH"),
            (_, Some(FogCurve::Distance)) => Some("FOG_BY_DISTANCE"),
            (_, None) => None,
        };
        let highlights = (self.lighting.specular > 0.0).then_some("HIGHLIGHTS");
        [
            surface,
            highlights,
            self.lighting.local_viewer.then_some("LOCAL_VIEWER"),
            (self.lighting.gamma != 1.0).then_some("GAMMA"),
            self.camera.is_orthographic().then_some("ORTHOGRAPHIC"),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn uniforms(&self) -> [(&'static str, Uniform); 15] {
        let light = &self.lighting;
        let fog = self.fog.unwrap_or(Fog { curve: FogCurve::Depth, start: 0.0, end: 1.0, strength: 0.0 });
        [
            ("view_projection", Uniform::Mat4(self.camera.matrix())),
            ("gamma", Uniform::Float(light.gamma)),
            ("ambient", Uniform::Float(light.ambient)),
            ("sky_light", Uniform::Float(light.sky)),
            ("diffuse", Uniform::Float(light.diffuse)),
            ("specular", Uniform::Float(light.specular)),
            ("shininess", Uniform::Float(light.shininess)),
            ("to_light", Uniform::Vec3(light.to_light)),
            ("halfway", Uniform::Vec3(light.halfway)),
            ("sky", Uniform::Vec3(self.sky.channels())),
            ("eye", Uniform::Vec3(self.camera.eye())),
            ("fog_start", Uniform::Float(fog.start)),
            ("fog_slope", Uniform::Float(1.0 / (fog.end - fog.start))),
            ("fog_strength", Uniform::Float(fog.strength)),
            ("depth_range", Uniform::Vec2(self.pipeline.depth_range.into())),
        ]
    }
}

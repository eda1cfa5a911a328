//! What `shaders/model.vert` and `shaders/model.frag` do.

use glam::{DMat3, DVec2, DVec3, DVec4, Vec3};

use super::shade::{Fragment, Shading};
use crate::draw::{Mesh, Model, ShadingMode};

pub struct ShadedVertex {
    pub clip: DVec4,
    world: DVec3,
    normal: DVec3,
    uv: DVec2,
    /// The brightness and the highlight.
    light: DVec2,
}

impl ShadedVertex {
    pub fn new(shading: &Shading, model: &Model, mesh: &Mesh, index: usize) -> Self {
        let vertex = mesh.vertices[index];
        let world = model.matrix.transform_point3(vertex.position.as_dvec3());
        let normal = model.normal_matrix.transform_vector3(vertex.normal.as_dvec3()).normalize();
        let uv = mesh.uvs.get(index).map_or(DVec2::ZERO, |uv| uv.as_dvec2());
        Self {
            clip: shading.layer.camera.clip(world),
            world,
            normal,
            uv,
            light: shading.light(world, normal),
        }
    }
}

pub fn colour(shading: &Shading, model: &Model, corners: [&ShadedVertex; 3], fragment: &Fragment) -> Vec3 {
    let mut weights = fragment.local.as_dvec3();
    if !model.perspective_correct {
        weights *= DVec3::from(corners.map(|corner| corner.clip.w)) / fragment.clip_w;
    }
    let interpolate = |part: fn(&ShadedVertex) -> DVec3| {
        let [a, b, c] = corners.map(part);
        DMat3::from_cols(a, b, c) * weights
    };
    let (world, normal) = (interpolate(|it| it.world), interpolate(|it| it.normal).normalize());
    shading.shown(fragment, normal.as_vec3(), world.as_vec3(), || {
        let uv = interpolate(|it| it.uv.extend(0.0)).truncate();
        let albedo = model.sampler.map_or(model.albedo, |sampler| sampler.sample(uv));
        let light = match model.shading {
            ShadingMode::Flat => corners[2].light,
            ShadingMode::PerVertex => interpolate(|it| it.light.extend(0.0)).truncate(),
            ShadingMode::PerPixel => shading.light(world, normal),
        };
        shading.lit_colour(albedo.as_vec3(), light)
    })
}

//! The colour of one pixel of a solid: what `shaders/solid.frag` and its libraries do.

use glam::{Vec3, Vec3Swizzles};

use super::brickwork;
use crate::{
    draw::{Brickwork, FogCurve, Solid, Surface},
    formula::math,
    render::layer::WorldLayer,
};

pub struct Fragment<'a> {
    pub solid: &'a Solid,
    /// In the solid's own frame.
    pub local: Vec3,
    pub normal: Vec3,
    /// From 0 to 1.
    pub depth: f64,
    pub clip_w: f64,
}

pub struct Shading<'a> {
    layer: &'a WorldLayer,
    eye: Vec3,
    sky: Vec3,
}

impl<'a> Shading<'a> {
    pub fn new(layer: &'a WorldLayer) -> Self {
        Self { layer, eye: layer.camera.eye().as_vec3(), sky: layer.sky.channels().as_vec3() }
    }

    /// `per_pixel` gives how far the point moves for one pixel across and one down.
    #[inline]
    pub fn colour(
        &self,
        fragment: &Fragment,
        paint: Brickwork,
        per_pixel: impl FnOnce() -> [Vec3; 2],
    ) -> Vec3 {
        let Fragment { solid, local, normal: face, depth, clip_w } = *fragment;
        let (normal, shade) = bevelled(solid, local, face);
        let (nearest, furthest) = self.layer.pipeline.depth_range;
        match self.layer.pipeline.surface {
            Surface::Depth => return Vec3::splat(((furthest - clip_w) / (furthest - nearest)) as f32),
            Surface::ZBuffer => return Vec3::splat(depth as f32),
            Surface::Normals => return 0.5 + 0.5 * normal,
            Surface::Lit | Surface::Wireframe => {}
        }
        let world = solid.centre + solid.turn * local;
        let mut colour = self.lit(solid.colour, normal).lerp(solid.colour, solid.glow) * shade;
        if paint.studs && face.y > 0.5 {
            let to_eye = (!self.layer.camera.is_orthographic()).then_some(self.eye - world);
            let side = |normal| self.lit(solid.colour, normal).min(Vec3::ONE);
            colour = brickwork::studs(colour, side, world.xz(), per_pixel().map(Vec3::xz), to_eye);
        } else if paint.courses && face.y <= 0.5 {
            colour *= brickwork::courses(world, face, per_pixel());
        }
        let Some(fog) = self.layer.fog else { return colour };
        let thickness = match fog.curve {
            FogCurve::Depth => math::clamp((clip_w - fog.start) / (fog.end - fog.start), 0.0, 1.0),
            FogCurve::Distance => math::smoothstep(fog.start, fog.end, world.distance(self.eye).into()),
        };
        colour.lerp(self.sky, (fog.strength * thickness) as f32)
    }

    #[inline]
    fn lit(&self, albedo: Vec3, normal: Vec3) -> Vec3 {
        let (light, normal) = (&self.layer.lighting, normal.as_dvec3());
        let to_sun = normal.dot(light.to_light);
        let brightness = match &self.layer.brightness {
            Some(typed) => typed.value(&[normal.x, normal.y, normal.z, to_sun]).max(0.0),
            None => light.ambient + light.sky * (0.5 + 0.5 * normal.y) + light.diffuse * to_sun.max(0.0),
        };
        let facing = normal.dot(light.halfway);
        let has_highlight = light.specular > 0.0 && facing > 0.0;
        let highlight = if has_highlight { light.specular * libm::pow(facing, light.shininess) } else { 0.0 };
        albedo * brightness as f32 + highlight as f32
    }
}

/// The normal in the world, leaning outwards near an edge, and how much the edge darkens the colour.
#[inline]
fn bevelled(solid: &Solid, local: Vec3, face: Vec3) -> (Vec3, f32) {
    if solid.bevel <= 0.0 {
        return (solid.turn * face.normalize(), 1.0);
    }
    let (local, core) = (local / solid.bevel, (0.5 * solid.size / solid.bevel - 1.0).max(Vec3::ZERO));
    let lean = (local - local.clamp(-core, core)) * (1.0 - face.abs());
    (solid.turn * (face + 1.3 * lean).normalize(), 1.0 - 0.3 * lean.length_squared().min(1.0).powi(2))
}

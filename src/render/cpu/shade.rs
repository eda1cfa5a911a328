//! The colour of one pixel of a solid: what `shaders/solid.frag` and its libraries do.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, dvec2};

use super::brickwork;
use crate::{
    draw::{Brickwork, FogCurve, Solid, Surface},
    formula::math,
    render::layer::WorldLayer,
};

pub struct Fragment {
    /// In a solid's own frame. For a model, the weights of its triangle's corners.
    pub local: Vec3,
    pub normal: Vec3,
    /// From 0 to 1.
    pub depth: f64,
    pub clip_w: f64,
}

pub struct Shading<'a> {
    pub layer: &'a WorldLayer,
    eye: Vec3,
    sky: Vec3,
}

impl<'a> Shading<'a> {
    pub fn new(layer: &'a WorldLayer) -> Self {
        Self { layer, eye: layer.camera.eye().as_vec3(), sky: layer.sky.channels().as_vec3() }
    }

    /// `per_pixel` gives how far the point moves for one pixel across and one down.
    #[inline]
    pub fn solid(
        &self,
        solid: &Solid,
        fragment: &Fragment,
        paint: Brickwork,
        per_pixel: &dyn Fn() -> [Vec3; 2],
    ) -> Vec3 {
        let Fragment { local, normal: face, .. } = *fragment;
        let ((normal, shade), world) = (bevelled(solid, local, face), solid.centre + solid.turn * local);
        let lit =
            |normal: Vec3| self.lit_colour(solid.colour, self.light(world.as_dvec3(), normal.as_dvec3()));
        self.shown(fragment, normal, world, || {
            let colour = lit(normal).lerp(solid.colour, solid.glow) * shade;
            if paint.studs && face.y > 0.5 {
                let to_eye = (!self.layer.camera.is_orthographic()).then_some(self.eye - world);
                let side = |normal| lit(normal).min(Vec3::ONE);
                brickwork::studs(colour, side, world.xz(), per_pixel().map(Vec3::xz), to_eye)
            } else if paint.courses && face.y <= 0.5 {
                colour * brickwork::courses(world, face, per_pixel())
            } else {
                colour
            }
        })
    }

    /// The lit colour with fog, or in a debug view the depth or the normal instead.
    #[inline]
    pub fn shown(&self, fragment: &Fragment, normal: Vec3, world: Vec3, lit: impl FnOnce() -> Vec3) -> Vec3 {
        let ((nearest, furthest), clip_w) = (self.layer.pipeline.depth_range, fragment.clip_w);
        let colour = match self.layer.pipeline.surface {
            Surface::Depth => return Vec3::splat(((furthest - clip_w) / (furthest - nearest)) as f32),
            Surface::ZBuffer => return Vec3::splat(fragment.depth as f32),
            Surface::Normals => return 0.5 + 0.5 * normal,
            Surface::Lit | Surface::Wireframe => lit(),
        };
        let Some(fog) = self.layer.fog else { return colour };
        let thickness = match fog.curve {
            FogCurve::Depth => math::clamp((clip_w - fog.start) / (fog.end - fog.start), 0.0, 1.0),
            FogCurve::Distance => math::smoothstep(fog.start, fog.end, world.distance(self.eye).into()),
        };
        colour.lerp(self.sky, (fog.strength * thickness) as f32)
    }

    /// The brightness and the highlight.
    #[inline]
    pub fn light(&self, world: DVec3, normal: DVec3) -> DVec2 {
        let light = &self.layer.lighting;
        let to_sun = normal.dot(light.to_light);
        let brightness = match &self.layer.brightness {
            Some(typed) => typed.value(&[normal.x, normal.y, normal.z, to_sun]).max(0.0),
            None => light.ambient + light.sky * (0.5 + 0.5 * normal.y) + light.diffuse * to_sun.max(0.0),
        };
        let halfway = if light.local_viewer {
            (light.to_light + (self.eye.as_dvec3() - world).normalize()).normalize_or_zero()
        } else {
            light.halfway
        };
        let facing = normal.dot(halfway);
        let has_highlight = light.specular > 0.0 && facing > 0.0;
        dvec2(
            brightness,
            if has_highlight { light.specular * libm::pow(facing, light.shininess) } else { 0.0 },
        )
    }

    #[inline]
    pub fn lit_colour(&self, albedo: Vec3, light: DVec2) -> Vec3 {
        let gamma = self.layer.lighting.gamma as f32;
        let raised = |colour: Vec3, power: f32| if gamma == 1.0 { colour } else { colour.powf(power) };
        raised(raised(albedo, gamma) * light.x as f32 + light.y as f32, 1.0 / gamma)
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

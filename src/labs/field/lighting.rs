//! The light of one frame, for the formulas and for the renderers.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::{
    frame::FieldFrame,
    light::{brightness, colour, decoded, encoded, fog, halfway, highlight, pixel},
};
use crate::{
    draw::{Drawing, Fog, FogCurve, Lighting},
    formula::Probe,
};

/// Where the viewer is taken to be if the highlight does not follow the eye.
const FIXED_VIEWER: DVec3 = dvec3(0.0, 0.5, 0.85);

impl FieldFrame<'_> {
    pub fn to_light(&self) -> DVec3 {
        dvec3(self.k.light_x, self.k.light_y, self.k.light_z).normalize_or(DVec3::Y)
    }

    pub fn halfway(&self, probe: Probe, point: DVec3) -> DVec3 {
        let to_viewer = match (self.k.highlight_follows_eye, self.camera.is_orthographic()) {
            (false, _) => FIXED_VIEWER,
            (true, true) => (self.eye - self.target).normalize(),
            (true, false) => (self.eye - point).normalize(),
        };
        halfway(probe, self.to_light(), to_viewer)
    }

    /// The brightness and the highlight.
    pub fn light_at(&self, probe: Probe, point: DVec3, normal: DVec3) -> DVec2 {
        let brightness = match &self.typed_light {
            Some(typed) => {
                let arguments = [normal.x, normal.y, normal.z, normal.dot(self.to_light())];
                typed.value_for(probe, brightness::FORMULA, &arguments).max(0.0)
            }
            None => brightness(probe, &self.k, normal, self.to_light()),
        };
        dvec2(brightness, highlight(probe, &self.k, normal, self.halfway(probe, point)))
    }

    /// `light` is the brightness and the highlight.
    pub fn pixel_colour(&self, probe: Probe, albedo: DVec3, light: DVec2, clip_w: f64) -> DVec3 {
        let k = &self.k;
        let lit = encoded(probe, k, colour(probe, light.x, decoded(probe, k, albedo), light.y));
        let fog = fog(probe, k, clip_w, k.fog_start * self.distance);
        pixel(probe, k, lit, self.view.theme.sky.channels(), fog, DVec3::ONE)
    }

    /// Gives the renderers the same light and fog.
    pub fn light_up(&self, drawing: &mut Drawing) {
        let k = &self.k;
        drawing.lighting = Lighting {
            ambient: k.ambient,
            sky: k.sky_light,
            diffuse: k.diffuse,
            specular: k.specular,
            shininess: k.shininess,
            to_light: self.to_light(),
            halfway: self.halfway(Probe::OFF, self.target),
            local_viewer: k.highlight_follows_eye && !self.camera.is_orthographic(),
            gamma: k.screen_gamma,
        };
        drawing.brightness = self.typed_light.clone();
        let start = k.fog_start * self.distance;
        let end = start * (1.0 + k.fog_length);
        drawing.fog = Some(Fog { curve: FogCurve::Depth, start, end, strength: k.fog_strength });
    }
}

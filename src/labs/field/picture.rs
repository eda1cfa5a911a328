//! Draws the field: its light, its fog and its bricks.

use glam::dvec3;

use super::{
    constants::{FieldConstants, FieldLightTerm, Layout},
    frame::FieldFrame,
    series::bricks,
};
use crate::{
    draw::{Drawing, Fog, FogCurve, Lighting, Pipeline},
    formula::Probe,
};

impl FieldFrame<'_> {
    pub fn draw(&self, probe: Probe) -> Drawing {
        let (k, bricks) = (self.lit_constants(), &self.field.bricks);
        let to_light = dvec3(k.light_x, k.light_y, k.light_z).normalize();
        let halfway = (to_light + dvec3(0.0, 0.5, 0.85)).normalize();
        let FieldConstants { ambient, diffuse, specular, shininess, .. } = k;
        let (start, depth) = (k.fog_start * self.distance, bricks.radius.max(3.0).min(self.distance));

        let mut drawing = Drawing::new(self.camera, self.view.theme.sky);
        drawing.lighting =
            Lighting { ambient, sky: k.sky_light, diffuse, specular, shininess, to_light, halfway };
        drawing.brightness = self.field.typed.light(&k, self.time);
        let end = start * (1.0 + k.fog_length);
        drawing.fog = Some(Fog { curve: FogCurve::Depth, start, end, strength: k.fog_strength });
        let depth_range = (self.distance - depth, self.distance + 1.3 * depth);
        drawing.pipeline =
            Pipeline { renderer: k.renderer, surface: k.show, depth_test: k.depth_test, depth_range };
        if k.scene == Layout::Single {
            self.draw_single(&mut drawing);
        } else {
            let (batch, count) = self.batch();
            drawing.world.push(batch);
            drawing.readout(bricks::QUANTITY, count as f64);
        }
        self.follow(&k, &mut drawing, probe);
        drawing
    }

    /// The constants with each lighting term that is left out made zero, which is how it shows in the formulas.
    fn lit_constants(&self) -> FieldConstants {
        let k = self.k;
        let share =
            |term, on: bool| f64::from(k.light_term == term || on && k.light_term == FieldLightTerm::All);
        FieldConstants {
            ambient: k.ambient * share(FieldLightTerm::Ambient, k.ambient_on),
            sky_light: k.sky_light * share(FieldLightTerm::Sky, k.sky_on),
            diffuse: k.diffuse * share(FieldLightTerm::Diffuse, k.diffuse_on),
            specular: k.specular * share(FieldLightTerm::Highlight, k.specular_on),
            ..k.clone()
        }
    }
}

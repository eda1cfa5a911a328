//! The sun as a handle on a sphere about the mesh. Only its direction counts.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::{
    draw::{Anchor, Drawing},
    formula::Probe,
    labs::field::{frame::FieldFrame, transform},
    schema::{Ink, toy},
};

const ORBIT_RADIUS: f64 = 2.2;
/// In points.
const DISC_RADIUS: f64 = 10.0;

/// A drag keeps the sun on the half of the sphere where it began.
#[derive(Clone, Copy)]
pub struct SunDrag {
    is_in_front: bool,
}

impl FieldFrame<'_> {
    fn mesh_centre(&self) -> DVec3 {
        transform::model(Probe::OFF, &self.k).transform_point3(self.field.shape.centre)
    }

    /// Where it is on screen, and on which half of its sphere.
    fn sun(&self) -> Option<(DVec2, SunDrag)> {
        let at = self.camera.on_screen(self.mesh_centre() + ORBIT_RADIUS * self.to_light())?;
        // On the rim it counts as in front, so that it can be dragged back.
        let is_in_front = self.camera.ray(at).direction.dot(self.to_light()) < 0.05;
        self.view.shows("sun").then_some((at, SunDrag { is_in_front }))
    }

    pub fn draw_sun(&self, drawing: &mut Drawing) {
        let Some((at, SunDrag { is_in_front })) = self.sun() else { return };
        let (point, opacity) = (2.0 / self.view.size, if is_in_front { 1.0 } else { 0.55 });
        let along = |share: f64| self.mesh_centre() + share * ORBIT_RADIUS * self.to_light();
        drawing.line([along(0.6), along(1.0)]).ink(Ink::Orange).width(1.5).dashed().opacity(opacity);
        drawing.in_inset(|inset| {
            for ray in
                (0..8).map(|eighth| DVec2::from_angle(TAU * f64::from(eighth) / 8.0) * DISC_RADIUS * point)
            {
                inset.line([at + 1.4 * ray, at + 1.9 * ray]).ink(Ink::Orange).opacity(opacity);
            }
            inset.dot(at).colour(toy::BLACK).width(DISC_RADIUS as f32 + 1.5).opacity(opacity);
            inset.dot(at).colour(toy::YELLOW).width(DISC_RADIUS as f32).opacity(opacity);
            let above = at + DVec2::Y * 1.7 * DISC_RADIUS * point;
            inset.label(above, Anchor::Above, "Drag the sun").ink(Ink::Orange);
        });
    }

    pub fn grab_sun(&self, at: DVec2) -> Option<SunDrag> {
        let (sun, drag) = self.sun()?;
        (((sun - at) * self.view.size / 2.0).length() < 2.4 * DISC_RADIUS).then_some(drag)
    }

    /// The constants that put the sun under the pointer, or on the rim of its sphere if that is nearer.
    pub fn dragged_sun(&self, drag: SunDrag, at: DVec2) -> Vec<(&'static str, f64)> {
        let ray = self.camera.ray(at);
        let across = ((ray.origin - self.mesh_centre()) / ORBIT_RADIUS).reject_from_normalized(ray.direction);
        let depth =
            (1.0 - across.length_squared()).max(0.0).sqrt() * if drag.is_in_front { -1.0 } else { 1.0 };
        let direction =
            ((across + depth * ray.direction).normalize_or(DVec3::Y) * 100.0).round() / 100.0 + 0.0;
        ["light_x", "light_y", "light_z"].into_iter().zip(direction.to_array()).collect()
    }
}

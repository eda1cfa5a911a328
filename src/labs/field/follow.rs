//! One vertex of one brick: picking it, and marking it.

use glam::{DMat4, DVec2, DVec3, dvec2};

use super::{
    constants::SideView,
    formulas,
    frame::{FieldFrame, side_view},
    layout::{BODY, Brick},
    shapes::BODY_VERTICES,
    state::PickedVertex,
};
use crate::{
    draw::{Anchor, Drawing, Ray},
    formula::Probe,
    labs::projection,
    schema::{Ink, toy},
};

/// In black and white, so that it shows on any colour.
pub fn outline(drawing: &mut Drawing, corners: &[DVec3]) {
    drawing.polygon(corners.iter().copied()).colour(toy::BLACK).width(3.5);
    drawing.polygon(corners.iter().copied()).colour(toy::WHITE).width(1.5);
}

impl FieldFrame<'_> {
    /// The brick's model matrix, or `None` if it has not yet appeared.
    pub fn placing(&self, brick: &Brick, probe: Probe) -> Option<DMat4> {
        Some(formulas::placing(probe, brick.yaw, brick.place, brick.layer, self.height(brick, probe)?))
    }

    /// Takes a vertex to its pixel, and marks it. `normal` is the one that lights it.
    pub fn follow(&self, drawing: &mut Drawing, probe: Probe, model: DMat4, vertex: usize, normal: DVec3) {
        let shape = &self.field.shape;
        let position = shape.vertex(vertex).0;
        let point = model.transform_point3(position);
        if self.view.shows("outline") {
            // The sharp corners of a tiny outline would shoot out as spikes.
            let is_large = self.focal_pixels() / self.camera.clip(point).w > 4.0 * self.view.pixel_ratio;
            if shape.is_brick
                && vertex < BODY_VERTICES
                && is_large
                && side_view(&self.k) != SideView::Triangle
            {
                outline(
                    drawing,
                    &[0, 1, 2, 3].map(|at| model.transform_point3(shape.vertex(vertex / 4 * 4 + at).0)),
                );
            }
            drawing.dot(point).colour(toy::BLACK).width(4.5);
            drawing.dot(point).colour(toy::WHITE).width(3.2);
        }
        if self.view.shows("light") {
            let (length, halfway) = (0.16 * self.distance, self.halfway(Probe::OFF, point));
            for (name, direction, ink) in
                [("n", normal, Ink::Red), ("l", self.to_light(), Ink::Orange), ("h", halfway, Ink::Purple)]
            {
                drawing.arrow(point, point + direction * length).ink(ink);
                drawing.label(point + direction * length, Anchor::Above, name).ink(ink);
            }
        }
        projection::follow(probe, drawing, &self.view, self.lens, model, position);
    }

    /// Of the brick's face under a viewport point, the nearest corner.
    pub fn pick_brick(&self, at: DVec2) -> Option<PickedVertex> {
        let (ray, vertex) = (self.camera.ray(at), |index| self.field.shape.vertex(index));
        let aside = dvec2(ray.direction.x, ray.direction.z).normalize_or_zero();
        let hits = self.field.bricks.instances.iter().enumerate().filter_map(|(index, &instance)| {
            // Most of a large field is nowhere near the ray, whatever its height.
            let offset = dvec2(f64::from(instance[0]) - ray.origin.x, f64::from(instance[1]) - ray.origin.z);
            if aside.perp_dot(offset).abs() > BODY.x {
                return None;
            }
            let undo = self.placing(&instance.into(), Probe::OFF)?.inverse();
            let local = Ray {
                origin: undo.transform_point3(ray.origin),
                direction: undo.transform_vector3(ray.direction),
            };
            let distance = local.enters((-BODY / 2.0).with_y(0.0), (BODY / 2.0).with_y(BODY.y))?;
            Some((distance, index, local.origin + local.direction * distance))
        });
        let (_, brick, hit) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_on_face = |&index: &usize| (vertex(index).0 - hit).dot(vertex(index).1).abs() < 1e-5;
        let gap = |&index: &usize| vertex(index).0.distance(hit);
        let vertex = (0..BODY_VERTICES).filter(is_on_face).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        Some(PickedVertex { brick, vertex })
    }
}

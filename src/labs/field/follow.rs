//! One vertex of one brick: picking it, and working it out as the shaders do.

use glam::{DMat4, DVec2, DVec3, dvec2};

use super::{
    constants::{FieldConstants, Layout},
    formulas,
    frame::FieldFrame,
    layout::{self, BODY, Brick},
    transform,
};
use crate::{
    draw::{Anchor, Drawing, Lighting, Ray},
    formula::Probe,
    labs::projection,
    schema::{Ink, ObjectId, toy},
};

/// The mesh begins with the body's five faces, four vertices each, and the top is the last.
const BODY_VERTICES: usize = 20;
const TOP_CORNER: usize = 17;

#[derive(Clone, Copy)]
pub struct PickedVertex {
    pub brick: usize,
    /// Its place in the mesh.
    vertex: usize,
}

impl PickedVertex {
    /// `brick`, or `brick,vertex`.
    pub fn named(name: &str) -> Option<Self> {
        let (brick, vertex) = match name.split_once(',') {
            Some((brick, vertex)) => (brick, vertex.trim().parse().ok()?),
            None => (name, TOP_CORNER),
        };
        (vertex < layout::mesh().vertices.len()).then_some(Self { brick: brick.trim().parse().ok()?, vertex })
    }

    pub fn id(self) -> ObjectId {
        ObjectId((self.brick as u64) << 16 | self.vertex as u64)
    }

    fn from_id(ObjectId(id): ObjectId) -> Self {
        Self { brick: (id >> 16) as usize, vertex: usize::from(id as u16) }
    }
}

/// A vertex's position and normal, without the noise that single precision adds to 0.98.
fn vertex(index: usize) -> (DVec3, DVec3) {
    let vertex = layout::mesh().vertices[index];
    [vertex.position, vertex.normal].map(|part| (part.as_dvec3() * 1e6).round() / 1e6 + 0.0).into()
}

impl FieldFrame<'_> {
    /// The brick's model matrix, or `None` if it has not yet appeared.
    fn model(&self, brick: &Brick, probe: Probe) -> Option<DMat4> {
        if self.k.scene == Layout::Single {
            return Some(transform::model(probe, self.k));
        }
        Some(formulas::placing(probe, brick.yaw, brick.place, brick.layer, self.height(brick, probe)?))
    }

    /// Runs the formulas for the picked vertex and marks it. `k` comes from `lit_constants`.
    pub fn follow(&self, k: &FieldConstants, drawing: &mut Drawing, probe: Probe) {
        let bricks = &self.field.bricks;
        let picked =
            self.view.selection.map(PickedVertex::from_id).filter(|it| it.brick < bricks.instances.len());
        let picked = picked.unwrap_or(PickedVertex { brick: bricks.default_brick, vertex: TOP_CORNER });
        let subject = [format!("Brick {}, vertex {}", picked.brick, picked.vertex)];
        let probe = probe.about(&subject);
        let Some(brick) = bricks.get(picked.brick) else { return };
        let Some(model) = self.model(&brick, probe) else { return };
        let (position, normal) = vertex(picked.vertex);
        let (point, normal) = match k.scene {
            Layout::Single => (model.transform_point3(position), transform::normal(probe, k, model, normal)),
            _ => (model.transform_point3(position), model.transform_vector3(normal)),
        };

        let Lighting { to_light, halfway, .. } = drawing.lighting;
        let brightness = match &drawing.brightness {
            Some(typed) => {
                let arguments = [normal.x, normal.y, normal.z, normal.dot(to_light)];
                typed.value_for(probe, formulas::brightness::FORMULA, &arguments).max(0.0)
            }
            None => formulas::brightness(probe, k, normal, to_light),
        };
        let highlight = formulas::highlight(probe, k, normal, halfway);
        let colour = formulas::colour(probe, brightness, brick.albedo, highlight);
        let fog = formulas::fog(probe, k, self.camera.clip(point).w, k.fog_start * self.distance);
        formulas::pixel(probe, k, colour, drawing.sky.channels(), fog);

        if self.view.shows("outline") {
            // The sharp corners of a tiny outline would shoot out as spikes.
            let is_large = self.focal_pixels() / self.camera.clip(point).w > 4.0 * self.view.pixel_ratio;
            if picked.vertex < BODY_VERTICES && is_large {
                let face =
                    [0, 1, 2, 3].map(|at| model.transform_point3(vertex(picked.vertex / 4 * 4 + at).0));
                drawing.polygon(face).colour(toy::BLACK).width(3.5);
                drawing.polygon(face).colour(toy::WHITE).width(1.5);
            }
            drawing.dot(point).colour(toy::BLACK).width(4.5);
            drawing.dot(point).colour(toy::WHITE).width(3.2);
        }
        if self.view.shows("light") {
            let length = 0.16 * self.distance;
            for (name, direction, ink) in
                [("n", normal, Ink::Red), ("l", to_light, Ink::Orange), ("h", halfway, Ink::Purple)]
            {
                drawing.arrow(point, point + direction * length).ink(ink);
                drawing.label(point + direction * length, Anchor::Above, name).ink(ink);
            }
        }
        projection::follow(probe, drawing, self.view, self.lens, model, position);
    }

    /// Of the face under a viewport point, the nearest corner. The single brick offers its studs' vertices too.
    pub fn pick(&self, at: DVec2) -> Option<PickedVertex> {
        let ray = self.camera.ray(at);
        if self.k.scene == Layout::Single {
            return self.pick_on_screen(at, ray);
        }
        let aside = dvec2(ray.direction.x, ray.direction.z).normalize_or_zero();
        let hits = self.field.bricks.instances.iter().enumerate().filter_map(|(index, &instance)| {
            // Most of a large field is nowhere near the ray, whatever its height.
            let offset = dvec2(f64::from(instance[0]) - ray.origin.x, f64::from(instance[1]) - ray.origin.z);
            if aside.perp_dot(offset).abs() > BODY.x {
                return None;
            }
            let undo = self.model(&instance.into(), Probe::OFF)?.inverse();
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

    fn pick_on_screen(&self, at: DVec2, ray: Ray) -> Option<PickedVertex> {
        const REACH: f64 = 0.3;
        let model = transform::model(Probe::OFF, self.k);
        let towards_eye = model.inverse().transform_vector3(-ray.direction);
        let facing =
            (0..layout::mesh().vertices.len()).filter(|&index| vertex(index).1.dot(towards_eye) > 0.0);
        let gaps = facing.filter_map(|index| {
            let on_screen = self.camera.on_screen(model.transform_point3(vertex(index).0))?;
            Some((((on_screen - at) * dvec2(self.view.aspect(), 1.0)).length(), index))
        });
        let (_, vertex) = gaps.filter(|&(gap, _)| gap < REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(PickedVertex { brick: 0, vertex })
    }
}

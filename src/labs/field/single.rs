//! One brick with axes, for a lecture on transforms.

use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};

use super::{
    frame::FieldFrame,
    layout,
    transform::{model, normal},
};
use crate::{
    draw::{Anchor, Batch, Drawing, Mesh, Solid, Vertex},
    formula::Probe,
    schema::Ink,
};

impl FieldFrame<'_> {
    /// The mesh is transformed here, because a shader's instance cannot hold the shear of every order.
    pub fn draw_single(&self, drawing: &mut Drawing) {
        let (model, size) = (model(Probe::OFF, self.k), layout::BODY.as_vec3());
        // The field never shows an underside, but this brick can be turned over.
        let mut mesh = Mesh::clone(&layout::mesh()).with_box(Vec3::Y * size / 2.0, size, &[Vec3::NEG_Y]);
        for vertex in &mut mesh.vertices {
            let is_on_a_rim = vertex.normal.y == 0.0 && vertex.position.y > size.y + 0.1;
            let point = model.transform_point3(vertex.position.as_dvec3());
            let normal = normal(Probe::OFF, self.k, model, vertex.normal.as_dvec3());
            *vertex = Vertex { position: point.as_vec3(), normal: normal.as_vec3() };
            if is_on_a_rim && self.view.shows("normals") {
                drawing.line([point, point + 0.22 * normal]).ink(Ink::Plain).width(1.5);
            }
        }
        let albedo = self.field.bricks.get(0).map_or(DVec3::ONE, |brick| brick.albedo);
        let paint = Solid { colour: albedo.as_vec3(), ..Solid::new(DVec3::ZERO, DVec3::ONE, drawing.sky) };
        drawing.world = vec![self.axes(drawing), Batch::solids(Arc::new(mesh), vec![paint])];
    }

    /// With a grid on the ground. They are boxes, so that the brick hides them.
    fn axes(&self, drawing: &mut Drawing) -> Batch {
        const REACH: i32 = 4;
        let (theme, reach, mut rods) = (self.view.theme, f64::from(REACH), Vec::new());
        let mut rod = |from: DVec3, to: DVec3, radius: f64, colour| {
            rods.push(Solid::between(from - radius, to + radius, colour).glowing(1.0));
        };
        let faint = theme.sky.towards(theme.ground, 0.6);
        for at in (-REACH..=REACH).map(f64::from) {
            rod(dvec3(at, 0.0, -reach), dvec3(at, 0.0, reach), 0.008, faint);
            rod(dvec3(-reach, 0.0, at), dvec3(reach, 0.0, at), 0.008, faint);
        }
        let tips = [DVec3::X * reach, DVec3::Y * 2.5, DVec3::Z * 3.0];
        for (tip, (name, ink)) in tips.into_iter().zip([("x", Ink::Red), ("y", Ink::Green), ("z", Ink::Blue)])
        {
            rod(DVec3::ZERO, tip, 0.02, theme.ink(ink));
            drawing.label(tip * 1.07, Anchor::Centre, name).ink(ink).width(16.0);
        }
        Batch::solids(Mesh::cube(), rods)
    }
}

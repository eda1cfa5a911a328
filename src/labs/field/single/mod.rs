//! One mesh with axes, for a lecture on transforms, light and rasterisation.

mod frustum;
pub mod interpolation;
mod magnifier;
mod pick;
mod sun;
mod triangle;

use glam::{DVec3, dvec2, dvec3};

use super::{
    constants::{MeshChoice, SideView},
    follow::outline,
    frame::FieldFrame,
    transform::{self, Factor},
};
use crate::{
    draw::{Anchor, Batch, Drawing, Instances, Mesh, Model, Pane, ShadingMode, Solid, View},
    formula::Probe,
    schema::Ink,
};

impl FieldFrame<'_> {
    /// `whole` is the view of the whole viewport.
    pub fn draw_single(&self, drawing: &mut Drawing, whole: &View, probe: Probe) {
        let (k, shape, vertex) =
            (&self.k, &self.field.shape, self.field.followed(self.view.selection).vertex);
        let subject = [format!("Vertex {vertex}")];
        let probe = probe.about(&subject);
        let matrix = transform::model(probe, k);
        let model = Model {
            matrix,
            normal_matrix: transform::for_normals(probe, k, matrix),
            albedo: self.field.bricks.get(0).map_or(DVec3::ONE, |brick| brick.albedo),
            shading: k.shading_mode,
            sampler: triangle::sampler(k),
            perspective_correct: k.perspective_correct,
            two_sided: k.mesh_shape == MeshChoice::Imported && !shape.is_brick,
        };
        let mesh = if k.shading_mode == ShadingMode::Flat { shape.faceted() } else { &shape.mesh };
        drawing.world = vec![self.axes(drawing), Batch::new(mesh.clone(), Instances::Model(Box::new(model)))];
        if self.view.shows("normals") {
            self.draw_normals(drawing, &model);
        }

        transform::normal(probe, k, matrix, shape.vertex(vertex).1);
        let triangle = triangle::FollowedTriangle::new(self, &model, mesh, vertex);
        let corner = &triangle.corners[triangle.followed];
        triangle.shade(probe, DVec3::AXES[triangle.followed], corner.clip.w);
        let side = Pane::Second.view(whole);
        drawing.beside = match k.side_view {
            SideView::Nothing => None,
            SideView::Frustum => Some(Box::new(self.draw_frustum(drawing, &side, corner.world))),
            SideView::Triangle => {
                outline(drawing, &triangle.corners.map(|corner| corner.world));
                Some(Box::new(magnifier::draw(&triangle, drawing, &side, probe)))
            }
        };
        self.follow(drawing, probe, matrix, vertex, corner.normal);
        self.draw_sun(drawing);
        if k.one_by_one {
            self.draw_turns(drawing);
        }
        if k.mesh_shape == MeshChoice::Imported && shape.is_brick {
            let words = "No mesh yet: choose File ▾ Import, or drop an OBJ file";
            drawing.in_inset(|inset| _ = inset.label(dvec2(0.0, -0.75), Anchor::Centre, words).width(14.0));
        }
    }

    /// A brick's are those of its studs' rims. Any other mesh shows a few hundred of those that face the eye.
    fn draw_normals(&self, drawing: &mut Drawing, model: &Model) {
        const MOST: usize = 400;
        let (shape, eye) = (&self.field.shape, model.matrix.inverse().transform_point3(self.eye));
        let count = shape.mesh.vertices.len();
        for (position, normal) in (0..count).step_by(count.div_ceil(MOST)).map(|index| shape.vertex(index)) {
            let is_on_a_rim = normal.y == 0.0 && position.y > 2.0 * shape.centre.y + 0.1;
            let is_shown = if shape.is_brick { is_on_a_rim } else { normal.dot(eye - position) > 0.0 };
            if is_shown {
                let point = model.matrix.transform_point3(position);
                let normal = model.normal_matrix.transform_vector3(normal).normalize();
                drawing.line([point, point + 0.22 * normal]).ink(Ink::Plain).width(1.5);
            }
        }
    }

    /// Names the three matrices as they are written, each with a bar that fills as it acts.
    fn draw_turns(&self, drawing: &mut Drawing) {
        let point = 2.0 / self.view.size;
        let width = (0.3 * self.view.size.x).min(130.0);
        drawing.in_inset(|inset| {
            for (turn, (factor, share)) in
                transform::one_by_one(self.k.order, self.time).into_iter().enumerate()
            {
                let (name, quantity) = match factor {
                    Factor::Translation => ("T moves", transform::translation::QUANTITY),
                    Factor::Rotation => ("R turns", transform::rotation::QUANTITY),
                    Factor::Scale => ("S scales", transform::scaling::QUANTITY),
                };
                let at = |along: f64| {
                    dvec2((1.0 - turn as f64 + 0.84 * (along - 0.5)) * width, 18.0) * point - dvec2(0.0, 1.0)
                };
                let ink = if share > 0.0 { quantity.ink } else { Ink::Muted };
                inset.label(at(0.5), Anchor::Above, format!("{}. {name}", turn + 1)).ink(ink).width(16.0);
                inset.line([at(0.0), at(1.0)]).ink(Ink::Muted).opacity(0.3).width(5.0);
                inset.line([at(0.0), at(share)]).ink(ink).width(5.0);
            }
        });
    }

    /// With a grid on the ground. They are boxes, so that the mesh hides them.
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
        Batch { is_counted: false, ..Batch::solids(Mesh::cube(), rods) }
    }
}

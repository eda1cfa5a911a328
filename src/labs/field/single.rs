//! One brick with axes, for a lecture on transforms.

use std::sync::Arc;

use glam::{DMat4, DVec3, DVec4, Vec3, dvec3, dvec4};

use super::{
    constants::{FieldConstants, Order, SINGLE},
    layout,
    picture::Picture,
};
use crate::{
    draw::{Anchor, Batch, Drawing, Mesh, Solid, Vertex},
    formula::{
        Probe, formula,
        math::{cos, rows, sin},
    },
    lab::Section,
    schema::{Ink, quantities},
};

pub const MODEL: Section = Section::new(
    "Model matrix",
    &[
        translation::FORMULA,
        about_x::FORMULA,
        about_y::FORMULA,
        about_z::FORMULA,
        rotation::FORMULA,
        scaling::FORMULA,
        product::FORMULA,
    ],
)
.when("scene", SINGLE);
pub const NORMALS: Section =
    Section::new("Normals", &[normal_matrix::FORMULA, squareness::FORMULA]).when("scene", SINGLE);

quantities! {
    acts_first: "The matrix that acts first", "A_1", "";
    acts_second: "The matrix that acts second", "A_2", "";
    acts_last: "The matrix that acts last", "A_3", "";
    unmoved: "The model matrix without its last column's move", "M", "", ink(Ink::Blue);
    world_normal: "The normal that is used for the light", r"\mathbf n", "", ink(Ink::Red);
    tangent: "A direction along the surface, after the model matrix", r"\mathbf t", "";
}

formula!(
    /// The last column is added to every point, because a point's w is 1.
    #[is("Translation", "T", "")]
    fn translation(k: &FieldConstants) -> DMat4 {
        rows(
            dvec4(1.0, 0.0, 0.0, k.move_x),
            dvec4(0.0, 1.0, 0.0, k.move_y),
            dvec4(0.0, 0.0, 1.0, k.move_z),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }

    /// It turns y towards z, and leaves x alone.
    #[is("Turn about x", "R_x", "")]
    fn about_x(k: &FieldConstants) -> DMat4 {
        rows(
            dvec4(1.0, 0.0, 0.0, 0.0),
            dvec4(0.0, cos(k.turn_x.to_radians()), -sin(k.turn_x.to_radians()), 0.0),
            dvec4(0.0, sin(k.turn_x.to_radians()), cos(k.turn_x.to_radians()), 0.0),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }

    /// It turns z towards x, and leaves y alone.
    #[is("Turn about y", "R_y", "")]
    fn about_y(k: &FieldConstants) -> DMat4 {
        rows(
            dvec4(cos(k.turn_y.to_radians()), 0.0, sin(k.turn_y.to_radians()), 0.0),
            dvec4(0.0, 1.0, 0.0, 0.0),
            dvec4(-sin(k.turn_y.to_radians()), 0.0, cos(k.turn_y.to_radians()), 0.0),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }

    /// It turns x towards y, and leaves z alone.
    #[is("Turn about z", "R_z", "")]
    fn about_z(k: &FieldConstants) -> DMat4 {
        rows(
            dvec4(cos(k.turn_z.to_radians()), -sin(k.turn_z.to_radians()), 0.0, 0.0),
            dvec4(sin(k.turn_z.to_radians()), cos(k.turn_z.to_radians()), 0.0, 0.0),
            dvec4(0.0, 0.0, 1.0, 0.0),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }

    /// The brick turns about z, then x, then y. Each column is where one axis ends up.
    #[is("Rotation", "R", "")]
    fn rotation(about_y: DMat4, about_x: DMat4, about_z: DMat4) -> DMat4 {
        about_y * about_x * about_z
    }

    /// Each axis is stretched by its own factor.
    #[is("Scale", "S", "")]
    fn scaling(k: &FieldConstants) -> DMat4 {
        rows(
            dvec4(k.scale_x, 0.0, 0.0, 0.0),
            dvec4(0.0, k.scale_y, 0.0, 0.0),
            dvec4(0.0, 0.0, k.scale_z, 0.0),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }

    /// T, R and S in the chosen order. The one on the right is next to the vertex, and acts first.
    #[is("Their product", "M", "", ink(Ink::Blue))]
    fn product(acts_last: DMat4, acts_second: DMat4, acts_first: DMat4) -> DMat4 {
        acts_last * acts_second * acts_first
    }

    /// Where a surface is stretched, its normals must shrink, or they would lean along it.
    #[is("Normal matrix", "N", "", ink(Ink::Red))]
    fn normal_matrix(unmoved: DMat4) -> DMat4 {
        unmoved.inverse().transpose()
    }

    /// A true normal stands square on its surface, and then this is 0.
    #[is("Lean of the normal", r"\lambda", "")]
    fn squareness(world_normal: DVec3, tangent: DVec3) -> f64 {
        world_normal.dot(tangent)
    }
);

pub fn model(probe: Probe, k: &FieldConstants) -> DMat4 {
    let [y, x, z] = [about_y(probe, k), about_x(probe, k), about_z(probe, k)];
    let (t, r, s) = (translation(probe, k), rotation(probe, y, x, z), scaling(probe, k));
    let [last, second, first] = match k.order {
        Order::Trs => [t, r, s],
        Order::Tsr => [t, s, r],
        Order::Rts => [r, t, s],
        Order::Rst => [r, s, t],
        Order::Str => [s, t, r],
        Order::Srt => [s, r, t],
    };
    product(probe, last, second, first)
}

/// A normal of the mesh, as the light gets it.
pub fn normal(probe: Probe, k: &FieldConstants, model: DMat4, normal: DVec3) -> DVec3 {
    let right = normal_matrix(probe, DMat4 { w_axis: DVec4::W, ..model });
    let turned = if k.true_normals { right } else { model }.transform_vector3(normal).normalize();
    let along = normal.cross(DVec3::Y).normalize_or(DVec3::X);
    squareness(probe, turned, model.transform_vector3(along).normalize());
    turned
}

impl Picture<'_> {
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

//! The model matrix and the normal matrix of the single brick, as formulas.

use glam::{DMat4, DVec3, DVec4, dvec4};

use super::constants::{FieldConstants, Order, SINGLE};
use crate::{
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

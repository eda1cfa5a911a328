//! The model matrix and the normal matrix of the single mesh, as formulas.

use glam::{DMat4, DVec3, DVec4, dvec4};

use super::constants::{FieldConstants, Order, SINGLE};
use crate::{
    formula::{
        Probe, formula,
        math::{cos, mix, rows, sin, smoothstep},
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
        t_r_s::product::FORMULA,
    ],
)
.when("scene", SINGLE);
pub const NORMALS: Section =
    Section::new("Normals", &[normal_matrix::FORMULA, squareness::FORMULA]).when("scene", SINGLE);

quantities! {
    unmoved: "The model matrix without its last column's move", "M", "", ink(Ink::Blue);
    world_normal: "The normal that is used for the light", r"\mathbf n", "", ink(Ink::Red);
    tangent: "A direction along the surface, after the model matrix", r"\mathbf t", "";
}

formula!(
    /// The last column is added to every point, because a point's w is 1.
    #[is("Translation", "T", "", ink(Ink::Purple))]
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

    /// The mesh turns about z, then x, then y. Each column is where one axis ends up.
    #[is("Rotation", "R", "", ink(Ink::Green))]
    fn rotation(about_y: DMat4, about_x: DMat4, about_z: DMat4) -> DMat4 {
        about_y * about_x * about_z
    }

    /// Each axis is stretched by its own factor.
    #[is("Scale", "S", "", ink(Ink::Orange))]
    fn scaling(k: &FieldConstants) -> DMat4 {
        rows(
            dvec4(k.scale_x, 0.0, 0.0, 0.0),
            dvec4(0.0, k.scale_y, 0.0, 0.0),
            dvec4(0.0, 0.0, k.scale_z, 0.0),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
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

/// Declares the product in each order, as cases of one result.
macro_rules! products {
    ($($case:ident: $last:ident $second:ident $first:ident;)+) => {$(
        mod $case {
            use glam::DMat4;

            use crate::{
                formula::formula,
                labs::field::transform::{rotation, scaling, translation},
                schema::Ink,
            };

            formula!(
                /// The matrix on the right is next to the vertex, and acts first.
                #[is("Their product", "M", "", ink(Ink::Blue))]
                fn product($last: DMat4, $second: DMat4, $first: DMat4) -> DMat4 {
                    $last * $second * $first
                }
            );
        }
    )+};
}

products! {
    t_r_s: translation rotation scaling;
    t_s_r: translation scaling rotation;
    r_t_s: rotation translation scaling;
    r_s_t: rotation scaling translation;
    s_t_r: scaling translation rotation;
    s_r_t: scaling rotation translation;
}

pub fn model(probe: Probe, k: &FieldConstants) -> DMat4 {
    let [y, x, z] = [about_y(probe, k), about_x(probe, k), about_z(probe, k)];
    let (t, r, s) = (translation(probe, k), rotation(probe, y, x, z), scaling(probe, k));
    match k.order {
        Order::Trs => t_r_s::product(probe, t, r, s),
        Order::Tsr => t_s_r::product(probe, t, s, r),
        Order::Rts => r_t_s::product(probe, r, t, s),
        Order::Rst => r_s_t::product(probe, r, s, t),
        Order::Str => s_t_r::product(probe, s, t, r),
        Order::Srt => s_r_t::product(probe, s, r, t),
    }
}

#[derive(Clone, Copy)]
pub enum Factor {
    Translation,
    Rotation,
    Scale,
}

/// The matrices in the order in which they act, each with how much of it has acted by `time`.
pub fn one_by_one(order: Order, time: f64) -> [(Factor, f64); 3] {
    /// Seconds for each: it waits and then moves. The finished mesh stands for one more turn.
    const TURN: f64 = 2.0;
    const WAIT: f64 = 0.5;
    let (t, r, s) = (Factor::Translation, Factor::Rotation, Factor::Scale);
    let acting = match order {
        Order::Trs => [s, r, t],
        Order::Tsr => [r, s, t],
        Order::Rts => [s, t, r],
        Order::Rst => [t, s, r],
        Order::Str => [r, t, s],
        Order::Srt => [t, r, s],
    };
    [0, 1, 2].map(|at| (acting[at], smoothstep(WAIT, TURN, time % (4.0 * TURN) - TURN * at as f64)))
}

/// Takes the constants of one matrix from doing nothing, at a share of 0, to their own values at 1.
pub fn apply_share(k: &mut FieldConstants, factor: Factor, share: f64) {
    let (values, idle) = match factor {
        Factor::Translation => ([&mut k.move_x, &mut k.move_y, &mut k.move_z], 0.0),
        Factor::Rotation => ([&mut k.turn_x, &mut k.turn_y, &mut k.turn_z], 0.0),
        Factor::Scale => ([&mut k.scale_x, &mut k.scale_y, &mut k.scale_z], 1.0),
    };
    values.into_iter().for_each(|value| *value = mix(idle, *value, share));
}

/// What the normals go through.
pub fn for_normals(probe: Probe, k: &FieldConstants, model: DMat4) -> DMat4 {
    let right = normal_matrix(probe, DMat4 { w_axis: DVec4::W, ..model });
    if k.true_normals { right } else { model }
}

/// A normal of the mesh, as the light gets it.
pub fn normal(probe: Probe, k: &FieldConstants, model: DMat4, normal: DVec3) -> DVec3 {
    let turned = for_normals(probe, k, model).transform_vector3(normal).normalize();
    let along = normal.cross(DVec3::Y).normalize_or(DVec3::X);
    squareness(probe, turned, model.transform_vector3(along).normalize());
    turned
}

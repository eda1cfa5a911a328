//! Turning and mirroring a vector.

use glam::{DVec2, dvec2};

use crate::{
    formula::{
        Probe, formula,
        math::{cos, sin},
    },
    schema::{Ink, LENGTH, quantities},
};

quantities! {
    arm: "From the pivot to the point", r"\mathbf p", LENGTH, ink(Ink::Blue);
    angle: "Angle, anticlockwise", r"\alpha", "°", ink(Ink::Orange);
    incoming: "The vector that comes in", r"\mathbf v", "", ink(Ink::Blue);
    normal: "Unit normal", r"\mathbf n", "", ink(Ink::Green);
}

formula!(
    /// Turning mixes x and y by the cosine and the sine, and keeps the length.
    #[is("Turned point", r"\mathbf p'", LENGTH, ink(Ink::Purple))]
    fn turned(arm: DVec2, angle: f64) -> DVec2 {
        dvec2(
            arm.x * cos(angle.to_radians()) - arm.y * sin(angle.to_radians()),
            arm.x * sin(angle.to_radians()) + arm.y * cos(angle.to_radians()),
        )
    }

    /// How much of the vector lies along the normal.
    #[is("Part along the normal", r"\mathbf v\cdot\mathbf n", "", ink(Ink::Red))]
    fn along_normal(incoming: DVec2, normal: DVec2) -> f64 {
        incoming.x * normal.x + incoming.y * normal.y
    }

    /// The part along the normal is taken off twice, so it turns round; the rest stays.
    #[is("Reflection", r"\mathbf v'", "", ink(Ink::Purple))]
    fn reflected(incoming: DVec2, along_normal: f64, normal: DVec2) -> DVec2 {
        incoming - 2.0 * along_normal * normal
    }
);

pub fn reflect(probe: Probe, incoming: DVec2, normal: DVec2) -> DVec2 {
    reflected(probe, incoming, along_normal(probe, incoming, normal), normal)
}

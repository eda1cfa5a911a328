//! Turning and mirroring a vector.

use glam::{DVec2, dvec2};

use crate::kit::{
    Ink, LENGTH, formula,
    math::{cos, sin},
    quantities,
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

    /// The part along the normal is taken off twice, so it turns round; the rest stays.
    #[is("Reflection", r"\mathbf v'", "", ink(Ink::Purple))]
    fn reflected(incoming: DVec2, normal: DVec2) -> DVec2 {
        incoming - 2.0 * incoming.dot(normal) * normal
    }
);

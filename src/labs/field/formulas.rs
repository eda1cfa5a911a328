//! What `shaders/field/motion.glsl` does to every brick, for one of them.

use glam::{DMat4, DVec2, DVec3, dvec4};

use super::constants::{FieldConstants, MANY, WAVE};
use crate::{
    formula::{
        formula,
        math::{clamp, cos, exp, rows, sin},
    },
    lab::Section,
    schema::{Ink, quantities},
};

pub const WAVING: Section = Section::new("Wave", &[wave::FORMULA, radius::FORMULA]).when("scene", WAVE);
pub const BUMP_AND_DROP: Section = Section::new(
    "Bump and drop",
    &[bump::FORMULA, drop_clock::FORMULA, fall::FORMULA, bounce::FORMULA, height::FORMULA],
)
.when("scene", MANY);
pub const PLACING: Section = Section::new("Placing a brick", &[placing::FORMULA]).when("scene", MANY);

quantities! {
    time: "Time", "t", "s";
    place: "Where the brick stands", r"\mathbf p", "";
    amplitude: "Amplitude: 1, or less with reduced motion", "a", "";
    pointer_gap: "From the brick to the pointer, on screen", r"\Delta\mathbf d", "";
    started: "Time of the last rebuild", "t_0", "s";
    random: "The brick's random number", "u", "";
    layer: "Layer", "L", "";
    landed: "The brick's clock since it landed", "b", "";
    yaw: "The brick's turn", r"\theta", "rad";
}

formula!(
    /// How far the brick stands from the centre of the field.
    #[is("Distance from the centre", "r", "")]
    fn radius(place: DVec3) -> f64 {
        (place.x.powi(2) + place.z.powi(2)).sqrt()
    }

    /// Every brick bobs on the same sine, later the further out it stands, so rings run outwards.
    #[is("Wave", r"y_{\mathrm{wave}}", "", ink(Ink::Blue))]
    fn wave(k: &FieldConstants, amplitude: f64, radius: f64, time: f64) -> f64 {
        amplitude * k.wave_height * (0.5 + 0.5 * sin(k.wave_number * radius - k.angular_frequency * time))
    }

    /// A bell curve lifts the bricks that are near the pointer on screen.
    #[is("Pointer bump", "y_b", "", ink(Ink::Purple))]
    fn bump(k: &FieldConstants, amplitude: f64, pointer_gap: DVec2) -> f64 {
        amplitude * k.bump_height * exp(-k.bump_sharpness * pointer_gap.length_squared())
    }

    /// Each brick has its own clock: it appears at 0 and lands at 1.
    #[is("Drop clock", r"\tau", "")]
    fn drop_clock(k: &FieldConstants, time: f64, started: f64, random: f64, layer: f64) -> f64 {
        k.drop_rate * (time - started) - k.drop_scatter * random - k.layer_delay * layer
    }

    /// The brick comes down along a parabola in its own time.
    #[is("Fall", "y_f", "", ink(Ink::Red))]
    fn fall(k: &FieldConstants, drop_clock: f64) -> f64 {
        k.drop_height * clamp(1.0 - drop_clock, 0.0, 1.0).powi(2)
    }

    /// After landing, the arches of a sine shrink exponentially.
    #[is("Bounce", "y_o", "")]
    fn bounce(k: &FieldConstants, landed: f64) -> f64 {
        k.bounce_height * sin(k.bounce_rate * landed).abs() * exp(-k.bounce_damping * landed)
    }

    /// All the motions add up, to how far the brick is above its layer.
    #[is("Lift", "y", "")]
    fn height(wave: f64, bump: f64, fall: f64, bounce: f64) -> f64 {
        wave + bump + fall + bounce
    }

    /// The mesh is turned about the upright axis, with its normals, and the last column moves it to its place.
    #[is("Model matrix", "M", "", ink(Ink::Blue))]
    fn placing(yaw: f64, place: DVec3, layer: f64, height: f64) -> DMat4 {
        rows(
            dvec4(cos(yaw), 0.0, -sin(yaw), place.x),
            dvec4(0.0, 1.0, 0.0, 1.15 * layer + height),
            dvec4(sin(yaw), 0.0, cos(yaw), place.z),
            dvec4(0.0, 0.0, 0.0, 1.0),
        )
    }
);

//! What `shaders/light.glsl` does to every pixel, for one of them.

use glam::{DVec3, dvec3};

use super::constants::FieldConstants;
use crate::{
    formula::{
        formula,
        math::{clamp, mix, pow},
    },
    lab::Section,
    schema::{Ink, ValueRef::Constant, quantities},
};

pub const LIGHT: Section = Section::new(
    "Light",
    &[
        brightness::FORMULA,
        halfway::FORMULA,
        highlight::FORMULA,
        decoded::FORMULA,
        colour::FORMULA,
        encoded::FORMULA,
        fog::FORMULA,
        pixel::FORMULA,
    ],
)
.reading(
    "Lambert's cosine law; Blinn, “Models of light reflection for computer synthesized pictures” (1977)",
);

quantities! {
    normal: "The surface's normal", r"\mathbf n", "", ink(Ink::Red);
    to_light: "The direction to the sun", r"\mathbf l", "", ink(Ink::Orange);
    to_viewer: "Towards the eye, if the highlight follows it", r"\hat{\mathbf e}", "", ink(Ink::Blue);
    albedo: "The surface's own red, green and blue", r"\mathbf a", "";
    clip_w: "The w of clip space", "w", "";
    fog_near: "The w at which fog begins", r"w_{\mathrm{fog}}", "", reveals(&[Constant("fog_start")]);
    sky_colour: "The sky's red, green and blue", r"\mathbf C_{\mathrm{sky}}", "";
    white: "White, the brightest that a pixel can be", r"\mathbf 1", "";
}

formula!(
    /// A face gets some light from everywhere, some from the sky, and the sun's by the cosine of its angle.
    #[is("Brightness", "I", "")]
    fn brightness(k: &FieldConstants, normal: DVec3, to_light: DVec3) -> f64 {
        k.ambient + k.sky_light * (0.5 + 0.5 * normal.y) + k.diffuse * normal.dot(to_light).max(0.0)
    }

    /// A mirror with this normal would send the sun straight to the viewer.
    #[is("Halfway vector", r"\mathbf h", "", ink(Ink::Purple))]
    fn halfway(to_light: DVec3, to_viewer: DVec3) -> DVec3 {
        (to_light + to_viewer).normalize_or_zero()
    }

    /// A surface glints where its normal is close to the halfway vector.
    #[is("Highlight", "I_s", "", ink(Ink::Purple))]
    fn highlight(k: &FieldConstants, normal: DVec3, halfway: DVec3) -> f64 {
        k.specular * pow(normal.dot(halfway).max(0.0), k.shininess)
    }

    /// A stored colour is not in proportion to light. This power makes it so.
    #[is("Gamma undone", r"\mathbf a'", "")]
    fn decoded(k: &FieldConstants, albedo: DVec3) -> DVec3 {
        albedo.powf(k.screen_gamma)
    }

    /// Brightness scales the surface's own colour, and the highlight adds white.
    #[is("Lit colour", r"\mathbf C", "")]
    fn colour(brightness: f64, decoded: DVec3, highlight: f64) -> DVec3 {
        brightness * decoded + dvec3(highlight, highlight, highlight)
    }

    /// The screen will raise the colour to its gamma, so this root is what it must be sent.
    #[is("Gamma corrected", r"\mathbf C'", "")]
    fn encoded(k: &FieldConstants, colour: DVec3) -> DVec3 {
        colour.powf(1.0 / k.screen_gamma)
    }

    /// Fog thickens evenly with depth.
    #[is("Fog", "q", "")]
    fn fog(k: &FieldConstants, clip_w: f64, fog_near: f64) -> f64 {
        clamp((clip_w - fog_near) / (k.fog_length * fog_near), 0.0, 1.0)
    }

    /// The pixel is the lit colour, blended towards the sky by the fog, and cut off at white.
    #[is("Pixel", r"\mathbf C_{\mathrm{out}}", "")]
    fn pixel(k: &FieldConstants, encoded: DVec3, sky_colour: DVec3, fog: f64, white: DVec3) -> DVec3 {
        mix(encoded, sky_colour, k.fog_strength * fog).min(white)
    }
);

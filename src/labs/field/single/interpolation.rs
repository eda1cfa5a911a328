//! How a triangle's corners give a pixel its values, and how a texture is sampled.

use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::{
    formula::formula,
    lab::Section,
    labs::field::constants::SINGLE,
    schema::{Ink, quantities},
};

pub const FILLING: Section = Section::new(
    "Filling a triangle",
    &[
        double_area::FORMULA,
        weight_0::FORMULA,
        weight_1::FORMULA,
        weight_2::FORMULA,
        over_w::FORMULA,
        pixel_w::FORMULA,
        corrected::FORMULA,
        blended::FORMULA,
        texture_place::FORMULA,
        texel::FORMULA,
        lower_blend::FORMULA,
        upper_blend::FORMULA,
        filtered::FORMULA,
    ],
)
.textbook()
.when("scene", SINGLE)
.reading("Pineda, “A parallel algorithm for polygon rasterization” (1988)");

quantities! {
    to_0: "From the pixel to corner 0", r"\Delta_0", "px", ink(Ink::Red);
    to_1: "From the pixel to corner 1", r"\Delta_1", "px", ink(Ink::Green);
    to_2: "From the pixel to corner 2", r"\Delta_2", "px", ink(Ink::Blue);
    corner_0: "Corner 0", r"\mathbf p_0", "px", ink(Ink::Red);
    corner_1: "Corner 1", r"\mathbf p_1", "px", ink(Ink::Green);
    corner_2: "Corner 2", r"\mathbf p_2", "px", ink(Ink::Blue);
    per_w_0: "1 over corner 0's w", "w_0^{-1}", "", ink(Ink::Red);
    per_w_1: "1 over corner 1's w", "w_1^{-1}", "", ink(Ink::Green);
    per_w_2: "1 over corner 2's w", "w_2^{-1}", "", ink(Ink::Blue);
    corner_us: "The three corners' u", r"\mathbf u_{012}", "";
    corner_vs: "The three corners' v", r"\mathbf v_{012}", "";
    corner_brightnesses: "The three corners' brightness", r"\mathbf I_{012}", "";
    corner_highlights: "The three corners' highlight", r"\mathbf I_{s,012}", "";
    texels_across: "Texels along a side", "n_t", "";
    lower_left: "The texel below and left", r"\mathbf a_{00}", "";
    lower_right: "The texel below and right", r"\mathbf a_{10}", "";
    upper_left: "The texel above and left", r"\mathbf a_{01}", "";
    upper_right: "The texel above and right", r"\mathbf a_{11}", "";
    between: "How far between their centres", r"\mathbf q", "";
}

formula!(
    /// The cross product of two sides. It is negative if the triangle faces away.
    #[is("Twice the area", "D", "px²")]
    fn double_area(corner_0: DVec2, corner_1: DVec2, corner_2: DVec2) -> f64 {
        (corner_2 - corner_0).perp_dot(corner_1 - corner_0)
    }

    /// A corner's barycentric weight is the share of the area that lies opposite it, seen from the pixel.
    #[is("Weight of corner 0", "b_0", "", ink(Ink::Red))]
    fn weight_0(to_2: DVec2, to_1: DVec2, double_area: f64) -> f64 {
        to_2.perp_dot(to_1) / double_area
    }

    /// The same for the next corner.
    #[is("Weight of corner 1", "b_1", "", ink(Ink::Green))]
    fn weight_1(to_0: DVec2, to_2: DVec2, double_area: f64) -> f64 {
        to_0.perp_dot(to_2) / double_area
    }

    /// The weights add up to 1. The pixel is filled if none is negative.
    #[is("Weight of corner 2", "b_2", "", ink(Ink::Blue))]
    fn weight_2(weight_0: f64, weight_1: f64) -> f64 {
        1.0 - weight_0 - weight_1
    }

    /// It is 1/w, and not w, that changes evenly across the screen. With no correction, every w counts as 1.
    #[is("Weights over w", r"\mathbf G", "")]
    fn over_w(
        weight_0: f64,
        weight_1: f64,
        weight_2: f64,
        per_w_0: f64,
        per_w_1: f64,
        per_w_2: f64,
    ) -> DVec3 {
        dvec3(weight_0 * per_w_0, weight_1 * per_w_1, weight_2 * per_w_2)
    }

    /// The weights over w add up to the pixel's own 1/w.
    #[is("The pixel's w", "w", "")]
    fn pixel_w(over_w: DVec3) -> f64 {
        1.0 / (over_w.x + over_w.y + over_w.z)
    }

    /// These are the weights on the surface itself: more for a near corner, and less for a far one.
    #[is("Perspective correction", r"\boldsymbol\beta", "", ink(Ink::Purple))]
    fn corrected(pixel_w: f64, over_w: DVec3) -> DVec3 {
        pixel_w * over_w
    }

    /// Shading per vertex blends the corners' brightness and highlight, so it misses a glint between them.
    #[is("Blended light", r"(I, I_s)", "")]
    fn blended(corrected: DVec3, corner_brightnesses: DVec3, corner_highlights: DVec3) -> DVec2 {
        dvec2(corrected.dot(corner_brightnesses), corrected.dot(corner_highlights))
    }

    /// Each corner has a place in the texture, and the weights blend them.
    #[is("Place in the texture", r"\mathbf{uv}", "", ink(Ink::Orange))]
    fn texture_place(corrected: DVec3, corner_us: DVec3, corner_vs: DVec3) -> DVec2 {
        dvec2(corrected.dot(corner_us), corrected.dot(corner_vs))
    }

    /// The column and the row that the place falls in, counted from 0 at the bottom left. The texture repeats.
    #[is("Nearest texel", r"\mathbf j", "")]
    fn texel(texels_across: f64, texture_place: DVec2) -> DVec2 {
        (texels_across * texture_place).floor()
    }

    /// A bilinear filter first blends the two texels below the place.
    #[is("Blend below", r"\mathbf a_0", "")]
    fn lower_blend(lower_left: DVec3, lower_right: DVec3, between: DVec2) -> DVec3 {
        (1.0 - between.x) * lower_left + between.x * lower_right
    }

    /// The same for the two above it.
    #[is("Blend above", r"\mathbf a_1", "")]
    fn upper_blend(upper_left: DVec3, upper_right: DVec3, between: DVec2) -> DVec3 {
        (1.0 - between.x) * upper_left + between.x * upper_right
    }

    /// The texels below and above the place have each been blended across. Now those two are blended.
    #[is("Bilinear filter", r"\mathbf a", "")]
    fn filtered(lower_blend: DVec3, upper_blend: DVec3, between: DVec2) -> DVec3 {
        (1.0 - between.y) * lower_blend + between.y * upper_blend
    }
);

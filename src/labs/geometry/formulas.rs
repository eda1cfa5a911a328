//! What the math panel shows for each topic. The collision tests are those that the games run.

use glam::{DVec2, dvec2};

use super::GeometryConstants;
use crate::{
    formula::{Formula, Listing, formula},
    geometry::{
        READING,
        contact::{circle_depth, circles_depth, closest_point, overlap_x, overlap_y},
        segment::{
            cross, crosses, distance, end, first_share, meeting_point, nearest_point, nearest_share,
            second_share, start,
        },
        vector::{along_normal, normal, reflected, turned},
    },
    lab::Section,
    schema::{
        Ink,
        ValueRef::{Computed, Named},
        quantities,
    },
};

const fn topic(
    title: &'static str,
    topics: &'static [&'static str],
    formulas: &'static [Formula],
) -> Section {
    Section::new(title, formulas).when("topic", topics).reading(READING)
}

pub const MASK_TEST: Listing = &[
    "find the shared rectangle",
    "if it is empty: no hit",
    "for each pixel in it:",
    "  if set in both: a hit",
    "otherwise: no hit",
];

pub const SECTIONS: &[Section] = &[
    topic(
        "Two vectors",
        &["vectors"],
        &[sum::FORMULA, length::FORMULA, unit_vector::FORMULA, dot_product::FORMULA, projection::FORMULA],
    ),
    topic("Rotating a point", &["rotation"], &[turned::FORMULA]),
    topic("On a segment", &["point_on_segment"], &[point_along::FORMULA, on_segment::FORMULA]),
    topic("Bouncing", &["reflection", "bouncing_circle"], &[along_normal::FORMULA, reflected::FORMULA]),
    topic(
        "The nearest point of a segment",
        &["distance_to_segment", "bouncing_circle"],
        &[nearest_share::FORMULA, nearest_point::FORMULA, distance::FORMULA],
    ),
    topic(
        "Two lines",
        &["crossing_lines"],
        &[
            cross::FORMULA,
            first_share::FORMULA,
            second_share::FORMULA,
            crosses::FORMULA,
            meeting_point::FORMULA,
        ],
    ),
    topic("Two rectangles", &["two_rectangles"], &[overlap_x::FORMULA, overlap_y::FORMULA]),
    topic("The last collision", &["many_circles"], &[impulse::FORMULA, parting_speed::FORMULA]),
    topic("Two circles", &["two_circles", "many_circles"], &[circles_depth::FORMULA]),
    topic(
        "Circle and rectangle",
        &["circle_and_rectangle"],
        &[closest_point::FORMULA, circle_depth::FORMULA],
    ),
    topic("Pixel masks", &["pixel_masks"], &[shared_min::FORMULA, shared_max::FORMULA]).listing(MASK_TEST),
];

/// The formulas that start unfolded: the main ones of each topic.
pub const UNFOLDED: &[&str] = &[
    "sum",
    "dot_product",
    "projection",
    "turned",
    "point_along",
    "on_segment",
    "along_normal",
    "reflected",
    "nearest_share",
    "nearest_point",
    "distance",
    "first_share",
    "second_share",
    "crosses",
    "overlap_x",
    "overlap_y",
    "impulse",
    "circles_depth",
    "closest_point",
    "circle_depth",
    "shared_min",
    "shared_max",
];

quantities! {
    u: "The first vector", r"\mathbf u", "", ink(Ink::Orange), reveals(&[Named("U", "x"), Named("U", "y")]);
    v: "The second vector", r"\mathbf v", "", ink(Ink::Blue), reveals(&[Named("V", "x"), Named("V", "y")]);
    velocity_a: "Velocity of a", r"\mathbf v_a", "m/s", ink(Ink::Blue);
    velocity_b: "Velocity of b", r"\mathbf v_b", "m/s", ink(Ink::Blue);
    mass_a: "Mass of a", "m_a", "kg";
    mass_b: "Mass of b", "m_b", "kg";
    corner_a: "Bottom left of the first mask", "I", "", ink(Ink::Blue);
    corner_b: "Bottom left of the second mask", "J", "", ink(Ink::Orange);
    size_a: "Size of the first mask", r"\mathbf a", "", ink(Ink::Blue);
    size_b: "Size of the second mask", r"\mathbf b", "", ink(Ink::Orange);
}

formula!(
    /// Vectors add part by part: one is laid at the tip of the other.
    #[is("Sum", r"\mathbf s", "", ink(Ink::Purple))]
    fn sum(u: DVec2, v: DVec2) -> DVec2 {
        u + v
    }

    /// By Pythagoras, from the two parts.
    #[is("Length of u", r"|\mathbf u|", "", ink(Ink::Orange))]
    fn length(u: DVec2) -> f64 {
        (u.x.powi(2) + u.y.powi(2)).sqrt()
    }

    /// Dividing by the length keeps the direction and makes the length 1.
    #[is("Unit vector", r"\hat{\mathbf u}", "", ink(Ink::Green))]
    fn unit_vector(u: DVec2, length: f64) -> DVec2 {
        u / length
    }

    /// How far u points along v, times the length of v.
    #[is("Dot product", r"\mathbf u\cdot\mathbf v", "", ink(Ink::Red))]
    fn dot_product(u: DVec2, v: DVec2) -> f64 {
        u.x * v.x + u.y * v.y
    }

    /// The shadow of u on the line of v.
    #[is("Projection", r"\mathbf p", "", ink(Ink::Purple))]
    fn projection(dot_product: f64, v: DVec2) -> DVec2 {
        dot_product / v.length_squared() * v
    }

    /// Every point of the segment is some share of the way from A to B.
    #[is("Point along the segment", "Q", "", ink(Ink::Purple))]
    fn point_along(k: &GeometryConstants, start: DVec2, end: DVec2) -> DVec2 {
        start + k.share * (end - start)
    }

    /// A computer's numbers are seldom exactly equal, so "on" means "near enough".
    #[is("P is on the segment", r"\text{on}", "", reveals(&[Computed("touching")]))]
    fn on_segment(k: &GeometryConstants, distance: f64) -> bool {
        distance <= k.tolerance
    }

    /// How fast two circles part along the line of their centres. It is negative while they close.
    #[is("Speed along the normal", "v_n", "m/s", ink(Ink::Blue))]
    fn parting_speed(velocity_a: DVec2, velocity_b: DVec2, normal: DVec2) -> f64 {
        (velocity_b - velocity_a).dot(normal)
    }

    /// One circle gains this much momentum and the other loses it, so the total stays.
    #[is("Impulse", "j", "N·s", ink(Ink::Red))]
    fn impulse(k: &GeometryConstants, parting_speed: f64, mass_a: f64, mass_b: f64) -> f64 {
        -(1.0 + k.restitution) * parting_speed * mass_a * mass_b / (mass_a + mass_b)
    }

    /// The shared rectangle begins at the later of the two beginnings.
    #[is("Shared rectangle, bottom left", r"\mathbf r_0", "", ink(Ink::Purple))]
    fn shared_min(corner_a: DVec2, corner_b: DVec2) -> DVec2 {
        dvec2(corner_a.x.max(corner_b.x), corner_a.y.max(corner_b.y))
    }

    /// It ends at the earlier of the two ends. Only its pixels need comparing.
    #[is("Shared rectangle, top right", r"\mathbf r_1", "", ink(Ink::Purple))]
    fn shared_max(corner_a: DVec2, size_a: DVec2, corner_b: DVec2, size_b: DVec2) -> DVec2 {
        (corner_a + size_a).min(corner_b + size_b)
    }
);

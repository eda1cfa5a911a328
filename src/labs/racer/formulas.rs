use glam::{DVec2, dvec2};

use super::RacerConstants;
use crate::{
    formula::{
        formula,
        math::{clamp, cos, sin},
    },
    geometry::{
        READING,
        contact::{circle_depth, closest_point},
        segment::{cross, crosses, first_share, meeting_point, second_share},
        vector::{angle, turned},
    },
    lab::Section,
    labs::arcade::pixels::is_solid,
    schema::{DT, Ink, quantities},
};

pub const SECTIONS: &[Section] = &[
    Section::new("The front left corner", &[turned::FORMULA, is_solid::FORMULA]),
    Section::new("Speed", &[friction::FORMULA, driven::FORMULA, slowed::FORMULA]),
    Section::new("Steering", &[next_heading::FORMULA, stride::FORMULA]),
    Section::new("The rival", &[lead::FORMULA, car_overlap::FORMULA])
        .when("rival", &["true"])
        .reading(READING),
    Section::new("A rock, in the car's frame", &[closest_point::FORMULA, circle_depth::FORMULA])
        .reading(READING),
    Section::new(
        "The last checkpoint",
        &[
            crosses::FORMULA,
            cross::FORMULA,
            first_share::FORMULA,
            second_share::FORMULA,
            meeting_point::FORMULA,
        ],
    ),
];

quantities! {
    speed: "Speed", "v", "px/s", ink(Ink::Blue);
    throttle: "The pedals: 1, 0 or −1", "u", "";
    steering: "The wheel: 1 is left, −1 right", "s", "";
    on_grass: "Corners on grass", "n", "", ink(Ink::Green);
    our_distance: "Your way along the road", "d_1", "px";
    rival_distance: "The rival's way along the road", "d_2", "px";
    our_extent: "Half of your car's shadow on the axis", "r_1", "px";
    rival_extent: "Half of the rival's shadow on the axis", "r_2", "px";
    to_rival: "From your centre to the rival's", r"\mathbf c", "px";
    axis: "Of the cars' four axes, the one with the least overlap", r"\mathbf e", "";
}

formula!(
    /// Each corner on grass adds a quarter of the difference between road and grass.
    #[is("Friction", r"\mu", "s⁻¹", ink(Ink::Green))]
    fn friction(k: &RacerConstants, on_grass: f64) -> f64 {
        k.road_friction + on_grass / 4.0 * (k.grass_friction - k.road_friction)
    }

    /// The engine adds speed, within the limits forwards and backwards.
    #[is("Speed after the engine", "v_1", "px/s", ink(Ink::Blue))]
    fn driven(k: &RacerConstants, speed: f64, throttle: f64) -> f64 {
        clamp(speed + throttle * k.acceleration * DT, -k.reverse * k.top_speed, k.top_speed)
    }

    /// Friction takes a share of the speed. The share stops at all of it, so friction never reverses the car.
    #[is("Speed after friction", "v'", "px/s", ink(Ink::Blue))]
    fn slowed(driven: f64, friction: f64) -> f64 {
        driven * (1.0 - friction * DT).max(0.0)
    }

    /// The wheel changes the heading a little at every step.
    #[is("Heading after the step", r"\alpha'", "°", ink(Ink::Orange))]
    fn next_heading(k: &RacerConstants, angle: f64, steering: f64) -> f64 {
        angle + steering * k.turn_rate * DT
    }

    /// The cosine and sine of the heading share the distance between x and y.
    #[is("Move in one step", r"\Delta\mathbf p", "px")]
    fn stride(slowed: f64, angle: f64) -> DVec2 {
        slowed * DT * dvec2(cos(angle.to_radians()), sin(angle.to_radians()))
    }

    /// Both are measured along the centre line, so cutting a bend counts and weaving does not.
    #[is("Your lead", r"\Delta d", "px", ink(Ink::Olive))]
    fn lead(our_distance: f64, rival_distance: f64) -> f64 {
        our_distance - rival_distance
    }

    /// Two turned rectangles touch only if their shadows overlap on all four of their axes. Below 0 is a gap.
    #[is("Overlap of the cars", "o", "px", ink(Ink::Red))]
    fn car_overlap(our_extent: f64, rival_extent: f64, to_rival: DVec2, axis: DVec2) -> f64 {
        our_extent + rival_extent - to_rival.dot(axis)
    }
);

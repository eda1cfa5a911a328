//! Every rule of the game.

use glam::{DVec2, dvec2};

use super::BreakerConstants;
use crate::{
    formula::{
        formula,
        math::{clamp, cos, sin},
    },
    geometry::{
        READING,
        contact::{centre, closest_point, overlap_x, overlap_y},
    },
    lab::Section,
    labs::arcade::shard::loose_piece,
    schema::{DT, Ink, quantities},
};

pub const SECTIONS: &[Section] = &[
    Section::new("The paddle", &[paddle_offset::FORMULA, rebound::FORMULA]),
    Section::new(
        "A brick",
        &[closest_point::FORMULA, touches::FORMULA, overlap_x::FORMULA, overlap_y::FORMULA, faster::FORMULA],
    )
    .reading(READING),
    Section::new("Bouncing", &[pointed_away::FORMULA]),
    Section::new("Bouncing off a brick", &[negated::FORMULA]).when("bounce", &["negate"]),
    Section::new("Moving", &[stride::FORMULA, next_centre::FORMULA]),
    Section::new("Levels", &[serve_speed::FORMULA, serve::FORMULA, rows::FORMULA, loose_piece::FORMULA]),
];

quantities! {
    level: "Level", r"\ell", "";
    speed: "Ball speed", "v", "px/s", ink(Ink::Red);
    velocity: "The ball's velocity", r"\mathbf v", "px/s";
    along_axis: "Velocity along the axis of the hit", "u", "px/s";
    way_out: "The way out along that axis: 1 or −1", r"\sigma", "";
    ball_x: "Ball x", "x", "px";
    paddle_x: "Paddle x", "x_p", "px";
    chance: "A random number from −1 to 1", r"\xi", "";
}

formula!(
    /// Where the ball meets the paddle: −1 at its left end and 1 at its right.
    #[is("Place on the paddle", "s", "", ink(Ink::Orange))]
    fn paddle_offset(k: &BreakerConstants, ball_x: f64, paddle_x: f64) -> f64 {
        clamp((ball_x - paddle_x) / (0.5 * k.paddle_width), -1.0, 1.0)
    }

    /// The paddle is no mirror: the place alone sets the angle, so you can aim.
    #[is("Velocity off the paddle", r"\mathbf v'", "px/s")]
    fn rebound(k: &BreakerConstants, speed: f64, paddle_offset: f64) -> DVec2 {
        speed
            * dvec2(
                sin(paddle_offset * k.widest_angle.to_radians()),
                cos(paddle_offset * k.widest_angle.to_radians()),
            )
    }

    /// Comparing squares needs no square root.
    #[is("Hit", r"\text{hit}", "", ink(Ink::Purple))]
    fn touches(k: &BreakerConstants, centre: DVec2, closest_point: DVec2) -> bool {
        (centre - closest_point).length_squared() <= k.ball_radius.powi(2)
    }

    /// A wall or a brick points the velocity away from itself. Doing that twice does no harm.
    #[is("Pointed away", "u'", "px/s")]
    fn pointed_away(way_out: f64, along_axis: f64) -> f64 {
        way_out * along_axis.abs()
    }

    /// At a seam two bricks each do this, and the ball flies on as if neither had.
    #[is("Negated", "u'", "px/s")]
    fn negated(along_axis: f64) -> f64 {
        -along_axis
    }

    /// Every hit multiplies the speed, so it grows exponentially up to the limit.
    #[is("Speed after a hit", "v'", "px/s", ink(Ink::Red))]
    fn faster(k: &BreakerConstants, speed: f64) -> f64 {
        f64::min(k.top_speed, k.speed_up * speed)
    }

    /// The ball is tested only this far apart. Anything thinner can be jumped over.
    #[is("Stride", r"\Delta s", "px")]
    fn stride(k: &BreakerConstants, speed: f64) -> f64 {
        speed * DT / f64::from(k.substeps)
    }

    /// Each sub-step moves the ball along a straight line.
    #[is("Centre after a sub-step", r"\mathbf c'", "px")]
    fn next_centre(k: &BreakerConstants, centre: DVec2, velocity: DVec2) -> DVec2 {
        centre + DT / f64::from(k.substeps) * velocity
    }

    /// Each level serves faster, up to a limit.
    #[is("Speed of a serve", "v", "px/s", ink(Ink::Red))]
    fn serve_speed(k: &BreakerConstants, level: f64) -> f64 {
        f64::min(k.fastest_serve, k.base_speed + k.level_speed * level)
    }

    /// The angle is measured from upright, so sine goes across and cosine goes up.
    #[is("Velocity of a serve", r"\mathbf v", "px/s")]
    fn serve(k: &BreakerConstants, serve_speed: f64, chance: f64) -> DVec2 {
        serve_speed
            * dvec2(sin(chance * k.serve_spread.to_radians()), cos(chance * k.serve_spread.to_radians()))
    }

    /// Each level has one more row, up to a limit.
    #[is("Rows of bricks", "R", "")]
    fn rows(k: &BreakerConstants, level: f64) -> f64 {
        f64::min(f64::from(k.most_rows), f64::from(k.base_rows) + level)
    }
);

//! Every rule of the game.

use super::StackConstants;
use crate::{
    formula::{formula, math::clamp},
    lab::Section,
    labs::arcade::shard::loose_piece,
    schema::{DT, Ink, quantities},
};

pub const SECTIONS: &[Section] = &[
    Section::new("The cut", &[kept::FORMULA, left::FORMULA, right::FORMULA, fallen::FORMULA]),
    Section::new("A perfect drop", &[window::FORMULA, perfect::FORMULA, won_back::FORMULA, regrown::FORMULA]),
    Section::new("Sliding", &[speed::FORMULA, next_x::FORMULA, turn_left::FORMULA, turn_right::FORMULA]),
    Section::new("For show", &[camera_target::FORMULA, next_camera::FORMULA, loose_piece::FORMULA]),
];

quantities! {
    height: "Height", "n", "";
    x: "Left edge of the brick", "x", "px";
    width: "Width", "w", "px", ink(Ink::Green);
    top_x: "Left edge of the tower's top", "x_t", "px";
    top_width: "Width of the tower's top", "w_t", "px";
    direction: "Direction: 1 or −1", "d", "";
    combo: "Combo", "c", "", ink(Ink::Purple);
    camera: "Height of the camera", "y", "px";
}

formula!(
    /// Each brick slides faster than the last, up to a limit.
    #[is("Speed", "v", "px/s", ink(Ink::Blue))]
    fn speed(k: &StackConstants, height: f64) -> f64 {
        f64::min(k.top_speed, k.start_speed + k.speed_gain * height)
    }

    /// The brick moves in small jumps, one for each step.
    #[is("Position after the step", "x'", "px")]
    fn next_x(x: f64, direction: f64, speed: f64) -> f64 {
        x + direction * speed * DT
    }

    /// The brick turns back once part of it is past the left edge of the field.
    #[is("Turning point, left", r"x_{\min}", "px")]
    fn turn_left(k: &StackConstants, width: f64) -> f64 {
        -k.overshoot * width
    }

    /// The same on the right, measured at the brick's left edge.
    #[is("Turning point, right", r"x_{\max}", "px")]
    fn turn_right(k: &StackConstants, width: f64) -> f64 {
        k.field_width - (1.0 - k.overshoot) * width
    }

    /// Two intervals overlap from the later of their starts.
    #[is("Overlap begins", "L", "px")]
    fn left(x: f64, top_x: f64) -> f64 {
        x.max(top_x)
    }

    /// They overlap up to the earlier of their ends.
    #[is("Overlap ends", "R", "px")]
    fn right(x: f64, width: f64, top_x: f64, top_width: f64) -> f64 {
        (x + width).min(top_x + top_width)
    }

    /// The overlap stays on the tower. If it is not positive, the game ends.
    #[is("Overlap", "u", "px", ink(Ink::Green))]
    fn kept(left: f64, right: f64) -> f64 {
        right - left
    }

    /// What does not overlap falls off.
    #[is("Cut off", "f", "px", ink(Ink::Red))]
    fn fallen(width: f64, kept: f64) -> f64 {
        width - kept.max(0.0)
    }

    /// A brick that lands near enough snaps into place, uncut.
    #[is("Perfect", r"\text{perfect}", "", ink(Ink::Orange))]
    fn perfect(k: &StackConstants, x: f64, top_x: f64) -> bool {
        (x - top_x).abs() < k.tolerance
    }

    /// Time is distance over speed: this is how long you have for a perfect drop.
    #[is("Perfect window", "T", "ms", ink(Ink::Orange))]
    fn window(k: &StackConstants, speed: f64) -> f64 {
        1000.0 * (2.0 * k.tolerance / speed)
    }

    /// A brick grows by a little at a time, up to a share of the field.
    #[is("Width to win back", r"\Delta w", "px", ink(Ink::Purple))]
    fn won_back(k: &StackConstants, width: f64) -> f64 {
        clamp(k.widest_share * k.field_width - width, 0.0, k.regrowth)
    }

    /// Only a long enough combo wins it.
    #[is("Width after a perfect drop", "w'", "px", ink(Ink::Purple))]
    fn regrown(k: &StackConstants, width: f64, won_back: f64, combo: f64) -> f64 {
        if combo >= f64::from(k.combo_needed) { width + won_back } else { width }
    }

    /// The camera stays on the ground until the tower has climbed part of the field.
    #[is("Camera target", "y^*", "px")]
    fn camera_target(k: &StackConstants, height: f64) -> f64 {
        f64::max(0.0, k.brick_height * height - k.camera_share * k.field_height)
    }

    /// Closing a fixed share of the gap at each step makes a smooth stop.
    #[is("Camera after the step", "y'", "px")]
    fn next_camera(k: &StackConstants, camera: f64, camera_target: f64) -> f64 {
        camera + (camera_target - camera) * f64::min(1.0, k.camera_rate * DT)
    }
);

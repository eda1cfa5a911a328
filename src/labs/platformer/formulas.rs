use glam::DVec2;

use super::PlatformerConstants;
use crate::{
    formula::{formula, math::clamp},
    geometry::contact::{overlap_x, overlap_y},
    lab::Section,
    labs::arcade::shard::loose_piece,
    schema::{DT, Ink, quantities},
};

pub const SECTIONS: &[Section] = &[
    Section::new("The tile under the feet", &[column::FORMULA, row::FORMULA, index::FORMULA]),
    Section::new("A full jump, in theory", &[apex::FORMULA, reach::FORMULA]),
    Section::new("Moving", &[rise::FORMULA, next_fall::FORMULA, next_run::FORMULA]),
    Section::new("Meeting a monster", &[stomp::FORMULA, overlap_x::FORMULA, overlap_y::FORMULA]),
    Section::new("The player's sprite", &[frame::FORMULA]),
    Section::new("Scenery", &[far_scroll::FORMULA, near_scroll::FORMULA, loose_piece::FORMULA]),
];

quantities! {
    point: "The probe point", r"\mathbf p", "px", ink(Ink::Red);
    columns: "Columns in the map", r"n_\text{cols}", "";
    vx: "Speed across", "v_x", "px/s", ink(Ink::Blue);
    vy: "Upward speed", "v_y", "px/s", ink(Ink::Green);
    steering: "The keys: 1, 0 or −1", "s", "";
    feet: "Height of the feet", "y", "px";
    feet_before: "Height of the feet a step ago", "y_0", "px";
    monster_top: "Height of the monster's top a step ago", "y_m", "px";
    first_frame: "The animation's first frame", "f_0", "";
    frames: "Frames in the animation", "m", "";
    forwards: "Position, along the way that the player faces", "x_f", "px", ink(Ink::Blue);
    camera_x: "The camera's place", "x_c", "px";
}

formula!(
    /// Dividing by the tile size and rounding down turns a place into a column.
    #[is("Column", r"\text{col}", "", ink(Ink::Orange))]
    fn column(k: &PlatformerConstants, point: DVec2) -> f64 {
        (point.x / k.cell).floor()
    }

    /// Rows count up from the bottom of the map.
    #[is("Row", r"\text{row}", "", ink(Ink::Olive))]
    fn row(k: &PlatformerConstants, point: DVec2) -> f64 {
        (point.y / k.cell).floor()
    }

    /// The map is one long list, row after row. A column outside it must be refused first, or it would wrap.
    #[is("Index in the map", "i", "", ink(Ink::Red))]
    fn index(column: f64, row: f64, columns: f64) -> f64 {
        column + row * columns
    }

    /// Twice the speed jumps four times as high.
    #[is("Height of a jump", "H", "px", ink(Ink::Green))]
    fn apex(k: &PlatformerConstants) -> f64 {
        k.jump_speed.powi(2) / (2.0 * k.gravity)
    }

    /// The running speed times the time in the air.
    #[is("Length of a jump", "L", "px", ink(Ink::Blue))]
    fn reach(k: &PlatformerConstants) -> f64 {
        k.run_speed * (2.0 * k.jump_speed / k.gravity)
    }

    /// The second term keeps every step exactly on the parabola.
    #[is("Rise, if no tile stops it", r"\Delta y", "px")]
    fn rise(k: &PlatformerConstants, vy: f64) -> f64 {
        vy * DT - 0.5 * k.gravity * DT.powi(2)
    }

    /// Gravity changes the upward speed, as far as the top falling speed.
    #[is("Upward speed, if no tile stops it", "v_y'", "px/s", ink(Ink::Green))]
    fn next_fall(k: &PlatformerConstants, vy: f64) -> f64 {
        (vy - k.gravity * DT).max(-k.fall_speed)
    }

    /// The speed moves towards what the keys ask for, by a limited amount in a step.
    #[is("Speed across, if no tile stops it", "v_x'", "px/s", ink(Ink::Blue))]
    fn next_run(k: &PlatformerConstants, vx: f64, steering: f64) -> f64 {
        clamp(steering * k.run_speed, vx - k.run_speed * DT / k.run_up, vx + k.run_speed * DT / k.run_up)
    }

    /// A touch is a landing if the player is falling and was above the monster a step ago. Any other touch loses.
    #[is("Landed on it", r"\text{stomp}", "", ink(Ink::Red))]
    fn stomp(feet: f64, feet_before: f64, monster_top: f64) -> bool {
        feet < feet_before && feet_before >= monster_top
    }

    /// Distance picks the frame, not time, so the legs keep pace with the ground at any speed.
    #[is("Sprite frame", "f", "", ink(Ink::Orange))]
    fn frame(k: &PlatformerConstants, first_frame: f64, forwards: f64, frames: f64) -> f64 {
        first_frame + (forwards / k.frame_distance).floor().rem_euclid(frames)
    }

    /// What scrolls slowly looks far away.
    #[is("Scroll of the far layer", "s_1", "px")]
    fn far_scroll(k: &PlatformerConstants, camera_x: f64) -> f64 {
        k.far_parallax * camera_x
    }

    /// The nearer a layer, the nearer its share is to 1.
    #[is("Scroll of the near layer", "s_2", "px")]
    fn near_scroll(k: &PlatformerConstants, camera_x: f64) -> f64 {
        k.near_parallax * camera_x
    }
);

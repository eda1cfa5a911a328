//! What moves the player: the buttons, or the autopilot.

use glam::DVec2;

use super::{
    constants::MazeConstants,
    map::{centre, heading_of},
    state::Maze,
};
use crate::{
    lab::{Button, Buttons, ControlId},
    schema::DT,
};

pub const BUTTONS: &[Button] = &[
    Button { key: "turn_left", label: "Turn left", keys: &["Q", "Left"] },
    Button { key: "left", label: "Left", keys: &["A"] },
    Button { key: "forward", label: "Forward", keys: &["W", "Up"] },
    Button { key: "back", label: "Back", keys: &["S", "Down"] },
    Button { key: "right", label: "Right", keys: &["D"] },
    Button { key: "turn_right", label: "Turn right", keys: &["E", "Right"] },
];
pub const CONTROLS: &[ControlId] = &[
    ControlId::Button("turn_left"),
    ControlId::Button("left"),
    ControlId::Button("forward"),
    ControlId::Button("back"),
    ControlId::Button("right"),
    ControlId::Button("turn_right"),
];
const TURN_LEFT: usize = 0;
const LEFT: usize = 1;
const FORWARD: usize = 2;
const BACK: usize = 3;
const RIGHT: usize = 4;
const TURN_RIGHT: usize = 5;

/// Each from −1 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Steering {
    pub turning: f64,
    pub forward: f64,
    pub strafe: f64,
}

impl Steering {
    pub fn from_buttons(buttons: Buttons) -> Self {
        Self {
            turning: buttons.axis(TURN_LEFT, TURN_RIGHT),
            forward: buttons.axis(BACK, FORWARD),
            strafe: buttons.axis(LEFT, RIGHT),
        }
    }

    /// Makes for the middle of the next cell on the shortest way. It walks only as fast as it faces that way, so
    /// that it is seen to turn before it goes.
    pub fn automatic(maze: &Maze, k: &MazeConstants) -> Self {
        let next = maze.map.route(maze.cell(), &maze.gems).next().unwrap_or(maze.cell());
        let to_next = centre(next) - maze.pose.position;
        let bearing = (heading_of(to_next) - maze.pose.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let turning = (bearing / (k.turn_rate * DT)).clamp(-1.0, 1.0);
        let ahead = DVec2::from_angle((bearing - turning * k.turn_rate * DT).to_radians());
        let pace = ahead.x.max(0.0).powi(3) * (to_next.length() / (k.speed * DT)).min(1.0);
        Self { turning, forward: pace * ahead.x, strafe: pace * ahead.y }
    }
}

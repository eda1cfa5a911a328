//! What is interpolated between the last two steps for drawing.

use glam::DVec2;

use super::{collider::Hitbox, course::Obstacle};
use crate::{draw::Theme, schema::Rgb};

/// How things stand at the time of the picture, which lies between two steps.
pub struct Tween {
    pub pace: f64,
    /// Frames by which the picture is behind the last step.
    pub lag: f64,
    pub player: Hitbox,
    /// From 0 by day to 1 at night.
    pub night: f64,
}

impl Tween {
    pub fn collider_of(&self, obstacle: &Obstacle) -> Hitbox {
        let collider = obstacle.collider();
        Hitbox { at: collider.at + DVec2::X * obstacle.closing_speed(self.pace) * self.lag, ..collider }
    }

    /// The theme whose inks can be read against this sky.
    pub fn inks(&self) -> &'static Theme {
        Theme::of(self.night > 0.5)
    }

    /// Night inverts a colour's lightness and keeps its hue.
    pub fn tone(&self, colour: Rgb) -> Rgb {
        let channels = colour.channels();
        Rgb::from_channels(channels + self.night * (1.0 - channels.max_element() - channels.min_element()))
    }
}

//! The duck's jump, and its collisions.

use glam::dvec2;

use super::{
    RunnerConstants,
    collider::{DUCKING, Hitbox, Hitboxes, STANDING},
    formulas::{self, TWO_PHASES},
};
use crate::{
    formula::Probe,
    geometry::{Rect, contact::rect_rect},
    lab::{saved, saved_enum},
};

/// Its left edge on the field.
pub const X: f64 = 50.0;

pub fn on_the_ground(shape: &'static Hitboxes) -> Hitbox {
    Hitbox { shape, count: 1, at: dvec2(X, 0.0) }
}

/// The keys in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunnerInput {
    pub jump_pressed: bool,
    pub jump_held: bool,
    pub duck: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    pub height: f64,
    pub is_ducking: bool,
    /// Its upward speed, while it is in the air.
    pub rise: Option<f64>,
    has_let_go: bool,
    /// A press just before landing counts on landing, if it is still held.
    wants_to_jump: bool,
}

saved!(Player { height, is_ducking, rise, has_let_go, wants_to_jump });

/// Which phase of the collision test decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CollisionResult {
    Apart,
    OuterOnly,
    /// The player's box and the obstacle's.
    Crash(Rect, Rect),
}

saved_enum!(CollisionResult { Apart = "apart", OuterOnly = "outer_only", Crash(player, obstacle) = "crash" });

impl Player {
    pub fn collider(&self) -> Hitbox {
        Hitbox {
            at: dvec2(X, self.height),
            ..on_the_ground(if self.is_ducking { &DUCKING } else { &STANDING })
        }
    }

    pub fn advance(&mut self, probe: Probe, k: &RunnerConstants, controls: RunnerInput) {
        self.wants_to_jump = controls.jump_pressed || self.wants_to_jump && controls.jump_held;
        if self.rise.is_none() && self.wants_to_jump && !controls.duck {
            *self = Self { rise: Some(k.take_off), ..Self::default() };
        }
        if let Some(mut rise) = self.rise {
            self.has_let_go |= !controls.jump_held;
            if self.has_let_go {
                rise = formulas::capped(probe, k, self.height, rise);
            }
            if controls.duck {
                rise = rise.min(0.0);
            }
            let frames = formulas::frames(probe, if controls.duck { k.dive_factor } else { 1.0 });
            self.height = formulas::next_height(probe, k, self.height, rise, frames).max(0.0);
            self.rise = Some(formulas::next_rise(probe, k, rise, frames)).filter(|_| self.height > 0.0);
        }
        self.is_ducking = controls.duck && self.rise.is_none();
    }

    pub fn collide(&self, probe: Probe, obstacle: Hitbox) -> CollisionResult {
        if rect_rect(probe, self.collider().outer(), obstacle.outer()).is_none() {
            probe.line(TWO_PHASES, 0);
            return CollisionResult::Apart;
        }
        let touching =
            self.collider().pairs(obstacle).into_iter().find(|&(a, b)| rect_rect(Probe::OFF, a, b).is_some());
        probe.line(TWO_PHASES, if touching.is_some() { 3 } else { 2 });
        touching.map_or(CollisionResult::OuterOnly, |(ours, theirs)| {
            rect_rect(probe, ours, theirs);
            CollisionResult::Crash(ours, theirs)
        })
    }
}

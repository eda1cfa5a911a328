//! The state of a race, and the actions that change it.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::{
    autoplay::RacerAutoplay,
    car::{Car, CarInput, CarPose},
    constants::RacerConstants,
    timing::Laps,
    track::Track,
};
use crate::{
    draw::Batch,
    lab::{actions, resume},
};

actions!(pub enum RacerAction {
    /// Drives towards a point, as holding the pointer there does.
    Lead { x, y } = "lead";
    /// Stops doing so.
    LetGo = "let_go";
});

#[derive(Clone)]
pub struct Racer {
    pub(super) track: Arc<Track>,
    /// Everything that stands still, built when it is first drawn.
    pub(super) scenery: Arc<OnceLock<Vec<Batch>>>,
    pub(super) car: Car,
    pub(super) previous: CarPose,
    /// As they were in the last step.
    pub(super) controls: CarInput,
    pub(super) laps: Laps,
    pub(super) autoplay: RacerAutoplay,
    /// Where the pointer is held.
    pub(super) pointer_target: Option<DVec2>,
    pub(super) started: bool,
}

resume!(Racer {
    car, previous, controls, laps, autoplay, pointer_target, started,
} from_scene { track, scenery });

impl Racer {
    pub(super) fn is_over(&self, k: &RacerConstants) -> bool {
        self.laps.times.len() >= k.race_laps as usize
    }
}

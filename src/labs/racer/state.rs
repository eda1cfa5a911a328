//! The state of a race, and the actions that change it.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::{
    autoplay::RacerAutoplay,
    car::{Car, CarInput, CarPose},
    constants::RacerConstants,
    formulas,
    rival::Rival,
    timing::Laps,
    track::Track,
};
use crate::{
    draw::Batch,
    formula::Probe,
    lab::{actions, resume},
    schema::seconds,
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
    pub(super) rival: Rival,
}

resume!(Racer {
    car, previous, controls, laps, autoplay, pointer_target, started, rival,
} from_scene { track, scenery });

impl Racer {
    pub(super) fn is_over(&self, k: &RacerConstants) -> bool {
        self.laps.times.len() >= k.race_laps as usize
    }

    /// Over the rival, until one of the two has finished.
    pub(super) fn lead(&self, k: &RacerConstants, probe: Probe) -> Option<f64> {
        let Self { track, rival, laps, .. } = self;
        let checkpoints = laps.times.len() * track.checkpoints.len() + laps.next;
        (k.rival && !self.is_over(k) && !rival.has_won).then(|| {
            let ours = self.autoplay.distance(track, self.car.pose.position, checkpoints);
            formulas::lead(
                probe,
                ours,
                rival.autoplay.distance(track, rival.car.pose.position, rival.checkpoints),
            )
        })
    }

    /// 1 or 2, in a race against the rival.
    pub(super) fn place(&self, k: &RacerConstants) -> Option<f64> {
        let is_behind = self.lead(k, Probe::OFF).map_or(self.rival.has_won, |lead| lead < 0.0);
        k.rival.then_some(1.0 + f64::from(is_behind))
    }

    /// Of the lap under way, if there is one.
    pub(super) fn lap_time(&self, k: &RacerConstants) -> Option<f64> {
        (!self.is_over(k)).then(|| seconds(self.laps.steps))
    }
}

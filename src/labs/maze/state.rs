//! The state of a run through a maze.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{
    animals::Herd,
    constants::MazeConstants,
    formulas,
    map::{Map, centre},
};
use crate::{
    formula::Probe,
    lab::{resume, saved, saved_enum},
};

#[derive(Clone, Copy)]
pub struct PlayerPose {
    /// (x, z) on the ground.
    pub position: DVec2,
    /// In degrees: 0 is towards −z, and it grows to the right.
    pub yaw: f64,
}

saved!(PlayerPose { position in -1..=1e4, yaw });

#[derive(Clone)]
pub struct Maze {
    pub(super) map: Arc<Map>,
    pub(super) gems: Arc<Vec<IVec2>>,
    pub(super) pose: PlayerPose,
    pub(super) previous: PlayerPose,
    pub(super) steps: u64,
    pub(super) herd: Herd,
    /// Steps from the first move to the end.
    pub(super) steps_played: u64,
    pub(super) outcome: Option<MazeOutcome>,
}

resume!(Maze { pose, previous, steps, herd, steps_played, outcome } from_scene { map, gems });

#[derive(Clone, Copy, PartialEq)]
pub enum MazeOutcome {
    Won,
    Caught,
}

saved_enum!(MazeOutcome { Won = "won", Caught = "caught" });

impl Maze {
    pub(super) fn cell(&self) -> IVec2 {
        self.pose.position.floor().as_ivec2()
    }

    pub(super) fn won(&self) -> bool {
        self.outcome == Some(MazeOutcome::Won)
    }

    /// Takes the nearest gem if it is within reach; with none left, tries the gate.
    pub(super) fn collect(&mut self, k: &MazeConstants, probe: Probe) {
        let to = |cell: IVec2| centre(cell) - self.pose.position;
        let nearest = (0..self.gems.len())
            .min_by(|&a, &b| to(self.gems[a]).length_squared().total_cmp(&to(self.gems[b]).length_squared()));
        let reached = formulas::in_reach(probe, k, to(nearest.map_or(self.map.gate, |gem| self.gems[gem])));
        match nearest {
            Some(gem) if reached => _ = Arc::make_mut(&mut self.gems).remove(gem),
            Some(_) => {}
            None => self.outcome = reached.then_some(MazeOutcome::Won),
        }
    }
}

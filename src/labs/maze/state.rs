//! The state of a run through a maze.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{
    animals::Herd,
    constants::MazeConstants,
    formulas,
    map::{Map, centre},
    walkthrough::Walkthrough,
};
use crate::{
    formula::Probe,
    lab::{Origin, resume, saved, saved_enum},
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
    pub(super) origin: Origin<Self>,
    /// Whether playing again has replaced the preset's own maze.
    pub(super) is_new_maze: bool,
    pub(super) map: Arc<Map>,
    pub(super) gems: Arc<Vec<IVec2>>,
    pub(super) pose: PlayerPose,
    pub(super) previous: PlayerPose,
    pub(super) steps: u64,
    pub(super) herd: Herd,
    /// Steps from the first move to the end.
    pub(super) steps_played: u64,
    pub(super) outcome: Option<MazeOutcome>,
    /// The steps in which the last gem was taken, and the gate was reached.
    pub(super) gem_taken_at: Option<u64>,
    pub(super) won_at: u64,
    /// The cells that the player has walked through.
    pub(super) trail: Arc<Vec<IVec2>>,
    /// Only in the modes that step through an algorithm.
    pub(super) walkthrough: Option<Arc<Walkthrough>>,
    /// How far that has come, with the part of a step that has gone by.
    pub(super) algorithm_time: f64,
}

resume!(Maze {
    origin, is_new_maze, pose, previous, steps, herd, steps_played, outcome, gem_taken_at, won_at, trail,
    algorithm_time in 0..=1e9,
} from_scene { map, gems, walkthrough });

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
            _ if !reached => {}
            Some(gem) => {
                Arc::make_mut(&mut self.gems).remove(gem);
                self.gem_taken_at = Some(self.steps);
            }
            None => (self.outcome, self.won_at) = (Some(MazeOutcome::Won), self.steps),
        }
    }

    pub(super) fn extend_trail(&mut self) {
        /// About half an hour's walk.
        const LONGEST: usize = 5000;
        let cell = self.cell();
        if self.trail.last() != Some(&cell) && self.trail.len() < LONGEST {
            Arc::make_mut(&mut self.trail).push(cell);
        }
    }

    /// The algorithm that is being stepped through, and how many of its steps are done.
    pub(super) fn stepping(&self) -> Option<(&Walkthrough, usize)> {
        self.walkthrough.as_deref().map(|it| (it, it.steps.len().min(self.algorithm_time as usize)))
    }
}

//! Position projection: moves bodies out of each other and onto their joints, and leaves their velocities alone.

use glam::DVec3;

use super::state::{BodyState, RigidIsland, TOUCHING};
use crate::{
    StepSettings, World,
    solver::{
        constraints::{Constraint, TOLERANCE},
        direct::{Budget, Law, Unsolved},
        island::Island,
    },
};

/// The island's bodies after one projection by at most `limit`, or `None` if they need none or have no room.
pub fn separate(
    world: &World,
    island: &Island,
    settings: &StepSettings,
    budget: Budget,
    limit: f64,
) -> Option<Vec<BodyState>> {
    let mut island = RigidIsland::new(world, island, settings, budget, None);
    island.push_out_overlaps(limit).ok()?.then(|| island.states())
}

fn violation(constraint: &Constraint) -> f64 {
    if constraint.bilateral { constraint.now.gap.abs() } else { -constraint.now.gap }
}

impl RigidIsland<'_> {
    /// Removes up to `limit` of the worst violation, and the same share of the others. Returns whether there was one.
    pub fn push_out_overlaps(&mut self, limit: f64) -> Result<bool, Unsolved> {
        self.find_contacts(limit);
        let set = &mut self.system.constraints;
        let worst = set.list.iter().map(violation).fold(0.0, f64::max);
        if worst <= TOUCHING {
            return Ok(false);
        }
        let (share, mut moves) = ((limit / worst).min(1.0), vec![DVec3::ZERO; self.system.poses.len()]);
        set.load(&mut moves, 0.0, |_, it| Some(-it.now.gap * if violation(it) > 0.0 { share } else { 1.0 }));
        for row in set.list.iter().filter_map(Constraint::friction_row) {
            set.direct.rows[row].law = Law::Friction { low: 0.0, high: 0.0 };
        }
        set.direct.solve(&mut moves, 10.0 * TOLERANCE, &mut set.budget)?;
        // Nearly parallel constraints can ask for a move far beyond where they are linear.
        let furthest = (0..).zip(&moves).map(|(body, &it)| self.outline_speed(body, it)).fold(0.0, f64::max);
        self.drift(&moves, (10.0 * limit / furthest).min(1.0));
        Ok(true)
    }
}

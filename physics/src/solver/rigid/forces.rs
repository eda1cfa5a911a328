//! The forces and accelerations at one instant, which a kick gives only as means over its time.

use glam::{DVec2, DVec3, dvec2};

use super::state::{RigidIsland, SLOWEST_IMPACT, TOUCHING};
use crate::solver::{
    constraints::{Constraint, STUCK},
    direct::Law,
    multibody::INSIDE,
};

/// Accelerations are solved to this share of the largest that the forces alone would give.
const RELATIVE_TOLERANCE: f64 = 1e-9;
/// Slower than this, in m/s, is rounding.
const STILL: f64 = 1e-8;

fn largest(vectors: &[DVec3]) -> f64 {
    vectors.iter().map(|it| it.abs().max_element()).fold(0.0, f64::max)
}

impl RigidIsland<'_> {
    /// Sets each constraint's force, and the bodies' accelerations. Returns how fast each constraint's closing speed
    /// then grows.
    ///
    /// Sliding friction can leave this problem with no solution (Painlevé's paradox), though a kick always has one.
    /// The last kick's forces then stand.
    pub fn solve_forces(&mut self) -> Vec<f64> {
        self.find_contacts(TOUCHING);
        let velocities = self.system.velocities.clone();
        self.system.evaluate_forces(&velocities, self.time + INSIDE);
        let curvatures = self.curvatures();
        let system = &mut self.system;
        let mut free = system.accelerations.clone();
        free[..system.dynamic].iter_mut().for_each(|it| it.y -= system.settings.gravity);
        let scale = curvatures.iter().map(|it| it.abs().max_element()).fold(largest(&free), f64::max);

        let set = &mut system.constraints;
        self.accelerations.clone_from(&free);
        // From nothing, so that redundant constraints share a load in the same way whatever went before.
        set.load(&mut self.accelerations, 0.0, |index, it| {
            let holds = it.now.gap <= TOUCHING && it.closing_speed(&velocities).abs() <= SLOWEST_IMPACT;
            (it.bilateral || holds).then_some(-curvatures[index].x)
        });
        for (constraint, curvature) in set.list.iter().zip(&curvatures) {
            let Some(row) = constraint.friction_row().map(|row| &mut set.direct.rows[row]) else { continue };
            row.target = -curvature.y;
            if constraint.slip.abs() > STUCK {
                let friction = -constraint.material.friction.copysign(constraint.slip);
                row.law = Law::Friction { low: friction, high: friction };
            }
        }
        if set.solve(&mut self.accelerations, RELATIVE_TOLERANCE * scale).is_ok() {
            set.store_forces(1.0);
        } else {
            self.accelerations = free;
            for it in &set.list {
                it.now.normal.weighted(&system.inverse_masses).add_to(&mut self.accelerations, it.force.x);
                it.now.tangent.weighted(&system.inverse_masses).add_to(&mut self.accelerations, it.force.y);
            }
        }
        // What is left below the tolerance is not an acceleration.
        let noise = 100.0 * RELATIVE_TOLERANCE * scale;
        for acceleration in &mut self.accelerations {
            *acceleration = acceleration.map(|part| if part.abs() < noise { 0.0 } else { part });
        }
        set.list
            .iter()
            .zip(curvatures)
            .map(|(it, curvature)| -it.now.normal.speed(&self.accelerations) - curvature.x)
            .collect()
    }

    /// Call after solving the forces.
    pub fn is_at_rest(&self) -> bool {
        largest(&self.system.velocities) < STILL
            && largest(&self.accelerations) == 0.0
            && !self.system.has_typed_forces()
    }

    /// How fast each constraint's normal and tangent speeds change if no body accelerates, such as v²/r for a rope.
    /// This is the term J̇ v, by central differences.
    fn curvatures(&self) -> Vec<DVec2> {
        let system = &self.system;
        let (velocities, fastest) = (&system.velocities, largest(&system.velocities));
        if fastest < STILL {
            return vec![DVec2::ZERO; system.constraints.list.len()];
        }
        let time = 1e-5 / fastest;
        let [before, after] = [-time, time].map(|time| {
            system.poses.iter().zip(velocities).map(|(pose, it)| pose.moved(*it * time)).collect::<Vec<_>>()
        });
        let rate = |constraint: &Constraint| {
            let [before, after] = [&before, &after]
                .map(|poses| constraint.at(poses))
                .map(|it| dvec2(it.normal.speed(velocities), it.tangent.speed(velocities)));
            (after - before) / (2.0 * time)
        };
        system.constraints.list.iter().map(rate).collect()
    }
}

//! One sub-step: kick, drift and kick.

use glam::DVec3;

use super::{
    events::SubStepEvent,
    state::{RigidIsland, SLOWEST_IMPACT, TOUCHING},
};
use crate::solver::{
    constraints::{SHORTEST_DRIFT, TOLERANCE},
    direct::Unsolved,
    multibody::INSIDE,
};

/// A slow contact this near, in metres, is solved speculatively: it may just close within the sub-step.
const SPECULATIVE_MARGIN: f64 = 1e-4;
/// How often a sub-step that does not converge is halved.
const MAX_HALVINGS: u32 = 4;

impl RigidIsland<'_> {
    /// Advances by `h`, or to the first event before that.
    pub fn sub_step(&mut self, mut h: f64) -> Result<(), Unsolved> {
        self.find_contacts(SPECULATIVE_MARGIN);
        let work = 10 + 2 * self.system.force_cost() + 8 * self.system.constraints.list.len();
        self.system.constraints.budget.spend(work)?;
        let start = self.system.velocities.clone();
        self.system.evaluate_forces(&start, self.time + INSIDE);
        let mut halvings = 0..MAX_HALVINGS;
        while self.first_kick(&start, h).is_err() {
            halvings.next().ok_or(Unsolved)?;
            h /= 2.0;
        }
        let event = self.first_event(&start, h)?;
        if let Some((time, _)) = event {
            h = time;
            self.first_kick(&start, h)?;
        }
        self.book_kick(&start, h);
        let middle = self.system.velocities.clone();
        self.drift(&middle, h);
        self.time += h;
        self.second_kick(&start, &middle, h)?;
        self.book_kick(&middle, h);
        if matches!(event, Some((_, SubStepEvent::Impact))) { self.resolve_impacts() } else { Ok(()) }
    }

    fn integrate_velocities(&mut self, from: &[DVec3], h: f64) {
        let system = &mut self.system;
        system.velocities.copy_from_slice(from);
        for (velocity, acceleration) in
            system.velocities.iter_mut().zip(&system.accelerations).take(system.dynamic)
        {
            *velocity += (*acceleration - DVec3::Y * system.settings.gravity) * (h / 2.0);
        }
    }

    /// A constraint that is closing fast is left out: if it does close, that is an impact.
    fn first_kick(&mut self, start: &[DVec3], h: f64) -> Result<(), Unsolved> {
        self.integrate_velocities(start, h);
        let system = &mut self.system;
        // An error is kept as it is. Correcting it here would turn it into speed.
        for constraint in &mut system.constraints.list {
            let gap = constraint.now.gap;
            constraint.floor = if constraint.bilateral || gap <= TOUCHING { gap } else { 0.0 };
        }
        let margin = if h < SHORTEST_DRIFT { TOUCHING } else { SPECULATIVE_MARGIN };
        system.constraints.load(&mut system.velocities, h / 2.0, |_, it| {
            (it.bilateral || it.now.gap <= margin && it.closing_speed(start) <= SLOWEST_IMPACT).then_some(0.0)
        });
        system.constraints.solve_drift(&system.poses, &mut system.velocities, h, system.extent)
    }

    fn second_kick(&mut self, start: &[DVec3], middle: &[DVec3], h: f64) -> Result<(), Unsolved> {
        // A force that depends on speed needs that of the sub-step's end, or the method is only first order.
        let predicted: Vec<_> =
            start.iter().zip(middle).map(|(start, middle)| 2.0 * *middle - *start).collect();
        self.system.evaluate_forces(&predicted, self.time - INSIDE);
        self.integrate_velocities(middle, h);
        let system = &mut self.system;
        system.constraints.measure(&system.poses);
        system.constraints.load(&mut system.velocities, h / 2.0, |_, it| {
            (it.row.is_some() && (it.bilateral || it.now.gap <= it.floor.max(0.0) + TOUCHING)).then_some(0.0)
        });
        system.constraints.solve(&mut system.velocities, TOLERANCE).map(drop)
    }

    /// An impulse does its size times the mean of the speeds before and after it.
    fn book_kick(&mut self, before: &[DVec3], h: f64) {
        let (system, report) = (&mut self.system, &mut self.result.report);
        system.book_work(before, h / 2.0, report);
        let set = &mut system.constraints;
        for constraint in &mut set.list {
            let Some(row) = constraint.friction_row().map(|row| &set.direct.rows[row]) else { continue };
            let slip = row.jacobian.speed(&system.velocities) - row.target;
            report.friction_loss -= row.impulse * (constraint.slip + slip) / 2.0;
            constraint.slip = slip;
        }
        if h >= SHORTEST_DRIFT {
            set.store_forces(h / 2.0);
        }
    }
}

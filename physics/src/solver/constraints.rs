//! Contacts and joints as rows for the direct solver, and the two solves of the RATTLE method.

use glam::{DVec2, DVec3, dvec2};

use super::direct::{Budget, ConstraintRow, DirectSolver, Jacobian, Law, Unsolved};
use crate::{
    Joint, Pose,
    collision::{ContactPoint, FeaturePair},
    material::PairMaterial,
};

/// Speeds are solved to this, in m/s.
pub const TOLERANCE: f64 = 1e-10;
/// A contact that slips slower than this, in m/s, is held by static friction.
pub const STUCK: f64 = 1e-7;
/// Over a shorter time than this, a change of gap is mostly rounding, and the path is taken as straight.
pub const SHORTEST_DRIFT: f64 = 1e-6;
const MAX_RELINEARISATIONS: usize = 30;

#[derive(Clone, Copy)]
pub enum ConstraintSource<'a> {
    Contact { pair: usize, features: FeaturePair },
    Joint { joint: &'a Joint, row: usize },
}

/// A constraint, measured at some poses.
#[derive(Clone, Copy)]
pub struct Linearisation {
    pub gap: f64,
    pub normal: Jacobian,
    /// The speed of slipping, along `normal.perp()`. A joint has none.
    pub tangent: Jacobian,
    pub contact: Option<ContactPoint>,
}

impl ConstraintSource<'_> {
    pub fn measure(&self, bodies: [usize; 3], poses: [&Pose; 3]) -> Linearisation {
        match *self {
            Self::Contact { features, .. } => {
                let contact = features.at([poses[0], poses[1]]);
                let along = |direction: DVec2| Jacobian {
                    bodies,
                    parts: [
                        poses[0].wrench(contact.point, -direction),
                        poses[1].wrench(contact.point, direction),
                        DVec3::ZERO,
                    ],
                };
                let (normal, tangent) = (along(contact.normal), along(contact.normal.perp()));
                Linearisation { gap: contact.gap, normal, tangent, contact: Some(contact) }
            }
            Self::Joint { joint, row } => {
                let row = joint.row(row, poses);
                let normal = Jacobian { bodies, parts: row.gradient };
                Linearisation { gap: row.gap, normal, tangent: Jacobian::default(), contact: None }
            }
        }
    }
}

#[derive(Clone)]
pub struct Constraint<'a> {
    pub source: ConstraintSource<'a>,
    pub now: Linearisation,
    pub bilateral: bool,
    pub material: PairMaterial,
    /// Normal and friction, as last solved. It is the next warm start.
    pub force: DVec2,
    /// How fast it slipped before the kick that is being solved.
    pub slip: f64,
    /// The gap that a drift must leave, or for a unilateral constraint the least.
    pub floor: f64,
    /// The place of its normal row in the present solve. Its friction row, if any, is the next.
    pub row: Option<usize>,
}

impl<'a> Constraint<'a> {
    pub fn new(
        source: ConstraintSource<'a>,
        bodies: [usize; 3],
        poses: &[Pose],
        material: PairMaterial,
    ) -> Self {
        Self {
            source,
            now: source.measure(bodies, bodies.map(|body| &poses[body])),
            bilateral: matches!(source, ConstraintSource::Joint { joint, .. } if joint.is_bilateral()),
            material,
            force: DVec2::ZERO,
            slip: 0.0,
            floor: 0.0,
            row: None,
        }
    }

    pub fn at(&self, poses: &[Pose]) -> Linearisation {
        let bodies = self.now.normal.bodies;
        self.source.measure(bodies, bodies.map(|body| &poses[body]))
    }

    /// How fast it is being violated.
    pub fn closing_speed(&self, velocities: &[DVec3]) -> f64 {
        let speed = self.now.normal.speed(velocities);
        if self.bilateral { speed.abs() } else { -speed }
    }

    pub fn friction_row(&self) -> Option<usize> {
        self.row.filter(|_| self.material.static_friction > 0.0).map(|row| row + 1)
    }

    /// Kinetic friction opposes a slip. To start one, or to reverse it, static friction must be overcome.
    fn friction_law(&self) -> Law {
        let limit = |slips| if slips { self.material.friction } else { self.material.static_friction };
        Law::Friction { low: -limit(self.slip > STUCK), high: limit(self.slip < -STUCK) }
    }
}

pub struct ConstraintSet<'a> {
    /// The joints' come first.
    pub list: Vec<Constraint<'a>>,
    pub direct: DirectSolver,
    pub budget: Budget,
}

impl ConstraintSet<'_> {
    /// Begins a solve of those constraints that `target` gives a speed for, and applies their last forces over
    /// `duration` as a warm start.
    pub fn load(
        &mut self,
        velocities: &mut [DVec3],
        duration: f64,
        mut target: impl FnMut(usize, &Constraint) -> Option<f64>,
    ) {
        let rows = &mut self.direct.rows;
        rows.clear();
        for (index, constraint) in self.list.iter_mut().enumerate() {
            let target = target(index, constraint);
            constraint.row = target.map(|_| rows.len());
            let (Some(target), impulse) = (target, constraint.force * duration) else { continue };
            let law = if constraint.bilateral { Law::Bilateral } else { Law::Unilateral };
            rows.push(ConstraintRow { jacobian: constraint.now.normal, law, target, impulse: impulse.x });
            if constraint.friction_row().is_some() {
                let law = constraint.friction_law();
                rows.push(ConstraintRow {
                    jacobian: constraint.now.tangent,
                    law,
                    target: 0.0,
                    impulse: impulse.y,
                });
            }
        }
        self.direct.warm_start(velocities);
    }

    /// Solves the loaded rows, and again with kinetic friction wherever static friction has given way.
    /// Returns whether anything had to change.
    pub fn solve(&mut self, velocities: &mut [DVec3], tolerance: f64) -> Result<bool, Unsolved> {
        let changed = self.direct.solve(velocities, tolerance, &mut self.budget)?;
        let mut broke_away = false;
        for constraint in self.list.iter().filter(|it| it.material.static_friction > it.material.friction) {
            let Some(row) = constraint.friction_row().map(|row| &mut self.direct.rows[row]) else { continue };
            let (slip, kinetic) = (row.jacobian.speed(velocities) - row.target, constraint.material.friction);
            if let Law::Friction { low, high } = row.law
                && (slip > 100.0 * tolerance && low < -kinetic || slip < -100.0 * tolerance && high > kinetic)
            {
                row.law = Law::Friction { low: -kinetic, high: kinetic };
                broke_away = true;
            }
        }
        Ok(broke_away && self.solve(velocities, tolerance)? || changed)
    }

    /// RATTLE's first solve: the velocities with which a drift over `h` ends on the constraints. Gaps are not linear
    /// in the velocities, so the targets are corrected until they hold still.
    pub fn solve_drift(
        &mut self,
        poses: &[Pose],
        velocities: &mut [DVec3],
        h: f64,
        extent: f64,
    ) -> Result<(), Unsolved> {
        if self.direct.rows.is_empty() {
            return Ok(());
        }
        if h < SHORTEST_DRIFT {
            return self.solve(velocities, TOLERANCE).map(drop);
        }
        let mut moved = poses.to_vec();
        for _ in 0..MAX_RELINEARISATIONS {
            self.budget.spend(3 * self.list.len() + poses.len())?;
            for (moved, (pose, velocity)) in moved.iter_mut().zip(poses.iter().zip(&*velocities)) {
                *moved = pose.moved(*velocity * h);
            }
            for constraint in &self.list {
                let Some(row) = constraint.row else { continue };
                let (now, end) = (&constraint.now, constraint.at(&moved));
                self.direct.rows[row].target =
                    now.normal.speed(velocities) - (end.gap - constraint.floor) / h;
                // The slip is taken at the middle of the drift, or rolling on a curve would gain energy.
                if let Some(row) = constraint.friction_row() {
                    self.direct.rows[row].target =
                        (now.tangent.speed(velocities) - end.tangent.speed(velocities)) / 2.0;
                }
            }
            // A gap is only as exact as the coordinates that it is the difference of.
            if !self.solve(velocities, TOLERANCE + 4e-15 * extent / h)? {
                return Ok(());
            }
        }
        Err(Unsolved)
    }

    /// Normal and friction, in the present solve.
    pub fn impulse(&self, constraint: &Constraint) -> DVec2 {
        let of = |row: Option<usize>| row.map_or(0.0, |row| self.direct.rows[row].impulse);
        dvec2(of(constraint.row), of(constraint.friction_row()))
    }

    /// Keeps the solved impulses as forces.
    pub fn store_forces(&mut self, duration: f64) {
        for index in 0..self.list.len() {
            self.list[index].force = self.impulse(&self.list[index]) / duration;
        }
    }

    pub fn measure(&mut self, poses: &[Pose]) {
        self.list.iter_mut().for_each(|constraint| constraint.now = constraint.at(poses));
    }
}

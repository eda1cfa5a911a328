//! An island's bodies, joints and forces in double precision. Both solvers apply forces through it.

use std::{collections::BTreeSet, ops::Range};

use glam::DVec3;

use super::{
    constraints::{Constraint, ConstraintSet, ConstraintSource},
    direct::{Budget, DirectSolver, Jacobian},
    halt::Halt,
    island::Island,
};
use crate::{
    Body, BodyId, BodyType, Force, ForceLaw, Joint, JointKind, Pose, StepSettings, World,
    forces::attraction,
    material::PairMaterial,
    trace::{JointLoad, Report},
};

/// The most radians of its fastest vibration that a sub-step may cover. The leapfrog blows up at 2.
const STABLE_PHASE: f64 = 0.5;
/// At this many, the period of a spring or an orbit is right to 1 part in 100,000.
const ACCURATE_PHASE: f64 = 0.015;
/// A tension that would give the whole island this acceleration, in m/s², stands for an infinite one, such as two
/// ropes in one straight line need to bear a weight.
const INFINITE_PULL: f64 = 1e6;
/// A kick takes its forces this many seconds inside its sub-step, so that one that switches at a step is on the right side.
pub const INSIDE: f64 = 1e-9;
/// A scene that needs more sub-steps than this in a step is too stiff to simulate.
pub const MAX_SUB_STEPS: u32 = 500;

struct BoundJoint<'a> {
    /// Its place in the world's list.
    index: usize,
    joint: &'a Joint,
    bodies: [usize; 3],
    constraints: Range<usize>,
}

/// How short a sub-step has to be.
#[derive(Clone, Copy)]
pub struct TimeScale {
    pub stable: f64,
    pub accurate: f64,
    /// The body that vibrates fastest.
    pub stiffest: BodyId,
}

impl TimeScale {
    /// From the square of each body's rate of vibration, and the largest such square that is not due to a tension.
    pub fn of_stiffest(rates: impl Iterator<Item = (BodyId, f64)>, elastic: f64) -> Self {
        let (stiffest, rate) = rates.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a body");
        Self { stable: STABLE_PHASE / rate.sqrt(), accurate: ACCURATE_PHASE / elastic.sqrt(), stiffest }
    }
}

/// Vectors by body have the dynamic bodies first, then the others that act on them, and last the world.
pub struct Multibody<'a> {
    pub settings: &'a StepSettings,
    pub bodies: Vec<&'a Body>,
    pub dynamic: usize,
    pub poses: Vec<Pose>,
    pub velocities: Vec<DVec3>,
    pub inverse_masses: Vec<DVec3>,
    pub constraints: ConstraintSet<'a>,
    /// The largest coordinate that goes into a gap.
    pub extent: f64,
    /// From springs, attraction and applied forces, as last evaluated. Gravity is not in it.
    pub accelerations: Vec<DVec3>,
    /// The parts of those forces that have no potential.
    applied: Vec<DVec3>,
    damping: Vec<DVec3>,
    /// The square of the rate at which attraction turns each body's velocity.
    orbit_rates: Vec<f64>,
    /// Each id and its place, by id.
    places: Vec<(BodyId, usize)>,
    joints: Vec<BoundJoint<'a>>,
    /// Each with its place in the world's list, and the body that it acts on.
    forces: Vec<(usize, &'a Force, usize)>,
    /// The like of `orbit_rates` for typed forces, as the step began.
    typed_rates: Vec<f64>,
    /// Set once a force has had no value.
    pub undefined: Option<Halt>,
    /// Pairs of places, with G m M.
    attracting: Vec<([usize; 2], f64)>,
}

impl<'a> Multibody<'a> {
    /// `forces` are the places of those in the world's list that it is to apply.
    pub fn new(
        world: &'a World,
        island: &Island,
        settings: &'a StepSettings,
        budget: Budget,
        forces: &[usize],
    ) -> Self {
        let attractors = if settings.attraction == 0.0 { &[] } else { &world.bodies[..] };
        let named = island.links(world).flatten().flatten().chain(attractors.iter().map(|body| body.id));
        let others: BTreeSet<_> = named.filter(|id| island.bodies.binary_search(id).is_err()).collect();
        let ids = island.banded_order(world).into_iter().chain(others);
        let bodies: Vec<_> = ids.map(|id| world.body(id).expect("an island's bodies exist")).collect();
        let mut places: Vec<_> = bodies.iter().map(|body| body.id).zip(0..).collect();
        places.sort_unstable();

        let inverse_mass = |body: &&Body| {
            let turns = settings.rotation && body.body_type == BodyType::Dynamic;
            DVec3::splat(body.inverse_mass()).with_z(if turns {
                body.moment_of_inertia().recip()
            } else {
                0.0
            })
        };
        let inverse_masses: Vec<_> = bodies.iter().map(inverse_mass).chain([DVec3::ZERO]).collect();
        let extent = |body: &&Body| {
            body.position.length() + body.shape.half_size().length() * (1.0 + body.angle.abs())
        };
        let (dynamic, zeros) = (island.bodies.len(), vec![DVec3::ZERO; bodies.len() + 1]);
        let mut system = Self {
            settings,
            dynamic,
            poses: bodies.iter().map(|body| body.pose()).chain([Pose::GROUND]).collect(),
            velocities: bodies
                .iter()
                .map(|body| body.starting_velocity(settings))
                .chain([DVec3::ZERO])
                .collect(),
            constraints: ConstraintSet {
                list: Vec::new(),
                direct: DirectSolver::new(&inverse_masses, dynamic),
                budget,
            },
            extent: bodies.iter().map(extent).fold(1.0, f64::max),
            accelerations: zeros.clone(),
            applied: zeros.clone(),
            damping: zeros,
            orbit_rates: vec![0.0; bodies.len()],
            joints: Vec::new(),
            forces: Vec::new(),
            typed_rates: vec![0.0; bodies.len()],
            undefined: None,
            attracting: Vec::new(),
            inverse_masses,
            places,
            bodies,
        };
        island.joints.iter().for_each(|&index| system.add_joint(index, &world.joints[index]));
        for (index, force) in forces.iter().map(|&index| (index, &world.forces[index])) {
            let on = force.on.map_or(0..dynamic, |id| system.place(Some(id))..system.place(Some(id)) + 1);
            system.forces.extend(on.filter(|&body| body < dynamic).map(|body| (index, force, body)));
        }
        for &(_, force, body) in &system.forces {
            let own = (system.poses[body], system.velocities[body]);
            system.typed_rates[body] +=
                force.stiffness(system.bodies[body], own, system.inverse_masses[body]);
        }
        for [a, b] in (0..dynamic).flat_map(|a| (a + 1..attractors.len()).map(move |b| [a, b])) {
            system.attracting.push((
                [a, b],
                attraction::strength(settings.attraction, system.bodies[a], system.bodies[b]),
            ));
        }
        system
    }

    fn add_joint(&mut self, index: usize, joint: &'a Joint) {
        let (bodies, first) = (joint.bodies().map(|id| self.place(id)), self.constraints.list.len());
        let row = |row| {
            Constraint::new(
                ConstraintSource::Joint { joint, row },
                bodies,
                &self.poses,
                PairMaterial::default(),
            )
        };
        self.constraints.list.extend((0..joint.rows()).map(row));
        self.joints.push(BoundJoint { index, joint, bodies, constraints: first..first + joint.rows() });
        self.extent = self.extent.max(joint.length(&bodies.map(|body| self.poses[body])));
    }

    /// The world's, for `None` or for a body that is not here.
    pub fn place(&self, id: Option<BodyId>) -> usize {
        let found = id.and_then(|id| self.places.binary_search_by_key(&id, |&(id, _)| id).ok());
        found.map_or(self.bodies.len(), |found| self.places[found].1)
    }

    /// How many of the constraints are the joints'.
    pub fn joint_rows(&self) -> usize {
        self.joints.last().map_or(0, |joint| joint.constraints.end)
    }

    /// The cost of [`Self::evaluate_forces`], in a [`Budget`]'s unit.
    pub fn force_cost(&self) -> usize {
        self.dynamic + 2 * self.joints.len() + 3 * self.forces.len() + self.attracting.len() / 4
    }

    /// A spring's row, and the tension from its stretch and from its damping.
    fn spring(&self, bound: &BoundJoint, velocities: &[DVec3]) -> Option<(Jacobian, [f64; 2])> {
        let JointKind::Spring { stiffness, damping, .. } = bound.joint.kind else { return None };
        let row = bound.joint.row(0, bound.bodies.map(|body| &self.poses[body]));
        let jacobian = Jacobian { bodies: bound.bodies, parts: row.gradient };
        Some((jacobian, [-stiffness * row.gap, -damping * jacobian.speed(velocities)]))
    }

    /// Whether a force may change while nothing moves.
    pub fn has_typed_forces(&self) -> bool {
        self.forces.iter().any(|(_, force, _)| matches!(force.law, ForceLaw::Typed(_)))
    }

    /// Sets `accelerations` for the present poses, at these velocities, `elapsed` into the step.
    pub fn evaluate_forces(&mut self, velocities: &[DVec3], elapsed: f64) {
        for sums in [&mut self.accelerations, &mut self.applied, &mut self.damping] {
            sums.fill(DVec3::ZERO);
        }
        for bound in &self.joints {
            if let Some((jacobian, [elastic, viscous])) = self.spring(bound, velocities) {
                jacobian.add_to(&mut self.accelerations, elastic);
                jacobian.add_to(&mut self.damping, viscous);
            }
        }
        self.orbit_rates.copy_from_slice(&self.typed_rates);
        for &([a, b], strength) in &self.attracting {
            let offset = self.poses[b].position - self.poses[a].position;
            let stiffness = attraction::stiffness(strength, offset);
            self.accelerations[a] += (offset * stiffness).extend(0.0);
            self.accelerations[b] -= (offset * stiffness).extend(0.0);
            self.orbit_rates[a] += stiffness * (self.inverse_masses[a].x + self.inverse_masses[b].x);
        }
        for &(index, force, body) in &self.forces {
            let live = |id| {
                Some(self.place(Some(id)))
                    .filter(|&it| it < self.bodies.len())
                    .map(|it| (self.poses[it], velocities[it]))
            };
            let wrench =
                force.wrench_at(self.bodies[body], (self.poses[body], velocities[body]), elapsed, live);
            if wrench.is_finite() {
                self.applied[body] += wrench;
            } else {
                self.undefined = self
                    .undefined
                    .or(Some(Halt::UndefinedForce { force: index, body: self.bodies[body].id }));
            }
        }
        for (body, sum) in self.accelerations.iter_mut().enumerate() {
            *sum = (*sum + self.applied[body] + self.damping[body]) * self.inverse_masses[body];
        }
    }

    /// Books the work of the forces that have no potential, in a kick from `before` to the present velocities.
    pub fn book_work(&self, before: &[DVec3], duration: f64, report: &mut Report) {
        for (body, (before, after)) in before.iter().zip(&self.velocities).enumerate() {
            let travel = (*before + *after) * (duration / 2.0);
            report.applied_work += self.applied[body].dot(travel);
            report.damping_loss -= self.damping[body].dot(travel);
        }
    }

    /// From the stiffness of springs and orbits, and from the tension in joints.
    pub fn time_scale(&self) -> TimeScale {
        // For each body, the squares of its rates of vibration: from springs and orbits, and from tension.
        let mut rates: Vec<[f64; 2]> =
            self.orbit_rates.iter().chain([&0.0]).map(|&rate| [rate, 0.0]).collect();
        let mass: f64 = self.bodies[..self.dynamic].iter().map(|body| body.mass).sum();
        for bound in &self.joints {
            let (joint, poses) = (bound.joint, bound.bodies.map(|body| self.poses[body]));
            let ends =
                [0, 1].map(|end| (self.inverse_masses[bound.bodies[end]], joint.ends[end].at.length()));
            let w: f64 = ends.iter().map(|(inverse, arm)| inverse.x + inverse.z * arm * arm).sum();
            let elastic = match joint.kind {
                JointKind::Spring { stiffness, damping, .. } => stiffness * w + (damping * w) * (damping * w),
                _ => 0.0,
            };
            let tension: f64 =
                self.constraints.list[bound.constraints.clone()].iter().map(|it| it.force.x.abs()).sum();
            let tension = if tension < INFINITE_PULL * mass { tension } else { f64::MAX.sqrt() };
            let swing = joint.swing_rates(tension, &poses, ends.map(|(inverse, _)| inverse));
            for (body, swing) in bound.bodies.into_iter().zip(swing) {
                rates[body][0] += elastic;
                rates[body][1] += swing;
            }
        }
        let rates = &rates[..self.dynamic];
        let totals = self.bodies.iter().zip(rates).map(|(body, rate)| (body.id, rate[0] + rate[1]));
        TimeScale::of_stiffest(totals, rates.iter().map(|rate| rate[0]).fold(0.0, f64::max))
    }

    /// What each joint bears, if its constraints have these forces.
    pub fn joint_loads(&self, force: impl Fn(usize) -> f64) -> impl Iterator<Item = JointLoad> {
        self.joints.iter().map(move |bound| {
            let spring = self
                .spring(bound, &self.velocities)
                .map(|(jacobian, [elastic, viscous])| (jacobian, elastic + viscous));
            let rows =
                bound.constraints.clone().map(|row| (self.constraints.list[row].now.normal, force(row)));
            bound
                .joint
                .load(bound.index, rows.chain(spring).map(|(jacobian, tension)| (jacobian.parts, tension)))
        })
    }
}

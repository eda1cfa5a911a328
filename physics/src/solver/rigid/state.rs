//! An island while it is being solved, and what comes of it.

use glam::DVec3;

use crate::{
    BodyId, Pose, StepSettings, World,
    collision::{Collider, ContactPoint},
    material::PairMaterial,
    solver::{direct::Budget, island::Island, multibody::Multibody},
    trace::{Party, Report, Trace},
};

/// A gap this small, in metres, is closed.
pub const TOUCHING: f64 = 1e-7;
/// A constraint that closes slower than this, in m/s, is stopped by a kick and not by an impact.
pub const SLOWEST_IMPACT: f64 = 1e-3;

/// A body's pose and velocity.
pub type BodyState = (BodyId, Pose, DVec3);

#[derive(Clone, Default)]
pub struct IslandResult {
    pub bodies: Vec<BodyState>,
    /// For each of `bodies`, a bound on how far any part of it went. Empty if nothing could deflect it.
    pub travel: Vec<f64>,
    pub report: Report,
    pub trace: Trace,
    /// The bodies after each iteration, if the trace asks for that.
    pub iterations: Vec<Vec<BodyState>>,
}

pub struct ContactPair {
    pub parties: (Party, BodyId),
    pub bodies: [usize; 3],
    pub colliders: [Collider; 2],
    pub material: PairMaterial,
    /// The two are at least this far apart, so the narrow phase can wait.
    pub clearance: f64,
    /// The thinner one's thickness.
    pub thickness: f64,
    /// Where it last touched in this step.
    pub touched: Option<ContactPoint>,
}

pub struct RigidIsland<'a> {
    pub system: Multibody<'a>,
    pub pairs: Vec<ContactPair>,
    /// Since the step began.
    pub time: f64,
    /// Of every body, with constraints and gravity, as the forces were last solved.
    pub accelerations: Vec<DVec3>,
    pub is_traced: bool,
    pub result: IslandResult,
}

impl<'a> RigidIsland<'a> {
    pub fn new(
        world: &'a World,
        island: &Island,
        settings: &'a StepSettings,
        budget: Budget,
        request: Option<&Trace>,
    ) -> Self {
        let system = Multibody::new(world, island, settings, budget, &Vec::from_iter(0..world.forces.len()));
        let pair = |&(a, b): &(Party, BodyId)| {
            let bodies = [a.body(), Some(b), None].map(|id| system.place(id));
            let (first, second) = (system.bodies.get(bodies[0]).copied(), system.bodies[bodies[1]]);
            let collider = match a {
                Party::Side(side) => Collider::plane(settings.arena.plane(side)),
                Party::Body(_) => system.bodies[bodies[0]].shape.into(),
            };
            ContactPair {
                parties: (a, b),
                bodies,
                colliders: [collider, second.shape.into()],
                material: PairMaterial::mixed(
                    [first.map(|it| it.material).unwrap_or_default(), second.material],
                    settings,
                ),
                clearance: 0.0,
                // Nothing can pass through a side unseen.
                thickness: first
                    .map_or(f64::INFINITY, |it| it.shape.thickness().min(second.shape.thickness())),
                touched: None,
            }
        };
        Self {
            pairs: island.pairs.iter().map(pair).collect(),
            time: 0.0,
            accelerations: vec![DVec3::ZERO; system.poses.len()],
            is_traced: request.is_some(),
            result: IslandResult { travel: vec![0.0; system.dynamic], ..IslandResult::default() },
            system,
        }
    }

    pub fn states(&self) -> Vec<BodyState> {
        let system = &self.system;
        (0..system.dynamic)
            .map(|body| (system.bodies[body].id, system.poses[body], system.velocities[body]))
            .collect()
    }

    /// How fast the fastest part of a body's outline goes at this velocity.
    pub fn outline_speed(&self, body: usize, velocity: DVec3) -> f64 {
        let radius = self.system.bodies.get(body).map_or(0.0, |body| body.shape.turning_radius());
        velocity.truncate().length() + velocity.z.abs() * radius
    }

    /// Moves every body by its velocity times `h`.
    pub fn drift(&mut self, velocities: &[DVec3], h: f64) {
        let travel: Vec<_> =
            (0..).zip(velocities).map(|(body, &it)| self.outline_speed(body, it) * h).collect();
        self.result.travel.iter_mut().zip(&travel).for_each(|(sum, more)| *sum += more);
        for pair in &mut self.pairs {
            pair.clearance -= travel[pair.bodies[0]] + travel[pair.bodies[1]];
        }
        self.system
            .poses
            .iter_mut()
            .zip(velocities)
            .for_each(|(pose, velocity)| *pose = pose.moved(*velocity * h));
    }
}

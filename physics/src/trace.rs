//! What a solver reports of a step: always a [`Report`], and on request a [`Trace`].

use glam::DVec2;

use super::{Body, BodyId, Side};

/// The totals of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    /// Pairs that really touched during the step, floor and walls included.
    pub contacts: u32,
    /// The deepest overlap, in metres.
    pub max_penetration: f64,
    /// Bounces.
    pub impacts: u32,
    /// Joules taken by impulses along contact normals, in bounces and in knocks too slow to bounce.
    pub impact_loss: f64,
    /// Joules taken by friction.
    pub friction_loss: f64,
    /// Joules taken by the damping of springs.
    pub damping_loss: f64,
    /// Joules given by applied forces.
    pub applied_work: f64,
    /// How many dynamic bodies the rigid solver moved.
    pub rigid_bodies: u32,
}

impl Report {
    pub fn add(&mut self, other: &Self) {
        self.contacts = self.contacts.saturating_add(other.contacts);
        self.max_penetration = self.max_penetration.max(other.max_penetration);
        self.impacts = self.impacts.saturating_add(other.impacts);
        self.impact_loss += other.impact_loss;
        self.friction_loss += other.friction_loss;
        self.damping_loss += other.damping_loss;
        self.applied_work += other.applied_work;
        self.rigid_bodies = self.rigid_bodies.saturating_add(other.rigid_bodies);
    }
}

/// One of the two things that meet in a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Body(BodyId),
    Side(Side),
}

impl Party {
    pub fn body(self) -> Option<BodyId> {
        if let Self::Body(id) = self { Some(id) } else { None }
    }
}

/// The detail of one step. A solver replaces all of it but the three requests.
///
/// The rigid solver gives its forces as they are when the step ends. The others give means over the step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// Asks for `iterations`, which copies every body once an iteration.
    pub keep_iterations: bool,
    /// Asks only for the contacts and impacts of these bodies, which costs next to nothing in a large scene.
    pub only: Option<Vec<BodyId>>,
    /// Asks the rigid solver for its forces as they are when the step begins.
    pub forces_at_start: bool,
    pub contacts: Vec<Contact>,
    pub joints: Vec<JointLoad>,
    /// Of the bodies that the rigid solver moved.
    pub accelerations: Vec<(BodyId, DVec2)>,
    /// In order of time.
    pub impacts: Vec<Impact>,
    pub iterations: Vec<Iteration>,
}

impl Trace {
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.impacts.clear();
        self.iterations.clear();
        self.joints.clear();
        self.accelerations.clear();
    }

    /// Takes in as much of another part of the same step as was asked for.
    pub fn add(&mut self, part: Self) {
        let wanted = |a: Party, b| {
            self.only.as_ref().is_none_or(|only| only.iter().any(|&id| id == b || a == Party::Body(id)))
        };
        self.contacts.extend(part.contacts.into_iter().filter(|it| wanted(it.a, it.b)));
        self.impacts.extend(part.impacts.into_iter().filter(|it| wanted(it.a, it.b)));
        self.joints.extend(part.joints);
        self.accelerations.extend(part.accelerations);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointLoad {
    /// Its place in the world's list.
    pub joint: usize,
    /// At each end. They differ only where a rope turns a wheel. A pin's is the size of its force.
    pub tension: [f64; 2],
    /// On each of the joint's bodies.
    pub forces: [DVec2; 3],
}

/// A pair that touched. Impulses act on `b` as given, and on `a` the opposite way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub a: Party,
    pub b: BodyId,
    /// Where the normal force acts.
    pub point: DVec2,
    /// From `a` to `b`.
    pub normal: DVec2,
    pub depth: f64,
    /// The normal force times the step's length. A mean over the step includes its bounces.
    pub normal_impulse: f64,
    /// Likewise, along `normal.perp()`.
    pub friction_impulse: f64,
}

/// One bounce. Impulses act on `b` as given, and on `a` the opposite way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub a: Party,
    pub b: BodyId,
    /// Seconds since the step began.
    pub time: f64,
    pub point: DVec2,
    /// From `a` to `b`.
    pub normal: DVec2,
    /// Positive: the `−v_n` of the impulse formula.
    pub closing_speed: f64,
    pub restitution: f64,
    pub friction: f64,
    /// The `w` of the impulse formula: the change of `v_n` for a unit of normal impulse.
    pub inverse_mass: f64,
    pub normal_impulse: f64,
    /// Along `normal.perp()`.
    pub friction_impulse: f64,
    /// Whether nothing else pushed either body at that instant, so that the two-body formula holds.
    pub is_isolated: bool,
    /// Of `a` and `b`.
    pub before: [Movement; 2],
    pub after: [Movement; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    pub velocity: DVec2,
    pub spin: f64,
}

/// The state after one iteration.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Iteration {
    pub bodies: Vec<Body>,
    /// What is left to solve: the deepest overlap, in metres.
    pub error: f64,
}

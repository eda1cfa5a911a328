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
}

/// One of the two things that meet in a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Body(BodyId),
    Side(Side),
}

/// The detail of one step. A solver replaces all of it but the two requests.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// Asks for `iterations`, which copies every body once an iteration.
    pub keep_iterations: bool,
    /// Asks only for the contacts and impacts of these bodies, which costs next to nothing in a large scene.
    pub only: Option<Vec<BodyId>>,
    pub contacts: Vec<Contact>,
    /// In order of time.
    pub impacts: Vec<Impact>,
    pub iterations: Vec<Iteration>,
}

impl Trace {
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.impacts.clear();
        self.iterations.clear();
    }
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
    /// Summed over the step, bounces included. Divided by the step's length it is the normal force.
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
#[derive(Clone, Debug, PartialEq)]
pub struct Iteration {
    pub bodies: Vec<Body>,
    /// What is left to solve: the deepest overlap, in metres.
    pub error: f64,
}

//! One step of the sandbox, under any solver.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{
    Sandbox,
    constants::{SandboxConstants, SolverKind},
    explain, force_cards, formulas, laws,
    loads::{BodyLoads, Surfaces},
    selection::{ContactFilter, Selection},
    simple,
};
use crate::{
    formula::Probe,
    physics::{
        BodyId, BodyType, Force, ForceLaw, Halt, Side, Solver, World,
        trace::{Contact, Iteration, Party, Trace},
    },
    schema::DT,
};

/// Past this many bodies, tracing every contact would slow the run, so the formulas keep to one body.
const MOST_TRACED: usize = 1000;
/// Past this many, `simple` does not log the impacts of named bodies: it can only trace all or none.
const MOST_LOGGED: usize = 300;
/// Past this many, a step is not solved twice to find the forces at its start, and the laws are those of its end.
const MOST_SOLVED_TWICE: usize = 100;
/// Copies of a body that an opened step may keep.
const MOST_COPIES: usize = 400_000;

impl Sandbox {
    pub(super) fn advance(&mut self, k: &SandboxConstants, probe: Probe) {
        let followed = self.followed(probe.selection()).filter(|_| probe.is_on());
        let filter = match self.selected(probe.selection()) {
            None if probe.is_on() && self.world.bodies.len() <= MOST_TRACED => ContactFilter::All,
            _ => followed.map_or(ContactFilter::None, ContactFilter::Only),
        };
        let before = followed.and_then(|followed| self.body(followed.body())).cloned();
        let of_interest = self.trackers.iter().map(|tracker| tracker.id).chain(followed.map(Selection::body));
        let only = (!matches!(filter, ContactFilter::All)).then(|| of_interest.collect());
        let mut trace = (k.solver != SolverKind::Simple || self.world.bodies.len() <= MOST_LOGGED)
            .then(|| Trace { only, ..Trace::default() });

        let present = probe.present();
        let obeys_laws = followed.filter(|_| k.solver != SolverKind::Simple);
        let is_small = self.world.bodies.len() <= MOST_SOLVED_TWICE;
        if let Some(followed) = obeys_laws.filter(|_| is_small) {
            laws::explain(self, k, present, followed, &self.trace(k, None));
        }

        if let Some(body) = &before {
            force_cards::explain(self, k, probe.about(&[self.name(Party::Body(body.id))]), body);
        }
        let velocities = self.tracked_velocities();
        let outcome = self.solve(k, probe, filter, trace.as_mut());
        self.halt = outcome.as_ref().err().copied();
        let Ok(replay) = outcome else { return };
        self.keep_loads(
            trace.as_ref(),
            velocities.into_iter().zip(self.tracked_velocities()).map(|(before, after)| after - before),
        );

        if let Some((followed, trace)) = obeys_laws.filter(|_| !is_small).zip(trace.as_ref()) {
            laws::explain(self, k, present, followed, trace);
        }
        if let Some(before) = before {
            explain::body(self, k, present, before, trace.as_ref());
        }
        match (replay, &trace) {
            (Some(replay), _) => explain::replay_simple(self, k, probe, replay),
            (None, Some(trace)) => explain::hardest_impact(self, k, probe, filter, trace),
            (None, None) => {}
        }
        self.observe(k, trace.as_ref());
        self.steps += 1;
    }

    fn observe(&mut self, k: &SandboxConstants, trace: Option<&Trace>) {
        let (contacts, impacts) = trace.map_or((&[][..], &[][..]), |trace| (&trace.contacts, &trace.impacts));
        let pressed = contacts.iter().filter(|it| it.normal_impulse > 0.0).map(|it| (it.a, it.b));
        let obstructed: BTreeSet<_> = pressed
            .chain(impacts.iter().map(|it| (it.a, it.b)))
            .filter(|&(a, _)| a != Party::Side(Side::Floor))
            .flat_map(|(a, b)| a.body().into_iter().chain([b]))
            .collect();
        let mut trackers = std::mem::take(&mut self.trackers);
        for tracker in &mut trackers {
            let Some(body) = self.body(tracker.id) else { continue };
            let holds = &mut tracker.textbook.holds;
            *holds = *holds && !obstructed.contains(&body.id) && !self.has_joint_or_force(k, body.id);
            tracker.observe(k, self.steps, body, impacts);
        }
        self.trackers = trackers;
    }

    fn tracked_velocities(&self) -> Vec<DVec2> {
        self.trackers
            .iter()
            .map(|tracker| self.body(tracker.id).map_or(DVec2::ZERO, |body| body.velocity))
            .collect()
    }

    /// `changes` are those of each tracked body's velocity over the traced step.
    fn keep_loads(&mut self, trace: Option<&Trace>, changes: impl Iterator<Item = DVec2>) {
        let named: BTreeSet<_> =
            self.trackers.iter().filter(|it| it.name.is_some()).map(|it| it.id).collect();
        let surfaces = trace.map(|trace| (trace, Surfaces::of(trace, |id| named.contains(&id))));
        for (tracker, change) in self.trackers.iter_mut().zip(changes) {
            let untraced =
                BodyLoads { acceleration: change / DT, normal_force: f64::NAN, friction_force: f64::NAN };
            tracker.loads = surfaces
                .as_ref()
                .map_or(untraced, |(trace, surfaces)| surfaces.loads(trace, tracker.id, change));
        }
        self.joint_loads = trace.map_or_else(Vec::new, |trace| trace.joints.clone());
    }

    /// Before the first step: tries that step on a copy, so that the row for time 0 has its forces.
    pub(super) fn find_starting_loads(&mut self, k: &SandboxConstants) {
        if self.trackers.iter().all(|it| it.name.is_none()) && self.world.bodies.len() > MOST_LOGGED {
            return;
        }
        let only = Some(self.trackers.iter().map(|tracker| tracker.id).collect());
        let (mut copy, mut trace) = (self.clone(), Trace { only, forces_at_start: true, ..Trace::default() });
        if copy.solve(k, Probe::OFF, ContactFilter::None, Some(&mut trace)).is_ok() {
            let changes = self.tracked_velocities().into_iter().zip(copy.tracked_velocities());
            self.keep_loads(Some(&trace), changes.map(|(before, after)| after - before));
            self.report.rigid_bodies = copy.report.rigid_bodies;
        }
    }

    fn solve(
        &mut self,
        k: &SandboxConstants,
        probe: Probe,
        filter: ContactFilter,
        trace: Option<&mut Trace>,
    ) -> Result<Option<simple::ContactReplay>, Halt> {
        self.previous.clear();
        self.previous.extend(self.world.bodies.iter().map(|body| (body.position, body.angle)));
        self.ledger.follow_constants(&self.world, k);
        self.world.forces = self.forces_now(k);
        let (own_forces, error_before_the_hand) = (self.world.forces.len(), self.move_hand(k, probe));
        let outcome = match k.solver {
            SolverKind::Rigid | SolverKind::Stable => {
                self.solver.step(&mut self.world, &k.settings(), trace).map(|report| (report, None))
            }
            SolverKind::Simple => {
                let (report, replay) = simple::step(k, &mut self.world.bodies, filter, trace);
                Ok((report, Some(replay)))
            }
        };
        self.world.forces.truncate(own_forces);
        let replay;
        (self.report, replay) = outcome?;
        self.ledger.total.add(&self.report);
        if let Some(error) = error_before_the_hand {
            self.ledger.restore_error(error, &self.world);
        }
        Ok(replay)
    }

    /// Sends the held body after the pointer. If that is done by setting its velocity, whose work nothing adds up,
    /// this returns the energy error from before.
    fn move_hand(&mut self, k: &SandboxConstants, probe: Probe) -> Option<f64> {
        let (id, pointer) = self.hand?;
        let (index, subject) = (self.index(id).expect("a held body exists"), [self.name(Party::Body(id))]);
        let (error, body) = (self.ledger.error(&self.world), &mut self.world.bodies[index]);
        let goal = pointer + k.arena().shift_inside(body.aabb().shifted(pointer - body.position));
        let velocity = formulas::hand_velocity(probe.about(&subject), k, goal, body.position);
        if body.body_type == BodyType::Kinematic {
            (body.velocity, body.spin) = (velocity, 0.0);
            return Some(error);
        }
        let law = ForceLaw::Servo { velocity, gravity: k.gravity };
        self.world.forces.push(Force { on: Some(id), at: DVec2::ZERO, law });
        None
    }

    /// The step that is about to run, in detail: for `only` some bodies, or for all.
    pub(super) fn trace(&self, k: &SandboxConstants, only: Option<Vec<BodyId>>) -> Trace {
        let mut trace = Trace { only, forces_at_start: true, ..Trace::default() };
        _ = self.clone().solve(k, Probe::OFF, ContactFilter::None, Some(&mut trace));
        trace
    }

    pub(super) fn step_iterations(&self, k: &SandboxConstants) -> Vec<(Self, f64)> {
        if self.world.bodies.len() * k.solver_iterations as usize > MOST_COPIES {
            return Vec::new();
        }
        let mut trace = Trace { keep_iterations: true, ..Trace::default() };
        let mut after = self.clone();
        _ = after.solve(k, Probe::OFF, ContactFilter::None, Some(&mut trace));
        let falling =
            trace.iterations.iter().flat_map(|iteration| &iteration.bodies).map(|body| -body.velocity.y);
        let inside_step = Some(falling.fold((k.gravity * DT).max(1e-3), f64::max));
        let blank = Self {
            world: World { bodies: Vec::new(), ..after.world },
            solver: Solver::default(),
            inside_step,
            ..after
        };
        let stage = |iteration: Iteration| {
            let stage =
                Self { world: World { bodies: iteration.bodies, ..blank.world.clone() }, ..blank.clone() };
            let error = trace.contacts.iter().map(|contact| stage.closing_speed(contact).max(0.0)).sum();
            (stage, error)
        };
        trace.iterations.into_iter().map(stage).collect()
    }

    /// How fast the two sides of a contact are moving into each other. The solver's task is to bring it to zero.
    fn closing_speed(&self, contact: &Contact) -> f64 {
        let velocity = |party: Party| {
            let body = party.body().and_then(|id| self.body(id));
            body.map_or(DVec2::ZERO, |body| {
                body.velocity + body.spin * (contact.point - body.position).perp()
            })
        };
        (velocity(contact.a) - velocity(Party::Body(contact.b))).dot(contact.normal)
    }
}

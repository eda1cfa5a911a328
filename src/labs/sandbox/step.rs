//! One step of the sandbox, under either solver.

use glam::DVec2;

use super::{
    Sandbox,
    constants::{SandboxConstants, SolverKind},
    energy::EnergyTotals,
    explain, formulas,
    selection::{ContactFilter, Selection},
    simple,
    world::inside,
};
use crate::{
    formula::Probe,
    physics::{
        BodyId, IterativeSolver,
        trace::{Contact, Iteration, Party, Trace},
    },
    schema::DT,
};

/// Past this many bodies, tracing every contact would slow the run, so the formulas keep to one body.
const MOST_TRACED: usize = 1000;
/// Past this many, `simple` does not log the impacts of named bodies: it can only trace all or none.
const MOST_LOGGED: usize = 300;
/// Copies of a body that an opened step may keep.
const MOST_COPIES: usize = 400_000;

impl Sandbox {
    pub(super) fn advance(&mut self, k: &SandboxConstants, probe: Probe) {
        let followed = self.followed(probe.selection()).filter(|_| probe.is_on());
        let filter = match self.selected(probe.selection()) {
            None if probe.is_on() && self.bodies.len() <= MOST_TRACED => ContactFilter::All,
            _ => followed.map_or(ContactFilter::None, ContactFilter::Only),
        };
        let before = followed.and_then(|followed| self.body(followed.body())).cloned();
        let of_interest = self.trackers.iter().map(|tracker| tracker.id).chain(followed.map(Selection::body));
        let only = (!matches!(filter, ContactFilter::All)).then(|| of_interest.collect());
        let mut trace = (k.solver == SolverKind::Stable || self.bodies.len() <= MOST_LOGGED)
            .then(|| Trace { only, ..Trace::default() });

        let replay = self.solve(k, probe, filter, trace.as_mut());

        if let Some((followed, before)) = followed.zip(before) {
            explain::body(self, k, probe, followed, before, trace.as_ref());
        }
        match (replay, &trace) {
            (Some(replay), _) => explain::replay_simple(self, k, probe, replay),
            (None, Some(trace)) => explain::hardest_impact(self, k, probe, filter, trace),
            (None, None) => {}
        }
        let impacts = trace.as_ref().map_or(&[][..], |trace| &trace.impacts);
        for tracker in &mut self.trackers {
            if let Ok(index) = self.bodies.binary_search_by_key(&tracker.id, |body| body.id) {
                tracker.observe(k, self.steps, &self.bodies[index], impacts);
            }
        }
        self.steps += 1;
    }

    fn solve(
        &mut self,
        k: &SandboxConstants,
        probe: Probe,
        filter: ContactFilter,
        trace: Option<&mut Trace>,
    ) -> Option<simple::ContactReplay> {
        self.previous.clear();
        self.previous.extend(self.bodies.iter().map(|body| (body.position, body.angle)));
        self.ledger.set_gravity(k.gravity, &self.bodies);
        let error_before_the_hand = self.hand.map(|_| self.ledger.error(&EnergyTotals::of(&self.bodies)));
        if let Some((id, pointer)) = self.hand {
            let (index, subject) =
                (self.index(id).expect("a held body exists"), [self.name(Party::Body(id))]);
            let body = &mut self.bodies[index];
            body.velocity = formulas::hand_velocity(
                probe.about(&subject),
                k,
                inside(k, pointer, body.half_extents()),
                body.position,
            );
            body.spin = 0.0;
        }
        let replay;
        (self.report, replay) = match k.solver {
            SolverKind::Stable => (self.solver.step(&mut self.bodies, &k.settings(), trace), None),
            SolverKind::Simple => {
                let (report, replay) = simple::step(k, &mut self.bodies, filter, trace);
                (report, Some(replay))
            }
        };
        self.ledger.note(&self.report);
        if let Some(error) = error_before_the_hand {
            self.ledger.restore_error(error, &EnergyTotals::of(&self.bodies));
        }
        replay
    }

    /// The step that is about to run, in detail: for `only` some bodies, or for all.
    pub(super) fn trace(&self, k: &SandboxConstants, only: Option<Vec<BodyId>>) -> Trace {
        let mut trace = Trace { only, ..Trace::default() };
        self.clone().solve(k, Probe::OFF, ContactFilter::None, Some(&mut trace));
        trace
    }

    pub(super) fn step_iterations(&self, k: &SandboxConstants) -> Vec<(Self, f64)> {
        if self.bodies.len() * k.solver_iterations as usize > MOST_COPIES {
            return Vec::new();
        }
        let mut trace = Trace { keep_iterations: true, ..Trace::default() };
        let mut after = self.clone();
        after.solve(k, Probe::OFF, ContactFilter::None, Some(&mut trace));
        let falling =
            trace.iterations.iter().flat_map(|iteration| &iteration.bodies).map(|body| -body.velocity.y);
        let inside_step = Some(falling.fold((k.gravity * DT).max(1e-3), f64::max));
        let blank = Self { bodies: Vec::new(), solver: IterativeSolver::default(), inside_step, ..after };
        let stage = |iteration: Iteration| {
            let stage = Self { bodies: iteration.bodies, ..blank.clone() };
            let error = trace.contacts.iter().map(|contact| stage.closing_speed(contact).max(0.0)).sum();
            (stage, error)
        };
        trace.iterations.into_iter().map(stage).collect()
    }

    /// How fast the two sides of a contact are moving into each other. The solver's task is to bring it to zero.
    fn closing_speed(&self, contact: &Contact) -> f64 {
        let velocity = |party: Party| {
            let body = if let Party::Body(id) = party { self.body(id) } else { None };
            body.map_or(DVec2::ZERO, |body| {
                body.velocity + body.spin * (contact.point - body.position).perp()
            })
        };
        (velocity(contact.a) - velocity(Party::Body(contact.b))).dot(contact.normal)
    }
}

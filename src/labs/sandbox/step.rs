//! One step of the sandbox, under either solver.

use glam::DVec2;

use super::{
    Sandbox,
    constants::{SandboxConstants, Solver},
    energy::Totals,
    explain, formulas,
    selection::{Ears, Selection},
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

/// Past this many bodies, listening to every contact would slow the run, so the formulas keep to one body.
const MOST_OVERHEARD: usize = 1000;
/// Past this many, `simple` does not log the impacts of named bodies: it can only trace all or none.
const MOST_LOGGED: usize = 300;
/// Copies of a body that an opened step may keep.
const MOST_COPIES: usize = 400_000;

impl Sandbox {
    pub(super) fn advance(&mut self, k: &SandboxConstants, probe: Probe) {
        let followed = self.followed(probe.selection()).filter(|_| probe.is_on());
        let ears = match self.selected(probe.selection()) {
            None if probe.is_on() && self.bodies.len() <= MOST_OVERHEARD => Ears::Everywhere,
            _ => followed.map_or(Ears::Shut, Ears::On),
        };
        let before = followed.and_then(|followed| self.body(followed.body())).cloned();
        let of_interest = self.watches.iter().map(|watch| watch.id).chain(followed.map(Selection::body));
        let only = (!matches!(ears, Ears::Everywhere)).then(|| of_interest.collect());
        let mut trace = (k.solver == Solver::Stable || self.bodies.len() <= MOST_LOGGED)
            .then(|| Trace { only, ..Trace::default() });

        let replay = self.solve(k, probe, ears, trace.as_mut());

        if let Some((followed, before)) = followed.zip(before) {
            explain::body(self, k, probe, followed, before, trace.as_ref());
        }
        match (replay, &trace) {
            (Some(replay), _) => explain::lines_that_ran(self, k, probe, replay),
            (None, Some(trace)) => explain::hardest_impact(self, k, probe, ears, trace),
            (None, None) => {}
        }
        let impacts = trace.as_ref().map_or(&[][..], |trace| &trace.impacts);
        for watch in &mut self.watches {
            if let Ok(index) = self.bodies.binary_search_by_key(&watch.id, |body| body.id) {
                watch.observe(k, self.steps, &self.bodies[index], impacts);
            }
        }
        self.steps += 1;
    }

    fn solve(
        &mut self,
        k: &SandboxConstants,
        probe: Probe,
        ears: Ears,
        trace: Option<&mut Trace>,
    ) -> Option<simple::Replay> {
        self.previous.clear();
        self.previous.extend(self.bodies.iter().map(|body| (body.position, body.angle)));
        self.ledger.reckon_with(k.gravity, &self.bodies);
        let error_before_the_hand = self.hand.map(|_| self.ledger.error(&Totals::of(&self.bodies)));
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
            Solver::Stable => (self.solver.step(&mut self.bodies, &k.settings(), trace), None),
            Solver::Simple => {
                let (report, replay) = simple::step(k, &mut self.bodies, ears, trace);
                (report, Some(replay))
            }
        };
        self.ledger.note(&self.report);
        if let Some(error) = error_before_the_hand {
            self.ledger.restore_error(error, &Totals::of(&self.bodies));
        }
        replay
    }

    /// The step that is about to run, in detail: for `only` some bodies, or for all.
    pub(super) fn trace(&self, k: &SandboxConstants, only: Option<Vec<BodyId>>) -> Trace {
        let mut trace = Trace { only, ..Trace::default() };
        self.clone().solve(k, Probe::OFF, Ears::Shut, Some(&mut trace));
        trace
    }

    pub(super) fn opened(&self, k: &SandboxConstants) -> Vec<(Self, f64)> {
        if self.bodies.len() * k.solver_iterations as usize > MOST_COPIES {
            return Vec::new();
        }
        let mut trace = Trace { keep_iterations: true, ..Trace::default() };
        let mut after = self.clone();
        after.solve(k, Probe::OFF, Ears::Shut, Some(&mut trace));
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

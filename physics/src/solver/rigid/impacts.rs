//! The impacts of one instant, solved together.
//!
//! They go in rounds, as in generalised reflections (Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on
//! Simultaneous Impact", 2012). In a round, every constraint that is closing leaves at e times its speed, with
//! friction. Joints and loaded contacts hold meanwhile. Any other contact waits until a round has set it closing, so
//! an impact passes down Newton's cradle ball by ball.

use glam::{DVec2, DVec3, dvec2};

use super::state::{RigidIsland, SLOWEST_IMPACT, TOUCHING};
use crate::{
    solver::{
        constraints::{Constraint, TOLERANCE},
        direct::{Jacobian, Unsolved},
    },
    trace::{Impact, Movement},
};

/// A contact is loaded if its force alone would part its bodies at this many m/s².
const LOADED: f64 = 1e-3;
/// Where Newton's law would add energy, as it can with friction, restitution is lowered in this many steps.
const RESTITUTION_STEPS: u32 = 20;

/// A constraint that is closing in this round.
#[derive(Clone, Copy)]
struct Closing {
    speed: f64,
    restitution: f64,
}

fn is_closing(it: &Constraint, velocities: &[DVec3]) -> bool {
    (it.bilateral || it.now.gap <= TOUCHING) && it.closing_speed(velocities) > SLOWEST_IMPACT
}

impl RigidIsland<'_> {
    /// A joint has no time of impact, so one that a step begins by violating must be looked for.
    pub fn is_a_joint_jerked(&self) -> bool {
        self.system.constraints.list[..self.system.joint_rows()]
            .iter()
            .any(|it| is_closing(it, &self.system.velocities))
    }

    pub fn resolve_impacts(&mut self) -> Result<(), Unsolved> {
        let closing_accelerations = self.solve_forces();
        let system = &self.system;
        let is_loaded =
            |it: &Constraint| it.force.x * it.now.normal.inverse_mass(&system.inverse_masses) > LOADED;
        let mut holding: Vec<_> =
            system.constraints.list.iter().map(|it| it.bilateral || is_loaded(it)).collect();
        loop {
            let system = &mut self.system;
            system.constraints.budget.spend(4 * holding.len())?;
            let closing = |(it, acceleration): (&Constraint, &f64)| {
                let speed = it.closing_speed(&system.velocities);
                // A bounce that would be over within a step is the end of an endless series.
                let bounces = speed > acceleration * system.settings.dt / 2.0;
                is_closing(it, &system.velocities).then_some(Closing {
                    speed,
                    restitution: if bounces { it.material.restitution } else { 0.0 },
                })
            };
            let round: Vec<_> =
                system.constraints.list.iter().zip(&closing_accelerations).map(closing).collect();
            if round.iter().all(Option::is_none) {
                return Ok(());
            }
            self.solve_round(&round, &holding)?;
            for (holding, closing) in holding.iter_mut().zip(round) {
                *holding |= closing.is_some_and(|it| it.restitution == 0.0);
            }
        }
    }

    fn solve_round(&mut self, round: &[Option<Closing>], holding: &[bool]) -> Result<(), Unsolved> {
        let before = self.system.velocities.clone();
        let fastest = round.iter().flatten().map(|it| it.speed).fold(1.0, f64::max);
        self.system.constraints.list.iter_mut().for_each(|it| it.slip = it.now.tangent.speed(&before));
        let mut step = RESTITUTION_STEPS;
        loop {
            let (system, share) = (&mut self.system, f64::from(step) / f64::from(RESTITUTION_STEPS));
            system.velocities.clone_from(&before);
            system.constraints.load(&mut system.velocities, 0.0, |index, _| {
                round[index].map(|it| share * it.restitution * it.speed).or(holding[index].then_some(0.0))
            });
            if system.constraints.solve(&mut system.velocities, 10.0 * TOLERANCE * fastest).is_err() {
                // A body that is wedged cannot bounce at all.
                if std::mem::take(&mut step) == 0 {
                    return Err(Unsolved);
                }
                continue;
            }
            let set = &system.constraints;
            let taken = |it: &Constraint| {
                let mean = |row: &Jacobian| (row.speed(&before) + row.speed(&system.velocities)) / 2.0;
                -set.impulse(it) * dvec2(mean(&it.now.normal), mean(&it.now.tangent))
            };
            let loss: DVec2 = set.list.iter().map(taken).sum();
            let rounding = 1e-9 * fastest * set.list.iter().map(|it| set.impulse(it).x.abs()).sum::<f64>();
            if loss.element_sum() >= -rounding || step == 0 {
                // One part can come out negative where friction turns a body into the contact.
                let total = loss.element_sum().max(0.0);
                let friction = loss.y.clamp(0.0, total);
                self.result.report.friction_loss += friction;
                self.result.report.impact_loss += total - friction;
                self.record_bounces(round, share, &before);
                return Ok(());
            }
            step -= 1;
        }
    }

    fn record_bounces(&mut self, round: &[Option<Closing>], share: f64, before: &[DVec3]) {
        let (system, set) = (&self.system, &self.system.constraints);
        // The last, slow landing of a body that bounces is not itself a bounce.
        let counts = |index: usize, it: &Constraint| {
            round[index].is_some_and(|closing| closing.restitution == it.material.restitution)
        };
        let bounces =
            self.resultants(|index, it| if counts(index, it) { set.impulse(it) } else { DVec2::ZERO });
        self.result.report.impacts += bounces.len() as u32;
        for bounce in bounces.iter().filter(|_| self.is_traced) {
            let (pair, point, normal) =
                (&self.pairs[bounce.pair], bounce.contact.point, bounce.contact.normal);
            let [a, b, _] = pair.bodies;
            let parts =
                [system.poses[a].wrench(point, -normal), system.poses[b].wrench(point, normal), DVec3::ZERO];
            let jacobian = Jacobian { bodies: pair.bodies, parts };
            let movements =
                |all: &[DVec3]| [a, b].map(|it| Movement { velocity: all[it].truncate(), spin: all[it].z });
            let shares_a_body = |it: &&Constraint| {
                it.pair() != Some(bounce.pair)
                    && it
                        .now
                        .normal
                        .bodies
                        .iter()
                        .any(|&body| body < system.dynamic && [a, b].contains(&body))
            };
            self.result.trace.impacts.push(Impact {
                a: pair.parties.0,
                b: pair.parties.1,
                time: self.time,
                point,
                normal,
                closing_speed: -jacobian.speed(before),
                restitution: share * pair.material.restitution,
                friction: pair.material.friction,
                inverse_mass: jacobian.inverse_mass(&system.inverse_masses),
                normal_impulse: bounce.load.x,
                friction_impulse: bounce.load.y,
                is_isolated: set
                    .list
                    .iter()
                    .filter(shares_a_body)
                    .all(|it| set.impulse(it).x.abs() < 1e-6 * bounce.load.x),
                before: movements(before),
                after: movements(&system.velocities),
            });
        }
    }
}

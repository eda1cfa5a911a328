//! Rods, ropes, pins and pulleys in a pile. Each kick solves them all together, after its sweep of the contacts: the
//! first so that the drift ends on them, and the second so that the velocities follow them, as in RATTLE.

mod layout;
mod ldl;
mod system;

use std::sync::Arc;

use glam::DVec3;

use self::{layout::JointLayout, system::JointSystem};
use super::bodies::SolverBodies;
use crate::{
    BodyId, Joint, Pose, World,
    solver::{direct::Unsolved, multibody::TimeScale},
    trace::JointLoad,
};

/// Once no gap is larger than this, in metres, one more correction leaves less than a micrometre or so.
const NEARLY_CLOSED: f64 = 1e-4;
/// The gradients are from before that correction, and in a loop their error must not hide that a row is redundant.
const NEARLY_CLOSED_IN_A_LOOP: f64 = 2e-5;
const MAX_PASSES: usize = 30;
/// Rows that contradict each other show from this pass on, and ropes stop going slack at this one, or they might cycle.
const FIRST_SHARING_PASS: usize = 3;
const LAST_SLACKENING_PASS: usize = 12;
/// A tension this many times all the weight that it bears stands for an infinite one, such as two ropes in one straight
/// line need.
const INFINITE_LEVERAGE: f64 = 500.0;

#[derive(Clone, Default)]
pub struct JointSolver {
    layout: Arc<JointLayout>,
    system: JointSystem,
    /// By body, with the world last.
    slots: Vec<Option<u32>>,
    starts: Vec<Pose>,
    poses: Vec<Pose>,
    /// In the present kick: the velocity without the joints, what they add, and how much of that the slot has.
    free: Vec<DVec3>,
    changes: Vec<DVec3>,
    applied: Vec<DVec3>,
    /// By row. Only a rope can be inactive.
    is_rope: Vec<bool>,
    active: Vec<bool>,
    impulses: Vec<f64>,
    /// Over this step, and as the mean force of the last.
    sums: Vec<f64>,
    forces: Vec<f64>,
    /// Those of the poses that were last measured.
    gradients: Vec<DVec3>,
    /// For the last step's tensions.
    pub time_scale: Option<TimeScale>,
}

impl JointSolver {
    pub fn is_empty(&self) -> bool {
        self.layout.links.is_empty()
    }

    pub fn begin_step(&mut self, world: &World, bodies: &SolverBodies, h: f64) {
        if !(self.layout.fits(&world.joints) && self.find_slots(bodies)) {
            *self = Self::new(world, bodies);
        }
        if self.is_empty() {
            return;
        }
        for (place, slot) in in_use(&self.slots) {
            let body = &world.bodies[bodies.table.body_in(slot)];
            self.starts[place] =
                Pose::new(body.position, if self.layout.has_arms[place] { body.angle } else { 0.0 });
            self.system.inverse_masses[place] = inverse_mass(bodies, slot);
        }
        self.poses.clone_from(&self.starts);
        self.measure(&world.joints, h);
        for (row, force) in self.forces.iter().enumerate() {
            self.active[row] = !self.is_rope[row] || *force > 0.0;
            self.impulses[row] = if self.active[row] { force * h / 2.0 } else { 0.0 };
        }
        self.sums.fill(0.0);
        self.linearise();
        self.system.find_changes(&self.impulses, &mut self.changes);
    }

    fn new(world: &World, bodies: &SolverBodies) -> Self {
        let layout = JointLayout::new(world);
        let slots: Vec<_> =
            layout.bodies.iter().map(|&(id, _)| bodies.table.slot_of(id)).chain([None]).collect();
        let masses = slots.iter().map(|slot| slot.map_or(DVec3::ZERO, |slot| inverse_mass(bodies, slot)));
        let system = JointSystem::new(layout.rows(), layout.terms.clone(), masses.collect());
        let is_rope = layout
            .links
            .iter()
            .flat_map(|link| link.rows.clone().map(|_| !world.joints[link.joint].is_bilateral()));
        let (poses, vectors, numbers) =
            (vec![Pose::GROUND; slots.len()], vec![DVec3::ZERO; slots.len()], vec![0.0; layout.rows()]);
        Self {
            is_rope: is_rope.collect(),
            active: vec![false; layout.rows()],
            gradients: system.gradients.clone(),
            starts: poses.clone(),
            poses,
            free: vectors.clone(),
            changes: vectors.clone(),
            applied: vectors,
            impulses: numbers.clone(),
            sums: numbers.clone(),
            forces: numbers,
            layout: Arc::new(layout),
            time_scale: None,
            system,
            slots,
        }
    }

    /// False if a body has come, gone, or changed how it can move.
    fn find_slots(&mut self, bodies: &SolverBodies) -> bool {
        let (table, masses) = (bodies.table, &self.system.inverse_masses);
        self.layout.bodies.iter().zip(&mut self.slots).zip(masses).all(|((&(id, body_type), slot), mass)| {
            *slot = slot
                .filter(|&slot| (slot as usize) < table.capacity() && table.id(slot) == Some(id))
                .or_else(|| table.slot_of(id));
            slot.and_then(|slot| table.def(slot)).map(|def| def.body_type) == body_type
                && slot.is_none_or(|slot| (inverse_mass(bodies, slot).z > 0.0) == (mass.z > 0.0))
        })
    }

    /// Adds what the joints did in the last kick, so that the contacts feel them.
    pub fn warm_start(&mut self, bodies: &mut SolverBodies) {
        in_use(&self.slots).for_each(|(place, slot)| bodies.add_velocity(slot, self.changes[place]));
        self.applied.clone_from(&self.changes);
    }

    /// The first kick. Gaps are not linear in the velocities, so it takes a few passes after a knock.
    pub fn solve_positions(
        &mut self,
        world: &World,
        bodies: &mut SolverBodies,
        h: f64,
    ) -> Result<(), Unsolved> {
        self.read_velocities(bodies);
        let nearly_closed = if self.layout.has_loops { NEARLY_CLOSED_IN_A_LOOP } else { NEARLY_CLOSED };
        for pass in 0..MAX_PASSES {
            for (place, slot) in in_use(&self.slots) {
                let (start, drift) = (self.starts[place], (self.free[place] + self.changes[place]) * h);
                let position = bodies.position(slot) + drift.truncate();
                self.poses[place] = match self.layout.has_arms[place] {
                    true => start.near(position, bodies.turn_since(slot, start.angle) + drift.z),
                    false => Pose::new(position, 0.0),
                };
            }
            self.measure(&world.joints, h);
            let (mut worst, mut tightened) = (0.0_f64, false);
            for (active, &wanted) in self.active.iter_mut().zip(&self.system.unknowns) {
                tightened |= !*active & (wanted > 0.0);
                *active |= wanted > 0.0;
                worst = if *active && wanted.abs() > worst || wanted.is_nan() { wanted.abs() } else { worst };
            }
            let share = pass >= FIRST_SHARING_PASS;
            if tightened || pass == FIRST_SHARING_PASS {
                self.factor(share);
            }
            self.system.solve();
            let slackened = pass <= LAST_SLACKENING_PASS && self.slacken_ropes();
            if slackened {
                self.factor(share);
            } else {
                self.impulses
                    .iter_mut()
                    .zip(&self.system.unknowns)
                    .for_each(|(impulse, more)| *impulse += more);
            }
            self.system.find_changes(&self.impulses, &mut self.changes);
            if !slackened && worst * h < nearly_closed {
                self.end_kick(bodies);
                self.linearise();
                return Ok(());
            }
        }
        Err(Unsolved)
    }

    /// Lets go of the ropes that the solution would have push, and tells whether there were any.
    fn slacken_ropes(&mut self) -> bool {
        let mut any = false;
        for row in (0..self.is_rope.len()).filter(|&row| self.is_rope[row]) {
            if self.active[row] && self.impulses[row] + self.system.unknowns[row] < 0.0 {
                (self.active[row], self.impulses[row], any) = (false, 0.0, true);
            }
        }
        any
    }

    /// The second kick. The first also pulled out any stretch, and a taut rope must not keep that speed either.
    pub fn solve_velocities(&mut self, bodies: &mut SolverBodies) {
        self.read_velocities(bodies);
        self.system.load_speeds(&self.free, -1.0);
        self.solve_for_impulses();
        self.end_kick(bodies);
    }

    fn solve_for_impulses(&mut self) {
        self.system.solve();
        let rows = self.impulses.len();
        self.impulses.copy_from_slice(&self.system.unknowns[..rows]);
        self.system.find_changes(&self.impulses, &mut self.changes);
    }

    fn read_velocities(&mut self, bodies: &SolverBodies) {
        in_use(&self.slots)
            .for_each(|(place, slot)| self.free[place] = bodies.velocity(slot) - self.applied[place]);
    }

    fn end_kick(&mut self, bodies: &mut SolverBodies) {
        in_use(&self.slots)
            .for_each(|(place, slot)| bodies.add_velocity(slot, self.changes[place] - self.applied[place]));
        self.sums.iter_mut().zip(&self.impulses).for_each(|(sum, impulse)| *sum += impulse);
    }

    /// Finds the gradients at `poses`, and makes the speeds that would close the gaps within `h` the right-hand side.
    fn measure(&mut self, joints: &[Joint], h: f64) {
        let rate = -h.recip();
        self.system.unknowns[self.impulses.len()..].fill(0.0);
        for link in &self.layout.links {
            let (poses, mut term) = (link.bodies.map(|body| &self.poses[body as usize]), link.first_term);
            for (own, row) in link.rows.clone().enumerate() {
                let measured = joints[link.joint].row(own, poses);
                self.system.unknowns[row] = measured.gap * rate;
                for (gradient, moves) in measured.gradient.into_iter().zip(link.moves) {
                    if moves {
                        self.gradients[term] = gradient;
                        term += 1;
                    }
                }
            }
        }
    }

    /// About the poses that were last measured.
    fn linearise(&mut self) {
        std::mem::swap(&mut self.gradients, &mut self.system.gradients);
        self.factor(false);
    }

    fn factor(&mut self, share: bool) {
        self.system.factor(self.active.iter().copied(), self.layout.has_loops, share);
    }

    /// Finds the mean forces, and how short a sub-step they need.
    pub fn end_step(&mut self, joints: &[Joint], dt: f64) {
        if self.is_empty() {
            return;
        }
        self.impulses.iter_mut().zip(&self.sums).for_each(|(force, sum)| *force = sum / dt);
        self.system.find_changes(&self.impulses, &mut self.changes);
        if self.system.is_redundant {
            self.factor(true);
            self.system.load_speeds(&self.changes, 1.0);
            self.solve_for_impulses();
        }
        self.forces.clone_from(&self.impulses);

        let (layout, masses) = (&self.layout, &self.system.inverse_masses);
        let (mut borne, mut rates) = (vec![0.0; masses.len()], vec![0.0; masses.len()]);
        for (body, &component) in
            layout.components.iter().enumerate().filter(|&(body, _)| layout.has_loops && masses[body].x > 0.0)
        {
            // A millimetre a second squared stands in for no weight at all.
            borne[component] += (self.changes[body].abs().element_sum() + 1e-3) / masses[body].x;
        }
        for link in &layout.links {
            let (places, mut tension) = (
                link.bodies.map(|body| body as usize),
                self.forces[link.rows.clone()].iter().map(|it| it.abs()).sum(),
            );
            let weight = places
                .iter()
                .filter_map(|&body| layout.components.get(body))
                .map(|&it| borne[it])
                .sum::<f64>();
            if layout.has_loops && tension > INFINITE_LEVERAGE * weight {
                tension = f64::MAX.sqrt();
            }
            let own = joints[link.joint].swing_rates(
                tension,
                &places.map(|body| self.poses[body]),
                [0, 1].map(|end| masses[places[end]]),
            );
            (0..2).for_each(|end| rates[places[end]] += own[end]);
        }
        let each = layout.bodies.iter().zip(rates).map(|(&(id, _), rate)| (id, rate));
        self.time_scale = Some(TimeScale::of_stiffest(each, 0.0));
    }

    /// The one to blame if there is no solution.
    pub fn stiffest_body(&self) -> BodyId {
        let first = self.system.inverse_masses.iter().position(|mass| mass.x > 0.0);
        self.time_scale
            .map_or_else(|| self.layout.bodies[first.expect("a link has a dynamic body")].0, |it| it.stiffest)
    }

    /// The means over the step, along the joints as it leaves them.
    pub fn loads(&self, joints: &[Joint]) -> impl Iterator<Item = JointLoad> {
        self.layout.links.iter().map(|link| {
            let (joint, poses) = (&joints[link.joint], link.bodies.map(|body| &self.poses[body as usize]));
            let rows = link
                .rows
                .clone()
                .enumerate()
                .map(|(own, row)| (joint.row(own, poses).gradient, self.forces[row]));
            joint.load(link.joint, rows)
        })
    }

    /// Roughly.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) * 8 + size_of_val(&self.gradients[..]) * 4
    }
}

fn in_use(slots: &[Option<u32>]) -> impl Iterator<Item = (usize, u32)> {
    slots.iter().enumerate().filter_map(|(place, &slot)| Some((place, slot?)))
}

fn inverse_mass(bodies: &SolverBodies, slot: u32) -> DVec3 {
    let both = bodies.table.inverse_mass([slot; 2]);
    DVec3::splat(both.linear[0].into()).with_z(both.angular[0].into())
}

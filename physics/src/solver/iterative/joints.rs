//! Joints and forces in a pile. Each kick solves the joints exactly, with the direct solver, after its sweep of the
//! contacts.

use glam::{DVec2, DVec3};

use super::bodies::SolverBodies;
use crate::{
    BodyType, Pose, StepSettings, World,
    solver::{
        Halt,
        constraints::TOLERANCE,
        direct::{Budget, Law, Unsolved},
        island::Island,
        multibody::{INSIDE, Multibody, TimeScale},
    },
    trace::{JointLoad, Report},
};

/// Far more than any solve that converges takes.
const BUDGET: usize = 50_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kick {
    First,
    Second,
}

/// The bodies that have a joint, or a force other than gravity.
pub struct Mechanism<'a> {
    system: Multibody<'a>,
    /// Of each of the system's bodies.
    slots: Vec<u32>,
    /// The velocities that the present kick began with.
    before: Vec<DVec3>,
    /// Each constraint's impulse, summed over the step.
    impulses: Vec<f64>,
    /// Since the step began.
    time: f64,
    pub report: Report,
}

impl<'a> Mechanism<'a> {
    /// `forces` are those that [`Self::mean_forces`] gave after the last step, and `applied` the places of the world's
    /// forces that are left to it.
    pub fn new(
        world: &'a World,
        settings: &'a StepSettings,
        slots: &SolverBodies,
        forces: &[f64],
        applied: &[usize],
    ) -> Option<Self> {
        let is_dynamic = |id| world.body(id).is_some_and(|body| body.body_type == BodyType::Dynamic);
        let ends = |joint: usize| world.joints[joint].bodies().into_iter().flatten();
        let joints: Vec<_> = (0..world.joints.len()).filter(|&joint| ends(joint).any(is_dynamic)).collect();
        let mut bodies: Vec<_> = if settings.attraction != 0.0
            || applied.iter().map(|&force| &world.forces[force]).any(|force| force.on.is_none())
        {
            world.bodies.iter().map(|body| body.id).collect()
        } else {
            joints
                .iter()
                .flat_map(|&joint| ends(joint))
                .chain(applied.iter().map(|&force| &world.forces[force]).filter_map(|force| force.on))
                .collect()
        };
        bodies.retain(|&id| is_dynamic(id));
        bodies.sort_unstable();
        bodies.dedup();
        if bodies.is_empty() {
            return None;
        }
        let mut system = Multibody::new(
            world,
            &Island { bodies, pairs: Vec::new(), joints },
            settings,
            Budget(BUDGET),
            applied,
        );
        if forces.len() == system.constraints.list.len() {
            system
                .constraints
                .list
                .iter_mut()
                .zip(forces)
                .for_each(|(constraint, &force)| constraint.force.x = force);
        }
        let before = system.velocities.clone();
        system.evaluate_forces(&before, INSIDE);
        Some(Self {
            slots: system
                .bodies
                .iter()
                .map(|body| slots.slot_of(body.id).expect("every body has a slot"))
                .collect(),
            impulses: vec![0.0; system.constraints.list.len()],
            report: Report::default(),
            time: 0.0,
            before,
            system,
        })
    }

    pub fn undefined_force(&self) -> Option<Halt> {
        self.system.undefined
    }

    pub fn time_scale(&self) -> TimeScale {
        self.system.time_scale()
    }

    fn read_velocities(&mut self, slots: &SolverBodies) {
        for (velocity, &slot) in self.system.velocities.iter_mut().zip(&self.slots) {
            let row = slots.motion.get(slot);
            *velocity = DVec2::from(row.velocity).extend(row.spin.into());
        }
    }

    /// Lets `change` alter the velocities that the slots have.
    fn update<T>(&mut self, slots: &mut SolverBodies, change: impl FnOnce(&mut Multibody<'a>) -> T) -> T {
        self.read_velocities(slots);
        let old = self.system.velocities.clone();
        let result = change(&mut self.system);
        for ((&slot, old), new) in
            self.slots.iter().zip(old).zip(&self.system.velocities).take(self.system.dynamic)
        {
            slots.add_velocity(slot, *new - old);
        }
        result
    }

    /// Call before a sub-step's first kick.
    pub fn begin_sub_step(&mut self, slots: &SolverBodies) {
        self.read_velocities(slots);
        self.before.clone_from(&self.system.velocities);
    }

    /// Adds the forces of a kick of a sub-step `h`, and the joints' warm start.
    pub fn apply_forces(&mut self, slots: &mut SolverBodies, h: f64, kick: Kick) {
        let system = &mut self.system;
        for ((pose, body), &slot) in system.poses.iter_mut().zip(&system.bodies).zip(&self.slots) {
            let turn = if system.settings.rotation { slots.turn_since(slot, body.angle) } else { 0.0 };
            *pose = Pose::new(slots.position(slot), body.angle + turn);
        }
        // The second kick's forces need the velocities of the sub-step's end.
        let predicted: Vec<_> =
            self.before.iter().zip(&system.velocities).map(|(start, now)| 2.0 * *now - *start).collect();
        let inside = if kick == Kick::First {
            INSIDE
        } else {
            self.time += h;
            -INSIDE
        };
        system.evaluate_forces(&predicted, self.time + inside);
        self.before.clone_from(&system.velocities);
        self.update(slots, |system| {
            system
                .velocities
                .iter_mut()
                .zip(&system.accelerations)
                .for_each(|(it, more)| *it += *more * (h / 2.0));
            system.constraints.measure(&system.poses);
            system.constraints.load(&mut system.velocities, h / 2.0, |_, it| {
                (kick == Kick::First || it.bilateral || it.force.x > 0.0).then_some(0.0)
            });
        });
    }

    pub fn solve_joints(&mut self, slots: &mut SolverBodies, h: f64, kick: Kick) -> Result<(), Unsolved> {
        self.update(slots, |system| {
            let set = &mut system.constraints;
            if kick == Kick::First {
                set.solve_drift(&system.poses, &mut system.velocities, h, system.extent)
            } else {
                // The first kick also pulled out any stretch, and a rope must not keep that speed.
                set.direct.rows.iter_mut().for_each(|row| row.law = Law::Bilateral);
                set.solve(&mut system.velocities, TOLERANCE).map(drop)
            }
        })?;
        self.system.book_work(&self.before, h / 2.0, &mut self.report);
        let set = &mut self.system.constraints;
        self.impulses
            .iter_mut()
            .zip(&set.list)
            .for_each(|(sum, constraint)| *sum += set.impulse(constraint).x);
        set.store_forces(h / 2.0);
        Ok(())
    }

    /// Ends the step: gives each constraint its mean force, and returns those.
    pub fn mean_forces(&mut self) -> Vec<f64> {
        let forces: Vec<_> = self.impulses.iter().map(|impulse| impulse / self.system.settings.dt).collect();
        self.system
            .constraints
            .list
            .iter_mut()
            .zip(&forces)
            .for_each(|(constraint, &force)| constraint.force.x = force);
        forces
    }

    pub fn loads(&self) -> Vec<JointLoad> {
        self.system.joint_loads(|row| self.system.constraints.list[row].force.x).collect()
    }
}

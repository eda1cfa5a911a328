//! Springs, attraction, and the applied forces that are evaluated at each kick.

use glam::DVec3;

use super::{bodies::SolverBodies, body_table::BodyTable};
use crate::{
    BodyType, Pose, StepSettings, World,
    solver::{
        Halt,
        direct::Budget,
        island::Island,
        multibody::{INSIDE, Multibody, TimeScale},
    },
    trace::{JointLoad, Report},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kick {
    First,
    Second,
}

/// The bodies that have a spring, or a force other than gravity.
pub struct KickForces<'a> {
    system: Multibody<'a>,
    /// Of each of the system's bodies.
    slots: Vec<u32>,
    /// The velocities that the present kick began with.
    before: Vec<DVec3>,
    /// Since the step began.
    time: f64,
    pub report: Report,
}

impl<'a> KickForces<'a> {
    /// `applied` are the places of the world's forces that are left to it.
    pub fn new(
        world: &'a World,
        settings: &'a StepSettings,
        table: &BodyTable,
        applied: &[usize],
    ) -> Option<Self> {
        let is_dynamic = |id| world.body(id).is_some_and(|body| body.body_type == BodyType::Dynamic);
        let ends = |joint: usize| world.joints[joint].bodies().into_iter().flatten();
        let is_spring = |&joint: &usize| world.joints[joint].rows() == 0 && ends(joint).any(is_dynamic);
        let joints: Vec<_> = (0..world.joints.len()).filter(is_spring).collect();
        let targets = applied.iter().map(|&force| world.forces[force].on);
        let mut bodies: Vec<_> = if settings.attraction != 0.0 || targets.clone().any(|on| on.is_none()) {
            world.bodies.iter().map(|body| body.id).collect()
        } else {
            joints.iter().flat_map(|&joint| ends(joint)).chain(targets.flatten()).collect()
        };
        bodies.retain(|&id| is_dynamic(id));
        bodies.sort_unstable();
        bodies.dedup();
        if bodies.is_empty() {
            return None;
        }
        let island = Island { bodies, pairs: Vec::new(), joints };
        let mut system = Multibody::new(world, &island, settings, Budget(0), applied);
        let before = system.velocities.clone();
        system.evaluate_forces(&before, INSIDE);
        let slots = system.bodies.iter().map(|body| table.slot_of(body.id).expect("every body has a slot"));
        Some(Self { slots: slots.collect(), report: Report::default(), time: 0.0, before, system })
    }

    pub fn time_scale(&self) -> TimeScale {
        self.system.time_scale()
    }

    fn read_velocities(&mut self, bodies: &SolverBodies) {
        self.system
            .velocities
            .iter_mut()
            .zip(&self.slots)
            .for_each(|(velocity, &slot)| *velocity = bodies.velocity(slot));
    }

    /// Call before a sub-step's first kick.
    pub fn begin_sub_step(&mut self, bodies: &SolverBodies) {
        self.read_velocities(bodies);
        self.before.clone_from(&self.system.velocities);
    }

    /// Adds the forces of a kick of a sub-step `h`.
    pub fn apply(&mut self, bodies: &mut SolverBodies, h: f64, kick: Kick) -> Result<(), Halt> {
        let system = &mut self.system;
        for ((pose, body), &slot) in system.poses.iter_mut().zip(&system.bodies).zip(&self.slots) {
            let turn = if system.settings.rotation { bodies.turn_since(slot, body.angle) } else { 0.0 };
            *pose = Pose::new(bodies.position(slot), body.angle + turn);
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
        for (&slot, acceleration) in self.slots.iter().zip(&system.accelerations).take(system.dynamic) {
            bodies.add_velocity(slot, *acceleration * (h / 2.0));
        }
        system.undefined.map_or(Ok(()), Err)
    }

    /// Call as a kick ends.
    pub fn book_work(&mut self, bodies: &SolverBodies, h: f64) {
        self.read_velocities(bodies);
        self.system.book_work(&self.before, h / 2.0, &mut self.report);
    }

    pub fn loads(&self) -> impl Iterator<Item = JointLoad> {
        self.system.joint_loads(|_| 0.0)
    }
}

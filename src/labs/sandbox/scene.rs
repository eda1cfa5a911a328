//! The sandbox's part of a preset: bodies, groups of them, joints and forces.

use std::collections::BTreeSet;

use super::{
    body_spec::{BodySpec, placement_fault},
    constants::{SandboxConstants, SolverKind},
    force_spec::ForceSpec,
    groups::BodyGroup,
    joint_spec::JointSpec,
    names::{BodyNames, name_fault},
    placement::place_bodies,
};
use crate::{
    lab::Fault,
    physics::{self, BodyType, MAX_ATTRACTING, World},
    schema::{field, numbers, record},
};

pub const MAX_BODIES: usize = 250_000;
/// Each has a score of series.
const MAX_NAMED: usize = 500;
const MAX_JOINTS: usize = 500;
/// A force with no `on` acts on every body.
const MAX_FORCES: usize = 100;
const MAX_FORCES_ON_ALL: usize = 8;
/// A body this deep in the floor or a wall was put there; a solver leaves it less deep.
const BURIED: f64 = 0.0051;

record!(
    pub struct SandboxScene {
        /// Bodies one by one. They are created first, in this order.
        bodies: Vec<BodySpec> = Vec::new(), field("Bodies");
        /// Many bodies in a line.
        groups: Vec<BodyGroup> = Vec::new(), field("Groups");
        /// Rods, ropes, springs and pins, between named bodies or to the world.
        joints: Vec<JointSpec> = Vec::new(), field("Joints");
        /// Applied forces and torques.
        forces: Vec<ForceSpec> = Vec::new(), field("Forces");
    }
);

/// Makes each entry of a list, or tells what is wrong with every one that cannot be made.
fn each<S, T>(
    key: &'static str,
    specs: &[S],
    make: impl Fn(&S) -> Result<T, String>,
) -> Result<Vec<T>, Vec<Fault>> {
    let (mut made, mut faults) = (Vec::new(), Vec::new());
    for (index, spec) in specs.iter().enumerate() {
        match make(spec) {
            Ok(item) => made.push(item),
            Err(why) => faults.push(Fault::at(key, index, why)),
        }
    }
    if faults.is_empty() { Ok(made) } else { Err(faults) }
}

/// Moves bodies out of the floor and walls, onto their joints and out of each other, which would otherwise
/// give them energy once the run had begun.
pub fn settle(world: &mut World, k: &SandboxConstants) {
    for body in world.bodies.iter_mut().filter(|body| body.body_type == BodyType::Dynamic) {
        let shift = k.arena().shift_inside(body.aabb());
        if shift.abs().max_element() > BURIED {
            body.position += shift;
        }
    }
    physics::settle(world, &k.settings());
}

impl SandboxScene {
    /// The scene without its groups, as it is written.
    pub fn world(&self, k: &SandboxConstants) -> Result<World, Vec<Fault>> {
        let names = BodyNames::of(&self.bodies);
        let bodies = place_bodies(&self.bodies, &names, k).map_err(|fault| vec![fault])?;
        each("bodies", &bodies, |body| placement_fault(body, k).map_or(Ok(()), Err))?;
        let joints = each("joints", &self.joints, |joint| joint.joint(&bodies, &names, k))?;
        let forces = each("forces", &self.forces, |force| force.force(&self.bodies, &bodies, &names, k))?;
        Ok(World { bodies, joints, forces })
    }

    pub fn faults(&self, k: &SandboxConstants) -> Vec<Fault> {
        if let Some(excess) = self.excess(k) {
            return vec![excess];
        }
        let mut faults = self.name_faults();
        let simple = [
            ("joints", !self.joints.is_empty(), "the simple solver has no joints; write solver = \"rigid\""),
            (
                "forces",
                !self.forces.is_empty(),
                "the simple solver has no applied forces; write solver = \"rigid\"",
            ),
            (
                "attraction",
                k.attraction != 0.0,
                "the simple solver has no attraction; write solver = \"rigid\"",
            ),
            (
                "static_friction",
                k.static_friction != 0.0,
                "the simple solver has no static friction; write solver = \"rigid\"",
            ),
        ];
        let refused = simple.into_iter().filter(|&(_, is_used, _)| is_used && k.solver == SolverKind::Simple);
        faults.extend(refused.map(|(key, _, why)| Fault::new(key, why)));
        let bodies = self.bodies.iter().enumerate();
        faults.extend(bodies.filter_map(|(index, body)| Some(Fault::at("bodies", index, body.fault(k)?))));
        if faults.is_empty() {
            faults = self.world(k).and_then(|world| Self::check_joints(world, k)).err().unwrap_or_default();
        }
        let groups = self.groups.iter().enumerate();
        faults.extend(groups.filter_map(|(index, group)| Some(Fault::at("groups", index, group.fault(k)?))));
        faults
    }

    fn check_joints(mut world: World, k: &SandboxConstants) -> Result<(), Vec<Fault>> {
        if !world.joints.is_empty() {
            settle(&mut world, k);
        }
        let fits = |joint: &_| match world.joint_error(joint) {
            error if error <= 1e-3 => Ok(()),
            error => Err(format!(
                "the bodies cannot be moved to fit this joint, which is out by {} m",
                numbers::show(error, 3)
            )),
        };
        each("joints", &world.joints, fits).map(drop)
    }

    pub fn body_count(&self) -> usize {
        self.groups.iter().map(BodyGroup::count).fold(self.bodies.len(), usize::saturating_add)
    }

    fn excess(&self, k: &SandboxConstants) -> Option<Fault> {
        let bodies = self.body_count();
        let (named, joints, forces) = (self.names().count(), self.joints.len(), self.forces.len());
        let on_all = self.forces.iter().filter(|force| force.on.is_none()).count();
        let key = if self.groups.is_empty() { "bodies" } else { "groups" };
        let limits = [
            (bodies > MAX_BODIES, key, format!("{bodies} bodies are more than the limit of {MAX_BODIES}")),
            (
                named > MAX_NAMED,
                "bodies",
                format!("{named} named bodies, joints and forces are more than the limit of {MAX_NAMED}"),
            ),
            (
                joints > MAX_JOINTS,
                "joints",
                format!("{joints} joints are more than the limit of {MAX_JOINTS}"),
            ),
            (
                forces > MAX_FORCES,
                "forces",
                format!("{forces} forces are more than the limit of {MAX_FORCES}"),
            ),
            (
                on_all > MAX_FORCES_ON_ALL,
                "forces",
                format!("{on_all} forces with no `on` are more than the limit of {MAX_FORCES_ON_ALL}"),
            ),
            (
                k.attraction != 0.0 && bodies > MAX_ATTRACTING,
                "attraction",
                format!("{bodies} bodies are more than the {MAX_ATTRACTING} that can attract each other"),
            ),
        ];
        limits.into_iter().find(|&(is_past, ..)| is_past).map(|(_, key, why)| Fault::new(key, why))
    }

    /// Each name, with its list and its place there.
    fn names(&self) -> impl Iterator<Item = (&'static str, usize, &String)> {
        let bodies = self.bodies.iter().enumerate().map(|(index, it)| ("bodies", index, &it.name));
        let joints = self.joints.iter().enumerate().map(|(index, it)| ("joints", index, &it.name));
        let forces = self.forces.iter().enumerate().map(|(index, it)| ("forces", index, &it.name));
        bodies.chain(joints).chain(forces).filter_map(|(key, index, name)| Some((key, index, name.as_ref()?)))
    }

    /// In lower case.
    pub fn taken_names(&self) -> BTreeSet<String> {
        self.names().map(|(.., name)| name.to_lowercase()).collect()
    }

    fn name_faults(&self) -> Vec<Fault> {
        let mut taken = BTreeSet::new();
        let fault = |(key, index, name): (_, _, &String)| {
            let repeated = (!taken.insert(name.to_lowercase()))
                .then(|| format!("another body, joint or force is already called `{name}`"));
            Some(Fault::at(key, index, name_fault(name).map(str::to_owned).or(repeated)?))
        };
        self.names().filter_map(fault).collect()
    }

    /// The bodies that do not start where they are written. The scene has no faults.
    pub fn remarks(&self, k: &SandboxConstants) -> Vec<Fault> {
        let Ok(written) = self.world(k) else { return Vec::new() };
        let mut settled = written.clone();
        settle(&mut settled, k);
        let moves = written
            .bodies
            .iter()
            .zip(&settled.bodies)
            .map(|(a, b)| a.position.distance(b.position))
            .enumerate();
        let remark = |(index, distance)| {
            let distance = numbers::show(distance, 3);
            Fault::at(
                "bodies",
                index,
                format!(
                    "this body is moved {distance} m at the start, to overlap nothing and to fit its joints"
                ),
            )
        };
        moves.filter(|&(_, distance)| distance > 1e-3).map(remark).collect()
    }
}

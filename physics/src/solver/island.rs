//! Islands: sets of dynamic bodies that may act on each other within a step.

use std::collections::{BTreeSet, VecDeque};

use crate::{
    BodyId, BodyType, Joint, StepSettings, World,
    collision::{Aabb, overlapping_pairs},
    trace::Party,
};

#[derive(Clone, Default, PartialEq)]
pub struct Island {
    /// The dynamic ones, by ascending id.
    pub bodies: Vec<BodyId>,
    /// Those that may touch. Each has a dynamic body.
    pub pairs: Vec<(Party, BodyId)>,
    /// Places in the world's list.
    pub joints: Vec<usize>,
}

/// A union-find forest.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// False if they were together already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// The islands among some bodies, given by ascending index, each of which stays within its AABB.
pub fn find_islands(
    world: &World,
    settings: &StepSettings,
    members: &[usize],
    aabbs: &[Aabb],
) -> Vec<Island> {
    let body = |member: usize| &world.bodies[members[member]];
    let is_dynamic = |&member: &usize| body(member).body_type == BodyType::Dynamic;
    let dynamic = || (0..members.len()).filter(is_dynamic);
    let joined = |joint: &Joint| {
        let found = joint.bodies().map(|id| members.binary_search(&world.index(id?)?).ok());
        found.into_iter().flatten().filter(is_dynamic)
    };
    let pinned: BTreeSet<_> = world.joints.iter().filter_map(Joint::non_colliding).collect();
    let mut pairs: Vec<_> =
        overlapping_pairs(aabbs).into_iter().map(|pair| pair.map(|it| it as usize)).collect();
    pairs.retain(|pair| pair.iter().any(is_dynamic) && !pinned.contains(&pair.map(|member| body(member).id)));
    pairs.sort_unstable();

    let mut sets = DisjointSets::new(members.len());
    let mut join = |members: &mut dyn Iterator<Item = usize>| {
        members.reduce(|a, b| {
            sets.join(a, b);
            b
        });
    };
    pairs.iter().for_each(|pair| join(&mut pair.iter().copied().filter(is_dynamic)));
    world.joints.iter().for_each(|joint| join(&mut joined(joint)));
    for force in world.forces.iter().filter(|force| force.sources().next().is_some()) {
        let is_linked = |&member: &usize| {
            force.on.is_none_or(|id| id == body(member).id) || force.sources().any(|id| id == body(member).id)
        };
        join(&mut dynamic().filter(is_linked));
    }
    if settings.attraction != 0.0 {
        join(&mut dynamic());
    }

    let mut islands = vec![Island::default(); members.len()];
    for member in dynamic() {
        let (island, id) = (&mut islands[sets.root(member)], body(member).id);
        island.bodies.push(id);
        let sides =
            settings.arena.sides().iter().filter(|&&side| aabbs[member].reaches(settings.arena.plane(side)));
        island.pairs.extend(sides.map(|&side| (Party::Side(side), id)));
    }
    for [a, b] in pairs {
        let root = sets.root(if is_dynamic(&a) { a } else { b });
        islands[root].pairs.push((Party::Body(body(a).id), body(b).id));
    }
    for (index, joint) in world.joints.iter().enumerate() {
        if let Some(member) = joined(joint).next() {
            islands[sets.root(member)].joints.push(index);
        }
    }
    islands.retain(|island| !island.bodies.is_empty());
    islands
}

impl Island {
    /// Every body that a pair or a joint of it names, with repeats, grouped by that pair or joint.
    pub fn links(&self, world: &World) -> impl Iterator<Item = [Option<BodyId>; 3]> {
        let pairs = self.pairs.iter().map(|&(a, b)| [a.body(), Some(b), None]);
        pairs.chain(self.joints.iter().map(|&joint| world.joints[joint].bodies()))
    }

    /// Its bodies in reverse Cuthill-McKee order, which keeps the direct solver's matrix narrow.
    pub fn banded_order(&self, world: &World) -> Vec<BodyId> {
        let mut neighbours = vec![Vec::new(); self.bodies.len()];
        for link in self.links(world) {
            let places = || link.iter().filter_map(|&id| self.bodies.binary_search(&id?).ok());
            places().for_each(|place| neighbours[place].extend(places().filter(|&other| other != place)));
        }
        let mut starts: Vec<_> = (0..self.bodies.len()).collect();
        starts.sort_by_key(|&place| neighbours[place].len());
        let (mut seen, mut order, mut queue) = (vec![false; starts.len()], Vec::new(), VecDeque::new());
        for start in starts {
            queue.push_back(start);
            while let Some(place) = queue.pop_front() {
                if !std::mem::replace(&mut seen[place], true) {
                    order.push(self.bodies[place]);
                    queue.extend(&neighbours[place]);
                }
            }
        }
        order.reverse();
        order
    }
}

//! Which rows and bodies the joints of a world have.

use std::{collections::BTreeSet, ops::Range};

use glam::DVec2;

use super::system::Term;
use crate::{BodyId, BodyType, Joint, World, solver::island::DisjointSets};

/// A joint that has a dynamic body, and is not a spring.
pub struct Link {
    /// Its place in the world's list.
    pub joint: usize,
    /// Those of [`Joint::bodies`]. The world, or a body that is not there, comes after all the others.
    pub bodies: [u32; 3],
    pub rows: Range<usize>,
    /// Each row has a term for each of its bodies that can move, from this one on.
    pub first_term: usize,
    pub moves: [bool; 3],
}

#[derive(Default)]
pub struct JointLayout {
    /// What it was made from.
    joints: Vec<Joint>,
    /// Every body that a joint names, with its type if it is there.
    pub bodies: Vec<(BodyId, Option<BodyType>)>,
    /// By body, whether its angle matters to a joint.
    pub has_arms: Vec<bool>,
    pub links: Vec<Link>,
    pub terms: Vec<Term>,
    /// By body, the first of the dynamic bodies that are joined with it.
    pub components: Vec<usize>,
    /// Whether the joints close a loop, perhaps through the world.
    pub has_loops: bool,
}

impl JointLayout {
    pub fn new(world: &World) -> Self {
        let ids: BTreeSet<_> = world.joints.iter().flat_map(Joint::bodies).flatten().collect();
        let bodies: Vec<_> =
            ids.into_iter().map(|id| (id, world.body(id).map(|body| body.body_type))).collect();
        let ground = bodies.len();
        let mut layout =
            Self { joints: world.joints.clone(), has_arms: vec![false; ground + 1], ..Self::default() };
        let (mut components, mut grounded) = (DisjointSets::new(ground), DisjointSets::new(ground + 1));
        for (index, joint) in world.joints.iter().enumerate().filter(|(_, joint)| joint.rows() > 0) {
            let places = joint
                .bodies()
                .map(|id| bodies.binary_search_by_key(&id, |&(id, _)| Some(id)).unwrap_or(ground));
            let types = places.map(|place| bodies.get(place).and_then(|&(_, body_type)| body_type));
            let dynamic =
                [0, 1, 2].map(|end| Some(places[end]).filter(|_| types[end] == Some(BodyType::Dynamic)));
            let Some(first) = dynamic.into_iter().flatten().next() else { continue };
            dynamic.into_iter().flatten().for_each(|place| _ = components.join(first, place));
            for end in dynamic[1..].iter().take(1 + usize::from(dynamic[2].is_some())) {
                layout.has_loops |= !grounded.join(dynamic[0].unwrap_or(ground), end.unwrap_or(ground));
            }
            for (end, place) in places.into_iter().enumerate() {
                layout.has_arms[place] |= joint.ends.get(end).is_none_or(|it| it.at != DVec2::ZERO);
            }
            let moves = types.map(|it| matches!(it, Some(BodyType::Dynamic | BodyType::Kinematic)));
            let (bodies, first_row) = (places.map(|place| place as u32), layout.rows());
            let link = Link {
                joint: index,
                bodies,
                rows: first_row..first_row + joint.rows(),
                first_term: layout.terms.len(),
                moves,
            };
            for row in link.rows.clone() {
                let ends = (0..3).filter(|&end| moves[end]);
                layout.terms.extend(ends.map(|end| Term { row: row as u32, body: bodies[end] }));
            }
            layout.links.push(link);
        }
        Self { components: (0..ground).map(|body| components.root(body)).collect(), bodies, ..layout }
    }

    pub fn rows(&self) -> usize {
        self.links.last().map_or(0, |link| link.rows.end)
    }

    /// Whether they are the joints that it was made from, but for lengths and the like.
    pub fn fits(&self, joints: &[Joint]) -> bool {
        let pattern = |joint: &Joint| (joint.ends, joint.bodies()[2], joint.rows(), joint.is_bilateral());
        self.joints.iter().map(pattern).eq(joints.iter().map(pattern))
    }
}

//! All that the solvers move, and all that acts on it.

use glam::DVec2;

use super::{Body, BodyId, Force, Joint, JointKind, Pose, forces::attraction};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// Their ids ascend.
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub forces: Vec<Force>,
}

impl World {
    pub fn index(&self, id: BodyId) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok()
    }

    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.index(id).map(|index| &self.bodies[index])
    }

    /// The poses of [`Joint::bodies`].
    pub fn poses(&self, joint: &Joint) -> [Pose; 3] {
        joint.bodies().map(|id| id.and_then(|id| self.body(id)).map_or(Pose::GROUND, Body::pose))
    }

    /// By how many metres a joint is too long, too short or out of place.
    pub fn joint_error(&self, joint: &Joint) -> f64 {
        let gaps = (0..joint.rows()).map(|row| joint.row(row, self.poses(joint).each_ref()).gap);
        gaps.map(|gap| if joint.is_bilateral() { gap.abs() } else { -gap }).fold(0.0, f64::max)
    }

    /// Call after moving bodies, so that a rope can be followed through whole turns round its wheel.
    pub fn follow_joints(&mut self) {
        for index in 0..self.joints.len() {
            if let JointKind::Pulley(_) = self.joints[index].kind {
                let poses = self.poses(&self.joints[index]);
                self.joints[index].follow(&poses);
            }
        }
    }

    /// The pull of all the other bodies on one, and its potential energy with them.
    pub fn attraction_on(&self, g: f64, body: &Body) -> (DVec2, f64) {
        let others = self.attracting(g).iter().filter(|other| other.id != body.id);
        others.fold(Default::default(), |(force, energy), other| {
            let offset = other.position - body.position;
            let pull = offset * attraction::stiffness(attraction::strength(g, body, other), offset);
            (force + pull, energy + attraction::potential(g, body, other))
        })
    }

    /// None where there are so many that the run stops.
    fn attracting(&self, g: f64) -> &[Body] {
        if g == 0.0 || self.bodies.len() > attraction::MAX_BODIES { &[] } else { &self.bodies }
    }

    pub fn spring_energy(&self) -> f64 {
        self.joints.iter().map(|joint| joint.potential(&self.poses(joint))).sum()
    }

    /// The potential energy of the bodies' pull on each other, for a constant of gravitation `g`.
    pub fn attraction_energy(&self, g: f64) -> f64 {
        let bodies = self.attracting(g);
        let with_earlier = |(index, a): (usize, &Body)| -> f64 {
            bodies[..index].iter().map(|b| attraction::potential(g, a, b)).sum()
        };
        bodies.iter().enumerate().map(with_earlier).sum()
    }
}

//! A joint, and the constraints that it puts on its bodies.

use glam::{DVec2, DVec3};

use super::Pulley;
use crate::{BodyId, Pose, trace::JointLoad};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attachment {
    /// `None` is the world.
    pub body: Option<BodyId>,
    /// From the body's centre, before any turn.
    pub at: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    Rod { length: f64 },
    Rope { length: f64 },
    Pulley(Pulley),
    Spring { length: f64, stiffness: f64, damping: f64 },
    Pin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub kind: JointKind,
    pub ends: [Attachment; 2],
}

/// One constraint of a joint. A positive multiplier is a tension.
#[derive(Clone, Copy)]
pub struct JointRow {
    /// Held at zero or, in a rope, at zero or more.
    pub gap: f64,
    /// The gradient of the gap, for each of [`Joint::bodies`].
    pub gradient: [DVec3; 3],
}

impl Joint {
    /// Those at its ends, and the wheel. `None` is the world.
    pub fn bodies(&self) -> [Option<BodyId>; 3] {
        let wheel = if let JointKind::Pulley(pulley) = self.kind { Some(pulley.wheel) } else { None };
        [self.ends[0].body, self.ends[1].body, wheel]
    }

    /// Two bodies that share a pin pass through each other. The lower id comes first.
    pub fn non_colliding(&self) -> Option<[BodyId; 2]> {
        let (a, b) = self.ends[0].body.zip(self.ends[1].body).filter(|_| self.kind == JointKind::Pin)?;
        Some([a.min(b), a.max(b)])
    }

    /// How many constraints it has. A spring is a force, and has none.
    pub fn rows(&self) -> usize {
        match self.kind {
            JointKind::Spring { .. } => 0,
            JointKind::Pin | JointKind::Pulley(Pulley { grip: Some(_), .. }) => 2,
            JointKind::Rod { .. } | JointKind::Rope { .. } | JointKind::Pulley(_) => 1,
        }
    }

    /// Whether it can push as well as pull.
    pub fn is_bilateral(&self) -> bool {
        !matches!(self.kind, JointKind::Rope { .. } | JointKind::Pulley(_))
    }

    /// Where its ends are.
    pub fn points(&self, poses: &[Pose; 3]) -> [DVec2; 2] {
        [0, 1].map(|end| poses[end].to_world(self.ends[end].at))
    }

    /// From end to end, by way of the wheel if there is one.
    pub fn length(&self, poses: &[Pose; 3]) -> f64 {
        let points @ [a, b] = self.points(poses);
        match self.kind {
            JointKind::Pulley(pulley) => pulley.strands(points, &poses[2]).iter().map(|it| it.length).sum(),
            _ => a.distance(b),
        }
    }

    /// For a spring, row 0 is that of a rod of its natural length.
    #[inline(always)]
    pub fn row(&self, row: usize, poses: [&Pose; 3]) -> JointRow {
        let [a, b] = [poses[0].to_world(self.ends[0].at), poses[1].to_world(self.ends[1].at)];
        let pull_together = |gap, towards_b: DVec2| JointRow {
            gap,
            gradient: [poses[0].wrench(a, towards_b), poses[1].wrench(b, -towards_b), DVec3::ZERO],
        };
        match self.kind {
            JointKind::Rod { length } | JointKind::Rope { length } | JointKind::Spring { length, .. } => {
                let distance = a.distance(b);
                pull_together(
                    length - distance,
                    if distance > 0.0 { (b - a) * distance.recip() } else { DVec2::Y },
                )
            }
            JointKind::Pin => pull_together((a - b)[row], DVec2::AXES[row]),
            JointKind::Pulley(ref pulley) => pulley_row(pulley, row, [a, b], poses),
        }
    }

    /// The energy stored in a spring.
    pub fn potential(&self, poses: &[Pose; 3]) -> f64 {
        let JointKind::Spring { length, stiffness, .. } = self.kind else { return 0.0 };
        let stretch = self.length(poses) - length;
        0.5 * stiffness * stretch * stretch
    }

    /// What it bears, from the gradient and the tension of each row. `index` is its place in the world's list.
    pub(crate) fn load(&self, index: usize, rows: impl Iterator<Item = ([DVec3; 3], f64)>) -> JointLoad {
        let mut load = JointLoad { joint: index, ..JointLoad::default() };
        for (row, (gradient, tension)) in rows.enumerate() {
            load.tension[row..].fill(tension);
            load.forces.iter_mut().zip(gradient).for_each(|(sum, part)| *sum += part.truncate() * tension);
        }
        if self.kind == JointKind::Pin {
            load.tension = [load.forces[0].length(); 2];
        }
        load
    }

    /// The square of the rate at which a tension makes each end vibrate. It resists a sideways move as a spring of
    /// stiffness T / l does.
    pub(crate) fn swing_rates(
        &self,
        tension: f64,
        poses: &[Pose; 3],
        inverse_masses: [DVec3; 2],
    ) -> [f64; 2] {
        let length = self.free_length(poses).max(1e-3);
        [0, 1].map(|end| {
            let (inverse, arm) = (inverse_masses[end], self.ends[end].at.length());
            tension * (2.0 * inverse.x / length + inverse.z * arm * (1.0 + arm / length))
        })
    }

    /// The shortest straight piece, about which a tension swings its bodies. A pin has none.
    fn free_length(&self, poses: &[Pose; 3]) -> f64 {
        match self.kind {
            JointKind::Pin => f64::INFINITY,
            JointKind::Pulley(pulley) => {
                let [a, b] = self.points(poses).map(|point| point.distance(poses[2].position));
                a.min(b).max(pulley.radius)
            }
            JointKind::Spring { length, .. } => self.length(poses).max(length),
            JointKind::Rod { length } | JointKind::Rope { length } => length,
        }
    }

    pub(crate) fn follow(&mut self, poses: &[Pose; 3]) {
        let points = self.points(poses);
        if let JointKind::Pulley(pulley) = &mut self.kind {
            pulley.follow(points, &poses[2]);
        }
    }
}

fn pulley_row(pulley: &Pulley, row: usize, points: [DVec2; 2], poses: [&Pose; 3]) -> JointRow {
    let strands = pulley.strands(points, poses[2]);
    // A rope that grips is two ropes, each wound on the wheel. One that slides is their sum.
    let (length, ends) = match pulley.grip {
        Some(first) => ([first, pulley.length - first][row], row..row + 1),
        None => (pulley.length, 0..2),
    };
    let mut result = JointRow { gap: length, gradient: [DVec3::ZERO; 3] };
    for end in ends {
        let strand = strands[end];
        result.gap -= strand.length;
        result.gradient[end] = poses[end].wrench(points[end], -strand.outward);
        result.gradient[2] += poses[2].wrench(strand.tangent_point, strand.outward);
    }
    result
}

//! Turns an island's pairs into contact constraints, and those back into a trace's contacts.

use glam::DVec2;

use super::state::{IslandResult, RigidIsland, TOUCHING};
use crate::{
    collision::{ContactPoint, collide},
    solver::constraints::{Constraint, ConstraintSource},
    trace::Contact,
};

impl Constraint<'_> {
    /// The place of a contact's pair in its island.
    pub fn pair(&self) -> Option<usize> {
        if let ConstraintSource::Contact { pair, .. } = self.source { Some(pair) } else { None }
    }
}

/// Loads (normal, friction) at some points of one face, as one load at the centre of pressure.
pub struct Resultant {
    pub pair: usize,
    pub contact: ContactPoint,
    pub load: DVec2,
}

impl RigidIsland<'_> {
    /// Replaces the contact constraints with those that are now within `margin`. One that lasts keeps its force.
    pub fn find_contacts(&mut self, margin: f64) {
        let joint_rows = self.system.joint_rows();
        let (poses, set) = (&self.system.poses, &mut self.system.constraints);
        let old = set.list.split_off(joint_rows);
        set.measure(poses);
        for (index, pair) in self.pairs.iter_mut().enumerate().filter(|(_, pair)| pair.clearance <= margin) {
            let manifold =
                collide(pair.colliders.each_ref(), [0, 1].map(|end| &poses[pair.bodies[end]]), margin);
            pair.clearance = manifold.separation;
            let old = &old[old.partition_point(|it| it.pair() < Some(index))..];
            for (features, point) in manifold.points {
                let is_same = |it: &&Constraint| matches!(it.source, ConstraintSource::Contact { features: known, .. } if known == features);
                let same = old.iter().take_while(|it| it.pair() == Some(index)).find(is_same);
                let new = Constraint::new(
                    ConstraintSource::Contact { pair: index, features },
                    pair.bodies,
                    poses,
                    pair.material,
                );
                set.list.push(Constraint { force: same.map_or(DVec2::ZERO, |it| it.force), ..new });
                if point.gap <= TOUCHING {
                    pair.touched = Some(point);
                }
            }
        }
        set.list.iter_mut().for_each(|it| it.slip = it.now.tangent.speed(&self.system.velocities));
    }

    /// Sums the loads that `load` gives over the points of each pair that share a normal.
    pub fn resultants(&self, load: impl Fn(usize, &Constraint) -> DVec2) -> Vec<Resultant> {
        let mut sums: Vec<Resultant> = Vec::new();
        for (index, constraint) in self.system.constraints.list.iter().enumerate() {
            let (Some((pair, contact)), load) =
                (constraint.pair().zip(constraint.now.contact), load(index, constraint))
            else {
                continue;
            };
            match sums.last_mut() {
                _ if load.x <= 0.0 => {}
                Some(sum) if sum.pair == pair && sum.contact.normal.abs_diff_eq(contact.normal, 1e-4) => {
                    sum.load += load;
                    sum.contact.point = sum.contact.point.lerp(contact.point, load.x / sum.load.x);
                }
                _ => sums.push(Resultant { pair, contact, load }),
            }
        }
        sums
    }

    /// Puts the forces, as last solved, in the trace.
    pub fn record_forces(&mut self) {
        if !self.is_traced {
            return;
        }
        let contacts = self.resultants(|_, it| it.force * self.system.settings.dt);
        self.result.trace.contacts = contacts.iter().map(|it| self.traced(it)).collect();
        let system = &self.system;
        self.result.trace.joints = system.joint_loads(|row| system.constraints.list[row].force.x).collect();
        let dynamic = system.bodies.iter().zip(&self.accelerations).take(system.dynamic);
        self.result.trace.accelerations = dynamic.map(|(body, it)| (body.id, it.truncate())).collect();
    }

    fn traced(&self, &Resultant { pair, contact, load }: &Resultant) -> Contact {
        let ((a, b), ContactPoint { point, normal, gap, .. }) = (self.pairs[pair].parties, contact);
        Contact {
            a,
            b,
            point,
            normal,
            depth: (-gap).max(0.0),
            normal_impulse: load.x,
            friction_impulse: load.y,
        }
    }

    pub fn count_contacts(&mut self) {
        let report = &mut self.result.report;
        for contact in self.pairs.iter().filter_map(|pair| pair.touched) {
            report.contacts += 1;
            if -contact.gap > TOUCHING {
                report.max_penetration = report.max_penetration.max(-contact.gap);
            }
        }
    }

    /// Traces the pairs that touched but bear no load.
    pub fn finish(mut self) -> IslandResult {
        for (index, pair) in self.pairs.iter().enumerate() {
            let Some(contact) = pair.touched else { continue };
            if self.is_traced && self.result.trace.contacts.iter().all(|it| (it.a, it.b) != pair.parties) {
                self.result.trace.contacts.push(self.traced(&Resultant {
                    pair: index,
                    contact,
                    load: DVec2::ZERO,
                }));
            }
        }
        IslandResult { bodies: self.states(), ..self.result }
    }
}

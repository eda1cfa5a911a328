//! The joints that a drag from one thing to another makes.

use glam::{DVec2, dvec2};

use super::{
    draft::{LINE_REACH, SceneDraft, lift, tidy},
    palette::{WHEEL_RADIUS, new_wheel},
};
use crate::{
    labs::sandbox::{
        body_spec::ShapeKind,
        joint_spec::{JointSpec, JointType},
        names::{fresh_name, refers_to},
    },
    physics::Body,
};

/// A place that a joint holds, on one of the scene's own bodies or in the world.
#[derive(Clone, Copy)]
pub struct JointEnd {
    pub body: Option<usize>,
    pub point: DVec2,
}

impl SceneDraft<'_> {
    /// On a free body it is a corner or the middle of a side, if one is close, or else mostly the centre.
    pub fn end_at(&self, shown: Option<&Body>, point: DVec2) -> JointEnd {
        let Some(shown) = shown.filter(|body| (body.id.0 as usize) < self.bodies.len()) else {
            return JointEnd { body: None, point: self.on_grid(point) };
        };
        let (index, local, corners) =
            (shown.id.0 as usize, shown.pose().to_local(point), shown.shape.corners());
        let middles = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.midpoint(*b));
        let marks = [DVec2::ZERO].into_iter().chain(corners.iter().copied()).chain(middles);
        let nearest = marks.min_by(|a, b| a.distance(local).total_cmp(&b.distance(local)));
        let mark = nearest.filter(|mark| mark.distance(local) <= 5.0 * self.point);
        let centred = |part: f64| if part.abs() <= 20.0 * self.point { 0.0 } else { part };
        let local = mark.unwrap_or_else(|| self.on_grid(local.map(centred)));
        JointEnd { body: Some(index), point: self.bodies[index].pose().to_world(local) }
    }

    pub fn ends_of(&self, joint: &JointSpec) -> [JointEnd; 2] {
        [(Some(&joint.a), joint.a_at), (joint.b.as_ref(), joint.b_at)].map(|(name, at)| {
            let (body, at) = (name.and_then(|name| self.find(name)), at.unwrap_or_default());
            JointEnd { body, point: body.map_or(at, |index| self.bodies[index].pose().to_world(at)) }
        })
    }

    fn is_anchor(&self, end: JointEnd) -> bool {
        end.body.is_none_or(|index| self.scene.bodies[index].is_fixed())
    }

    /// A fixed end that is nearly above or beside the other, or along the slope from it, is made exactly so.
    pub fn squared(&self, ends: [JointEnd; 2]) -> [JointEnd; 2] {
        [0, 1].map(|which| {
            let (end, other) = (ends[which], ends[1 - which]);
            if !self.is_anchor(end) || self.is_anchor(other) {
                return end;
            }
            let slope = other.body.map(|index| self.bodies[index].pose().rotate(DVec2::X));
            let mut ways = slope.into_iter().chain([DVec2::X, DVec2::Y]);
            let offset = end.point - other.point;
            let way = ways.find(|way| way.perp_dot(offset).abs() <= 1.5 * LINE_REACH * self.point);
            JointEnd { point: way.map_or(end.point, |way| other.point + offset.project_onto(way)), ..end }
        })
    }

    /// A place on a body, as `a_at` gives it.
    pub fn local(&self, index: usize, point: DVec2) -> DVec2 {
        self.bodies[index].pose().to_local(point).map(tidy)
    }

    /// Does nothing unless they are on different things, of which one can move.
    pub fn set_ends(&mut self, joint: usize, ends: [JointEnd; 2]) -> Option<usize> {
        let [a, b] = if ends[0].body.is_some() { ends } else { [ends[1], ends[0]] };
        let first = a.body.filter(|_| a.body != b.body && !(self.is_anchor(a) && self.is_anchor(b)))?;
        let at = |end: JointEnd| match end.body {
            Some(index) => Some(self.local(index, end.point)).filter(|&at| at != DVec2::ZERO),
            None => Some(end.point.map(tidy)),
        };
        let (a_at, b_at) = (at(a), at(b));
        let (a, b) = (self.name(first), b.body.map(|index| self.name(index)));
        let spec = &mut self.scene.joints[joint];
        *spec = JointSpec { a, a_at, b, b_at, ..spec.clone() };
        Some(joint)
    }

    fn add_joint(&mut self, kind: JointType) -> usize {
        let stem = match kind {
            JointType::Rod => "Rod",
            JointType::Rope => "Rope",
            JointType::Spring => "Spring",
            JointType::Pin => "Pin",
        };
        let name = Some(fresh_name(self.scene.taken_names(), stem));
        self.scene.joints.push(JointSpec { name, kind, ..JointSpec::default() });
        self.scene.joints.len() - 1
    }

    /// Returns the joint's place in the list. With `None`, the draft is to be dropped.
    pub fn join(&mut self, kind: JointType, ends: [JointEnd; 2], over: Option<usize>) -> Option<usize> {
        let wheel = |end: JointEnd| end.body.filter(|&index| self.is_wheel(index));
        match (kind, ends.map(wheel), over) {
            (JointType::Pin, ..) => self.pin(ends),
            (JointType::Rope, [Some(wheel), None], _) => self.rope_to_wheel(ends[1], wheel),
            (JointType::Rope, [None, Some(wheel)], _) => self.rope_to_wheel(ends[0], wheel),
            (JointType::Rope, [None, None], Some(wheel)) => {
                let rope = self.add_joint(kind);
                self.pass_over(rope, ends, wheel)
            }
            _ => self.join_straight(kind, self.squared(ends)),
        }
    }

    /// Two taut joints in one line would share their load in no definite way. So one that is drawn along another
    /// takes its place, and a rope that pulls straight against another gets some slack.
    fn join_straight(&mut self, kind: JointType, ends: [JointEnd; 2]) -> Option<usize> {
        let is_taut = |kind| matches!(kind, JointType::Rope | JointType::Rod);
        // The bodies that can move, and the way from the first of them.
        let line = |ends: [JointEnd; 2]| {
            let mut ends = ends.map(|end| (end.body.filter(|_| !self.is_anchor(end)), end.point));
            ends.sort_by_key(|&(body, _)| std::cmp::Reverse(body));
            (ends.map(|(body, _)| body), ends[0].1, (ends[1].1 - ends[0].1).normalize_or_zero())
        };
        let (bodies, start, way) = line(ends);
        let in_line = self.scene.joints.iter().enumerate().find_map(|(index, joint)| {
            let (its_bodies, its_start, its_way) = line(self.ends_of(joint));
            let is_in_line =
                way.perp_dot(its_way).abs() < 0.03 && way.perp_dot(its_start - start).abs() < 0.01;
            (is_taut(kind)
                && is_taut(joint.kind)
                && joint.over.is_none()
                && its_bodies == bodies
                && is_in_line)
                .then_some((index, way.dot(its_way) > 0.0))
        });
        let joint = match in_line {
            Some((index, true)) => index,
            _ => self.add_joint(kind),
        };
        let is_opposed = matches!(in_line, Some((_, false))) && kind == JointType::Rope;
        let spec = &mut self.scene.joints[joint];
        spec.kind = kind;
        spec.length = is_opposed.then(|| (105.0 * ends[0].point.distance(ends[1].point)).ceil() / 100.0);
        self.set_ends(joint, ends)
    }

    /// The pin goes where the drag ends. A body that is pinned to the world is meant to turn, so it is set free.
    fn pin(&mut self, [from, to]: [JointEnd; 2]) -> Option<usize> {
        let a = from.body.or(to.body).filter(|&it| self.scene.bodies[it].kind() != ShapeKind::Arc)?;
        let (b, point) = (to.body.filter(|&b| b != a), self.squared([from, to])[1].point);
        let point = if to.body == Some(a) { to.point } else { point };
        if b.is_none_or(|b| self.scene.bodies[b].is_fixed()) {
            self.scene.bodies[a].fixed = false;
        }
        let at = (point != self.bodies[a].position).then_some(point.map(tidy));
        let (a, b) = (self.name(a), b.map(|index| self.name(index)));
        // A second pin to the same thing would only lock the body, so the first is moved.
        let same =
            self.scene.joints.iter().position(|it| it.kind == JointType::Pin && it.a == a && it.b == b);
        let pin = same.unwrap_or_else(|| self.add_joint(JointType::Pin));
        let spec = &mut self.scene.joints[pin];
        (spec.a, spec.b, spec.at) = (a, b, at);
        Some(pin)
    }

    /// The first rope to a wheel goes round it and is tied to the world. The next takes up that end.
    fn rope_to_wheel(&mut self, end: JointEnd, wheel: usize) -> Option<usize> {
        let is_tied = |joint: &JointSpec| {
            joint.b.is_none()
                && joint.over.as_ref().is_some_and(|it| refers_to(it, &self.scene.bodies[wheel]))
        };
        if let Some(rope) = self.scene.joints.iter().position(is_tied) {
            let [first, _] = self.ends_of(&self.scene.joints[rope]);
            self.scene.joints[rope].length = None;
            return self.pass_over(rope, [first, end], wheel);
        }
        let (centre, radius) = (self.bodies[wheel].position, self.bodies[wheel].shape.half_size().x);
        let point = centre + radius * dvec2((centre.x - end.point.x).signum(), -2.0);
        let rope = self.add_joint(JointType::Rope);
        self.pass_over(rope, [end, JointEnd { body: None, point }], wheel)
    }

    /// A new wheel with a rope over it: above two hanging bodies, past the edge that one lies on, or where the drag ends.
    pub fn add_pulley(&mut self, ends: [JointEnd; 2]) -> Option<usize> {
        if ends[1].body.is_none() {
            let wheel = self.add(new_wheel(), ends[1].point);
            return self.rope_to_wheel(ends[0], wheel);
        }
        let past_edge = [0, 1].into_iter().find_map(|which| {
            let index = ends[which].body.filter(|&index| self.support(index).is_some())?;
            let [left, right] = self.face_under(index)?;
            let outward = (right - left).normalize() * WHEEL_RADIUS;
            Some(if ends[1 - which].point.x > ends[which].point.x { right + outward } else { left - outward })
        });
        let [a, b] = ends.map(|end| end.point);
        let height = (a.y.max(b.y) + 1.5).min(if self.k.walls { self.k.height - 0.4 } else { f64::MAX });
        let wheel = self.add(new_wheel(), past_edge.unwrap_or(self.on_grid(dvec2(a.midpoint(b).x, height))));
        let rope = self.add_joint(JointType::Rope);
        self.pass_over(rope, ends, wheel)
    }

    /// Lays the rope as a textbook does: along the surface from a body that lies on one, and plumb to one that hangs.
    fn pass_over(&mut self, rope: usize, mut ends: [JointEnd; 2], wheel: usize) -> Option<usize> {
        let (mut centre, mut radius) = (self.bodies[wheel].position, self.bodies[wheel].shape.half_size().x);
        let lying = ends.map(|end| {
            let up =
                self.bodies[end.body.filter(|&it| self.face_under(it).is_some())?].pose().rotate(DVec2::Y);
            let offset = centre - end.point;
            (offset.perp_dot(up).abs() > offset.dot(up).abs()).then_some((up, offset.dot(up)))
        });
        let hanging = [0, 1].map(|which| {
            ends[which]
                .body
                .filter(|&it| !self.is_anchor(ends[which]) && lying[which].is_none() && !self.is_pinned(it))
        });
        if let [Some(a), Some(b)] = hanging {
            // They must pass each other.
            radius = radius
                .max(tidy((self.bodies[a].half_extents().x + self.bodies[b].half_extents().x) / 2.0 + 0.02));
        }
        if let Some((up, height)) = lying[0].or(lying[1]) {
            centre -= up * (height + radius);
        }
        let spec = &mut self.scene.bodies[wheel];
        lift(spec, &self.bodies[wheel]);
        (spec.position, spec.radius) = (Some(centre.map(tidy)), Some(radius));
        let first_side = if ends[0].point.x <= ends[1].point.x { -1.0 } else { 1.0 };
        for (which, side) in [(0, first_side), (1, -first_side)] {
            let Some(index) = hanging[which] else { continue };
            let (body, point) = (&self.bodies[index], ends[which].point);
            let (local, clear) = (self.local(index, point), centre.y - radius - body.half_extents().y - 0.1);
            self.put(
                index,
                dvec2(body.position.x + centre.x + side * radius - point.x, body.position.y.min(clear)),
            );
            ends[which].point = self.bodies[index].pose().to_world(local);
        }
        self.refresh();
        self.scene.joints[rope].over = Some(self.name(wheel));
        self.set_ends(rope, ends)
    }
}

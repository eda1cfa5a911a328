//! The handles of the selected part: where they are, and what dragging each does.

use glam::{DVec2, dvec2};

use super::{
    draft::{SceneDraft, rounded, tidy},
    joining::JointEnd,
    palette::BuildTool,
    part::Part,
};
use crate::{
    labs::sandbox::{joint_spec::JointType, placement::underside, state::inside},
    physics::{Body, Shape},
    schema::{Field, Record},
};

#[derive(Clone, Copy, PartialEq)]
pub enum PartHandle {
    /// The body or group itself.
    Whole,
    Size,
    Radius,
    Base,
    Slope,
    From,
    To,
    Angle,
    Velocity,
    /// Of a joint: 0 is `a`.
    End(usize),
    /// Of a force's arrow.
    Tip,
}

/// An arrow's length goes as the root of its value, so that a walk and a bullet both fit. These are the points for 1.
const SPEED_POINTS: f64 = 40.0;
const FORCE_POINTS: f64 = 24.0;
/// Handles that are not on a body's outline are this many points clear of it.
const CLEAR: f64 = 16.0;

/// To a tenth, or for larger values to a half or a whole.
fn rounded_size(size: f64) -> f64 {
    rounded(
        size,
        if size < 3.0 {
            0.1
        } else if size < 10.0 {
            0.5
        } else {
            1.0
        },
    )
}

fn degrees(way: DVec2, step: f64) -> f64 {
    rounded(way.to_angle().to_degrees(), step)
}

impl SceneDraft<'_> {
    /// A tool that draws lines has none, since its drags start on the bodies. `bodies` are as shown, or as written.
    pub fn handles(&self, tool: BuildTool, part: Part, bodies: &[Body]) -> Vec<(PartHandle, DVec2)> {
        match (tool, part) {
            (_, Part::Body(index)) if self.moves(tool, index) => self.body_handles(index, &bodies[index]),
            (BuildTool::Select, Part::Joint(index)) => {
                let joint = &self.scene.joints[index];
                let shown = |end: JointEnd| {
                    end.body.map_or(end.point, |it| bodies[it].pose().to_world(self.local(it, end.point)))
                };
                let [a, b] = self.ends_of(joint).map(shown);
                match joint.kind {
                    JointType::Pin => vec![(PartHandle::End(0), joint.at.unwrap_or(a))],
                    _ => vec![(PartHandle::End(0), a), (PartHandle::End(1), b)],
                }
            }
            (BuildTool::Select, Part::Force(index)) if self.force_vector(index).is_some() => {
                self.force_arrow(index, bodies).map(|[_, tip]| (PartHandle::Tip, tip)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// A tool that adds bodies also moves those of its own kind.
    pub fn moves(&self, tool: BuildTool, index: usize) -> bool {
        match tool {
            BuildTool::Select => true,
            BuildTool::Body(kind) => self.scene.bodies[index].kind() == kind,
            BuildTool::Pulley => self.is_wheel(index),
            BuildTool::Joint(_) | BuildTool::Force => false,
        }
    }

    fn body_handles(&self, index: usize, body: &Body) -> Vec<(PartHandle, DVec2)> {
        let (spec, corners) = (&self.scene.bodies[index], body.shape.corners());
        let mut handles = match body.shape {
            Shape::Brick { half_size } => {
                let turn = (PartHandle::Angle, DVec2::NEG_X * (half_size.x + CLEAR * self.point));
                [(PartHandle::Size, half_size)].into_iter().chain(spec.on.is_none().then_some(turn)).collect()
            }
            Shape::Ball { radius, .. } => vec![(PartHandle::Radius, dvec2(-0.6, 0.8) * radius)],
            Shape::Wedge { rise, .. } => {
                vec![(PartHandle::Base, corners[usize::from(rise < 0.0)]), (PartHandle::Slope, corners[2])]
            }
            Shape::Arc { radius, from, to } => {
                [(PartHandle::Radius, from.midpoint(to)), (PartHandle::From, from), (PartHandle::To, to)]
                    .map(|(handle, angle)| (handle, DVec2::from_angle(angle) * radius))
                    .to_vec()
            }
        };
        handles.iter_mut().for_each(|(_, at)| *at = body.pose().to_world(*at));
        handles.extend((!spec.is_fixed()).then(|| (PartHandle::Velocity, self.velocity_tip(body))));
        handles
    }

    /// How far from its centre a body's velocity handle is when it is at rest.
    fn still_length(&self, body: &Body, way: DVec2) -> f64 {
        let (half, local) = (body.shape.half_size(), body.pose().to_local(body.position + way).abs());
        let edge =
            if let Shape::Ball { radius, .. } = body.shape { radius } else { (half / local).min_element() };
        edge + CLEAR * self.point
    }

    pub fn velocity_tip(&self, body: &Body) -> DVec2 {
        let way = body.velocity.normalize_or(body.pose().rotate(DVec2::X));
        let length = (body.velocity.length().sqrt() * SPEED_POINTS).min(240.0) * self.point;
        body.position + way * (self.still_length(body, way) + length)
    }

    /// A force on every body is shown on the first free one.
    pub fn force_arrow(&self, index: usize, bodies: &[Body]) -> Option<[DVec2; 2]> {
        let force = &self.scene.forces[index];
        let first_free = || self.scene.bodies.iter().position(|body| !body.is_fixed());
        let body = &bodies[force.on.as_ref().map_or_else(first_free, |name| self.find(name))?];
        let (tail, vector) = (body.pose().to_world(force.at), self.force_vector(index).unwrap_or_default());
        let length = (vector.length().sqrt() * FORCE_POINTS).clamp(FORCE_POINTS, 240.0) * self.point;
        Some([tail, tail + vector.normalize_or(DVec2::ONE.normalize()) * length])
    }

    /// `None` if it is a formula.
    pub fn force_vector(&self, index: usize) -> Option<DVec2> {
        let part =
            |key| self.scene.forces[index].number(Field::find(self.scene.forces[index].fields(), key)?);
        Some(dvec2(part("fx")?, part("fy")?))
    }

    /// The force that an arrow stands for. Its direction is a multiple of 5°, or along the body.
    pub fn force_of(&self, arrow: DVec2, body: &Body) -> DVec2 {
        let (root, along) = (arrow.length() / self.point / FORCE_POINTS, body.pose().rotate(DVec2::X));
        let way = match along.perp_dot(arrow.normalize_or_zero()).abs() < 0.1 {
            true => along * along.dot(arrow).signum(),
            false => DVec2::from_angle(degrees(arrow, 5.0).to_radians()),
        };
        (way * rounded_size(root * root)).map(tidy)
    }

    pub fn aim_force(&mut self, index: usize, tip: DVec2) {
        let Some([tail, _]) = self.force_arrow(index, &self.bodies) else { return };
        let body = self.scene.forces[index].on.as_ref().and_then(|name| self.find(name)).unwrap_or(0);
        let vector = self.force_of(tip - tail, &self.bodies[body]);
        let force = &mut self.scene.forces[index];
        (force.fx, force.fy) = (vector.x.into(), vector.y.into());
    }

    /// `end` is what lies under the pointer.
    pub fn drag(&mut self, part: Part, handle: PartHandle, goal: DVec2, end: JointEnd) {
        match (part, handle) {
            (Part::Body(index), PartHandle::Whole) => self.put(index, self.in_line(index, goal)),
            (Part::Body(index), PartHandle::Velocity) => self.aim_velocity(index, goal),
            (Part::Body(index), _) => self.reshape(index, handle, goal),
            (Part::Group(index), _) => {
                self.scene.groups[index].at = inside(self.k, self.on_grid(goal), DVec2::ZERO)
            }
            (Part::Joint(index), _) if self.scene.joints[index].kind == JointType::Pin => {
                self.scene.joints[index].at = Some(end.point.map(tidy));
            }
            (Part::Joint(index), _) => {
                let (mut ends, which) =
                    (self.ends_of(&self.scene.joints[index]), usize::from(handle == PartHandle::End(1)));
                let wheel = self.scene.joints[index].over.as_ref().and_then(|name| self.find(name));
                ends[which] = end;
                // `a` is always on a body, and neither end is on the wheel.
                if ends[0].body.is_some() && (wheel.is_none() || end.body != wheel) {
                    self.set_ends(index, if wheel.is_some() { ends } else { self.squared(ends) });
                }
            }
            (Part::Force(index), _) => self.aim_force(index, goal),
        }
    }

    fn aim_velocity(&mut self, index: usize, tip: DVec2) {
        let body = &self.bodies[index];
        let (way, length) = (tip - body.position).normalize_and_length();
        let root = (length - self.still_length(body, way)).max(0.0) / self.point / SPEED_POINTS;
        let (speed, forward) = (rounded_size(root * root), body.pose().rotate(DVec2::X));
        let spec = &mut self.scene.bodies[index];
        spec.velocity = DVec2::ZERO;
        (spec.speed, spec.direction) = if speed == 0.0 {
            (None, None)
        } else if spec.on.is_some() && forward.perp_dot(way) < 0.15 {
            (Some(speed * forward.dot(way).signum()), None)
        } else {
            (Some(speed), Some(degrees(way, 5.0)))
        };
    }

    /// A brick keeps its bottom left corner where it is, and a wedge the foot of its upright side.
    fn reshape(&mut self, index: usize, handle: PartHandle, goal: DVec2) {
        let (old, grid, along) = (self.bodies[index].clone(), self.grid(), self.along(index));
        let (local, corners) = (old.pose().to_local(goal), old.shape.corners());
        let length = |value: f64| rounded(value, grid).clamp(grid.min(0.05), 1000.0);
        let spec = &mut self.scene.bodies[index];
        // Where the middle of the underside goes, from the old centre.
        let middle = match (handle, old.shape) {
            (PartHandle::Size, _) => {
                let size = (local - corners[0]).map(length);
                (spec.studs, spec.size) = (None, Some(size));
                corners[0] + DVec2::X * size.x / 2.0
            }
            (PartHandle::Base, Shape::Wedge { rise, .. }) => {
                let foot = corners[usize::from(rise > 0.0)];
                let (base, side) = (length((foot.x - local.x).abs()), (foot.x - local.x).signum());
                (spec.base, spec.slope) = (Some(base), Some(side * spec.slope.unwrap_or(30.0).abs()));
                foot - DVec2::X * side * base / 2.0
            }
            (PartHandle::Slope, Shape::Wedge { base, rise }) => {
                let slope = degrees(dvec2(base, local.y - corners[0].y), 1.0).clamp(1.0, 85.0);
                spec.slope = Some(slope * rise.signum());
                underside(old.shape)
            }
            (PartHandle::Radius, shape) => {
                // A resting ball's centre rises as it grows, so its size is read sideways.
                let radius = if along.is_some() { local.x.abs() / 0.6 } else { local.length() };
                let step = if matches!(shape, Shape::Ball { .. }) { grid / 5.0 } else { grid };
                return spec.radius = Some(rounded(radius, step).clamp(0.01, 1000.0));
            }
            (PartHandle::From, _) => return spec.from = Some(degrees(local, 5.0).rem_euclid(360.0)),
            (PartHandle::To, _) => return spec.to = Some(degrees(local, 5.0).rem_euclid(360.0)),
            _ => return spec.angle = degrees(old.position - goal, 5.0),
        };
        let shape = spec.body(old.id, self.k).shape;
        match along {
            Some(along) => spec.along = Some(tidy(along + middle.x - underside(old.shape).x)),
            None => spec.position = Some(old.pose().to_world(middle - underside(shape)).map(tidy)),
        }
    }
}
